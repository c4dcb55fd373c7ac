"""What `solve` finds out. A part that runs out of budget leaves the other parts standing."""

from collections.abc import Iterator
from contextlib import contextmanager

from mineproof.core.errors import BudgetError
from mineproof.core.grid import Cell
from mineproof.core.position import Position
from mineproof.core.svg import board_svg
from mineproof.solver.analysis import Analysis, analyze
from mineproof.solver.moves import Choice, best_move
from mineproof.solver.proofs import CellProof, Step, explain_cell, iter_steps


class Answer:
    """Whatever was not asked for, or was past the budget, is None."""

    def __init__(self, position: Position, budget: int) -> None:
        self.position = position
        self.shortfall: BudgetError | None = None
        self.steps: list[Step] | None = None
        self.proof: CellProof | None = None
        self.choice: Choice | None = None
        self.asked: list[str] = []
        """The JSON keys of the optional parts that were asked for."""
        self._analysis: Analysis | None = None
        try:
            self._analysis = analyze(position, budget=budget)
            self.safe, self.mines = self._analysis.safe, self._analysis.mines
        except BudgetError as error:
            self.safe, self.mines = error.safe, error.mines
            self.shortfall = BudgetError(f"{error}; the answer has only what was proven by then")

    @property
    def chances(self) -> list[float | None] | None:
        return None if self._analysis is None else self._analysis.probabilities

    def count_arrangements(self) -> int | None:
        if self._analysis is not None:
            with self._within_budget():
                return self._analysis.arrangements
        return None

    def prove_all(self) -> None:
        self.asked.append("steps")
        self.steps = []
        with self._within_budget():
            self.steps.extend(iter_steps(self.position))

    def prove_cell(self, cell: Cell) -> None:
        self.asked += ["steps", "cell"]
        with self._within_budget():
            self.proof = explain_cell(self.position, cell)
            self.steps = list(self.proof.steps)

    def choose_move(self) -> None:
        self.asked.append("best")
        if len(self.mines) == self.position.covered_mask.count(1):
            return  # The game is won, which the answer says.
        with self._within_budget():
            self.choice = best_move(self.position)

    def svg(self) -> str:
        marked = [part.cell for part in (self.proof, self.choice) if part is not None]
        return board_svg(self.position, self.chances, self.safe, self.mines, marked)

    @contextmanager
    def _within_budget(self) -> Iterator[None]:
        try:
            yield
        except BudgetError as error:
            self.shortfall = self.shortfall or error
