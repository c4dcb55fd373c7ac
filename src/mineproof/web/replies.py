"""Turns what a handler returns or raises into a status and JSON, here or in a worker process."""

import json
import signal
from collections.abc import Callable
from http import HTTPStatus

from mineproof.core.errors import BudgetError, MineproofError, MoveError
from mineproof.play.wording import sentence
from mineproof.web.wire import Call, Json

Handler = Callable[[Call], Json]
Reply = tuple[int, bytes]


def reply(handler: Handler, call: Call) -> Reply:
    try:
        status, answer = HTTPStatus.OK, handler(call)
    except MineproofError as error:
        status, answer = _status_of(error), {"error": sentence(error)}
    return status, json.dumps(answer, separators=(",", ":")).encode()


def reply_in_worker(handler: Handler, call: Call) -> Reply:
    # A terminal sends Ctrl-C to the workers too, but it is for the server to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return reply(handler, call)


def _status_of(error: MineproofError) -> HTTPStatus:
    if isinstance(error, MoveError):
        return HTTPStatus.CONFLICT
    if isinstance(error, BudgetError):
        return HTTPStatus.UNPROCESSABLE_ENTITY
    return HTTPStatus.BAD_REQUEST
