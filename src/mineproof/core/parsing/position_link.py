"""JSMinesweeper's links: `?board=WxHxM&analysis=TEXT`."""

import re
import string

from mineproof.core.grid import Grid
from mineproof.core.parsing.lines import Line
from mineproof.core.parsing.written import WrittenPosition

_ANALYSIS = re.compile(r"analysis=([A-Za-z0-9]*)")
_BOARD = re.compile(r"\bboard=([0-9]+[xX][0-9]+[xX][0-9]+)")
_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
_SIZE_LENGTH = 8

# Each kind of cell owns some characters, which are the digits of its repeat counts.
_DIGITS = {
    **{"0": "abcdefghij", "1": "klmnopq", "2": "rstuv", "3": "wxyzA", "4": "BCDE"},
    **{"5": "FGH", "6": "IJK", "7": "L", "8": "M"},
    **{"I": "NOPQ", "H": "RSTUVWXYZ0", "F": "12345678", "O": "9"},
}
_KIND = {digit: kind for kind, digits in _DIGITS.items() for digit in digits}
_RUN = re.compile("|".join(f"[{digits}]+" for digits in _DIGITS.values()))
_TAKEN_AS_MINES = "IF"
_MEANING = str.maketrans("IHO", "..F")


def read_link(lines: list[Line]) -> WrittenPosition | None:
    """The position in the link on one of the lines, or None if there is no link."""
    links = [(line, found) for line in lines if (found := _ANALYSIS.search(line.text))]
    if not links:
        return None
    if len(links) > 1:
        raise links[1][0].error("this is a second link: give one position at a time")
    line, found = links[0]
    code = found[1]
    if len(code) <= _SIZE_LENGTH:
        raise line.error("the link is cut off before its cells", found.end())
    cols, rows, mines = (_value(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    grid, size = line.grid(rows, cols), f"{cols}x{rows}x{mines}"
    if (board := _BOARD.search(line.text)) and board[1].lower() != size:
        raise line.error(f"the link's analysis is of another board, {size}", board.start())
    kinds = _expand(line, found.start(1) + _SIZE_LENGTH, found.end(), grid.area)
    return WrittenPosition(grid, _with_full_clues(line, grid, kinds), mines)


def _value(text: str, digits: str) -> int:
    value = 0
    for digit in text:
        value = value * len(digits) + digits.index(digit)
    return value


def _expand(line: Line, start: int, end: int, area: int) -> str:
    runs, total = [], 0
    for run in _RUN.finditer(line.text, start, end):
        kind = _KIND[run[0][0]]
        digits = _DIGITS[kind]
        # So many digits already exceed any board.
        count = _value(run[0].lstrip(digits[0])[:20], digits) if digits[1:] else len(run[0])
        total += count
        if total > area:
            raise line.error(f"the link holds more than its {area:,} cells", run.start())
        runs.append(kind * count)
    if total < area:
        raise line.error(f"the link is cut off after {total:,} of its {area:,} cells", end)
    return "".join(runs)


def _with_full_clues(line: Line, grid: Grid, kinds: str) -> str:
    """The link lowers each clue by the mines that it takes as known."""
    known = grid.count_around(bytes(kind in _TAKEN_AS_MINES for kind in kinds))
    symbols = [
        str(int(kind) + lowered) if kind.isdigit() else kind
        for kind, lowered in zip(kinds, known, strict=True)
    ]
    if any(symbol.isdigit() and int(symbol) > 8 for symbol in set(symbols)):
        raise line.error("the link holds a clue above 8")
    return "".join(symbols).translate(_MEANING)
