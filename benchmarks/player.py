"""The engine's win rates and CPU time a game, as rows for docs/performance.md.

    python benchmarks/player.py expert:safe:strong:1000000 8x8x10:opening:fast:200000

Choose the numbers of games beforehand, and publish whatever comes out.
"""

import argparse
import time

from yard import measure_yard

from mineproof import Size
from mineproof.bench.games import play_games


def size_named(name: str) -> Size:
    return Size(*map(int, name.split("x"))) if name[0].isdigit() else Size.from_level(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", metavar="SIZE:FIRST:EFFORT:GAMES")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    for run in args.runs:
        name, first, effort, games = run.split(":")
        yard = measure_yard()
        started = time.process_time()
        tally = play_games(size_named(name), int(games), first, effort, args.seed, args.jobs)
        seconds = (time.process_time() - started) / tally.games
        # The shorter of the yards before and after is the harder mark.
        yard = min(yard, measure_yard())
        low, high = tally.interval
        cells = [
            *(name, first, f"`{effort}`", f"{tally.games:,}", f"{tally.win_rate:.2%}"),
            *(f"{100 * low:.2f} to {100 * high:.2f}", f"{1000 * seconds:.2f}"),
            *(f"{seconds / yard:.2f}", f"`{tally.signature}`"),
        ]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
