"""Random layouts that honour the first click. `kernel/deal.hpp` deals the same ones."""

from mineproof.core.errors import InputError
from mineproof.core.grid import Cell, cell_name
from mineproof.core.layout import Layout
from mineproof.core.rng import Rng
from mineproof.core.size import FirstClick, Size


def check_room(size: Size, first: FirstClick, start: Cell | None = None) -> None:
    """Refuse a size too full for the first click at `start`, or at any cell if none is given."""
    grid = size.grid
    roomiest = (min(1, size.rows - 1), min(1, size.cols - 1))
    most = grid.area - len(_kept_clear(size, first, roomiest if start is None else start))
    if size.mines > most:
        click = "a first click" if start is None else f"a first click at {cell_name(start)}"
        promise = "must open an area" if first == FirstClick.OPENING else "must be safe"
        raise InputError(
            f"{size.mines:,} mines do not fit: with {click} that {promise}, "
            f"a {size.rows}×{size.cols} board holds at most {most:,}"
        )


def deal(size: Size, start: Cell, first: FirstClick, rng: Rng) -> Layout:
    """Draw uniformly from the layouts that keep the first-click rule at `start`."""
    check_room(size, first, start)
    grid = size.grid
    pool = list(range(grid.area))
    for index in sorted(_kept_clear(size, first, start), reverse=True):
        del pool[index]
    for placed in range(size.mines):
        pick = placed + rng.below(len(pool) - placed)
        pool[placed], pool[pick] = pool[pick], pool[placed]
    return Layout(size.rows, size.cols, map(grid.cell, pool[: size.mines]))


def _kept_clear(size: Size, first: FirstClick, start: Cell) -> list[int]:
    index = size.grid.index(start)
    return [index, *size.grid.around(index)] if first == FirstClick.OPENING else [index]
