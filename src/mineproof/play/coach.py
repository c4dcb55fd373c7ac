"""Hints and odds for a game in progress. The solver is loaded when it is first asked."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from mineproof.core.errors import BudgetError
from mineproof.core.grid import Cell, cell_name
from mineproof.core.position import Position

if TYPE_CHECKING:
    from mineproof.solver.hints import Stage

FIRST_CLICK_IS_SAFE = "The first click is never a mine: open any cell."
_MANY_CELLS = 20


@dataclass(frozen=True, slots=True)
class HintStep:
    """One stage of a hint. `number` counts from 1 up to `count`."""

    stages: "tuple[Stage, ...]"
    number: int = 1

    @property
    def stage(self) -> "Stage":
        return self.stages[self.number - 1]

    @property
    def count(self) -> int:
        return len(self.stages)

    def next(self) -> "HintStep":
        """The stage that tells more. The last one stays."""
        return replace(self, number=min(self.number + 1, self.count))


@dataclass(frozen=True, slots=True)
class Odds:
    """`probabilities` is flat, with None where there is none to show; `note` then says why."""

    probabilities: list[float | None]
    safe: frozenset[Cell] = frozenset()
    mines: frozenset[Cell] = frozenset()
    note: str = ""
    usual: float | None = None
    """The chance that many cells share, as those far from every clue do."""


def whole_percent(chance: float) -> int:
    """The chance on a cell that is not proven, which never rounds to 0 or 100."""
    return min(max(round(100 * chance), 1), 99)


def first_hint(position: Position, dealt: bool, start: Cell | None) -> HintStep:
    from mineproof.solver.hints import Stage, hint

    promise = _promise(dealt, start)
    return HintStep((Stage(promise),) if promise else hint(position).stages)


def odds(position: Position, dealt: bool, start: Cell | None) -> Odds:
    from mineproof.solver.analysis import analyze

    unknown: list[float | None] = [None] * position.grid.area
    if promise := _promise(dealt, start):
        return Odds(unknown, note=promise)
    try:
        result = analyze(position)
    except BudgetError as error:
        note = "This position is too tangled to count, so only proven cells are shown."
        return Odds(unknown, error.safe, error.mines, note)
    shared = Counter(chance for chance in result.probabilities if chance and chance < 1)
    usual = next((chance for chance, cells in shared.most_common(1) if cells >= _MANY_CELLS), None)
    return Odds(result.probabilities, result.safe, result.mines, usual=usual)


def _promise(dealt: bool, start: Cell | None) -> str | None:
    """What is known of the first click, which the solver cannot tell from a covered board."""
    if not dealt:
        return FIRST_CLICK_IS_SAFE
    return f"This board is meant to be started at {cell_name(start)}." if start else None
