"""Somewhere to play chunks, and the one on this machine's cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from mineproof.bench.chunks import Match, Referees
from mineproof.bench.tally import Tally


@dataclass(frozen=True, slots=True)
class Pool:
    submit: Callable[[Match, range], Future[Tally]]
    threads: Callable[[], int]
    """How many chunks it can play at once just now."""


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    """Threads are enough, since the kernel plays without the GIL."""
    referees = Referees()
    with ThreadPoolExecutor(jobs) as executor:
        try:
            yield Pool(
                lambda match, games: executor.submit(referees.play, match, games), lambda: jobs
            )
        finally:
            referees.stop()
