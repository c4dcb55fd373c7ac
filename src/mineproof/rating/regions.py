"""The openings and lone numbers of a layout, which 3BV and ZiNi are both made of."""

from collections.abc import Iterable

from mineproof.core.grid import MINE, Cell
from mineproof.core.layout import Layout

EDGE = MINE + 1


class Regions:
    """A layout as a flat grid of *places*, column by column, inside a border of `EDGE`.

    ZiNi breaks ties in that order, and the border gives every cell the same eight `steps`.
    """

    def __init__(self, layout: Layout) -> None:
        self._height = height = layout.rows + 2
        self.steps = (-height - 1, -height, -height + 1, -1, 1, height - 1, height, height + 1)
        edge = bytes([EDGE])
        columns = (edge + layout.numbers[col :: layout.cols] + edge for col in range(layout.cols))
        self.numbers = numbers = edge * height + b"".join(columns) + edge * height

        self.openings = self._groups(at for at, number in enumerate(numbers) if number == 0)
        """The zeros of each opening."""
        self.rims = [
            {at + step for at in zeros for step in self.steps if 0 < numbers[at + step] < MINE}
            for zeros in self.openings
        ]
        """The numbers that each opening opens."""
        on_a_rim = set[int]().union(*self.rims)
        self.lone = [at for at, n in enumerate(numbers) if 0 < n < MINE and at not in on_a_rim]
        """The numbers that no opening opens."""

    def islands(self) -> list[list[int]]:
        return self._groups(self.lone)

    def cell(self, place: int) -> Cell:
        col, row = divmod(place, self._height)
        return row - 1, col - 1

    def _groups(self, places: Iterable[int]) -> list[list[int]]:
        """Split places into the largest groups that touch by sides or corners."""
        left = set(places)
        groups = []
        while left:
            group = [left.pop()]
            for at in group:
                for step in self.steps:
                    if at + step in left:
                        left.remove(at + step)
                        group.append(at + step)
            groups.append(group)
        return groups
