"""Whether a picture shows that the board ends, or only stops showing it.

What lies beyond a frame is the same all along the side, and is unlike the start of any cell.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean, median

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Side, Steps, some

_ALONG, _DEEP = 10, 5
"""A strip is sampled as so many pixels."""
_THINNEST = 0.15
"""In cells. Less could be the gap between two of them."""
_NOISE, _EVEN, _SAME = 2, 5, 10
"""Levels of colour: by which anything may vary, a frame may, and one colour may."""
_UNLIKE = 1.9
_STEP = 0.03
_DEPTHS = [_STEP * steps for steps in range(3, 21)]
"""In cells: where a frame's band may end. A thicker one could be a toolbar."""
_BLEED = 24
"""Levels of colour by which JPEG may tint the ground beside a cut."""
_PAST = 0.25
"""In cells: how soon after its corner a band must have stopped."""


@dataclass(frozen=True)
class Border:
    """The strips along one side. Depths run outwards in cells, from 0 to 1 across a cell."""

    picture: "kernel.Picture"
    lattice: Lattice
    side: Side

    def may_be_frame(self, room: float, usual: bool) -> bool:
        """`room` is how many cells would fit beyond it. `usual` is said of the board's size."""
        pixel, grid = 1 / self.lattice.across.pitch, self.lattice.grid
        depth, edge = min(0.5, room - pixel), self.side.line(grid)
        if depth < _THINNEST:
            return False
        # Where zeros are bare, so is what lies round the board, and only its size can tell.
        is_bare = usual and depth > 0.4 and self._is_plain(edge, 1.1, 1 + depth)
        if not (is_bare or self._is_no_cell(edge, range(grid.area), 1, 1 + depth)):
            return False
        # A toolbar may lie over part of the last line, or over all but a stump of the next.
        inner = [at for at in range(grid.area) if at not in edge]
        stump = median(map(_roughness, self._strips(edge, 1.02 + pixel, 1.1 + pixel)))
        if stump > 1.5 * _EVEN or self._is_no_cell(edge, inner, 0.8, 0.95):
            return False
        # Or it may end just on a line. So plain ground must show between the cells too.
        if usual:
            return True
        if room < 0.7:
            # Cover with no lines is even too, and may show elsewhere in only a few cells.
            outmost = self._strips(edge, 0.95 + depth, 1 + depth)[1][6:9]
            middles = (own[81:84] for own in self._strips(range(grid.area), 0.4, 0.6, 200))
            return not 0 < sum(_apart(outmost, own) < _EVEN for own in middles) < 8
        beyond = self._strips(edge, 1.35, 1 + min(room, 1.2))[1]
        colour = [fmean(beyond[part::3]) for part in range(3)]
        if _apart(beyond, colour * _ALONG * _DEEP) > _EVEN:
            return True
        return median(_apart(colour, gap[6:9]) for gap in self._strips(inner, 0.95, 1.05)) < _SAME

    def is_drawn(self) -> bool:
        """Whether a band runs along the side and turns at the corners.

        No cut gives that. A background or a toolbar runs on past them, and what a cut leaves of
        the next line looks like the start of cells.
        """
        grid, blur = self.lattice.grid, max(_STEP, 1 / self.lattice.across.pitch)
        length = self.lattice[not self.side.value[0]].cells
        # Where cells have no lines, what a cut leaves of them is a band of their own colour.
        places = product(range(length), range(min(4, self.lattice[self.side.value[0]].cells)))
        grounds = {self._colour(place + 0.25, -line - 0.25) for place, line in places}
        for depth in _DEPTHS:
            turns = [
                _apart(band, self._colour(corner + away * (depth + _PAST), depth)) > _BLEED
                and _apart(band, self._colour(corner - away / 2, depth + 2 * blur)) > _BLEED
                # Or it is only the blur where the cut meets the ground.
                and _apart(band, self._colour(corner - away / 2, depth - blur)) < _BLEED
                and all(_apart(band, ground) > _BLEED for ground in grounds)
                for corner, away in ((0, -1), (length, 1))
                if self._shows(corner + away * (depth + _PAST), depth + 2 * blur)
                for band in [self._colour(corner - away / 2, depth)]
            ]
            if turns and all(turns):
                edge = self.side.line(grid)
                if self._is_no_cell(edge, range(grid.area), 1, 1 + depth - blur / 2):
                    return True
        return False

    def _spot(self, place: float, depth: float) -> tuple[float, float]:
        """In pixels, for so many cells along the side and so many beyond it."""
        down, far = self.side.value
        along, across = self.lattice[not down], self.lattice[down]
        out = across.end + depth * across.pitch if far else across.start - depth * across.pitch
        on = along.start + place * along.pitch
        return (on, out) if down else (out, on)

    def _shows(self, place: float, depth: float) -> bool:
        (x, y), (width, height) = self._spot(place, depth), self.picture.size
        return 0 < x < width and 0 < y < height

    def _colour(self, place: float, depth: float) -> bytes:
        x, y = self._spot(place, depth)
        return self.picture.sample((Steps(x - 0.5, 1, 1), Steps(y - 0.5, 1, 1)))

    def _is_plain(self, edge: Iterable[int], start: float, end: float) -> bool:
        strips = self._strips(edge, start, end)
        return all(_apart(own, strips[0][:3] * _ALONG * _DEEP) < _EVEN for own in strips)

    def _is_no_cell(
        self, edge: Iterable[int], cells: Iterable[int], start: float, end: float
    ) -> bool:
        """Whether the edge's strips are even, and unlike the same part of any of these cells."""
        strips = self._strips(edge, start, end)
        if median(map(_roughness, strips)) > _EVEN:
            return False
        known = self._strips(cells, start % 1, start % 1 + end - start, 120)
        unlike = median(
            min(_apart(own, other) for other in known) / (_roughness(own) + _NOISE)
            for own in strips
        )
        return unlike > _UNLIKE

    def _strips(
        self, cells: Iterable[int], start: float, end: float, most: int = 16
    ) -> list[list[int]]:
        """Each holds the colours across it, for one place along it after another."""
        (down, far), strips = self.side.value, []
        along, across = self.lattice[not down], self.lattice[down]
        for place in map(self.lattice.grid.cell, some(list(cells), most)):
            line = place[not down] + (start if far else 1 - end)
            steps = (
                Steps(along.start + along.pitch * place[down], along.pitch / _ALONG, _ALONG),
                Steps(
                    across.start + across.pitch * line, across.pitch * (end - start) / _DEEP, _DEEP
                ),
            )
            rgb = self.picture.sample(steps if down else steps[::-1])
            order = range(_ALONG * _DEEP)
            firsts = (3 * (at % _DEEP * _ALONG + at // _DEEP if down else at) for at in order)
            strips.append([level for first in firsts for level in rgb[first : first + 3]])
        return strips


def _roughness(strip: list[int]) -> float:
    """How much it varies along the side."""
    return _apart(strip, [fmean(strip[at :: 3 * _DEEP]) for at in range(3 * _DEEP)] * _ALONG)


def _apart(one: Sequence[float], other: Sequence[float]) -> float:
    return math.dist(one, other) / math.sqrt(len(one))
