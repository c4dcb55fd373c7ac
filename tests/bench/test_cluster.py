"""A real Dask scheduler and workers, all on loopback."""

import socket
import subprocess
import sys

import pytest

from mineproof import InputError
from mineproof.bench import cluster
from mineproof.bench.games import play_games, running_tallies
from mineproof.core.size import LEVELS

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.kernel


@pytest.fixture
def dask(tmp_path):
    """Starts `dask ARGUMENTS` on loopback, and ends whatever it started."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_cluster_gives_the_local_result_though_a_worker_is_killed_midway(dask, tmp_path):
    contact = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", str(contact))
    with distributed.Client(scheduler_file=contact, timeout=120, set_as_default=False) as client:
        address = client.scheduler.address
        workers = [dask("worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
        client.wait_for_workers(2, timeout=120)

    size, games = LEVELS["intermediate"], 50_000
    run = running_tallies(size, games, effort="fast", seed=9, scheduler=address)
    assert next(run).games < games
    workers[0].kill()
    *_, tally = run
    assert tally == play_games(size, games, effort="fast", seed=9)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            next(running_tallies(LEVELS["beginner"], 10, scheduler=address))
