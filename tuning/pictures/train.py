"""Train the network that reads a tile, on skins drawn at random, and write it into the kernel.

    python tuning/pictures/train.py draw tiles.npz
    python tuning/pictures/train.py fit tiles.npz

It needs NumPy, Pillow, PyTorch and the Debian fonts that glyphs.py names.
"""

import argparse
import random
import re
import textwrap
from pathlib import Path

import numpy as np
import skins
import torch
from PIL import Image
from torch import nn
from torch.nn import functional

WEIGHTS = Path(__file__).resolve().parents[2] / "kernel" / "pictures" / "tile_network.inc"
# As in kernel/pictures/tile.hpp: a cell's pixels, and those of its neighbours on each side.
CELL, RIM = 20, 2
SIDE = CELL + 2 * RIM
NO_TILE = -1
ROWS = COLS = 5
_SHARES = [0.4, 1.5, 1.3, 1.3, 1.1, 1, 1, 0.9, 1, 0.4, 3, 3, 2, 1.4, 1.2]


def cut(shot: skins.Shot, row: float, col: float, span: float = 1, tall: float = 0) -> np.ndarray:
    """The tile at a place given in cells, as the kernel samples it. It is square unless `tall`."""

    def ends(start: float, cells: float, origin: float, most: int) -> tuple[float, float]:
        size = cells * shot.pitch * SIDE / CELL
        low = min(max(origin + start * shot.pitch - size * RIM / SIDE, 0), most - size)
        return low, min(low + size, most)

    left, right = ends(col, span, shot.left, shot.image.width)
    top, bottom = ends(row, tall or span, shot.top, shot.image.height)
    box = (left, top, right, bottom)
    return np.asarray(shot.image.resize((SIDE, SIDE), Image.Resampling.BILINEAR, box))


def examples(seed: int) -> list[tuple[np.ndarray, int, bool]]:
    """From one skin: tiles, their faces, and whether the pointer is on them."""
    rng = random.Random(seed)
    skin = skins.Skin(rng)
    faces = np.reshape(rng.choices(range(skins.FACES), _SHARES, k=ROWS * COLS), (ROWS, COLS))
    # Blank tiles mostly lie among their like.
    row, col = rng.randrange(ROWS - 1), rng.randrange(COLS - 2)
    faces[row : row + 2, col : col + 3] = rng.choice([skins.OPEN, skins.COVERED])
    pitch = rng.choice([skin.side, rng.uniform(11, 18), rng.uniform(14, 30), rng.uniform(20, 44)])
    shot = skins.shoot(skin, faces, pitch)

    def astray() -> float:
        return min(0.13, max(-0.13, rng.gauss(0, 0.045)))

    found = []
    for (row, col), face in np.ndenumerate(faces):
        hidden = shot.hidden[row, col]
        if not 0.01 < hidden < 0.07 and hidden < 0.9:
            span = rng.uniform(0.95, 1.05)
            place = (row + astray() + (1 - span) / 2, col + astray() + (1 - span) / 2)
            found += [(cut(shot, *place, span), face, hidden >= 0.07)]
    for _ in range(6):
        along, out = rng.randrange(-1, ROWS + 1), rng.choice([-1, ROWS, -1, ROWS, -1.8, ROWS + 0.8])
        row, col = rng.sample([along, out], 2)
        found += [(cut(shot, row + astray(), col + astray()), NO_TILE, False)]
    for span in (1, 1, rng.choice([0.5, 0.5, 0.33, 1.5]), rng.choice([2, 2, 3])):
        off = rng.uniform(0.3, 0.7) if span == 1 else rng.choice([0, 0, 0.5])
        down, across = rng.sample([off, rng.choice([0, off, off])], 2)
        row, col = rng.randrange(ROWS - 2) + down, rng.randrange(COLS - 2) + across
        found += [(cut(shot, row, col, span), NO_TILE, False)]
    # A part of a table's cell, or two cells at once.
    spans = rng.sample([1, rng.choice([0.33, 0.5, 0.66, 2])], 2)
    row, col = (rng.randrange(2) + span * rng.randrange(2) for span in reversed(spans))
    return [*found, (cut(shot, row, col, *spans), NO_TILE, False)]


def draw(out: Path, first: int, count: int) -> None:
    tiles, faces, hidden = zip(
        *(one for seed in range(first, first + count) for one in examples(seed)), strict=True
    )
    np.savez(out, tiles=np.stack(tiles), faces=np.array(faces), hidden=np.array(hidden))


def features(tiles: torch.Tensor) -> torch.Tensor:
    """Each pixel against the tile's ground, scaled by the contrast of the tile's middle.

    So a dim digit looks like a bright one. kernel/pictures/tile.cpp does the same.
    """
    ground = tiles[:, 4:20:2, 4:20:2].flatten(1, 2).median(1).values
    apart = tiles.float() - ground[:, None, None].float()
    distance = apart.abs().sum(3, keepdim=True) / 3
    contrast = distance[:, 6:18, 6:18].mean((1, 2), keepdim=True)
    scale = 2 / (distance + 2 * contrast + 6)
    return (torch.cat([apart, distance], 3) * scale).permute(0, 3, 1, 2)


def network() -> nn.Sequential:
    """Its outputs are the faces, then whether this is a tile, then whether it is hidden."""
    layers = []
    for shape in [(4, 16, 4, 2), (16, 32, 3, 1), (32, 48, 3, 2), (48, 96, 4, 1)]:
        layers += [nn.Conv2d(*shape, bias=False), nn.BatchNorm2d(shape[1]), nn.ReLU()]
    model = nn.Sequential(*layers, nn.Conv2d(96, skins.FACES + 2, 1), nn.Flatten())
    return model.to(memory_format=torch.channels_last)


