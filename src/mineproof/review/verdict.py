"""The verdict on one move, from what was visible when it was made."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from math import isclose

from mineproof.core.errors import BudgetError, InputError, MoveError, UnavailableError, check_kind
from mineproof.core.grid import COVERED, FLAG, Cell, cell_name
from mineproof.core.position import Position
from mineproof.core.text import percent
from mineproof.review.knowledge import Knowledge
from mineproof.solver.analysis import Analysis
from mineproof.solver.moves import best_move, unavoidable_cells
from mineproof.solver.proofs import Step, explain_cell, first_safe
from mineproof.solver.proofs.wording.phrases import agree, named

_NOT_OPEN = bytes([COVERED, FLAG])
_NO_ENGINE = (BudgetError, InputError, UnavailableError)
"""Too hard, no mine total, or no kernel."""


class Verdict(StrEnum):
    FIRST = "first"
    """The opening click."""
    PROVEN = "proven"
    """It could not have been a mine."""
    FORCED = "forced"
    """No safe cell existed, or it was a 50/50 that nothing could resolve."""
    NEEDLESS = "needless"
    """A guess, when a safe cell existed."""
    BLUNDER = "blunder"
    """It was certain to hit a mine."""
    UNKNOWN = "unknown"
    """The solver could not tell. This says nothing against the move."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    """A risk is None where it is past the work budget. It is 0 or 1 only where that is proven."""

    verdict: Verdict
    risk: float | None
    """The chance of a mine on any cell that the move opens."""
    best_risk: float | None
    """The least chance of a mine on any covered cell."""
    text: str = ""
    steps: tuple[Step, ...] = ()
    """The proof that was missed: of `safe_cell`, or for a blunder of the mine."""
    safe_cell: Cell | None = None
    """For a needless guess, a cell that was proven safe."""
    engine_cell: Cell | None = None
    """For a forced guess, the engine's choice."""


def judge(position: Position, cells: Iterable[Cell], explain: bool = True) -> Judgement:
    """Judge opening `cells` at once: one for a reveal, and any number for a chord.

    Without `explain` there are only the verdict and the risks, which is quicker.

    >>> judge(Position.parse("1.\\n..", mines=1), [(1, 1)]).verdict.value
    'forced'

    :raises MoveError: if a cell is open already, or there is none.
    :raises ImpossibleError: if no arrangement fits the position.
    """
    check_kind(position, Position, "Position.parse")
    chosen = {position.grid.cell(position.grid.index(cell)) for cell in cells}
    if not chosen:
        raise MoveError("a move opens at least one cell")
    if opened := [cell for cell in chosen if position.clue(cell) is not None]:
        raise MoveError(f"{cell_name(min(opened))} is open already")
    return judge_with(Knowledge(), position, chosen, explain)


def judge_with(
    knowledge: Knowledge, position: Position, cells: set[Cell], explain: bool = True
) -> Judgement:
    """`judge` for covered cells, with what earlier positions of the game have proven."""
    if not position.cells.strip(_NOT_OPEN):
        return Judgement(verdict=Verdict.FIRST, risk=0.0, best_risk=0.0, text="The opening click.")
    risk = knowledge.joint_risk(position, cells)
    if risk == 0:
        text = f"{named(cells)} {agree(len(cells), 'was', 'were')} proven safe."
        return Judgement(verdict=Verdict.PROVEN, risk=0.0, best_risk=0.0, text=text)

    analysis = knowledge.study(position)
    safe = {cell for cell in knowledge.safe if position.clue(cell) is None}
    guessed = cells - safe
    best_risk = 0.0 if safe else _least_risk(analysis) if analysis else None
    if risk == 1:
        verdict = Verdict.BLUNDER
    elif risk is None or analysis is None:
        verdict = Verdict.UNKNOWN
    else:
        verdict = _kind_of_guess(analysis, guessed)
    judgement = Judgement(verdict=verdict, risk=risk, best_risk=best_risk)
    if not explain:
        return judgement
    if verdict == Verdict.BLUNDER:
        return _explain_blunder(judgement, position, guessed, guessed & knowledge.mines)
    if risk is None:
        return replace(judgement, text="This position is too hard to count within the work budget.")
    had = f"{named(guessed)} {agree(len(guessed), 'had', 'together had')}"
    judgement = replace(judgement, text=f"{had} a risk of {percent(risk)}")
    if verdict == Verdict.NEEDLESS:
        assert analysis is not None
        return _explain_needless(judgement, analysis)
    if verdict == Verdict.FORCED:
        return _explain_forced(judgement, position, guessed)
    doubt = "A safe cell existed, but without the engine this cannot be told from a forced 50/50."
    return replace(judgement, text=f"{judgement.text}. {doubt}")


def proof_of_a_safe_cell(analysis: Analysis[float]) -> tuple[Step, ...]:
    """The easiest proof that some cell is safe. It is empty if none was found."""
    with suppress(BudgetError):
        return tuple(first_safe(analysis.position, analysis))
    return ()


def proof_of(position: Position, cell: Cell) -> tuple[Step, ...]:
    """The steps that prove `cell`. They are empty past the work budget."""
    with suppress(BudgetError):
        return tuple(explain_cell(position, cell).steps)
    return ()


def _least_risk(analysis: Analysis[float]) -> float:
    return min(chance for chance in analysis.probabilities if chance is not None)


def _kind_of_guess(analysis: Analysis[float], guessed: set[Cell]) -> Verdict:
    if not analysis.safe:
        return Verdict.FORCED
    if not all(isclose(analysis.probability(cell), 0.5) for cell in guessed):
        return Verdict.NEEDLESS
    try:
        unavoidable = unavoidable_cells(analysis.position)
    except _NO_ENGINE:
        return Verdict.UNKNOWN
    return Verdict.FORCED if guessed <= unavoidable else Verdict.NEEDLESS


def _explain_blunder(
    judgement: Judgement, position: Position, cells: set[Cell], mines: set[Cell]
) -> Judgement:
    if not mines:
        return replace(judgement, text=f"{named(cells)} could not all be safe.")
    mine = min(mines)
    text = f"{cell_name(mine)} was a proven mine."
    return replace(judgement, text=text, steps=proof_of(position, mine))


def _explain_needless(judgement: Judgement, analysis: Analysis[float]) -> Judgement:
    steps = proof_of_a_safe_cell(analysis)
    cell = min(steps[-1].safe if steps else analysis.safe)
    text = f"{judgement.text}, while {cell_name(cell)} was proven safe."
    return replace(judgement, text=text, steps=steps, safe_cell=cell)


def _explain_forced(judgement: Judgement, position: Position, cells: set[Cell]) -> Judgement:
    assert judgement.risk is not None
    assert judgement.best_risk is not None
    if judgement.best_risk == 0:
        why = "Safe cells remained, but nothing could ever resolve this 50/50."
    elif isclose(judgement.risk, judgement.best_risk):
        why = "No cell was safe, and none was safer."
    else:
        why = f"No cell was safe; the least risk was {percent(judgement.best_risk)}."
    text = f"{judgement.text}. {why}"
    try:
        choice = best_move(position)
    except _NO_ENGINE:
        return replace(judgement, text=text)
    odds = "which was safe" if choice.safety == 1 else f"at {percent(1 - choice.safety)}"
    advice = f"The engine's choice is {cell_name(choice.cell)}, {odds}."
    if cells == {choice.cell}:
        advice = "It is the engine's choice too."
    return replace(judgement, text=f"{text} {advice}", engine_cell=choice.cell)
