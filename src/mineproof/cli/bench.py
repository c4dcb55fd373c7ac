"""`mineproof bench`: the engine plays seeded games."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import typer

from mineproof.bench.tally import Tally
from mineproof.cli.files import note
from mineproof.cli.options import Cols, First, Json, Level, Mines, Rows, size_from
from mineproof.core.errors import MineproofError
from mineproof.core.size import FirstClick
from mineproof.core.text import counted
from mineproof.solver.effort import Effort


def bench(
    level: Level = None,
    rows: Rows = None,
    cols: Cols = None,
    mines: Mines = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 10_000,
    first: First = FirstClick.SAFE,
    effort: Annotated[
        Effort, typer.Option(case_sensitive=False, help="How hard to think about each guess.")
    ] = Effort.STANDARD,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed deals the same games.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", help="Cores to use; all of them by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Let the engine play, and measure its win rate. Ctrl-C prints the result so far.

    Example: mineproof bench --level expert --games 20000 --effort fast
    """
    from mineproof.bench.games import running_tallies

    size = size_from(level, rows, cols, mines)
    started = time.perf_counter()
    tally = Tally()

    def report() -> None:
        if as_json:
            settings = {"rows": size.rows, "cols": size.cols, "mines": size.mines}
            print(
                json.dumps(
                    {**settings, "first": first, "effort": effort, "seed": seed, **_keys(tally)}
                )
            )
            return
        low, high = tally.interval
        rule = "is safe" if first == FirstClick.SAFE else "opens"
        print(f"{size}, first click {rule}, effort {effort}, seed {seed}")
        print(
            f"Won {tally.wins:,} of {counted(tally.games, 'game')}: {tally.win_rate:.2%}", end=" "
        )
        print(f"(95% interval {low:.2%} to {high:.2%})")
        print(f"Signature {tally.signature}")

    run = running_tallies(size, games, first, effort, seed, jobs, scheduler, note)
    try:
        with _progress_bar(games) as show, closing(run):
            for tally in run:
                show(tally)
    except (KeyboardInterrupt, MineproofError):
        if tally.games:
            note(f"stopped after {tally.games:,} of {counted(games, 'game')}")
            report()
        raise
    report()
    if sys.stderr.isatty():
        print(f"Took {time.perf_counter() - started:,.1f} s", file=sys.stderr)


def _keys(tally: Tally) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "interval", "signature")
    return {name: getattr(tally, name) for name in names}


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[Tally], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), "{task.description}", TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("games", total=games)
        yield lambda tally: bar.update(
            task, completed=tally.games, description=f"games, {tally.win_rate:.2%} won"
        )
