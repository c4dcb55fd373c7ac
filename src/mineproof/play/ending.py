"""How a game ended, and why."""

from dataclasses import dataclass

from mineproof.core.board_text import EXPLODED_MARK, MINE_MARK, WRONG_FLAG_MARK
from mineproof.core.game import Action, Game, Status
from mineproof.core.grid import Cell, cell_name
from mineproof.play.clock import time_text
from mineproof.play.database import HistoryError
from mineproof.play.history import History
from mineproof.play.record import Record
from mineproof.solver.proofs.step import proven_safe


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What the end of a game uncovers. `exploded` is among `mines`."""

    mines: frozenset[Cell]
    exploded: frozenset[Cell]
    right_flags: frozenset[Cell]
    wrong_flags: frozenset[Cell]

    @property
    def marks(self) -> dict[Cell, str]:
        """Every mine and wrong flag, as the characters of a board in text."""
        return {
            **dict.fromkeys(self.mines, MINE_MARK),
            **dict.fromkeys(self.exploded, EXPLODED_MARK),
            **dict.fromkeys(self.wrong_flags, WRONG_FLAG_MARK),
        }


@dataclass(frozen=True, slots=True)
class Ending:
    won: bool
    reason: str
    """What happened, in a sentence."""
    lesson: str = ""
    """Of a loss: whether the guess was forced, or the deduction that was there."""
    standing: str = ""
    """Of a win: its place among the best times, or why it has none."""
    clues: frozenset[Cell] = frozenset()
    """The clues that `lesson` cites."""
    safe: frozenset[Cell] = frozenset()
    """The cells that `lesson` proves safe."""

    @property
    def headline(self) -> str:
        return "You won" if self.won else "You lost"

    @property
    def paragraphs(self) -> list[str]:
        return [text for text in (self.reason, self.lesson, self.standing) if text]


def aftermath(game: Game) -> Aftermath:
    mines, flags = game.layout.mine_cells, frozenset(game.position.flags)
    return Aftermath(mines, frozenset(game.exploded), flags & mines, flags - mines)


def explain_ending(record: Record, history: History | None) -> Ending:
    if record.status == Status.LOST:
        return _explain_loss(record)
    reason = f"Every safe cell is open, in {time_text(record.time_ms)}."
    return Ending(True, reason, standing=_standing(record, history))


def _standing(record: Record, history: History | None) -> str:
    if record.assisted:
        return "This game was assisted, so it does not rank."
    if not record.fresh:
        return "This board could be known beforehand, so it does not rank."
    if history is None or history.problem:
        return ""
    try:
        standings = history.statistics().standings
    except HistoryError:
        return ""
    kind = (record.settings.level, record.settings.mode)
    times = [
        time for each in standings if (each.level, each.mode) == kind for time in each.times_ms
    ]
    if faster := [time for time in times if time < record.time_ms]:
        best = time_text(min(faster))
        return f"It ranks number {len(faster) + 1} of your {len(times)} wins; the best took {best}."
    return "That is your best time!" if len(times) > 1 else "It is your first win of this kind!"


def _explain_loss(record: Record) -> Ending:
    # These bring the whole solver, which a game need not wait for at its start.
    from mineproof.review import Verdict, judge
    from mineproof.solver.proofs.wording.phrases import named

    replay = record.replay()
    game = Game(replay.layout)
    *earlier, last = (timed.move for timed in replay.moves)
    for move in earlier:
        game.apply(move)
    # The move is judged from what the player saw, never from the layout.
    judgement = judge(game.position, game.targets(last))
    game.apply(last)

    if last.action == Action.CHORD:
        wrong = aftermath(game).wrong_flags.intersection(game.grid.neighbours(last.cell))
        plural = "s" if len(wrong) > 1 else ""
        reason = (
            f"The chord on {cell_name(last.cell)} trusted the wrong flag{plural} on "
            f"{named(wrong)}, and set off {named(game.exploded)}."
        )
    else:
        reason = f"{cell_name(last.cell)} was a mine."
    if judgement.verdict == Verdict.FIRST:
        return Ending(False, reason, "A given board is played as it is, so no click is protected.")

    lead = {
        Verdict.FORCED: "The guess was forced.",
        Verdict.NEEDLESS: "There was no need to guess.",
        Verdict.BLUNDER: "Logic could have told you.",
    }.get(judgement.verdict, "")
    steps = judgement.steps
    lesson = "\n".join([f"{lead} {judgement.text}".strip(), *(step.text for step in steps)])
    clues = frozenset(clue for step in steps for clue in step.clues)
    safe = proven_safe(steps)
    return Ending(False, reason, lesson, clues=clues, safe=safe)
