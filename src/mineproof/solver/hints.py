"""Hints that do not spoil: whether there is a safe cell, then where to look, then why."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from mineproof.core.errors import BudgetError
from mineproof.core.grid import COVERED, FLAG, Cell, cell_name
from mineproof.core.position import Position
from mineproof.core.technique import Technique
from mineproof.solver.analysis import Analysis
from mineproof.solver.proofs.clue import read_clue
from mineproof.solver.proofs.prover import Counted, Prover, count
from mineproof.solver.proofs.relevance import shortest_proof
from mineproof.solver.proofs.step import Step
from mineproof.solver.proofs.wording.phrases import (
    agree,
    amount,
    capital,
    listed,
    named,
    percent,
    the_clue,
    verdict,
)

# A player is waiting, so counting and proving each get about a second.
_COUNT_BUDGET = 100_000_000
_COUNT_BUDGET_PER_CELL = 200
_PROOF_BUDGET = 1_000_000

_MOST_STEPS_TOLD = 4
_MOST_CLUES_NAMED = 6
_ADVICE = {
    Technique.SINGLE: "Count the mines that it already touches.",
    Technique.PAIR: "Compare the cells that they share with the cells that only one touches.",
    Technique.CHAIN: "No two are enough: carry what one clue tells you on to the next.",
    Technique.COUNT: "Compare what they need with the number of mines left.",
}


@dataclass(frozen=True, slots=True)
class Stage:
    """Words, and the cells to draw beside them. A proof has one thought a line."""

    text: str
    clues: tuple[Cell, ...] = ()
    safe: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    guess: Cell | None = None
    wrong_flags: tuple[Cell, ...] = ()
    chords: tuple[Cell, ...] = ()
    """Clues whose flags are complete and proven right, so that a chord opens safe cells."""


@dataclass(frozen=True, slots=True)
class Hint:
    stages: tuple[Stage, ...]
    """Each tells more than the last."""
    steps: tuple[Step, ...] = ()
    """The whole proof. The last stage may sum up its early steps."""


def hint(position: Position) -> Hint:
    """A hint in stages. Past its work budget it says what it knows.

    :raises ImpossibleError: if no arrangement fits.
    """
    counted = count(position, _COUNT_BUDGET + _COUNT_BUDGET_PER_CELL * position.grid.area)
    if isinstance(counted, Analysis) and not counted.safe:
        return Hint(_guess_stages(counted))
    wrong = counted.safe.intersection(position.flags)
    # A wrong flag spoils all the reasoning around it, so it comes before any easier cell.
    steps = (wrong and _proof(position, counted, wrong)) or _proof(position, counted, None)
    if not steps:
        return Hint(_unexplained_stages(counted.safe, wrong))
    wrong = wrong.union(set(steps[-1].safe).intersection(position.flags))
    return Hint(_proof_stages(position, counted, steps, wrong), tuple(steps))


def _proof(position: Position, counted: Counted, goals: Collection[Cell] | None) -> list[Step]:
    with suppress(BudgetError):
        return shortest_proof(Prover(position, counted, budget=_PROOF_BUDGET), goals)
    return []


def _opening(wrong: Collection[Cell]) -> Stage:
    flags = (
        f" {capital(amount(len(wrong), 'flag'))} {agree(len(wrong), 'is', 'are')} provably wrong."
    )
    return Stage("A safe cell exists." + (flags if wrong else ""))


def _wrong_flag_lines(wrong: Collection[Cell]) -> list[str]:
    return [f"Take the flag{agree(len(wrong), '', 's')} off {named(wrong)}."] if wrong else []


def _proof_stages(
    position: Position, counted: Counted, steps: Sequence[Step], wrong: Collection[Cell]
) -> tuple[Stage, ...]:
    last, flags = steps[-1], set(position.flags)
    # The hard part of a proof is where the player is stuck, though it may only find a mine.
    crux = max(reversed(steps), key=lambda step: step.technique.rank)
    look = _where_to_look(position, crux)
    if last is not crux:
        look += " That decides a cell, and a safe one follows."
    elif last.technique == Technique.SINGLE and not flags.issuperset(_mines_of(steps)):
        look += " Other clues show where they are."
    chords = () if wrong else _chord_near(position, counted, last)
    chord_lines = [
        f"The flags around {the_clue(read_clue(position, at))} are complete and right, "
        "so a chord there opens the rest."
        for at in chords
    ]
    return (
        _opening(wrong),
        Stage(" ".join([look, *chord_lines]), clues=crux.clues, chords=chords),
        Stage(
            "\n".join([*_proof_lines(steps, flags), *_wrong_flag_lines(wrong), *chord_lines]),
            clues=tuple(sorted({at for step in _told(steps, flags) for at in step.clues})),
            safe=tuple(sorted(cell for step in steps for cell in step.safe)),
            mines=_mines_of(steps),
            wrong_flags=tuple(sorted(wrong)),
            chords=chords,
        ),
    )


def _mines_of(steps: Sequence[Step]) -> tuple[Cell, ...]:
    return tuple(sorted(cell for step in steps for cell in step.mines))


def _where_to_look(position: Position, step: Step) -> str:
    if not step.clues:
        return "Count the mines that are left, and the cells that could hold them."
    names = [the_clue(read_clue(position, at)) for at in step.clues]
    if len(names) > _MOST_CLUES_NAMED:
        return f"Look at the clues at {named(step.clues)}. {_ADVICE[step.technique]}"
    if len(names) == 1 and step.uses_total:
        return f"Look at {names[0]}. Compare what it needs with the number of mines left."
    return f"Look at {listed(names)}. {_ADVICE[step.technique]}"


def _told(steps: Sequence[Step], flags: Collection[Cell]) -> Sequence[Step]:
    """The steps worth spelling out. A long proof skips what is flagged, then what is easy."""
    told = steps
    if len(told) > _MOST_STEPS_TOLD:
        told = [step for step in told if step.safe or any(c not in flags for c in step.mines)]
    if len(told) > _MOST_STEPS_TOLD:
        hard = [step for step in told[:-1] if step.technique != Technique.SINGLE]
        told = told[max(told.index(hard[-1]) if hard else 0, 0) :] if hard else told[-1:]
    return told


def _proof_lines(steps: Sequence[Step], flags: Collection[Cell]) -> list[str]:
    told = _told(steps, flags)
    skipped = [step for step in steps if step not in set(told)]
    mines = _mines_of(skipped)
    safe = [cell for step in skipped for cell in step.safe]
    lines = []
    if skipped:
        facts = [verdict(cells, cells is mines) for cells in (mines, safe) if cells]
        lines.append(f"Earlier steps prove that {', and that '.join(facts)}.")
    return lines + [line for step in told for line in step.lines]


def _chord_near(position: Position, counted: Counted, step: Step) -> tuple[Cell, ...]:
    """The clue nearest to `step` at which a chord is proven to open only safe cells."""
    codes, grid = position.cells, position.grid
    if FLAG not in codes:
        return ()
    safe = counted.safe.union(step.safe)

    def chordable(index: int) -> bool:
        around = grid.around(index)
        opens = [grid.cell(near) for near in around if codes[near] == COVERED]
        flagged = sum(codes[near] == FLAG for near in around)
        return bool(opens) and 0 < flagged == codes[index] and safe.issuperset(opens)

    beside = {near for cell in position.flags for near in grid.around(grid.index(cell))}
    found = [grid.cell(index) for index in sorted(beside) if chordable(index)]
    row, col = (step.clues or step.safe)[0]
    return tuple(sorted(found, key=lambda at: abs(at[0] - row) + abs(at[1] - col))[:1])


def _unexplained_stages(safe: Collection[Cell], wrong: Collection[Cell]) -> tuple[Stage, ...]:
    if not safe:
        text = "This position is too tangled to work out quickly. A safe cell may exist."
        return (Stage(text),)
    cell = min(wrong or safe)
    answer = f"Counting proves that {cell_name(cell)} is safe, but the reason is too long to give."
    lines = "\n".join([answer, *_wrong_flag_lines(wrong)])
    return _opening(wrong), Stage(lines, safe=(cell,), wrong_flags=tuple(sorted(wrong)))


def _guess_stages(analysis: Analysis[float]) -> tuple[Stage, ...]:
    position = analysis.position
    undecided = [cell for cell in position.covered if cell not in analysis.mines]
    if not undecided:
        return (Stage("Every safe cell is open: there is nothing left to do."),)
    safest = min(undecided, key=analysis.probability)
    odds = f"The safest cell has a {percent(1 - analysis.probability(safest))} chance to be safe."
    if position.mines is None:
        odds += " With no mine total, any number of mines is allowed."
    cell, reason = _engine_guess(position) or (safest, "No cell is safer.")
    advice = (
        f"Try {cell_name(cell)}: it is safe {percent(1 - analysis.probability(cell))} of the time."
    )
    if cell in position.flags:
        reason += " Take its flag off first."
    return (
        Stage("You must guess: no cell can be proven safe."),
        Stage(odds),
        Stage(f"{advice} {reason}", guess=cell),
    )


def _engine_guess(position: Position) -> tuple[Cell, str] | None:
    return None
