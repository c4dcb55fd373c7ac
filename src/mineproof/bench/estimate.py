"""A win rate that is quick enough to measure while a person waits."""

from mineproof.bench.games import play_games
from mineproof.bench.tally import Tally
from mineproof.core.size import FirstClick, Size
from mineproof.solver.effort import Effort

EFFORT = Effort.FAST
FIRST = FirstClick.SAFE

_MOST_GAMES = 5000
_FEWEST_GAMES = 30
_WORK = 5000 * 480**1.5  # A game costs about cells^1.5, and Expert gets the most games.


def estimate(size: Size) -> Tally | None:
    """The same games every time, or None where the board is too large to play enough of them."""
    games = min(_MOST_GAMES, round(_WORK / size.grid.area**1.5))
    return play_games(size, games, FIRST, EFFORT) if games >= _FEWEST_GAMES else None
