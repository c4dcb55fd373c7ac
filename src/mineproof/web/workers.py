"""Runs the solver in other processes.

A hard position can take seconds. In a thread it would fight the player's clicks for the
interpreter, and nothing could stop it once the page had moved on to another position.
"""

import anyio
import anyio.to_process
from starlette.requests import ClientDisconnect, Request

from mineproof.web.replies import Handler, Reply, reply_in_worker
from mineproof.web.wire import Call

MOST_WORKERS = 4
GRACE_SECONDS = 0.75
"""Work that nobody waits for gets this long to finish, since a new worker is slow to start."""


class Workers:
    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(MOST_WORKERS)

    async def run(self, request: Request, handler: Handler, call: Call) -> Reply:
        """The body of `request` must have been read, into `call`."""
        outcome = None

        async def stop_when_abandoned() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            group.cancel_scope.deadline = anyio.current_time() + GRACE_SECONDS

        async with anyio.create_task_group() as group:
            group.start_soon(stop_when_abandoned)
            outcome = await anyio.to_process.run_sync(
                reply_in_worker, handler, call, cancellable=True, limiter=self._limiter
            )
            group.cancel_scope.cancel()
        if outcome is None:
            raise ClientDisconnect
        return outcome
