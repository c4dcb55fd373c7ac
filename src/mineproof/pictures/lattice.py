"""Where a board's cells lie in a picture, and ways to go over them."""

import math
from collections.abc import Iterable, Sequence, Set
from enum import Enum
from typing import NamedTuple

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel


class Side(Enum):
    """Whether it ends the rows rather than the columns, and whether it is the far end."""

    TOP = (True, False)
    BOTTOM = (True, True)
    LEFT = (False, False)
    RIGHT = (False, True)

    @property
    def opposite(self) -> "Side":
        down, far = self.value
        return Side((down, not far))

    def line(self, grid: Grid) -> range:
        """The indices of the outermost cells."""
        (down, far), cols, area = self.value, grid.cols, grid.area
        if down:
            return range(area - cols, area) if far else range(cols)
        return range(cols - 1 if far else 0, area, cols)


class Steps(NamedTuple):
    """Cells along one axis, in pixels."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.at(self.cells)

    def at(self, steps: float) -> float:
        return self.start + self.pitch * steps

    def step(self, pixel: float) -> int:
        return math.floor((pixel - self.start) / self.pitch)


class Lattice(NamedTuple):
    across: Steps
    down: Steps

    @classmethod
    def of(cls, axes: Sequence[tuple[float, float, int]]) -> "Lattice":
        """From the kernel's plain tuples."""
        return cls(Steps(*axes[0]), Steps(*axes[1]))

    @property
    def grid(self) -> Grid:
        return Grid(self.down.cells, self.across.cells)

    @property
    def box(self) -> tuple[float, ...]:
        """Left, top, width and height."""
        return (*(steps.start for steps in self), *(steps.end - steps.start for steps in self))

    def spot(self, tile: int, down: float = 0.5, across: float = 0.5) -> tuple[float, float]:
        """The pixel at this place in a tile."""
        row, col = self.grid.cell(tile)
        return self.across.at(col + across), self.down.at(row + down)

    def tiles_at(self, spots: Iterable[tuple[float, float]]) -> set[int]:
        """Those that these pixels lie in."""
        cells = ((self.down.step(y), self.across.step(x)) for x, y in spots)
        return {self.grid.index(cell) for cell in cells if cell in self.grid}

    def is_scrap_of(self, other: "Lattice") -> bool:
        pairs = zip(self, other, strict=True)
        overlaps = all(one.start < two.end and two.start < one.end for one, two in pairs)
        return overlaps and self.grid.area < 0.8 * other.grid.area

    def inward(self, side: Side) -> int:
        """What takes an index one line further from the side."""
        down, far = side.value
        return (self.across.cells if down else 1) * (-1 if far else 1)

    def widened(self, side: Side, by: int = 1) -> "Lattice":
        down, far = side.value
        start, pitch, cells = self[down]
        return self._with(down, Steps(start if far else start - by * pitch, pitch, cells + by))

    def moved(self, side: Side, by: float) -> "Lattice":
        """Towards the side, by so many cells."""
        down, far = side.value
        start, pitch, cells = self[down]
        return self._with(down, Steps(start + (by if far else -by) * pitch, pitch, cells))

    def _with(self, down: bool, steps: Steps) -> "Lattice":
        return Lattice(self.across, steps) if down else Lattice(steps, self.down)


def room(picture: "kernel.Picture", lattice: Lattice) -> dict[Side, float]:
    """How many cells would fit between each side and the picture's edge."""
    (across, down), size = lattice, picture.size
    return {
        Side.TOP: down.start / down.pitch,
        Side.BOTTOM: (size[1] - down.end) / down.pitch,
        Side.LEFT: across.start / across.pitch,
        Side.RIGHT: (size[0] - across.end) / across.pitch,
    }


def some(tiles: list[int], most: int) -> list[int]:
    """At most so many, evenly spread."""
    return tiles[:: max(1, math.ceil(len(tiles) / most))]


def spread(grid: Grid, start: Iterable[int], over: Set[int]) -> set[int]:
    """These cells, and all that can be reached from them over the others."""
    reached = set(start)
    for at in (queue := list(reached)):
        joined = [near for near in grid.around(at) if near in over and near not in reached]
        reached.update(joined)
        queue += joined
    return reached
