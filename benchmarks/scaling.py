"""Clue numbering and flood fill at 316×316 and at 1,000×1,000, which has ten times the cells.

Each job and size runs in a process of its own, so that the peak memory is its own.
"""

import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from mineproof import Game, Layout
from mineproof.formats.numbering import number_clues

SIDES = (316, 1000)
RUNS = 7

Job = Callable[[], object]


def random_text(side: int, density: float, symbols: str, separator: str = "") -> str:
    rng = random.Random(side)
    weights = (1 - density, density)
    return "\n".join(separator.join(rng.choices(symbols, weights, k=side)) for _ in range(side))


def numbering(side: int, symbols: str, separator: str) -> Job:
    """From the text of a layout with 20% mines to the text of its clues."""
    return partial(number_clues, random_text(side, 0.2, symbols, separator).encode())


def flooding(side: int, density: float) -> Job:
    """A new game, and a click that opens most of the board."""
    mask = bytearray(Layout.parse(random_text(side, density, ".*")).mask)
    # One mine in a corner, and a top edge clear enough to reach every large opening.
    mask[: 2 * side] = bytes(2 * side)
    mask[-1] = 1

    def job() -> None:
        opened = Game(Layout.from_mask(side, side, mask)).reveal((0, 0)).opened
        if 2 * len(opened) < len(mask):
            sys.exit(f"the click opened only {len(opened):,} cells")

    return job


JOBS: dict[str, Callable[[int], Job]] = {
    "Number rows of 0 and 9": partial(numbering, symbols="09", separator=" "),
    "Number rows of . and *": partial(numbering, symbols=".*", separator=""),
    "Flood fill, one mine": partial(flooding, density=0),
    "Flood fill, 5% mines": partial(flooding, density=0.05),
}


def measure(name: str, side: int) -> tuple[float, float]:
    """The least CPU seconds of some runs, and the peak megabytes of the process."""
    job = JOBS[name](side)
    seconds = []
    for _ in range(RUNS):
        started = time.process_time()
        job()
        seconds.append(time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return min(seconds), peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print("| Job | 316×316 | 1,000×1,000 | Ratio | Peak memory |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in JOBS:
            (small, _), (large, peak) = (pool.submit(measure, name, n).result() for n in SIDES)
            times = f"{small * 1000:.1f} ms | {large * 1000:.1f} ms"
            print(f"| {name} | {times} | {large / small:.1f} | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
