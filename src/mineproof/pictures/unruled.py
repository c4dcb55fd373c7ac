"""Placing a board that has no lines, by how its digits stand in rows and columns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import dist
from statistics import fmean, linear_regression, median_low

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel
from mineproof.pictures.captions import characters
from mineproof.pictures.lattice import Lattice, Side, Steps, some
from mineproof.pictures.tiles import Tiles

_LEAST = 6
_APART, _FAR_APART = 20, 150
_WIDEST = 600
"""In pixels: no cell is wider."""
_INK = Grid(12, 12)
"""The middle of a tile is sampled as so many pixels."""
_ASTRAY = 0.12
"""In cells: how far from the middle of one a digit may stand."""
_STUMP = 0.08
"""In cells: by how much the ink of a digit is off its place once it is cut short."""


def through_the_digits(picture: "kernel.Picture") -> Lattice | None:
    """The least lattice that holds the largest group of digits in neighbouring cells."""
    # Writing is sought ten cells round a board, so one cell off the corner takes in the picture.
    side = min(max(picture.size) / 10, _WIDEST)
    beside = Steps(-side, side, 1)
    digits = [one for one in characters(picture, Lattice(beside, beside)) if one.text in "1234"]
    places = [complex(one.left + one.right, one.top + one.bottom) / 2 for one in digits]
    gaps = [
        abs(gap)
        for (one, here), (_, there) in combinations(zip(digits, places, strict=True), 2)
        if min(abs((gap := there - here).real), abs(gap.imag)) < 0.3 * one.height
        and 1.2 * one.height < abs(gap) < min(4.5 * one.height, _WIDEST)
    ]
    if len(gaps) < _LEAST / 2:
        return None
    pitch = median_low(sorted(gaps)[: len(gaps) // 2])
    groups = []
    while places:
        group = [(places.pop(), 0j)]
        for here, cell in group:
            for there in places.copy():
                step = (there - here) / pitch
                whole = complex(round(step.real), round(step.imag))
                if abs(whole) < 3 and abs(step - whole) < _ASTRAY:
                    places.remove(there)
                    group.append((there, cell + whole))
        groups.append(group)
    group, axes = max(groups, key=len), []
    for part in ("real", "imag"):
        pixels, cells = ([getattr(one, part) for one in own] for own in zip(*group, strict=True))
        if len(group) < _LEAST or not 0 < (span := round(max(cells) - min(cells))) < 200:
            return None
        own, first = linear_regression(cells, pixels)
        axes.append(Steps(first + own * (min(cells) - 0.5), own, span + 1))
    return Lattice(*axes)


def evened(picture: "kernel.Picture", tiles: Tiles) -> Lattice:
    """Its lattice, with the pitch at which like digits stand. With few lines to go by, the kernel's
    pitch is too rough to reach across a wide stretch of cover."""
    lattice, alike = tiles.lattice, defaultdict(list)
    for at in some(tiles.clues, 40):
        row, col = lattice.grid.cell(at)
        alike[tiles.faces[at]].append((complex(col, row), _middle_of_ink(picture, lattice, at)))
    pairs = (pair for members in alike.values() for pair in combinations(members, 2))
    gaps = [(cell - other, here - there) for (cell, here), (other, there) in pairs]
    pitches = []
    for way, steps in zip((1, 1j), lattice, strict=True):
        along = [((cells / way).real, (pixels / way).real) for cells, pixels in gaps]
        # Cells may be a little off square, so each way has its own pitch if the digits show it.
        pitch = _fitted_pitch(along, _FAR_APART) or _fitted_pitch(gaps, _APART)
        if abs(pitch / steps.pitch - 1) > 0.05:
            return lattice
        pitches.append(pitch)
    rows, cols = zip(*map(lattice.grid.cell, tiles.clues), strict=True)
    axes = zip(lattice, pitches, (fmean(cols) + 0.5, fmean(rows) + 0.5), strict=True)
    return Lattice(*(Steps(own.at(at) - pitch * at, pitch, own.cells) for own, pitch, at in axes))


def _fitted_pitch(gaps: Sequence[tuple[complex, complex]], least: int) -> float:
    """From gaps in cells and in pixels. It is 0 if their squares, in cells, sum to too little."""
    spread = sum(abs(cells) ** 2 for cells, _ in gaps)
    products = ((cells.conjugate() * pixels).real for cells, pixels in gaps)
    return sum(products) / spread if spread >= least else 0


def are_stumps(picture: "kernel.Picture", tiles: Tiles, clues: list[int], side: Side) -> bool:
    """Whether these digits stand further from the side than others, as if cut short."""
    lattice, (down, far) = tiles.lattice, side.value

    def place(cells: list[int]) -> float:
        offs = (_middle_of_ink(picture, lattice, at) - complex(*lattice.spot(at)) for at in cells)
        return median_low(off.imag if down else off.real for off in offs) / lattice[down].pitch

    return (place(some(tiles.clues, 15)) - place(some(clues, 5))) * (1 if far else -1) > _STUMP


def _middle_of_ink(picture: "kernel.Picture", lattice: Lattice, tile: int) -> complex:
    corner = zip(lattice.spot(tile, 0.15, 0.15), lattice, strict=True)
    across, down = (Steps(start, 0.7 * own.pitch / _INK.cols, _INK.cols) for start, own in corner)
    rgb = picture.sample((across, down))
    ground = [median_low(rgb[part::3]) for part in range(3)]
    inks = [dist(rgb[at : at + 3], ground) ** 2 for at in range(0, len(rgb), 3)]
    places = (
        complex(across.at(col), down.at(row)) for row, col in map(_INK.cell, range(_INK.area))
    )
    return sum(ink * place for ink, place in zip(inks, places, strict=True)) / max(sum(inks), 1)
