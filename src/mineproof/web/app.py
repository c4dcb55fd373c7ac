"""The routes. They serve the page in `static/` alone, and change with it."""

import mimetypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mineproof.core.source import MAX_BYTES
from mineproof.core.text import plain
from mineproof.play.history import History
from mineproof.play.wording import sentence
from mineproof.web import analysis, past, reviews
from mineproof.web.guards import Guard
from mineproof.web.replies import Handler, Reply, reply
from mineproof.web.table import Table
from mineproof.web.wire import Call
from mineproof.web.workers import Workers

STATIC = Path(__file__).with_name("static")
MAX_JSON_BYTES = 1024 * 1024


def build_app(history: History) -> ASGIApp:
    table, workers = Table(history), Workers()

    def route(path: str, handler: Handler, method: str = "POST") -> Route:
        """A route for work on the game or the history, which live in this process."""

        async def endpoint(request: Request) -> Response:
            return await _in_thread(handler, await _read(request, MAX_JSON_BYTES))

        return Route(f"/api/{path}", endpoint, methods=[method])

    async def move(request: Request) -> Response:
        """Most moves take less time than handing them to a thread and back would."""
        call = await _read(request, MAX_JSON_BYTES)
        if table.dealt:
            return _response(reply(table.move, call))
        return await _in_thread(table.move, call)

    def solver_route(path: str, handler: Handler, most_bytes: int = MAX_JSON_BYTES) -> Route:
        async def endpoint(request: Request) -> Response:
            return _response(await workers.run(request, handler, await _read(request, most_bytes)))

        return Route(f"/api/{path}", endpoint, methods=["POST"])

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        table.leave()

    # Windows takes these from its registry, where they can be wrong enough to block a script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/game/move", move, methods=["POST"]),
        route("game", table.state, "GET"),
        route("game/arrive", table.arrive),
        route("game/leave", table.leave),
        route("game/new", table.new),
        route("game/retry", table.retry),
        route("game/undo", table.undo),
        route("game/pause", table.pause),
        route("game/hint", table.hint),
        route("game/odds", table.odds),
        route("game/ending", table.ending),
        route("games", partial(past.finished_games, history), "GET"),
        route("statistics", partial(past.statistics, history), "GET"),
        solver_route("position", analysis.read_position, MAX_BYTES),
        solver_route("analysis", analysis.analyse),
        solver_route("best", analysis.best),
        solver_route("proof", analysis.proof),
        solver_route("review/file", reviews.review_file, MAX_BYTES),
        solver_route("review/game", partial(past.review_game, history.path)),
        Route("/", lambda request: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    handlers = {HTTPException: _refused, ClientDisconnect: _gone, Exception: _fault}
    return Guard(Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan))


async def _read(request: Request, most_bytes: int) -> Call:
    # Starlette's own limit answers in words that name neither the limit nor the cause.
    too_large = HTTPException(413, f"the input is over the limit of {most_bytes >> 20} MB")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return Call(bytes(body), request.query_params.get("name", ""))


async def _in_thread(handler: Handler, call: Call) -> Response:
    return _response(await to_thread.run_sync(reply, handler, call, abandon_on_cancel=True))


def _response(outcome: Reply) -> Response:
    status, body = outcome
    return Response(body, status, media_type="application/json")


def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": sentence(error.detail)}, error.status_code, error.headers)


def _gone(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


def _fault(request: Request, error: Exception) -> Response:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    message = plain(f"a fault in mineproof itself: {error!r}")
    print(f"mineproof: {message}", file=sys.stderr)
    return JSONResponse({"error": sentence(message)}, 500)
