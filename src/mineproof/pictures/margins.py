"""Reasoning beside an edge at which the board may go on.

A margin is a line of covered cells beyond such an edge. If the board ends there after all, those
cells just hold no mines. So what is proven with margins, and with no total, is true either way.
"""

from collections.abc import Set
from contextlib import suppress

from mineproof.core.errors import ImpossibleError
from mineproof.core.grid import COVERED, NO_CLUE, Cell, is_clue
from mineproof.core.position import Position
from mineproof.pictures.lattice import Side
from mineproof.solver import Solver

BUDGET = 2_000_000


def with_margins(position: Position, sides: Set[Side]) -> Position:
    top, bottom, left, right = (bytes([COVERED] * (side in sides)) for side in Side)
    rows = [left + row + right for row in position.grid.split(position.cells)]
    cols = len(rows[0])
    cells = b"".join([top * cols, *rows, bottom * cols])
    return Position(len(cells) // cols, cols, cells)


def shifted(cell: Cell, sides: Set[Side], by: int = 1) -> Cell:
    """Where the cell lies once these margins are added, or with -1 once they are taken off."""
    return cell[0] + by * (Side.TOP in sides), cell[1] + by * (Side.LEFT in sides)


def conflict_in(position: Position, sides: Set[Side] = frozenset()) -> set[int]:
    """Clues that cannot all be right, even if the board goes on at these sides."""
    try:
        _ = Solver(with_margins(position, sides), BUDGET).analysis
    except ImpossibleError as error:
        return {position.grid.index(shifted(clue, sides, -1)) for clue in error.clues}
    return set()


def left_open(
    position: Position, cut: Set[Side], unseen: Set[Side], doubtful: Set[Cell] = frozenset()
) -> Position:
    """What holds of a position, which has margins at `cut`, whether or not it ends at `unseen`.

    A clue stays if every cell that it may have beyond the position is proven safe, and otherwise
    loses its number. Safe cells of a margin count as open, since they may not be cells at all. So
    do safe cells in doubt, which may be open already.
    """
    grid = position.grid
    wide, safe = with_margins(position, unseen) if unseen else position, frozenset[Cell]()
    with suppress(ImpossibleError):  # The player's corrections may not fit.
        safe = Solver(wide, BUDGET).safe
    cells = bytearray(position.cells)
    for cell in doubtful:
        if shifted(cell, unseen) in safe:
            cells[grid.index(cell)] = NO_CLUE
    for side in unseen:
        for at in side.line(grid):
            cell = shifted(grid.cell(at), unseen)
            risky = set(wide.grid.neighbours(cell)) - safe
            counts_beyond = any(shifted(near, unseen, -1) not in grid for near in risky)
            if (side in cut and cell in safe) or (is_clue(cells[at]) and counts_beyond):
                cells[at] = NO_CLUE
    return Position(grid.rows, grid.cols, bytes(cells), wide.mines)
