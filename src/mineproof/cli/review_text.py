"""Printing reviews: one game's summary with its moments drawn, and the table of several."""

import sys
from collections.abc import Sequence

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mineproof.cli.steps import draw_corner, say
from mineproof.core.board_text import EXPLODED_MARK, GUESS_MARK, MINE_MARK, SAFE_MARK
from mineproof.core.grid import Cell, cell_name
from mineproof.core.text import plain
from mineproof.review import Moment, MomentKind, Review, table
from mineproof.review.framing import windows
from mineproof.review.notes import key_steps, other_notes
from mineproof.review.wording import risk, seconds
from mineproof.solver.proofs import Step

_INDENT = "   "
_MOST_NOTES = 8
_UNLIMITED_WIDTH = 10_000

_OPENED, _EXPLODED, _FLAGGED = f"[{GUESS_MARK}]", f"[{EXPLODED_MARK}]", "[F]"
_SAFE, _MINE, _ENGINE = f"({SAFE_MARK})", f"({MINE_MARK})", "(E)"
_KEY = {
    _OPENED: "the move",
    _EXPLODED: "the mine that went off",
    _FLAGGED: "the wrong flag",
    _SAFE: "proven safe",
    _MINE: "a proven mine",
    _ENGINE: "the engine's choice",
}


def print_review(name: str, review: Review, every_move: bool) -> None:
    console = Console(highlight=False, soft_wrap=True)
    headline, *facts = review.summary()
    console.print(Text(f"{plain(name)}: {headline}", "bold"))
    typer.echo("\n".join(facts))
    for moment in review.moments:
        console.print(Text(f"\n{seconds(moment.time_ms)}: {moment.title}", "bold"))
        _print_moment(moment, in_full=every_move)
    if notes := other_notes(review):
        console.print(Text("\nAlso", "bold"))
        shown = notes if every_move else notes[:_MOST_NOTES]
        for note in sorted(shown, key=lambda note: note.time_ms):
            say(f"{seconds(note.time_ms)}: {note.title}. {note.text}", _INDENT)
            if every_move:
                _print_steps(note.steps, _INDENT * 2, in_full=True)
        if not every_move and (len(shown) < len(notes) or any(note.steps for note in shown)):
            more = f"{len(notes) - len(shown):,} more, and " if len(shown) < len(notes) else ""
            say(f"--moves shows {more}the proofs.", _INDENT)
    if every_move:
        typer.echo()
        _print_moves(review)


def _print_moment(moment: Moment, in_full: bool) -> None:
    say(moment.text, _INDENT)
    position, marks = moment.position, _marks(moment)
    drawn: set[str] = set()
    for (top, left), (bottom, right) in windows(moment):
        rows, cols = range(top, bottom + 1), range(left, right + 1)
        typer.echo()
        draw_corner(position, rows, cols, marks, dict.fromkeys(position.flags, "F"))
        drawn.update(mark for (row, col), mark in marks.items() if row in rows and col in cols)
    key = [f"{mark} {meaning}" for mark, meaning in _KEY.items() if mark in drawn]
    key += [f"{clue} a clue of the proof" for clue in sorted(drawn - _KEY.keys())[:1]]
    if key:
        say("; ".join(key), _INDENT)
    if moment.steps:
        typer.echo()
    _print_steps(moment.steps, _INDENT, in_full)


def _print_steps(steps: Sequence[Step], indent: str, in_full: bool) -> None:
    shown = dict(enumerate(steps, 1)) if in_full else key_steps(steps)
    if len(shown) < len(steps):
        say(f"The proof takes {len(steps):,} steps, which --moves shows. The key ones:", indent)
    for number, step in shown.items():
        first, *others = step.lines
        say(f"{number}. {first}", indent)
        for line in others:
            say(line, indent + " " * len(f"{number}. "))


def _marks(moment: Moment) -> dict[Cell, str]:
    acted = _FLAGGED if moment.kind == MomentKind.WRONG_FLAG else _OPENED
    return (
        {cell: f"[{moment.position.clue(cell)}]" for cell in moment.clues}
        | dict.fromkeys(moment.safe, _SAFE)
        | dict.fromkeys(moment.mines, _MINE)
        | dict.fromkeys(filter(None, [moment.engine_cell]), _ENGINE)
        | dict.fromkeys(moment.cells, acted)
        | dict.fromkeys(moment.exploded, _EXPLODED)
    )


def _print_moves(review: Review) -> None:
    rows = [
        [
            f"{move.action} {cell_name(move.cell)}",
            move.verdict,
            seconds(move.time_ms),
            *map(risk, (move.risk, move.best_risk)),
        ]
        for move in review.moves
    ]
    _print_table(("Move", "Verdict", "Time", "Risk", "Least risk"), rows)


def print_games(rows: Sequence[table.Row]) -> None:
    _print_table(table.HEADINGS, [row.cells() for row in rows], table.totals(rows))


def _print_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], foot: Sequence[str] = ()
) -> None:
    """The first two columns are words, and the rest numbers. No value is ever cut short."""
    grid = Table(box=box.SIMPLE, show_edge=False, padding=0, show_footer=bool(foot))
    for number, heading in enumerate(headings):
        grid.add_column(
            heading,
            Text(foot[number] if foot else ""),
            justify="left" if number < 2 else "right",
            overflow="fold",
            no_wrap=number > 0,
        )
    for row in rows:
        grid.add_row(*map(Text, row))
    Console(highlight=False, width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH).print(grid)
