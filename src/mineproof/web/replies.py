"""Turns what a handler returns or raises into a status and JSON, here or in a worker process."""

import json
from collections.abc import Callable
from http import HTTPStatus
from typing import ParamSpec

from mineproof.core.errors import BudgetError, MineproofError, MoveError
from mineproof.web.wire import Json, sentence

_Arguments = ParamSpec("_Arguments")


def reply(
    handler: Callable[_Arguments, Json], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> tuple[int, bytes]:
    try:
        status, answer = HTTPStatus.OK, handler(*args, **kwargs)
    except MineproofError as error:
        status, answer = _status_of(error), {"error": sentence(error)}
    return status, json.dumps(answer, separators=(",", ":")).encode()


def _status_of(error: MineproofError) -> HTTPStatus:
    if isinstance(error, MoveError):
        return HTTPStatus.CONFLICT
    if isinstance(error, BudgetError):
        return HTTPStatus.UNPROCESSABLE_ENTITY
    return HTTPStatus.BAD_REQUEST
