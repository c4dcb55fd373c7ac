"""The step that given clues make."""

from collections.abc import Mapping, Sequence

from mineproof.core.grid import Cell
from mineproof.solver.proofs.clue import Clue, alike
from mineproof.solver.proofs.step import Step, make_step


def single_step(clue: Clue) -> Step | None:
    if clue.need == 0:
        return make_step([clue], safe=clue.cells)
    if clue.need == len(clue.cells):
        return make_step([clue], mines=clue.cells)
    return None


def outweighs(heavy: Clue, light: Clue) -> bool:
    """Whether `heavy` needs all of its own cells, and all the mines that `light` can share.

    If neither clue proves anything alone, this is the only way for the two to prove anything.
    """
    return heavy.cells != light.cells and heavy.need - light.need == len(heavy.cells - light.cells)


def pair_step(heavy: Clue, light: Clue, run: tuple[Clue, ...]) -> Step:
    """The step for a clue that `outweighs` another."""
    safe, mines = light.cells - heavy.cells, heavy.cells - light.cells
    return make_step([heavy, light], safe, mines, run if (light.need, heavy.need) == (1, 2) else ())


def joint_step(clues: Sequence[Clue], cell: Cell, mine: bool) -> Step:
    """The step for clues that are all needed to prove `cell`.

    It claims only the cells that stand just as `cell` does, so one argument covers them all.
    """
    cells = alike(cell, clues)
    return make_step(clues, mines=cells) if mine else make_step(clues, safe=cells)


def run_beyond(heavy: Clue, light: Clue, clues: Mapping[Cell, Clue]) -> tuple[Clue, ...]:
    """The clues that would carry a 1-2 on to a 1-2-1 or a 1-2-2-1 along a straight wall."""
    (row, col), (light_row, light_col) = heavy.at, light.at
    down, across = row - light_row, col - light_col
    third = clues.get((row + down, col + across))
    fourth = clues.get((row + 2 * down, col + 2 * across))
    if abs(down) + abs(across) != 1 or not third:
        return ()
    if third.need == 1 and outweighs(heavy, third):
        return (third,)
    if fourth and (third.need, fourth.need) == (2, 1) and outweighs(third, fourth):
        return third, fourth
    return ()
