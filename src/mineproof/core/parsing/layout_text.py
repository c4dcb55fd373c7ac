"""Layouts as text: rows of 0 and 9, of `*` and dots or spaces, and the fields of UVa 10189."""

import re
from enum import Enum, auto
from typing import NamedTuple

from mineproof.core.errors import InputError, ParseError
from mineproof.core.grid import MAX_SIDE, Grid
from mineproof.core.parsing.lines import Line, read_lines
from mineproof.core.parsing.rows import (
    DELIMITERS,
    PADDING,
    Alphabet,
    filled,
    grid_of,
    read_bare_rows,
    read_rows,
    squeezed,
    without_titles,
)
from mineproof.core.source import decode
from mineproof.core.text import counted

_NINES = Alphabet("09", "write 9 for a mine and 0 for a safe cell")
_DOTS = Alphabet(".*", "write * for a mine and . for a safe cell")
_TO_MASK = bytes(char in b"9*" for char in range(256))
_FIELD_HEADER = re.compile(r"([0-9]+)[ \t,;\"]+([0-9]+)")
_LIST_OF_ROWS = re.compile(r"\s*\[\s*\[")
_CONTEST_SIDE = 3


class Style(Enum):
    NINES = auto()
    DOTS = auto()
    SPACES = auto()
    FIELDS = auto()


class WrittenLayout(NamedTuple):
    grid: Grid
    mask: bytes


def read_layouts(data: str | bytes, cols: int | None = None) -> tuple[Style, list[WrittenLayout]]:
    """Every layout in the text: none if it is empty, and several only as UVa's fields.

    `cols` folds a single line into rows, and restores the spaces trimmed from the ends of rows.
    """
    if cols is not None:
        cols = Grid(1, cols).cols
    text = decode(data)
    lines = without_titles(read_lines(text))
    if not lines:
        return Style.SPACES, []
    if _is_stars_and_spaces(lines):
        style, rows = Style.SPACES, _read_spaces(lines, cols)
    elif _starts_field(lines := without_titles(filled(lines)), cols):
        return Style.FIELDS, _read_fields(lines, cols)
    else:
        style = _style(lines)
        rows = read_bare_rows(lines, _NINES if style is Style.NINES else _DOTS)
    is_nine_in_line = style is Style.NINES and list(map(len, rows)) == [_CONTEST_SIDE**2]
    if is_nine_in_line and cols is None and not _LIST_OF_ROWS.match(text):
        cols = _CONTEST_SIDE
    rows = _folded(rows, cols, lines[0])
    return style, [_layout(grid_of(rows, lines), rows)]


def read_layout(data: str | bytes, cols: int | None = None) -> WrittenLayout:
    """The one layout in the text."""
    style, layouts = read_layouts(data, cols)
    if style is Style.FIELDS and not layouts:
        # With no field before it, `0 0` can only be two safe cells.
        style, layouts = read_layouts(data, cols=2)
    if not layouts:
        raise ParseError("the layout is empty: row 1 is missing")
    if len(layouts) > 1:
        raise InputError(f"the text holds {len(layouts):,} fields: give one board at a time")
    return layouts[0]


def _layout(grid: Grid, rows: list[str]) -> WrittenLayout:
    return WrittenLayout(grid, "".join(rows).encode().translate(_TO_MASK))


def _style(lines: list[Line]) -> Style:
    """The more common kind of cell, so that an error points at the odd one."""
    text = "".join(line.text for line in lines[:MAX_SIDE])
    nines, dots = (sum(map(text.count, alphabet.symbols)) for alphabet in (_NINES, _DOTS))
    return Style.NINES if nines > dots else Style.DOTS


def _folded(rows: list[str], cols: int | None, first: Line) -> list[str]:
    width = len(rows[0])
    if cols is None or cols == width:
        return rows
    if len(rows) > 1:
        raise first.error(f"the rows have {counted(width, 'cell')}, not the {cols:,} asked for")
    if width % cols:
        raise first.error(f"rows of {cols:,} cannot be made from {counted(width, 'cell')}")
    return first.grid(width // cols, cols).split(rows[0])


def _is_stars_and_spaces(lines: list[Line]) -> bool:
    blanks = f' "{DELIMITERS}' if any("*" in line.text for line in lines) else " "
    return all(not line.text.strip(f"*{blanks}") for line in lines)


def _read_spaces(lines: list[Line], cols: int | None) -> list[str]:
    """Exercism's boards, where every space counts and so does a line of nothing else."""
    first = lines[0].number
    if len(lines) > 1:
        lines[-1].grid(lines[-1].number - first + 1, 1)
    written = {line.number: _spaced_row(line) for line in lines}
    rows = [written.get(number, "") for number in range(first, lines[-1].number + 1)]
    if cols is not None:
        rows = [row.ljust(cols) for row in rows]
    for at, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ParseError(
                f"row {at + 1} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0]):,}; "
                "spaces are cells here, so if some were trimmed, write . for each safe cell",
                first + at,
                min(len(row), len(rows[0])) + 1,
            )
    return rows


def _spaced_row(line: Line) -> str:
    text = line.text.replace('"', "")
    delimiter = next((delimiter for delimiter in DELIMITERS if delimiter in text), None)
    if delimiter is None:
        return text
    cells = text.split(delimiter)
    if odd := next((cell for cell in cells if cell not in ("", " ", "  ", "*", " *")), None):
        raise line.error(f"this is not one cell: {_DOTS.advice}", max(line.text.find(odd), 0))
    return "".join(cell.strip() or " " for cell in cells)


def _starts_field(lines: list[Line], cols: int | None) -> bool:
    """A line such as `9 9` is a header only if stars and dots follow it."""
    if not lines:
        raise ParseError("the layout is empty: row 1 is missing")
    header = _FIELD_HEADER.fullmatch(lines[0].text.strip(PADDING))
    if not header:
        return False
    if len(lines) == 1:
        ends = header.groups() == ("0", "0") and cols is None
        return ends or not set(header.groups()) <= {"0", "9"}
    return header.groups() != ("0", "0") and not set(lines[1].text).isdisjoint(_DOTS.symbols)


def _read_fields(lines: list[Line], cols: int | None) -> list[WrittenLayout]:
    layouts: list[WrittenLayout] = []
    at = 0
    while at < len(lines):
        line, field = lines[at], f"field {len(layouts) + 1}"
        header = _FIELD_HEADER.fullmatch(line.text.strip(PADDING))
        if not header:
            height = counted(layouts[-1].grid.rows, "row")
            raise line.error(f"after the {height} of field {len(layouts)}, a size or 0 0 is due")
        size = [line.whole_number(side) for side in header.groups()]
        if size == [0, 0]:
            break
        grid = line.grid(*size)
        if cols not in (None, grid.cols):
            raise line.error(
                f"{field} has {counted(grid.cols, 'column')}, not the {cols} asked for"
            )
        body = lines[at + 1 : at + 1 + grid.rows]
        found = next((n for n, row in enumerate(body) if squeezed(row.text).isdigit()), len(body))
        if found < grid.rows:
            stated = counted(grid.rows, "row")
            raise line.error(f"{field} should have {stated}, but row {found + 1} is missing")
        layouts.append(_layout(grid, read_rows(body, _DOTS, grid.cols)))
        at += 1 + grid.rows
    return layouts
