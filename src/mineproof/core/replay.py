"""A recorded game, whichever program it came from."""

from dataclasses import dataclass

from mineproof.core.game import Move
from mineproof.core.layout import Layout


@dataclass(frozen=True, slots=True)
class TimedMove:
    time_ms: int
    move: Move


@dataclass(frozen=True, slots=True)
class Clicks:
    """Clicks as competitive players count them, useful or not."""

    left: int
    right: int
    double: int


@dataclass(frozen=True, slots=True)
class Replay:
    """Applying `moves` in order to `Game(layout)` plays the game again.

    Times run from the first opened cell. `clicks` is None where each move was one click.
    """

    layout: Layout
    moves: tuple[TimedMove, ...]
    time_ms: int
    clicks: Clicks | None = None
    player: str = ""
    source: str = ""
    """The format or the program that recorded it."""
    caveat: str = ""
    """Why the risks of this game may not be what they seem, such as a board the player knew."""
