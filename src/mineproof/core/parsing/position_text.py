"""Positions as text: `.mine` files, minesweepr's boards, constraint puzzles and bare grids."""

import re

from mineproof.core.errors import ParseError
from mineproof.core.grid import MAX_SIDE, Grid
from mineproof.core.parsing.lines import Line, read_lines
from mineproof.core.parsing.position_link import read_link
from mineproof.core.parsing.rows import (
    MOST_TITLES,
    PADDING,
    Alphabet,
    count_titles,
    fields,
    filled,
    grid_of,
    is_row,
    read_bare_rows,
    read_rows,
    squeezed,
    without_titles,
)
from mineproof.core.parsing.screen import read_screen
from mineproof.core.parsing.written import WrittenPosition
from mineproof.core.source import decode
from mineproof.core.text import counted

_USUAL = Alphabet("012345678.Hh?#FfMm", "write 0 to 8 for a clue, . for covered, F for a flag")
_USUAL_MEANING = str.maketrans("Hh#fM", "...FF")
_WITH_X = Alphabet(
    "012345678.xX*Ff", "where x is covered, write . or 0 to 8 for a clue and * for a flag"
)
_WITH_X_MEANING = str.maketrans(".xX*f", "0..FF")

_TIMES = r"[ \t,;\"]*[xX×][ \t,;\"]*"
_HEADER = re.compile(f"([0-9]+){_TIMES}([0-9]+)(?:{_TIMES}([0-9]+))?")
_HEADER_START = re.compile(r"\s*[0-9]+[xX×][0-9]+[xX×]")
_SIDE = re.compile("[1-9][0-9]*")


def read_position(data: str | bytes) -> WrittenPosition:
    """:raises ParseError: with the line, the column and the cause."""
    lines = filled(read_lines(decode(data)))
    if not lines:
        raise ParseError("the position is empty: row 1 is missing")
    try:
        # This goes first, so that nothing after the last row of a `.mine` file has a say.
        written = _read_under_header(lines)
    except ParseError:
        # A size can also be the title of a link or a screen.
        if written := read_link(lines) or read_screen(lines):
            return written
        raise
    return (
        written
        or read_link(lines)
        or read_screen(lines)
        or _read_puzzle(lines)
        or _read_bare(lines)
    )


def _read_under_header(lines: list[Line]) -> WrittenPosition | None:
    """The rows under a line `COLSxROWSxMINES` or `COLSxROWS`."""
    rows_above = 0
    for at, line in enumerate(lines[:MOST_TITLES]):
        if header := _HEADER.fullmatch(line.text.strip(PADDING)):
            if _is_row_of_x(header, lines, at, rows_above):
                return None
            return _read_under(header, line, lines[at + 1 :])
        # A header vouches for one title above it that looks like a row.
        rows_above += is_row(line)
        if rows_above > 1:
            break
    if _HEADER_START.match(lines[0].text) and not is_row(lines[0]):
        raise lines[0].error("a header is COLSxROWSxMINES, such as 30x16x99, alone on its line")
    return None


def _read_under(header: re.Match[str], line: Line, below: list[Line]) -> WrittenPosition:
    cols, rows = map(line.whole_number, header.group(1, 2))
    mines = line.whole_number(header[3]) if header[3] else None
    grid = line.grid(rows, cols)
    widths = [len(squeezed(row.text)) for row in below[:cols]]
    if rows != cols == len(widths) and set(widths) == {rows}:
        raise line.error(f"a header gives the columns first, so this board is {rows}x{cols}")
    if mines is not None:
        # This is a `.mine` file, in which even more rows of cells are to be ignored.
        below = below[:rows]
    return WrittenPosition(grid, _read_sized(grid, line, below), mines)


def _is_row_of_x(header: re.Match[str], lines: list[Line], at: int, rows_above: int) -> bool:
    """Whether a line such as `1x2x1` is clues and covered cells, and no header."""
    rows = [squeezed(line.text) for line in without_titles(lines)[:MAX_SIDE]]
    width = len(squeezed(header[0]))
    if any(len(row) != width for row in rows):
        return False
    if rows_above:
        return True
    if any(row.strip(_WITH_X.symbols) for row in rows):
        return False
    if len(rows) == 1:
        return not header[3] or len(fields(lines[at])) > 1
    if header[1] == str(width):
        return not header[3] and "x" in "".join(rows[1:]).lower()
    # A covered cell seldom stands beside an open zero, so such a `.` is itself covered.
    below = rows[1].lower()
    return "x" in below or "." not in below


