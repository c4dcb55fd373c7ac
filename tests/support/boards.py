"""Strategies for boards, and the ways in which people save them."""

from hypothesis import strategies as st

from mineproof import Layout, Position
from mineproof.core.layout import Board


@st.composite
def layouts(draw, side=7):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    mines = draw(st.sets(cells))
    if draw(st.integers(0, 4)) == 4:
        mines = {(row, col) for row in range(rows) for col in range(cols)} - mines
    return Layout(rows, cols, mines)


@st.composite
def boards(draw, side=12):
    layout = draw(layouts(side))
    safe = [layout.grid.cell(at) for at, mine in enumerate(layout.mask) if not mine]
    return Board(layout, draw(st.sampled_from([None, *safe])))


@st.composite
def any_positions(draw, rows=4, cols=5):
    """Any cells at all, whether a layout fits them or not."""
    rows, cols = draw(st.integers(1, rows)), draw(st.integers(1, cols))
    codes = st.lists(st.integers(0, 10), min_size=rows * cols, max_size=rows * cols)
    return Position(rows, cols, bytes(draw(codes)), draw(st.none() | st.integers(0, 30)))


# Each takes the whole text, and changes nothing that it means.
SAVINGS = {
    "as is": lambda text: text,
    "no last newline": lambda text: text.rstrip("\n"),
    "CR LF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "title": lambda text: f"Expert game 12\n{text}",
    "title and a gap": lambda text: f"# My board\n\n{text}",
    "title in a code page": lambda text: f"Démineur\n{text}".encode("cp1252"),
    "title in Chinese": lambda text: f"扫雷\n{text}".encode(),
    "empty lines": lambda text: f"\n\n{text}\n\n",
    "code fence": lambda text: f"```text\n{text}```\n",
    "colour": lambda text: f"\x1b[1;32m{text}\x1b[0m",
}

# Each takes the cells of one row.
SPELLINGS = {
    "close": "".join,
    "spaces": " ".join,
    "wide spaces": "   ".join,
    "no-break spaces": "\xa0".join,
    "tabs": "\t".join,
    "commas": ",".join,
    "commas and spaces": ", ".join,
    "semicolons": ";".join,
    "indented": lambda row: "    " + " ".join(row),
    "trailing spaces": lambda row: row + "  ",
    "trailing commas": lambda row: ",".join(row) + ",,",
    "quoted cells": lambda row: ",".join(f'"{cell}"' for cell in row),
    "quoted rows": lambda row: f'"{row}",',
    "brackets": lambda row: f"[{', '.join(row)}]",
    "lower case": str.lower,
    "upper case": str.upper,
}
