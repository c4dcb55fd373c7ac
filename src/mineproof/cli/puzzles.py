"""`mineproof puzzles`"""

import json
import sys
from typing import Annotated

import typer

from mineproof.cli.options import Cols, Hardest, Level, Mines, Rows, Seed, size_from


def puzzles(
    level: Level = None,
    rows: Rows = None,
    cols: Cols = None,
    mines: Mines = None,
    hardest: Hardest = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles to write.")] = 1,
    seed: Seed = None,
) -> None:
    """Write positions that need a technique, with their proofs: one JSON object a line.

    Without --hardest, the four techniques take turns.

    Example: mineproof puzzles --level beginner --hardest pair --count 20 > puzzles.jsonl
    """
    from mineproof.puzzles import make_puzzles

    size = size_from(level, rows, cols, mines)
    found = make_puzzles(size.rows, size.cols, size.mines, hardest=hardest, count=count, seed=seed)
    # On one screen, the bar and the puzzles would overwrite each other.
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    with typer.progressbar(found, count, file=sys.stderr, show_pos=True, hidden=hidden) as bar:
        for puzzle in bar:
            print(json.dumps(puzzle.to_json()), flush=True)