def _read_sized(grid: Grid, header: Line, below: list[Line]) -> str:
    lines, rest = below[: grid.rows], below[grid.rows :]
    alphabet = _alphabet(lines)
    rows = read_rows(lines, alphabet, grid.cols)
    stated = f"the header says {counted(grid.rows, 'row')}"
    if len(rows) < grid.rows:
        raise header.error(f"{stated}, but row {len(rows) + 1} is missing")
    if rest and rest[0].number == lines[-1].number + 1:
        extra = squeezed(rest[0].text)
        if len(extra) == grid.cols and not extra.strip(alphabet.symbols):
            raise rest[0].error(f"{stated}, but this is row {grid.rows + 1}")
    return _meaning(rows, alphabet)


def _read_puzzle(lines: list[Line]) -> WrittenPosition | None:
    """A line for the rows, one for the columns, then the grid; `#` starts a comment."""
    kept = [line for line in lines if not line.text.lstrip(PADDING).startswith("#")]
    start = count_titles(kept)
    header, below = kept[start : start + 2], kept[start + 2 :]
    sides = [line.text.strip(PADDING) for line in header]
    if not below or not all(map(_SIDE.fullmatch, sides)):
        return None
    width = len(squeezed(below[0].text))
    height_fits, width_fits = sides[0] == str(len(below)), sides[1] == str(width)
    bare = without_titles(lines)
    if len({len(squeezed(line.text)) for line in bare[: MAX_SIDE + 1]}) == 1:
        # Only a single column reads both ways. As clues, its first would have no covered cell
        # beside it, which is impossible; unless a `#` stands above it.
        if not (height_fits and width_fits and bare[0] == header[0]):
            return None
    elif not (height_fits or width_fits):
        return None
    rows, cols = (line.whole_number(side) for line, side in zip(header, sides, strict=True))
    grid = header[rows <= MAX_SIDE].grid(rows, cols)
    return WrittenPosition(grid, _read_sized(grid, header[0], below), None)


def _read_bare(lines: list[Line]) -> WrittenPosition:
    lines = without_titles(lines)
    alphabet = _alphabet(lines)
    if alphabet is _WITH_X and len(lines) <= MAX_SIDE:
        lines = [row for line in lines for row in _rows_side_by_side(line)]
    rows = read_bare_rows(lines, alphabet)
    grid = grid_of(rows, lines)
    _refuse_blank_cells(lines)
    return WrittenPosition(grid, _meaning(rows, alphabet), None)


def _rows_side_by_side(line: Line) -> list[Line]:
    """minesweepr separates its rows by any white space."""
    words = line.text.split(maxsplit=MAX_SIDE)
    if not 1 < len(words) <= MAX_SIDE or any(len(w) < 2 or squeezed(w) != w for w in words):
        return [line]
    rows = re.finditer(r"\S+", line.text)
    return [Line(line.number, row[0], line.shift + row.start()) for row in rows]


def _refuse_blank_cells(lines: list[Line]) -> None:
    """Some programs print an open zero as a space. To skip those would move the other cells."""
    texts = [line.text for line in lines]
    if len(texts) < 2 or len(set(map(len, texts))) > 1:
        return
    staggered = len({len(text.lstrip()) for text in texts}) > 1
    for line in lines:
        if not staggered and "   " not in line.text:
            continue
        gaps = list(re.finditer(r"(?<=\S) +(?=\S)", line.text))
        hole = next((gap for gap in gaps if len(gap[0]) > 2), None)
        cause = "a blank is not a cell: write 0 for an open zero, and line up the rows"
        if hole and any(len(gap[0]) == 1 for gap in gaps):
            raise line.error(cause, hole.start() + 1)
        if staggered and line.text[0].isspace():
            raise line.error(cause, 0)


def _alphabet(lines: list[Line]) -> Alphabet:
    """One `x` changes the meaning of every `.`, unless other covered cells show it is a slip."""
    text = "".join(line.text for line in lines[:MAX_SIDE] if is_row(line)).lower()
    return _WITH_X if text.count("x") > sum(map(text.count, "h?#")) else _USUAL


def _meaning(rows: list[str], alphabet: Alphabet) -> str:
    return "".join(rows).translate(_WITH_X_MEANING if alphabet is _WITH_X else _USUAL_MEANING)
