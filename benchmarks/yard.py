"""The yard: ms-toollib's mean CPU time on a midgame Expert position, measured in this run.

Machines differ, so the benchmarks give speed as a ratio to it.
"""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from mineproof import Position

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"
PEER_COVERED = 10


def speed_positions(name: str) -> list[Position]:
    """The positions of `expert-midgame` or `expert-scattered`."""
    path = SAMPLES / "speed" / f"{name}.jsonl"
    if not path.is_file():
        sys.exit(f"this benchmark needs {path}")
    return [Position.parse(json.loads(line)["position"]) for line in path.read_text().splitlines()]


def _time_peer(name: str) -> list[float]:
    import ms_toollib

    seconds = []
    for position in speed_positions(name):
        codes = [code if code <= 8 else PEER_COVERED for code in position.cells]
        grid = [codes[at : at + position.cols] for at in range(0, len(codes), position.cols)]
        assert position.mines is not None
        started = time.process_time()
        ms_toollib.cal_probability_onboard(grid, position.mines)
        seconds.append(time.process_time() - started)
    return seconds


def peer_seconds(name: str) -> list[float]:
    """ms-toollib's CPU time for each position, in a process of its own since it can abort."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_time_peer, name).result()


def measure_yard() -> float:
    """One yard, in seconds."""
    seconds = peer_seconds("expert-midgame")
    return sum(seconds) / len(seconds)


if __name__ == "__main__":
    print(f"one yard is {measure_yard() * 1000:.3f} ms")
