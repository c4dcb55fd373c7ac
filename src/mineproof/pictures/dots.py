"""Clues that are dots: as many as the number, as on a die, or one whose colour tells it."""

from itertools import permutations
from math import dist, inf, log, sqrt
from operator import getitem
from statistics import fmean, median_low

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Side, Steps, some, spread
from mineproof.pictures.paints import colour
from mineproof.pictures.tiles import Face, Tiles

_PIXELS = Grid(28, 28)
_RIM = {at for side in Side for at in side.line(_PIXELS)}
_MIDDLE = [_PIXELS.index((row, col)) for row in range(4, 24) for col in range(4, 24)]
_SPECK = 15
"""In those pixels: a lone blob of this area may be a tiny digit."""
_INSET = 0.06
"""In cells: what is left out on each side, to be clear of the lines."""
_FAINT, _SHADE = 40, 25
"""Levels of colour: below which a mark is none, and two marks are one."""
_SHARES = (0.38, 0.3, 0.18, 0.08, 0.03, 0.01, 0.002, 0.0002)
"""About how often each of the clues 1 to 8 occurs on a dense board."""


def read_dots(picture: "kernel.Picture", tiles: Tiles) -> None:
    """Mend the faces, if the skin draws dots."""
    marks = [at for at, face in enumerate(tiles.faces) if face not in (Face.BLANK, Face.FLAG)]
    if not any(_pips(picture, tiles, at) for at in some(marks, 4)):
        return
    # A broken digit may fall into two blobs, but not every digit does.
    tried = [_pips(picture, tiles, at) for at in some(marks, 16)]
    if sum(map(bool, tried)) < len(tried) / 2:
        return
    tiles_in_sight = (at for at, hidden in enumerate(tiles.hidden) if not hidden)
    if max(tried) > 1:
        _count_pips(tiles, {at: _pips(picture, tiles, at) for at in tiles_in_sight})
    else:
        dots = [at for at in tiles_in_sight if at in marks and _pips(picture, tiles, at) == 1]
        _name_colours(tiles, _by_colour(picture, tiles, dots))


def _count_pips(tiles: Tiles, counts: dict[int, int]) -> None:
    """An unclear tile of n like blobs is an n, whatever its colours.

    A pip that touches a line is missed, so the count is sure only if the network's guess agrees.
    """
    for at, pips in counts.items():
        # Several pips can pass for a flag or a mine, and a flag's cloth for one pip.
        if pips and (not tiles.is_sure(at) or (pips > 1 and tiles.faces[at] >= Face.NINE)):
            tiles.overrule(at, pips)


def _by_colour(picture: "kernel.Picture", tiles: Tiles, dots: list[int]) -> list[list[int]]:
    alike: dict[bytes, list[int]] = {}
    for at in dots:
        own = colour(picture, tiles.lattice, at, 0.5, 0.5)
        alike.setdefault(next((one for one in alike if dist(one, own) < _SHADE), own), []).append(
            at
        )
    return list(alike.values())


def _name_colours(tiles: Tiles, looks: list[list[int]]) -> None:
    """Each colour is a number of its own, which its dots have room for. Of such namings, this is
    the likeliest by the usual colours and by how rare high numbers are."""
    if len(looks) > len(_SHARES):
        return
    dots = {at for look in looks for at in look}
    grid = tiles.lattice.grid
    shut = grid.count_around(bytes(at not in dots for at in range(grid.area)))

    def cost(look: list[int], digit: int) -> float:
        # The board may go on beyond an edge.
        room = min(shut[at] + 8 - len(grid.around(at)) for at in look)
        chance = fmean(tiles.alone[at][digit] for at in look)
        odds = log(chance + 0.05) + sqrt(len(look)) * log(_SHARES[digit - 1]) / 2
        return inf if room < digit else -odds

    costs = [{digit: cost(look, digit) for digit in range(1, 9)} for look in looks]
    naming = min(
        permutations(range(1, 9), len(looks)), key=lambda own: sum(map(getitem, costs, own))
    )
    if sum(map(getitem, costs, naming)) == inf:
        return
    for look, digit in zip(looks, naming, strict=True):
        for at in look:
            if tiles.faces[at] != digit:
                tiles.overrule(at, digit)


def _pips(picture: "kernel.Picture", tiles: Tiles, tile: int) -> int:
    """How many blobs it holds, if they are all alike, solid and as wide as tall. Otherwise 0."""
    row, col = tiles.lattice.grid.cell(tile)
    across, down = (
        Steps(start + pitch * (at + _INSET), pitch * (1 - 2 * _INSET) / _PIXELS.cols, _PIXELS.cols)
        for (start, pitch, _), at in zip(tiles.lattice, (col, row), strict=True)
    )
    rgb = picture.sample((across, down))
    ground = [median_low(rgb[part::3]) for part in range(3)]
    apart = [dist(rgb[at : at + 3], ground) for at in range(0, len(rgb), 3)]
    bar = max(_FAINT, *(apart[at] for at in _MIDDLE)) / 2
    ink = {at for at, own in enumerate(apart) if own > bar}
    sizes = []
    while ink:
        blob = spread(_PIXELS, [min(ink)], ink)
        ink -= blob
        # What reaches the rim is a line or a bevel.
        if _RIM.isdisjoint(blob) and len(blob) > 2:
            rows, cols = zip(*map(_PIXELS.cell, blob), strict=True)
            thin, long = sorted(max(own) - min(own) + 1 for own in (rows, cols))
            if long > 1.2 * thin + 1 or len(blob) < 0.65 * thin * long:
                return 0
            sizes.append(len(blob))
    alike = 0 < len(sizes) < 9 and max(sizes) < 2 * min(sizes)
    return len(sizes) if alike and (sizes[1:] or sizes[0] > _SPECK) else 0
