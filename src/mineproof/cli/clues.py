"""`mineproof clues`"""

from contextlib import suppress
from typing import Annotated

import typer

from mineproof.cli.files import note, write_bytes
from mineproof.core.errors import InputError, ParseError
from mineproof.core.layout import Board
from mineproof.core.parsing.position_text import read_position
from mineproof.core.position import Position
from mineproof.core.replay import Replay
from mineproof.formats.boards import board_of, fetch, read_any
from mineproof.formats.detect import read_encoded
from mineproof.formats.numbering import number_clues


def clues(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A layout or a board ID. By default, standard input."),
    ] = None,
    cols: Annotated[
        int | None, typer.Option(metavar="C", help="Fold a board on one line into rows of C cells.")
    ] = None,
) -> None:
    """Number a layout: give each safe cell its count of neighbouring mines.

    The answer is in the style of the input: 0 and 9, * and dots, * and spaces, or UVa 10189.

    Example: echo 9 0 0 0 0 9 0 0 0 | mineproof clues
    """
    answer = _numbered(*fetch(file), cols)
    if not answer.strip("\n"):
        note("the input holds no board, so there is nothing to number")
    write_bytes(answer.encode())


def _numbered(data: bytes, name: str, cols: int | None) -> str:
    found: Board | Replay | Position | None = read_encoded(data, name)
    if found is None:
        try:
            return number_clues(data, cols)
        except ParseError:
            # With a mine total it is a `.mine` file, and not a layout with a slip in it.
            with suppress(InputError):
                if read_position(data).mines is not None:
                    found = read_any(data, name)
            if found is None:
                raise
    return number_clues(str(board_of(found).layout), cols)
