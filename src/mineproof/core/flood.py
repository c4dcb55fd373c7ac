"""The flood fill. It does not recurse, so it finishes at any size."""

import re

from mineproof.core.grid import COVERED, Grid

_COVERED_RUN = re.compile(re.escape(bytes([COVERED])) + b"+")
_ZERO_RUN = re.compile(b"\0+")
_LARGE_AREA = 10_000
"""Past it, openings can be wide enough to repay the cost of finding whole runs."""


def flood(cells: bytearray, numbers: bytes, grid: Grid, zeros: list[int]) -> list[int]:
    """Open all that spreads from `zeros`, which are open already, and return the indices opened.

    `cells` is the position, changed in place, and `numbers` the layout. A flag stops the spread.
    """
    fill = _by_runs if grid.area > _LARGE_AREA else _by_cells
    return fill(cells, numbers, grid, zeros)


def _by_cells(cells: bytearray, numbers: bytes, grid: Grid, zeros: list[int]) -> list[int]:
    reached = zeros.copy()
    for index in reached:
        if not numbers[index]:
            for near in grid.around(index):
                if cells[near] == COVERED:
                    cells[near] = numbers[near]
                    reached.append(near)
    return reached[len(zeros) :]


def _by_runs(cells: bytearray, numbers: bytes, grid: Grid, zeros: list[int]) -> list[int]:
    cols = grid.cols
    opened: list[int] = []
    runs = [(index, index + 1) for index in zeros]
    while runs:
        start, end = runs.pop()
        row_start = start - start % cols
        row_end = row_start + cols
        while start > row_start and cells[start - 1] == COVERED and not numbers[start - 1]:
            start -= 1
        while end < row_end and cells[end] == COVERED and not numbers[end]:
            end += 1
        left, right = max(start - 1, row_start), min(end + 1, row_end)
        for shift in (0, -cols, cols):
            if not 0 <= left + shift < len(cells):
                continue
            for covered in _COVERED_RUN.finditer(cells, left + shift, right + shift):
                low, high = covered.span()
                cells[low:high] = numbers[low:high]
                opened += range(low, high)
                # In its own row the run now ends at clues, so only the other rows lead on.
                if shift:
                    runs += map(re.Match.span, _ZERO_RUN.finditer(numbers, low, high))
    return opened
