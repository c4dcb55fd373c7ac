"""PTTACG strings, `b=SIZE&m=MINES`, as the ZiNi calculator and LlamaSweeper put them in links."""

import re

from mineproof.core.errors import InputError
from mineproof.core.grid import Grid
from mineproof.core.layout import Layout
from mineproof.core.size import LEVELS
from mineproof.core.text import quoted
from mineproof.formats.bits import bits_of, from_base_32, layout_of, to_base_32

# A URL parser would miss LlamaSweeper's query, which stands after the `#`.
_PARAMETER = r"(?:^|[?&#;\s\"'<(]){}=(\w*)"
PATTERN = re.compile(_PARAMETER.format("b"), re.IGNORECASE)
_MINES = re.compile(_PARAMETER.format("m"), re.IGNORECASE)
_LEVELS = {
    "1": LEVELS["beginner"].grid,
    "2": LEVELS["intermediate"].grid,
    "3": LEVELS["expert"].grid,
}


def read_pttacg(text: str) -> Layout:
    size, mines = PATTERN.search(text), _MINES.search(text)
    grid = _grid(size[1] if size else "")
    if not mines:
        return Layout(grid.rows, grid.cols, ())
    digits = mines[1].lower()
    if wrong := re.search("[^0-9a-v]", digits):
        raise InputError(f"the m= of a PTTACG string has 0-9 and a-v, not {quoted(wrong[0])}")
    if len(digits) != (due := (grid.area + 4) // 5):
        raise InputError(
            f"the m= of a {grid.rows}×{grid.cols} PTTACG string has {due:,} characters, "
            f"not {len(digits):,}"
        )
    bits = from_base_32(digits)
    if "1" in bits[grid.area :]:
        raise InputError("the m= of this PTTACG string has a mine beyond the last cell")
    return layout_of(grid, bits[: grid.area])


def write_pttacg(layout: Layout) -> str:
    cols, rows = str(layout.cols), str(layout.rows)
    # A reader cuts the size in half, and gives the odd digit to the rows.
    custom = cols.zfill(len(rows) - 1) + rows.zfill(len(cols))
    size = next((code for code, grid in _LEVELS.items() if grid == layout.grid), custom)
    return f"b={size}&m={to_base_32(bits_of(layout))}"


def _grid(size: str) -> Grid:
    if size in _LEVELS:
        return _LEVELS[size]
    if not re.fullmatch("[0-9]{2,8}", size):
        raise InputError(
            f"the b= of a PTTACG string is 1, 2, 3, or a width and a height, not {quoted(size)}"
        )
    half = len(size) // 2
    return Grid(int(size[half:]), int(size[:half]))
