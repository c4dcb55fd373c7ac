"""The history, as the page sees it."""

from pathlib import Path

from mineproof.core.errors import InputError
from mineproof.core.game import Status
from mineproof.play.history import History
from mineproof.web.reviews import timeline
from mineproof.web.wire import Call, Json

MOST_LISTED = 200


def statistics(history: History, call: Call) -> Json:
    return history.statistics().to_json()


def finished_games(history: History, call: Call) -> Json:
    games = history.games(MOST_LISTED)
    return {"games": [game.to_json() for game in games if game.status != Status.PLAYING]}


def review_game(history_path: Path, call: Call) -> Json:
    """This runs in a worker, so it opens the history for itself."""
    number = call.fields().required("id", int)
    with History(history_path) as history:
        if any(game.id == number and game.status == Status.PLAYING for game in history.games()):
            raise InputError("this game is not over, and a review would give its mines away")
        return timeline(history.replay(number))
