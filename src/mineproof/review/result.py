"""A reviewed game: its findings, its statistics, and a summary of both."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

from mineproof.core.game import Action, Status
from mineproof.core.position import Position
from mineproof.core.replay import Clicks, Replay
from mineproof.core.size import Size
from mineproof.core.text import counted, plain
from mineproof.rating.metrics import Metrics
from mineproof.review.findings import Moment, Pause, ReviewedMove, WrongFlag
from mineproof.review.moments import pick_moments, position_after
from mineproof.review.verdict import Verdict
from mineproof.review.wording import long_odds, rate, seconds

RESULTS = {Status.WON: "won", Status.LOST: "lost", Status.PLAYING: "unfinished"}

_COMPETITIVE_BEGINNER = Size(8, 8, 10)
_LONGEST_NAME = 60
_LOSSES = {
    Verdict.FIRST: "the first click",
    Verdict.FORCED: "a forced guess",
    Verdict.NEEDLESS: "a needless guess",
    Verdict.BLUNDER: "a blunder",
    Verdict.UNKNOWN: "a move that could not be judged",
}


@dataclass(frozen=True, repr=False)
class Review:
    """The answer of `review`. Printing it gives the summary."""

    replay: Replay
    status: Status
    metrics: Metrics
    solved_bbbv: int
    moves: tuple[ReviewedMove, ...]
    wrong_flags: tuple[WrongFlag, ...]
    pauses: tuple[Pause, ...]
    """The longest first."""

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @cached_property
    def clicks(self) -> Clicks:
        made = Counter(timed.move.action for timed in self.replay.moves)
        return self.replay.clicks or Clicks(
            made[Action.REVEAL], made[Action.FLAG], made[Action.CHORD]
        )

    @property
    def click_total(self) -> int:
        return self.clicks.left + self.clicks.right + self.clicks.double

    @property
    def bbbv_per_second(self) -> float | None:
        return 1000 * self.solved_bbbv / self.replay.time_ms if self.replay.time_ms else None

    @property
    def ioe(self) -> float | None:
        """Solved 3BV for each click."""
        return self.solved_bbbv / self.click_total if self.click_total else None

    @property
    def luck(self) -> float | None:
        """The chance of surviving all the risks taken, or None if one of them is not known."""
        return None if any(move.risk is None for move in self.moves) else self._known_luck

    @property
    def _known_luck(self) -> float:
        return prod((1 - move.risk for move in self.moves if move.risk), start=1.0)

    @cached_property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(move.verdict for move in self.moves)

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        """The few moments that mattered most, in the order of play."""
        return pick_moments(self.replay, self.moves, self.wrong_flags, self.pauses)

    def position_after(self, played: int) -> Position:
        """What the player saw after that many of the replay's moves."""
        return position_after(self.replay, played)

    @property
    def player(self) -> str:
        """The player's name, as one short line of plain text."""
        name = self.replay.player
        return plain(name[:_LONGEST_NAME]) + ("..." if len(name) > _LONGEST_NAME else "")

    @property
    def level(self) -> str:
        size = self.replay.layout.size
        return "beginner" if size == _COMPETITIVE_BEGINNER else size.level or "custom"

    @property
    def headline(self) -> str:
        time = seconds(self.replay.time_ms)
        if self.status == Status.LOST:
            return f"Lost after {time}, on {_LOSSES[self.moves[-1].verdict]}"
        if not self.won:
            return f"Unfinished after {time}"
        if self.verdicts[Verdict.UNKNOWN]:
            return f"Won in {time}"
        guesses = (
            f"{count:,} {verdict} {'guess' if count == 1 else 'guesses'}"
            for verdict in (Verdict.FORCED, Verdict.NEEDLESS)
            if (count := self.verdicts[verdict])
        )
        return f"Won in {time}, with {' and '.join(guesses) or 'no guess'}"

    def facts(self) -> dict[str, str]:
        """The summary under the headline, as labels and plain text."""
        clicks, bbbv = self.clicks, self.metrics.bbbv
        tally = [f"{self.verdicts[kind]:,} {kind}" for kind in Verdict if self.verdicts[kind]]
        facts = {
            "Player": self.player,
            "Board": f"{self.level.title()}, {self.replay.layout.size}",
            "3BV": f"{bbbv:,}" if self.won else f"{self.solved_bbbv:,} of {bbbv:,}",
            "3BV/s": rate(self.bbbv_per_second),
            "IOE": rate(self.ioe),
            "ZiNi": f"{self.metrics.zini:,} (greedy)",
            "Clicks": f"{self.click_total:,} ({clicks.left:,} left, {clicks.right:,} right, "
            f"{clicks.double:,} double)",
            "Moves": ", ".join(tally) or "none",
            "Luck": self._luck_text(),
            "Note": plain(self.replay.caveat),
        }
        return {label: text for label, text in facts.items() if text}

    def summary(self) -> list[str]:
        """The headline and the facts, as lines of plain text."""
        return [self.headline, *(f"{label:<8}{text}" for label, text in self.facts().items())]

    def _luck_text(self) -> str:
        risks = sum(bool(move.risk) for move in self.moves)
        unknown = sum(move.risk is None for move in self.moves)
        chance = long_odds(self._known_luck)
        if unknown:
            return f"at most {chance} (the risk of {counted(unknown, 'move')} is not known)"
        if not risks:
            return f"{chance} (no risk was taken)"
        taken = {1: "the one risk", 2: "both risks"}.get(risks, f"all {risks:,} risks")
        return f"{chance} (the chance of surviving {taken} taken)"

    def statistics(self) -> dict[str, Any]:
        """The keys of `to_json` that hold one value each."""
        layout = self.replay.layout
        return {
            "player": self.replay.player,
            "source": self.replay.source,
            "rows": layout.rows,
            "cols": layout.cols,
            "mines": layout.mines,
            "result": RESULTS[self.status],
            "won": self.won,
            "time_ms": self.replay.time_ms,
            "bbbv": self.metrics.bbbv,
            "solved_bbbv": self.solved_bbbv,
            "openings": self.metrics.openings,
            "islands": self.metrics.islands,
            "zini": self.metrics.zini,
            "bbbv_per_second": self.bbbv_per_second,
            "ioe": self.ioe,
            "left": self.clicks.left,
            "right": self.clicks.right,
            "double": self.clicks.double,
            "luck": self.luck,
            "caveat": self.replay.caveat,
        }

    def to_json(self) -> dict[str, Any]:
        return {
            **self.statistics(),
            "moves": [move.to_json() for move in self.moves],
            "wrong_flags": [flag.to_json() for flag in self.wrong_flags],
            "pauses": [pause.to_json() for pause in self.pauses],
        }

    def __str__(self) -> str:
        return "\n".join(self.summary())

    def __repr__(self) -> str:
        return f"<Review: {self.headline}>"
