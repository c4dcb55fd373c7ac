"""All that is kept of a game: enough to resume it, review it and count it."""

import datetime
from dataclasses import dataclass, field

from mineproof.core.errors import InputError
from mineproof.core.game import Status
from mineproof.core.layout import Layout
from mineproof.core.replay import Replay, TimedMove
from mineproof.core.rng import fresh_seed
from mineproof.play.settings import Settings


@dataclass(frozen=True, slots=True)
class Result:
    """How a game first ended. Undoing a loss plays on, but does not take the loss back."""

    won: bool
    time_ms: int
    assisted: bool


@dataclass(slots=True)
class Record:
    settings: Settings
    deal_seed: int
    """Deals the layout at the first click, unless the settings hold a board."""
    layout: Layout | None
    fresh: bool
    """Whether the player could not have known the layout beforehand."""
    moves: list[TimedMove] = field(default_factory=list)
    """The moves that stand: one that was undone is gone."""
    status: Status = Status.PLAYING
    time_ms: int = 0
    assisted: bool = False
    result: Result | None = None
    started: datetime.datetime = field(default_factory=lambda: datetime.datetime.now(datetime.UTC))

    # The history keeps these three.
    id: int | None = None
    revision: int = 0
    stored_moves: int = 0

    @classmethod
    def new(cls, settings: Settings) -> "Record":
        seed = fresh_seed() if settings.seed is None else settings.seed
        layout = settings.board.layout if settings.board else None
        return cls(settings, seed, layout, settings.fresh)

    def replay(self) -> Replay:
        if self.layout is None:
            raise InputError("this game has no board yet: it is dealt at the first click")
        return Replay(self.layout, tuple(self.moves), self.time_ms, source="mineproof")
