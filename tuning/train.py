"""Fits the kernel's two networks to the examples that `selfplay` wrote.

    python tuning/train.py outcome EXAMPLES...
    python tuning/train.py shortlist EXAMPLES...

It needs PyTorch and NumPy, and rewrites that network's weights in kernel/player.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).resolve().parents[1] / "kernel" / "player"
SHAPES = {"outcome": (60, 96, 24), "shortlist": (28, 24, 8)}  # As in network.hpp.
POSITIONS_IN_BATCH = 512


# Differences between rival guesses decide the play. The level of the values matters only for
# comparing outcomes and for quieter scores, so it counts for less.
LEVEL_WEIGHT = 0.05
# Values from one move deeper have no noise but share the network's faults, so they only assist.
DEEPER_RIVALRY_WEIGHT = 0.7
DEEPER_LEVEL_WEIGHT = 0.05
# Rivals' true values lie closer together than any noisy estimates of them. Allowing for that keeps
# the network from flattening its values to hide the noise.
SHRINKAGE = 0.88
LEARNING_RATE = 0.005
WEIGHT_DECAY = 0.02
SHORTLIST_SHARPNESS = 0.012  # A cell this much worse than the best is wanted 1/e as much.


class Network(nn.Module):
    # Rival guesses differ by a few per cent, so the output is scaled down to match.
    SCALE = 0.1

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
    trusts_deeper_values: bool = True

    def total(self, values: Tensor) -> Tensor:
        """For each row, the sum of `values` over its position."""
        sums = torch.zeros(int(self.position[-1]) + 1).index_add(0, self.position, values)
        return sums[self.position]

    def mean(self, values: Tensor) -> Tensor:
        return self.total(values) / self.total(torch.ones_like(values))


def read_table(prefix: str, suffix: str, width: int) -> Tensor:
    return torch.from_numpy(np.fromfile(f"{prefix}.{suffix}", np.float32).reshape(-1, width))


def split_by_position(rows: Tensor) -> list[Batch]:
    starts = rows[:, 0].nonzero().flatten()[POSITIONS_IN_BATCH::POSITIONS_IN_BATCH]
    return [Batch(part, part[:, 0].long().cumsum(0) - 1) for part in rows.tensor_split(starts)]


def outcome_batches(prefix: str) -> list[Batch]:
    batches = split_by_position(read_table(prefix, "guesses", 3))
    outcomes = read_table(prefix, "outcomes", 4 + SHAPES["outcome"][0])
    counts = [batch.rows[:, 1].long() for batch in batches]
    parts = outcomes.split([int(count.sum()) for count in counts])
    for batch, count, part in zip(batches, counts, parts, strict=True):
        batch.outcomes, batch.guess = part, torch.repeat_interleave(count)
    return batches


def shortlist_batches(prefix: str) -> list[Batch]:
    return split_by_position(read_table(prefix, "rankings", 2 + SHAPES["shortlist"][0]))


def outcome_loss(network: Network, batch: Batch) -> Tensor:
    chance, seen, later_score, deeper_value = batch.outcomes[:, :4].T
    score = batch.rows[:, 2]
    value = network(batch.outcomes[:, 4:]).clamp(max=0.5).exp()

    def by_guess(values: Tensor) -> Tensor:
        return torch.zeros(len(score)).index_add(0, batch.guess, chance * values)

    def rivalry(error: Tensor) -> Tensor:
        return (error - batch.mean(error)).square().mean()

    estimate = by_guess(value)
    level = batch.mean(estimate - score).square().mean()
    level = level + (seen * (value - later_score).square()).sum() / len(score)
    loss = rivalry(SHRINKAGE * estimate - score) + LEVEL_WEIGHT * level
    if not batch.trusts_deeper_values:
        return loss
    gap = value - deeper_value
    loss = loss + DEEPER_RIVALRY_WEIGHT * rivalry(by_guess(gap))
    return loss + DEEPER_LEVEL_WEIGHT * by_guess(gap.square()).mean()


def shortlist_loss(network: Network, batch: Batch) -> Tensor:
    """Cross-entropy between the look-ahead's soft choice and the network's."""
    ratio = batch.rows[:, 1]
    wanted = ((ratio - 1) / SHORTLIST_SHARPNESS).exp()
    wanted = wanted / batch.total(wanted)
    logits = network(batch.rows[:, 2:]) / SHORTLIST_SHARPNESS
    positions = int(batch.position[-1]) + 1
    peak = torch.full((positions,), -1e9).scatter_reduce(0, batch.position, logits.detach(), "amax")
    logits = logits - peak[batch.position]
    chosen = logits - batch.total(logits.exp()).log()
    return -(wanted * chosen).sum() / positions


def fit(
    network: Network, batches: list[Batch], loss_of: Callable[[Network, Batch], Tensor], epochs: int
) -> None:
    hidden = [network.first.weight, network.second.weight, network.output.weight]
    plain = [*network.linear.parameters(), network.first.bias, network.second.bias]
    optimizer = torch.optim.AdamW(
        [{"params": hidden, "weight_decay": WEIGHT_DECAY}, {"params": plain, "weight_decay": 0}]
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=epochs * len(batches), pct_start=0.1
    )
    for epoch in range(epochs):
        total = 0.0
        for index in torch.randperm(len(batches)):
            optimizer.zero_grad()
            loss = loss_of(network, batches[index])
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(batches):.6f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=SHAPES)
    parser.add_argument("examples", nargs="+", help="what selfplay was given as out=")
    parser.add_argument(
        "--scores-only",
        nargs="*",
        default=[],
        help="examples whose deeper values are outdated, or were left out with backups=0",
    )
    parser.add_argument("--epochs", type=int, default=14)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    is_outcome = args.network == "outcome"
    read = outcome_batches if is_outcome else shortlist_batches
    batches = [batch for prefix in args.examples for batch in read(prefix)]
    batches += [
        replace(batch, trusts_deeper_values=False)
        for prefix in args.scores_only
        for batch in read(prefix)
    ]
    some = batches[:: max(1, len(batches) // 300)]
    sample = torch.cat([b.outcomes[:, 4:] if is_outcome else b.rows[:, 2:] for b in some])
    print(f"about {len(batches) * POSITIONS_IN_BATCH:,} positions")
    network = Network(SHAPES[args.network], sample)
    fit(network, batches, outcome_loss if is_outcome else shortlist_loss, args.epochs)
    (WEIGHTS / f"{args.network}_network.inc").write_text(network.as_initializer())


if __name__ == "__main__":
    main()
