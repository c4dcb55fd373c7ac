"""What the player could have known, kept up to date as a game goes on."""

from collections.abc import Collection
from contextlib import suppress

from mineproof.core.errors import BudgetError
from mineproof.core.grid import COVERED, FLAG, Cell
from mineproof.core.numbers import chance_of
from mineproof.core.position import Position
from mineproof.core.technique import Technique
from mineproof.solver.analysis import Analysis, analyze
from mineproof.solver.counting import count_arrangements
from mineproof.solver.proofs import iter_steps

MOVE_BUDGET = 200_000_000
"""Steps for one position: some two seconds."""

_LEAST_BUDGET = 2_000_000
_WITHOUT_FLAGS = bytes.maketrans(bytes([FLAG]), bytes([COVERED]))


class Knowledge:
    """The proven cells of one game's positions, which must come in the order of play.

    What is proven stays proven, so most moves need no counting at all.
    """

    def __init__(self, budget: int = MOVE_BUDGET) -> None:
        self.safe: set[Cell] = set()
        self.mines: set[Cell] = set()
        self._full_budget = self._budget = budget
        self._clues = b""
        self._analysis: Analysis[float] | None = None

    def study(self, position: Position) -> Analysis[float] | None:
        """Learn what `position` proves. Past the budget that is only a part, and there is None."""
        clues = position.cells.translate(_WITHOUT_FLAGS)
        if clues != self._clues:
            self._clues, self._analysis = clues, self._count(position)
        return self._analysis

    def joint_risk(self, position: Position, cells: Collection[Cell]) -> float | None:
        """The chance of a mine on any of `cells`, or None if it is past the budget."""
        if self.safe.issuperset(cells):
            return 0.0
        analysis = self.study(position)
        unproven = set(cells) - self.safe
        if not unproven:
            return 0.0
        if unproven & self.mines:
            return 1.0
        if analysis is None:
            return None
        if len(unproven) == 1:
            return analysis.probability(*unproven)
        try:
            total = count_arrangements(position, budget=self._budget)
            clear = count_arrangements(position, safe=unproven, budget=self._budget)
        except BudgetError:
            return None
        return chance_of(total - clear, total)

    def _count(self, position: Position) -> Analysis[float] | None:
        try:
            analysis = analyze(position, budget=self._budget)
        except BudgetError as error:
            self.safe |= error.safe
            self.mines |= error.mines
            self._learn_easy_steps(position)
            # Hard positions come in runs, and a game can have thousands.
            self._budget = max(self._budget // 4, min(_LEAST_BUDGET, self._budget))
            return None
        self.safe |= analysis.safe
        self.mines |= analysis.mines
        self._budget = min(self._budget * 2, self._full_budget)
        return analysis

    def _learn_easy_steps(self, position: Position) -> None:
        with suppress(BudgetError):
            for step in iter_steps(position, Technique.PAIR, self.mines, self.safe):
                self.safe.update(step.safe)
                self.mines.update(step.mines)
