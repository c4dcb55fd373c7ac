"""Lines as rows of cells: what separates the cells, and what is a title and not a row."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from mineproof.core.grid import MAX_SIDE, Grid
from mineproof.core.parsing.lines import Line
from mineproof.core.text import counted, quoted

DELIMITERS = ",;\t"
PADDING = " \t,;\"'[]"
"""What may stand around a row's cells."""
MOST_TITLES = 200

# The symbols of every kind of grid, so that a row of the wrong kind never passes for a title.
_SYMBOLS = "0123456789.*?#HhFfXx"
_ONLY_SYMBOLS = re.compile(f"[{re.escape(_SYMBOLS + PADDING)}]*")
_LONGEST_TITLE = 8 * MAX_SIDE
_NO_PADDING = str.maketrans("", "", PADDING)
_NO_QUOTES = str.maketrans("\"'", "  ")


class Alphabet(NamedTuple):
    symbols: str
    advice: str


def squeezed(text: str) -> str:
    """The text with nothing left around or between its cells."""
    return text.translate(_NO_PADDING)


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip(PADDING)]


def is_row(line: Line) -> bool:
    return _ONLY_SYMBOLS.fullmatch(line.text) is not None


def fields(line: Line) -> list[str]:
    """The line split at its commas, semicolons or tabs, or else at its spaces."""
    text = line.text.translate(_NO_QUOTES).lstrip(" \t[").rstrip(PADDING)
    for delimiter in DELIMITERS:
        if delimiter in text:
            return [field.strip() for field in text.split(delimiter)]
    return text.split()


def read_row(line: Line, alphabet: Alphabet) -> str:
    """The cells of one line, a character each."""
    cells = squeezed(line.text)
    if unknown := cells.lstrip(alphabet.symbols):
        cause = f"{quoted(unknown[0])} is not a cell: {alphabet.advice}"
        raise line.error(cause, line.text.index(unknown[0]))
    if len(cells) > MAX_SIDE**2:
        line.grid(1, len(cells))
    parts = fields(line)
    if parts == [cells] or parts == list(cells):
        return cells
    if gap := re.search(r"^[\s\"']*[,;]|[,;\t][ \"']*[,;\t]", line.text.rstrip(PADDING)):
        raise line.error(f"a cell is empty: {alphabet.advice}", gap.end() - 1)
    odd = max(parts, key=len)
    cause = f"{quoted(odd)} is not one cell: separate all the cells of a row alike, or none"
    raise line.error(cause, max(line.text.find(odd), 0))


def read_rows(lines: list[Line], alphabet: Alphabet, cols: int | None = None) -> list[str]:
    """Rows that are all as wide as `cols`, which a header gave, or else as the first."""
    rows: list[str] = []
    for line in lines:
        if len(rows) == MAX_SIDE:
            line.grid(len(lines), 1)
        row = read_row(line, alphabet)
        width = cols or len(rows[0] if rows else row)
        if len(row) != width:
            rule = f"the header says {width:,}" if cols else f"row 1 has {width:,}"
            cause = f"row {len(rows) + 1} has {counted(len(row), 'cell')}, but {rule}"
            raise line.error(cause, _offset_of_cell(line, width))
        if len(lines) > 1:
            line.grid(1, width)
        rows.append(row)
    return rows


def _offset_of_cell(line: Line, cell: int) -> int:
    """Where that cell, counted from 0, stands on the line, or would."""
    for at, char in enumerate(line.text):
        cell -= char not in PADDING
        if cell < 0:
            return at
    return len(line.text.rstrip(PADDING))


def read_bare_rows(lines: list[Line], alphabet: Alphabet) -> list[str]:
    """Rows with no header to vouch for them, so that their spacing must leave no doubt."""
    rows = read_rows(lines, alphabet)
    spaced = [len(fields(line)) > 1 for line in lines]
    if len(spaced) > 1 and spaced[0] and not any(spaced[1:]):
        raise lines[0].error("only this row has its cells apart: if it is a header, remove it")
    gaps = [at for at, (a, b) in enumerate(pairwise(lines), 1) if b.number > a.number + 1]
    blocks = [end - start for start, end in pairwise([0, *gaps, len(lines)])]
    if gaps == [1] and len(lines) > 2 and lines[0].text.strip().isdigit():
        raise lines[0].error("this may be a title or a row: remove it, or the empty line below it")
    if gaps and min(blocks) > 1:
        cause = "an empty line comes before this row: remove it, or give one board at a time"
        raise lines[gaps[0]].error(cause)
    return rows


def grid_of(rows: list[str], lines: list[Line]) -> Grid:
    return lines[0].grid(len(rows), len(rows[0]))


def without_titles(lines: list[Line]) -> list[Line]:
    """The lines less the words above and below the grid. With no grid in sight, they all stay."""
    start, end = count_titles(lines), count_titles(lines[::-1])
    if start == MOST_TITLES:
        return lines
    return lines[start : len(lines) - end] or lines


def count_titles(lines: list[Line]) -> int:
    """How many of the first lines are words."""
    lines = lines[:MOST_TITLES]
    row = next((line.text for line in filled(lines) if is_row(line)), "")
    return len(list(takewhile(lambda line: _is_title(line, row), lines)))


def _is_title(line: Line, row: str) -> bool:
    """Whether the line is words, and no slip in a row like `row`."""
    if len(line.text) > _LONGEST_TITLE or is_row(line):
        return False
    text, width = line.text, len(squeezed(row))
    marks = squeezed(text)
    strange = [char for char in marks if char not in _SYMBOLS]
    share = len(strange) / max(len(marks), 1)
    has_word = len({char for char in strange if char.isalpha()}) > 1
    if width > 1 and (_holds_row(text, width) or _has_odd_cells(line, width)):
        return False
    if len(marks) == width or len(text) == len(row):
        return has_word and share > 1 / 2
    return share >= 1 / 2 or (has_word and share > 1 / 4)


def _holds_row(text: str, width: int) -> bool:
    """Whether a whole row stands before a remark, or after a label."""
    before = _ONLY_SYMBOLS.match(text)
    start = re.sub(r"(?<!\w)\w*$", "", before[0]) if before else ""
    label = re.fullmatch(f".*[:=]({_ONLY_SYMBOLS.pattern})", text)
    rows = [start, start.rstrip(PADDING).removesuffix("#"), label[1] if label else ""]
    return any(len(squeezed(row)) == width for row in rows)


def _has_odd_cells(line: Line, width: int) -> bool:
    """Whether this is a row with words such as `n/a` in place of some cells."""
    parts = fields(line)
    cells = sum(len(part) == 1 and part in _SYMBOLS for part in parts)
    if any(delimiter in line.text for delimiter in DELIMITERS) and len(parts) == width:
        return cells > 0
    return 2 * cells > max(len(parts), width)
