"""Playing a replay through, and noting what there is to say about it."""

import heapq
from dataclasses import fields, replace
from typing import NamedTuple

from mineproof.core.errors import check_kind
from mineproof.core.game import Change, Game, Status
from mineproof.core.grid import FLAG, Cell, cell_name
from mineproof.core.position import Position
from mineproof.core.replay import Replay, TimedMove
from mineproof.rating.metrics import measure, solved_bbbv
from mineproof.review.findings import Pause, ReviewedMove, WrongFlag
from mineproof.review.knowledge import MOVE_BUDGET, Knowledge
from mineproof.review.moments import position_after
from mineproof.review.result import Review
from mineproof.review.verdict import Judgement, Verdict, judge_with, proof_of_a_safe_cell
from mineproof.review.wording import seconds
from mineproof.solver.proofs.wording.phrases import named

_MOST_PAUSES = 3
_SHORTEST_PAUSE_MS = 1000


class _Wait(NamedTuple):
    length_ms: int
    time_ms: int
    played: int


def review(replay: Replay, budget: int = MOVE_BUDGET) -> Review:
    """Judge each move that opens a cell, from what was visible then.

    `budget` is the most work spent on one position, in steps of about 10 ns. Past it, a move
    that was not proven one way or the other gets the verdict `unknown`.
    """
    check_kind(replay, Replay, "read_replay")
    reviewer = _Reviewer(replay, budget)
    for played, timed in enumerate(replay.moves):
        if reviewer.game.status != Status.PLAYING:
            break
        reviewer.play(played, timed)
    longest = heapq.nlargest(_MOST_PAUSES, reviewer.waits)
    return Review(
        replay=replay,
        status=reviewer.game.status,
        metrics=measure(replay.layout),
        solved_bbbv=solved_bbbv(replay.layout, reviewer.game.position),
        moves=tuple(reviewer.moves),
        wrong_flags=tuple(reviewer.wrong_flags),
        pauses=tuple(_pause(position_after(replay, wait.played), wait, budget) for wait in longest),
    )


class _Reviewer:
    def __init__(self, replay: Replay, budget: int) -> None:
        self.game = Game(replay.layout)
        self.moves: list[ReviewedMove] = []
        self.wrong_flags: list[WrongFlag] = []
        self.waits: list[_Wait] = []
        self._knowledge = Knowledge(budget)
        self._latest_ms = 0
        self._cleared = 0
        self._doubtful_flags: set[Cell] = set()
        """Flags on safe cells that are not yet proven so. No other flag can be provably wrong."""
        self._standing: dict[Cell, int] = {}
        """The place in `wrong_flags` of each that is still on the board."""

    def play(self, played: int, timed: TimedMove) -> None:
        cells = self.game.targets(timed.move)
        judgement = judge_with(self._knowledge, self.game.position, set(cells)) if cells else None
        change = self.game.apply(timed.move)
        if not change:
            return
        if self.moves and timed.time_ms - self._latest_ms >= _SHORTEST_PAUSE_MS:
            self.waits.append(_Wait(timed.time_ms - self._latest_ms, self._latest_ms, played))
        self._latest_ms = timed.time_ms
        if judgement:
            self._note_move(played, timed, judgement, cells, change)
        else:
            self._note_flag(timed)
        if self.moves and self.game.status == Status.PLAYING:
            self._check_flags(played + 1, timed)

    def _note_move(
        self, played: int, timed: TimedMove, judgement: Judgement, cells: list[Cell], change: Change
    ) -> None:
        if judgement.verdict == Verdict.FIRST and change.exploded:
            # Only a board with no first-click protection allows this, and there the risk is real.
            density = self.game.layout.mines / self.game.grid.area
            text = "The opening click, on a board that did not protect it."
            judgement = replace(judgement, risk=density, best_risk=density, text=text)
        self._cleared += len(change.opened)
        self.moves.append(
            ReviewedMove(
                **{field.name: getattr(judgement, field.name) for field in fields(judgement)},
                played=played,
                time_ms=timed.time_ms,
                action=timed.move.action,
                cell=timed.move.cell,
                cells=tuple(cells),
                exploded=tuple(self.game.exploded),
                cleared=self._cleared,
            )
        )

    def _note_flag(self, timed: TimedMove) -> None:
        cell = timed.move.cell
        if self.game.shown(cell) == FLAG:
            if cell not in self.game.layout.mine_cells:
                self._doubtful_flags.add(cell)
        elif cell in self._standing:
            place = self._standing.pop(cell)
            flag = self.wrong_flags[place]
            text = f"{flag.text} It came off {seconds(timed.time_ms - flag.time_ms)} later."
            self.wrong_flags[place] = replace(flag, removed_ms=timed.time_ms, text=text)
        else:
            self._doubtful_flags.discard(cell)

    def _check_flags(self, played: int, timed: TimedMove) -> None:
        if not self._doubtful_flags <= self._knowledge.safe:
            self._knowledge.study(self.game.position)
        for cell in sorted(self._doubtful_flags & self._knowledge.safe):
            self._doubtful_flags.remove(cell)
            self._standing[cell] = len(self.wrong_flags)
            if cell == timed.move.cell:
                text = f"A flag went on {cell_name(cell)}, which was proven safe."
            else:
                text = f"New clues proved the flag on {cell_name(cell)} wrong."
            self.wrong_flags.append(WrongFlag(played, timed.time_ms, cell, None, text))


def _pause(position: Position, wait: _Wait, budget: int) -> Pause:
    knowledge = Knowledge(budget)
    analysis = knowledge.study(position)
    steps = proof_of_a_safe_cell(analysis) if analysis else ()
    if safe := sorted(steps[-1].safe if steps else knowledge.safe)[:3]:
        text = f"{named(safe)} could be proven safe."
    elif analysis:
        text = "There was nothing to find: no cell was safe."
    else:
        text = "No safe cell was found within the work budget."
    return Pause(wait.played, wait.time_ms, wait.length_ms, text, steps)
