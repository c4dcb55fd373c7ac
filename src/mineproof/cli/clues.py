"""`mineproof clues`"""

import sys
from typing import Annotated

import typer

from mineproof.cli.files import write_bytes
from mineproof.formats.boards import board_of, fetch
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
    data, name = fetch(file)
    encoded = read_encoded(data, name)
    answer = number_clues(str(board_of(encoded).layout) if encoded else data, cols)
    if not answer.strip("\n"):
        print("mineproof: the input holds no board, so there is nothing to number", file=sys.stderr)
    write_bytes(answer.encode())
