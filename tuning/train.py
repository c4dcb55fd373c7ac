"""Fits the kernel's two networks to the examples that `selfplay` wrote.

    python tuning/train.py outcome EXAMPLES...
    python tuning/train.py shortlist EXAMPLES...

It needs PyTorch and NumPy, and rewrites that network's weights in kernel/player.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).resolve().parents[1] / "kernel" / "player"
SHAPES = {"outcome": (56, 48, 16), "shortlist": (28, 24, 8)}  # As in network.hpp.
POSITIONS_IN_BATCH = 512
HELD_OUT_SHARE = 0.08

# Differences between rival guesses decide the play. The level of the values matters only for
# comparing outcomes and for quieter scores, so it counts for less.
LEVEL_WEIGHT = 0.05
OUTCOME_WEIGHT = 0.05
SHORTLIST_SHARPNESS = 0.012  # A cell this much worse than the best is wanted 1/e as much.


class Network(nn.Module):
    def __init__(self, shape: tuple[int, int, int], sample: Tensor) -> None:
        super().__init__()
        inputs, first, second = shape
        self.lowest, self.highest = sample.min(0).values, sample.max(0).values
        self.mean, self.spread = sample.mean(0), sample.std(0).clamp(min=1e-3)
        self.linear = nn.Linear(inputs, 1)
        self.first = nn.Linear(inputs, first)
        self.second = nn.Linear(first, second)
        self.output = nn.Linear(second, 1, bias=False)
        for weights in (*self.linear.parameters(), self.output.weight):
            nn.init.zeros_(weights)

    # Rival guesses differ by a few per cent, so the output is scaled down to match.
    SCALE = 0.1

    def forward(self, features: Tensor) -> Tensor:
        x = (features - self.mean) / self.spread
        hidden = self.second(self.first(x).relu()).relu()
        return (self.linear(x) + self.output(hidden)).squeeze(1) * self.SCALE

    @torch.no_grad()
    def as_initializer(self) -> str:
        """The members of the C++ struct, with the scaling of inputs and output folded in."""
        linear = self.linear.weight[0] / self.spread
        first = self.first.weight / self.spread
        arrays = [
            *(self.lowest, self.highest, linear * self.SCALE),
            *(first.T, self.first.bias - first @ self.mean),
            *(self.second.weight.T, self.second.bias, self.output.weight * self.SCALE),
        ]
        lines = ["// Written by tuning/train.py."]
        for array in arrays:
            words = [f"{value:.5e}f," for value in array.flatten().tolist()]
            lines += ["{", *(" ".join(words[at : at + 7]) for at in range(0, len(words), 7)), "},"]
        bias = (self.linear.bias - linear @ self.mean).item() * self.SCALE
        return "\n".join([*lines, f"{bias:.5e}f", ""])


@dataclass
class Batch:
    """Whole positions. `rows` has a row for each guess, and `position` says whose it is."""

    rows: Tensor
    position: Tensor
    outcomes: Tensor | None = None
    guess: Tensor | None = None

    def total(self, values: Tensor) -> Tensor:
        """For each row, the sum of `values` over its position."""
        sums = torch.zeros(int(self.position[-1]) + 1).index_add(0, self.position, values)
        return sums[self.position]


def read_table(prefix: str, suffix: str, width: int) -> Tensor:
    return torch.from_numpy(np.fromfile(f"{prefix}.{suffix}", np.float32).reshape(-1, width))


def split_by_position(rows: Tensor) -> list[Batch]:
    starts = rows[:, 0].nonzero().flatten()[POSITIONS_IN_BATCH::POSITIONS_IN_BATCH]
    return [Batch(part, part[:, 0].long().cumsum(0) - 1) for part in rows.tensor_split(starts)]


def outcome_batches(prefix: str) -> list[Batch]:
    batches = split_by_position(read_table(prefix, "guesses", 3))
    outcomes = read_table(prefix, "outcomes", 3 + SHAPES["outcome"][0])
    counts = [batch.rows[:, 1].long() for batch in batches]
    parts = outcomes.split([int(count.sum()) for count in counts])
    for batch, count, part in zip(batches, counts, parts, strict=True):
        batch.outcomes, batch.guess = part, torch.repeat_interleave(count)
    return batches


def shortlist_batches(prefix: str) -> list[Batch]:
    return split_by_position(read_table(prefix, "rankings", 2 + SHAPES["shortlist"][0]))


def outcome_loss(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """The loss, and its main part: the error in the differences between rival guesses."""
    chance, seen, later_score = batch.outcomes[:, :3].T
    value = network(batch.outcomes[:, 3:]).clamp(max=0.5).exp()
    error = torch.zeros(len(batch.rows)).index_add(0, batch.guess, chance * value)
    error = error - batch.rows[:, 2]
    level = batch.total(error) / batch.total(torch.ones_like(error))
    rivalry = (error - level).square().mean()
    seen_error = (seen * (value - later_score).square()).sum() / len(error)
    return rivalry + LEVEL_WEIGHT * level.square().mean() + OUTCOME_WEIGHT * seen_error, rivalry


def shortlist_loss(network: Network, batch: Batch) -> tuple[Tensor, Tensor]:
    """Cross-entropy between soft choices, and the share of value that the soft choice loses."""
    ratio = batch.rows[:, 1]
    wanted = ((ratio - 1) / SHORTLIST_SHARPNESS).exp()
    wanted = wanted / batch.total(wanted)
    logits = network(batch.rows[:, 2:]) / SHORTLIST_SHARPNESS
    positions = int(batch.position[-1]) + 1
    peak = torch.full((positions,), -1e9).scatter_reduce(0, batch.position, logits.detach(), "amax")
    logits = logits - peak[batch.position]
    chosen = logits - batch.total(logits.exp()).log()
    return -(wanted * chosen).sum() / positions, (chosen.exp() * (1 - ratio)).sum() / positions


def fit(
    network: Network,
    batches: list[Batch],
    loss_of: Callable[[Network, Batch], tuple[Tensor, Tensor]],
    epochs: int,
    decay: float,
) -> None:
    batches = [batches[index] for index in torch.randperm(len(batches))]
    held_out = max(1, int(len(batches) * HELD_OUT_SHARE))
    checks, lessons = batches[:held_out], batches[held_out:]
    hidden = [network.first.weight, network.second.weight, network.output.weight]
    plain = [*network.linear.parameters(), network.first.bias, network.second.bias]
    optimizer = torch.optim.AdamW(
        [{"params": hidden, "weight_decay": decay}, {"params": plain, "weight_decay": 0}]
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 0.01, total_steps=epochs * len(lessons), pct_start=0.1
    )
    for epoch in range(epochs):
        for index in torch.randperm(len(lessons)):
            optimizer.zero_grad()
            loss_of(network, lessons[index])[0].backward()
            optimizer.step()
            schedule.step()
        if (epoch + 1) % max(1, epochs // 4) == 0:
            with torch.no_grad():
                loss, error = torch.tensor([loss_of(network, batch) for batch in checks]).mean(0)
            print(f"epoch {epoch + 1}: held-out loss {loss:.6f}, error {error:.6f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SHAPES)
    parser.add_argument("examples", nargs="+", help="what selfplay was given as out=")
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--decay", type=float, default=0.1)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    is_outcome = args.network == "outcome"
    read = outcome_batches if is_outcome else shortlist_batches
    batches = [batch for prefix in args.examples for batch in read(prefix)]
    some = batches[:: max(1, len(batches) // 100)]
    sample = torch.cat([b.outcomes[:, 3:] if is_outcome else b.rows[:, 2:] for b in some])
    print(f"about {len(batches) * POSITIONS_IN_BATCH:,} positions")
    network = Network(SHAPES[args.network], sample)
    fit(network, batches, outcome_loss if is_outcome else shortlist_loss, args.epochs, args.decay)
    (WEIGHTS / f"{args.network}_network.inc").write_text(network.as_initializer())


if __name__ == "__main__":
    main()
