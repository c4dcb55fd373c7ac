"""Plays chunks on a Dask cluster. Dask gives a lost worker's chunks to another."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from mineproof.bench.chunks import Match, Referees
from mineproof.bench.pool import Pool
from mineproof.bench.tally import Tally
from mineproof.core.errors import InputError, MineproofError, UnavailableError
from mineproof.core.text import plain

_CONNECT_SECONDS = 10
_worker_referees = Referees()


class ClusterError(MineproofError):
    """The cluster failed during a run."""


def _play_on_worker(match: Match, games: range) -> Tally:
    return _worker_referees.play(match, games)


@contextmanager
def cluster_pool(address: str, notify: Callable[[str], None]) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise UnavailableError(
            "--scheduler needs Dask: install mineproof with its `cluster` extra"
        ) from None

    connect: Callable[..., Any] = distributed.Client
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("the scheduler's address is empty")
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {plain(address)}: {error}") from None
    with client:
        try:
            if not client.nthreads():
                notify("the scheduler has no workers yet; waiting for one")
            yield Pool(
                submit=lambda match, games: client.submit(
                    _play_on_worker, match, games, pure=False
                ),
                threads=lambda: sum(client.nthreads().values()),
            )
        except (CancelledError, OSError, distributed.KilledWorker) as error:
            raise ClusterError(
                f"the cluster failed; check that the scheduler is up and that each worker has "
                f"this version of mineproof ({type(error).__name__})"
            ) from None
