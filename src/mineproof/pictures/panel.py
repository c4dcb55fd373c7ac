"""Cells that are not drawn at all, and show only as the plain panel that the board fills."""

from math import dist
from statistics import median_low

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Side, Steps
from mineproof.pictures.paints import colours, find_paints, ground_colour, grounded, painted
from mineproof.pictures.tiles import Face, Tiles
from mineproof.pictures.unruled import evened

_FINE = 20
"""Samples to a cell."""
_REACH = 14
_SAME = 9
"""Levels of colour."""
_PADDING, _EVEN = 0.4, 0.16
"""In cells: how much of the panel may show round the board, and by how much its sides differ."""


def filling_its_panel(picture: "kernel.Picture", tiles: Tiles) -> Tiles | None:
    """If zeros or covered cells are the bare panel, the board runs on to the panel's rim."""
    if len(tiles.clues) < 3:
        return None
    lattice, faces = tiles.lattice, tiles.faces
    spots = [colours(picture, lattice, *at) for at in ((0.5, 0.5), (0.5, 0.02), (0.02, 0.5))]
    bare = [
        middle
        for at, (middle, *lines) in enumerate(zip(*spots, strict=True))
        if faces[at] == Face.BLANK and all(dist(middle, line) < _SAME for line in lines)
    ]
    ground = ground_colour(picture, tiles)
    if len(bare) < 3:
        # Every zero may lie beyond the lattice. They have no lines if the clues have none.
        unlined = sum(dist(line[at], ground) < _SAME for at in tiles.clues for line in spots[1:])
        if unlined < 0.8 * len(tiles.clues):
            return None
        bare = [ground]
    colour = median_low(bare)
    is_zero = dist(colour, ground) < _SAME
    paints = None if is_zero else find_paints(picture, tiles, _SAME)
    if not (is_zero or (paints and dist(colour, paints.cover) < _SAME)):
        return None
    wider = lattice = evened(picture, tiles)
    for side, lines in lines_to_the_rim(picture, lattice, colour).items():
        unopened = (at for at in side.line(lattice.grid) if faces[at] >= Face.BLANK)
        # A zero touches no cover.
        if not is_zero or all(dist(spots[0][at], colour) < _SAME for at in unopened):
            wider = wider.widened(side, lines)
    if wider == lattice:
        return None
    return painted(picture, wider, paints) if paints else grounded(Tiles(picture, wider))


def lines_to_the_rim(picture: "kernel.Picture", lattice: Lattice, colour: bytes) -> dict[Side, int]:
    """How many more lines fit on the panel of this colour, at each side that has any.

    A panel counts if it ends as near to them as it does to some side that needs none. A window's
    background seldom does.
    """
    depths = {side: _depth(picture, lattice, side, colour) for side in Side}
    paddings = [depth for depth in depths.values() if depth is not None and depth < _PADDING]
    return {
        side: lines
        for side, depth in depths.items()
        for padding in paddings
        if depth and (lines := round(depth - padding)) and abs(depth - padding - lines) < _EVEN
    }


def _depth(picture: "kernel.Picture", lattice: Lattice, side: Side, colour: bytes) -> float | None:
    """In cells, how far the colour runs beyond the side. None unless it ends in a straight rim."""
    down, far = side.value
    along, across = lattice[not down], lattice[down]
    step = across.pitch / _FINE
    room = picture.size[down] - across.end if far else across.start
    count = min(_REACH * _FINE, int(room / step))
    if count < 1:
        return None
    out = Steps(across.end if far else across.start - count * step, step, count)
    ends = []
    for place in range(along.cells):
        spot = Steps(along.start + (place + 0.4) * along.pitch, along.pitch / 5, 1)
        rgb = picture.sample((spot, out) if down else (out, spot))
        same = [dist(rgb[at : at + 3], colour) < _SAME for at in range(0, len(rgb), 3)]
        # The first samples may still lie on the outermost cell.
        ends.append([True, True, *(same if far else same[::-1])[2:], False].index(False))
    end = median_low(ends)
    straight = sum(abs(own - end) <= 2 for own in ends) > 0.75 * len(ends)
    return (end > 2) * end / _FINE if straight and end < count else None
