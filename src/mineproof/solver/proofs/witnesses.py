"""Two arrangements that differ at a cell, and in as little else as is easy to manage."""

import heapq

from mineproof.core.grid import Cell
from mineproof.core.position import Position
from mineproof.core.rng import Rng
from mineproof.solver.counting import find_arrangement
from mineproof.solver.proofs.clue import Cells
from mineproof.solver.proofs.frontier import Frontier


def witnesses(position: Position, cell: Cell) -> tuple[Cells, Cells]:
    """The mines of an arrangement with a mine on the unproven `cell`, and of one without."""
    first = find_arrangement(position, mines=[cell])
    second = find_arrangement(position, safe=[cell])
    assert first is not None
    assert second is not None
    frontier = Frontier(position, {})
    touched = {cell}.union(*(clue.cells for clue in frontier.clues.values()))
    sea = [other for other in position.covered if other not in touched]
    first, second = first & touched, second & touched
    close = first ^ _linked_difference(frontier, first ^ second, cell)
    if position.mines is None:
        return first, close
    if 0 <= position.mines - len(close) <= len(sea):
        second = close
    fewer, more = sorted(position.mines - len(mines) for mines in (first, second))
    order = _sea_order(sea, cell, fewer, more - fewer)
    return (
        first.union(order[: position.mines - len(first)]),
        second.union(order[: position.mines - len(second)]),
    )


def _linked_difference(frontier: Frontier, differing: Cells, cell: Cell) -> Cells:
    """The differing cells that clues tie to `cell`. They can change without the others."""
    linked, waiting = {cell}, {cell}
    while waiting:
        waiting = {near for clue in frontier.touching(waiting) for near in clue.cells & differing}
        waiting -= linked
        linked |= waiting
    return frozenset(linked)


def _sea_order(sea: list[Cell], cell: Cell, common: int, extra: int) -> list[Cell]:
    """Cells that no clue touches: `common` scattered ones, then `extra` ones in sight of `cell`."""
    near = heapq.nsmallest(extra, sea, key=lambda c: abs(c[0] - cell[0]) + abs(c[1] - cell[1]))
    return Rng(0).draw(sorted(set(sea).difference(near)), common) + near
