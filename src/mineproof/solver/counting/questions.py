"""What the rest of the program asks of the exact counter."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from mineproof.core.grid import COVERED, Cell
from mineproof.core.position import Position
from mineproof.solver.counting.budget import DEFAULT_BUDGET
from mineproof.solver.counting.census import Census
from mineproof.solver.counting.frontier import ContradictionError
from mineproof.solver.counting.impossible import conflict_error, total_error


def count_arrangements(
    position: Position,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    budget: int = DEFAULT_BUDGET,
) -> int:
    """The number of arrangements with no mine on `safe` and a mine on all of `mines`; maybe 0.

    :raises BudgetError: if that takes more than `budget` steps.
    """
    with suppress(ContradictionError), _assuming(position, safe, mines, budget) as census:
        if census.fits():
            return census.arrangements()
    return 0


def find_arrangement(
    position: Position,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    budget: int = DEFAULT_BUDGET,
) -> frozenset[Cell] | None:
    """The mines of one such arrangement, always the same one, or None if there is none.

    :raises BudgetError: if that takes more than `budget` steps.
    """
    with suppress(ContradictionError), _assuming(position, safe, mines, budget) as census:
        if census.fits():
            return frozenset(map(position.grid.cell, census.example()))
    return None


@contextmanager
def possible_census(position: Position, budget: int) -> Iterator[Census]:
    """The census of a position that has an arrangement.

    :raises ImpossibleError: with the cause, if it has none.
    """
    try:
        with Census(position, {}, budget) as census:
            if not census.fits():
                raise total_error(position.mines or 0, census.totals)
            yield census
    except ContradictionError as contradiction:
        raise conflict_error(position, contradiction.clue, budget) from None


def _assuming(
    position: Position, safe: Iterable[Cell], mines: Iterable[Cell], budget: int
) -> Census:
    assumed = dict.fromkeys(map(position.grid.index, safe), False)
    for index in map(position.grid.index, mines):
        if position.cells[index] < COVERED or not assumed.setdefault(index, True):
            raise ContradictionError(index)
    return Census(position, assumed, budget)
