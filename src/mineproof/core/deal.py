"""Random layouts that honour the first click. `kernel/deal.hpp` deals the same ones."""

from mineproof.core.grid import Cell
from mineproof.core.layout import Layout
from mineproof.core.rng import Rng
from mineproof.core.size import FirstClick, Size, check_room, kept_clear


def deal(size: Size, start: Cell, first: FirstClick, rng: Rng) -> Layout:
    """Draw uniformly from the layouts that keep the first-click rule at `start`."""
    check_room(size, first, start)
    grid = size.grid
    pool = list(range(grid.area))
    for index in sorted(kept_clear(size, first, start), reverse=True):
        del pool[index]
    return Layout(size.rows, size.cols, map(grid.cell, rng.draw(pool, size.mines)))
