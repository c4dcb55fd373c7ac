"""Choosing the few moments of a game that mattered."""

from collections.abc import Sequence
from operator import attrgetter

from mineproof.core.game import Action, Game
from mineproof.core.grid import cell_name
from mineproof.core.position import Position
from mineproof.core.replay import Replay
from mineproof.review.findings import Moment, MomentKind, Pause, ReviewedMove, WrongFlag
from mineproof.review.knowledge import Knowledge
from mineproof.review.verdict import Verdict, proof_of
from mineproof.review.wording import seconds

_MOST_MOVES = 3
_TITLES = {
    Verdict.FIRST: "First click",
    Verdict.PROVEN: "Proven move",
    Verdict.FORCED: "Forced guess",
    Verdict.NEEDLESS: "Needless guess",
    Verdict.BLUNDER: "Blunder",
    Verdict.UNKNOWN: "Move not judged",
}


def position_after(replay: Replay, played: int) -> Position:
    game = Game(replay.layout)
    for timed in replay.moves[:played]:
        game.apply(timed.move)
    return game.position


def pick_moments(
    replay: Replay,
    moves: Sequence[ReviewedMove],
    wrong_flags: Sequence[WrongFlag],
    pauses: Sequence[Pause],
) -> tuple[Moment, ...]:
    """The losing move and the greatest risks, the longest-lived wrong flag, the longest pause."""
    risky = [move for move in moves if move.risk or move.exploded]
    risky.sort(key=lambda move: (not move.exploded, -(move.risk or 0)))
    chosen = risky[:_MOST_MOVES]
    # A needless guess has a proof to teach, so one is shown even if its risk was small.
    if all(move.verdict != Verdict.NEEDLESS for move in chosen):
        chosen += [move for move in risky if move.verdict == Verdict.NEEDLESS][:1]

    # A pause that ended in a move that is drawn would be the same picture twice.
    drawn = {move.played for move in chosen}
    moments = [_pause_moment(replay, pause) for pause in pauses[:1] if pause.played not in drawn]
    if wrong_flags:
        flag = max(wrong_flags, key=lambda flag: (flag.removed_ms or replay.time_ms) - flag.time_ms)
        moments.append(_flag_moment(replay, flag))
    moments += [move_moment(replay, move) for move in chosen]
    return tuple(sorted(moments, key=attrgetter("time_ms", "played")))


def move_title(move: ReviewedMove) -> str:
    chord = f", by a chord on {cell_name(move.cell)}" if move.action == Action.CHORD else ""
    return f"{_TITLES[move.verdict]}{chord}{', which lost the game' if move.exploded else ''}"


def move_moment(replay: Replay, move: ReviewedMove) -> Moment:
    position = position_after(replay, move.played)
    analysis = Knowledge().study(position) if move.verdict == Verdict.FORCED else None
    return Moment(
        MomentKind.MOVE,
        move.played,
        move.time_ms,
        move_title(move),
        move.text,
        position,
        move.steps,
        move.cells,
        move.exploded,
        move.engine_cell,
        analysis.probabilities if analysis else None,
    )


def _flag_moment(replay: Replay, flag: WrongFlag) -> Moment:
    position = position_after(replay, flag.played)
    steps = proof_of(position, flag.cell)
    kind, cells = MomentKind.WRONG_FLAG, (flag.cell,)
    return Moment(kind, flag.played, flag.time_ms, "Wrong flag", flag.text, position, steps, cells)


def _pause_moment(replay: Replay, pause: Pause) -> Moment:
    title = f"Longest pause, {seconds(pause.length_ms)}"
    position = position_after(replay, pause.played)
    return Moment(
        MomentKind.PAUSE, pause.played, pause.time_ms, title, pause.text, position, pause.steps
    )