def loss(outputs: torch.Tensor, faces: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
    either = functional.binary_cross_entropy_with_logits
    return (
        functional.cross_entropy(outputs[:, :-2], faces, ignore_index=NO_TILE)
        + 0.7 * either(outputs[:, -2], (faces != NO_TILE).float())
        + either(outputs[:, -1], hidden.float())
    )


def fit(files: list[Path], epochs: float, rate: float, afresh: bool) -> None:
    """Train, going on from the kernel's weights unless `afresh`."""
    torch.manual_seed(0)
    sets = [np.load(file) for file in files]
    tiles, faces, hidden = (
        torch.from_numpy(np.concatenate([one[key] for one in sets]))
        for key in ("tiles", "faces", "hidden")
    )
    model, batch, kept = network(), 128, 8000
    if not afresh:
        load(model, features(tiles[kept : kept + 4000]))
        report(model.eval(), tiles[:kept], faces[:kept], hidden[:kept], "before")
        model.train()
    steps = int(epochs * (len(tiles) - kept) / batch)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    order = torch.cat([torch.randperm(len(tiles) - kept) + kept for _ in range(int(epochs) + 1)])
    for step, some in enumerate(order.split(batch)[:steps]):
        error = loss(model(features(tiles[some])), faces[some], hidden[some])
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        if step % 1000 == 999 or step == steps - 1:
            report(model.eval(), tiles[:kept], faces[:kept], hidden[:kept], f"{step + 1}/{steps}")
            model.train()
    write(model.eval())


@torch.no_grad()
def report(
    model: nn.Module, tiles: torch.Tensor, faces: torch.Tensor, hidden: torch.Tensor, when: str
) -> None:
    outputs = torch.cat([model(features(some)) for some in tiles.split(250)])
    read, plain = outputs[:, :-2].argmax(1), (faces != NO_TILE) & ~hidden
    same = read.where(read != skins.OPEN, skins.COVERED) == faces.where(
        faces != skins.OPEN, skins.COVERED
    )
    rates = {
        "marks": same[plain],
        "faces": (read == faces)[plain],
        "tile or not": (outputs[:, -2] > 0) == (faces != NO_TILE),
    }
    print(
        when, *(f"{name} {right.float().mean():.2%}" for name, right in rates.items()), flush=True
    )


@torch.no_grad()
def load(model: nn.Sequential, maps: torch.Tensor) -> None:
    """Undo `write`. Each normalisation is set so that it changes nothing on tiles like `maps`."""
    lists = re.findall(r"\{([^{}]+)\}", WEIGHTS.read_text())
    parts = [torch.tensor([float(x.strip("f\n")) for x in text.split(",")]) for text in lists]
    for at in range(0, 15, 3):
        layer, (whole, scales, biases) = model[at], parts[at : at + 3]
        shape = layer.weight.permute(2, 3, 1, 0).shape
        layer.weight.copy_((whole.reshape(shape) * scales).permute(3, 2, 0, 1))
        if layer.bias is not None:
            layer.bias.copy_(biases)
            break
        maps, norm = layer(maps), model[at + 1]
        norm.running_mean.copy_(maps.mean((0, 2, 3)))
        norm.running_var.copy_(maps.var((0, 2, 3)))
        norm.weight.copy_((norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(norm.running_mean + biases)
        maps = (maps + biases[:, None, None]).relu()


@torch.no_grad()
def write(model: nn.Sequential) -> None:
    """For each layer: the weights as small integers, each unit's scale, and the biases."""
    layers = [nn.utils.fuse_conv_bn_eval(model[at], model[at + 1]) for at in range(0, 12, 3)]
    lines = ["// Written by tuning/pictures/train.py."]
    for layer in [*layers, model[12]]:
        scales = layer.weight.abs().amax((1, 2, 3)).clamp(min=1e-9) / 99
        whole = (layer.weight.permute(2, 3, 1, 0) / scales).round().int().flatten().tolist()
        parts = [",".join(map(str, whole))]
        parts += [",".join(f"{x:.5e}f" for x in part.tolist()) for part in (scales, layer.bias)]
        spaced = ("{{" + "},{".join(parts) + "}},").replace(",", ", ")
        lines += [line.replace(" ", "") for line in textwrap.wrap(spaced, 130)]
    WEIGHTS.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    jobs = parser.add_subparsers(dest="job", required=True)
    drawing = jobs.add_parser("draw", help="draw tiles to train on")
    drawing.add_argument("out", type=Path)
    drawing.add_argument("--first", type=int, default=0, help="the first skin's seed")
    drawing.add_argument("--skins", type=int, default=20_000)
    fitting = jobs.add_parser("fit", help="train, and write the kernel's weights")
    fitting.add_argument("tiles", type=Path, nargs="+")
    fitting.add_argument("--afresh", action="store_true", help="start from random weights")
    fitting.add_argument("--epochs", type=float, default=4)
    fitting.add_argument("--rate", type=float, default=0.005)
    given = parser.parse_args()
    torch.set_num_threads(1)
    if given.job == "draw":
        draw(given.out, given.first, given.skins)
    else:
        fit(given.tiles, given.epochs, given.rate, given.afresh)


if __name__ == "__main__":
    main()
