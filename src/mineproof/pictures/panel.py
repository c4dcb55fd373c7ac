"""Cells that are not drawn at all, and show only as the plain panel that the board fills."""

from math import dist
from statistics import median_low

from mineproof.core.loading import kernel
from mineproof.pictures.tiles import Lattice, Side, Steps

_FINE = 20
"""Samples to a cell."""
_REACH = 14
_SAME = 9
"""Levels of colour."""
_PADDING, _EVEN = 0.4, 0.13
"""In cells: how much of the panel may show round the board, and by how much its sides differ."""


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
    return (end - 1) / _FINE if straight and end < count else None
