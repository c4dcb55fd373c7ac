"""Where the mines are, and the clues that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mineproof.core.grid import MINE, Cell, Grid
from mineproof.core.size import Size

_MINE_MARK = 16
_MARKED_SUM_TO_CODE = bytes(total if total < _MINE_MARK else MINE for total in range(256))
_CODE_TO_TEXT = bytes(ord("*" if code == MINE else ".") for code in range(256))


class Layout:
    """An unchangeable set of mines on a grid."""

    def __init__(self, rows: int, cols: int, mine_cells: Iterable[Cell]) -> None:
        self.grid = grid = Grid(rows, cols)
        self.rows = grid.rows
        self.cols = grid.cols
        self.mine_cells = frozenset(grid.cell(grid.index(cell)) for cell in mine_cells)

    @property
    def mines(self) -> int:
        return len(self.mine_cells)

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mines)

    @cached_property
    def numbers(self) -> bytes:
        """The flat grid of every cell's clue, with `MINE` on the mines."""
        # The grid is one big integer with a byte a cell, so that shifted copies add up all the
        # neighbourhoods at once. A spare column keeps each row apart from the next.
        stride = self.cols + 1
        field = bytearray(stride * (self.rows + 1) + 1)
        for row, col in self.mine_cells:
            field[row * stride + col] = 1
        mines = int.from_bytes(field, "little")
        across = mines + (mines << 8) + (mines >> 8)
        sums = across + (across << 8 * stride) + (across >> 8 * stride) + mines * _MINE_MARK
        padded = sums.to_bytes(len(field), "little").translate(_MARKED_SUM_TO_CODE)
        return b"".join(padded[row * stride : row * stride + self.cols] for row in range(self.rows))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        return (self.grid, self.mine_cells) == (other.grid, other.mine_cells)

    def __hash__(self) -> int:
        return hash((self.grid, self.mine_cells))

    def __repr__(self) -> str:
        return f"Layout({self.rows}, {self.cols}, {sorted(self.mine_cells)})"

    def __str__(self) -> str:
        text = self.numbers.translate(_CODE_TO_TEXT).decode()
        return "\n".join(text[at : at + self.cols] for at in range(0, len(text), self.cols))


@dataclass(frozen=True, slots=True)
class Board:
    """A layout as people share it: with the cell to start from, where one is known."""

    layout: Layout
    start: Cell | None = None
