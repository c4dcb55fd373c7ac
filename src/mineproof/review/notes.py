"""The findings of a review as short notes, and long proofs cut down to their point."""

from collections.abc import Sequence
from typing import NamedTuple

from mineproof.core.grid import Cell
from mineproof.review.findings import MomentKind
from mineproof.review.moments import move_title
from mineproof.review.result import Review
from mineproof.review.wording import seconds
from mineproof.solver.proofs import Step

_MOST_STEPS = 6
_LAST_STEPS = 3


class Note(NamedTuple):
    kind: MomentKind
    played: int
    cells: tuple[Cell, ...]
    time_ms: int
    title: str
    text: str
    steps: tuple[Step, ...] = ()


def key_steps(steps: Sequence[Step]) -> dict[int, Step]:
    """The steps by their numbers: all of a short proof, or the hardest and the last few."""
    numbered = dict(enumerate(steps, 1))
    if len(steps) <= _MOST_STEPS:
        return numbered
    hardest = max(reversed(numbered), key=lambda number: numbered[number].technique.rank)
    kept = {hardest, *list(numbered)[-_LAST_STEPS:]}
    return {number: numbered[number] for number in sorted(kept)}


def pause_notes(review: Review) -> list[Note]:
    return [
        Note(
            MomentKind.PAUSE,
            pause.played,
            (),
            pause.time_ms,
            f"Pause of {seconds(pause.length_ms)}",
            pause.text,
            pause.steps,
        )
        for pause in review.pauses
    ]


def flag_notes(review: Review) -> list[Note]:
    return [
        Note(
            MomentKind.WRONG_FLAG, flag.played, (flag.cell,), flag.time_ms, "Wrong flag", flag.text
        )
        for flag in review.wrong_flags
    ]


def other_notes(review: Review) -> list[Note]:
    """What is not among the review's moments, the most telling first."""
    risky = sorted((m for m in review.moves if m.risk != 0), key=lambda move: -(move.risk or 0))
    move_notes = [
        Note(MomentKind.MOVE, m.played, m.cells, m.time_ms, move_title(m), m.text, m.steps)
        for m in risky
    ]
    drawn = {(moment.kind, moment.played, moment.cells) for moment in review.moments}
    notes = [*pause_notes(review), *move_notes, *flag_notes(review)]
    return [note for note in notes if (note.kind, note.played, note.cells) not in drawn]
