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


def pair_step(heavy: Clue, light: Clue, around: Mapping[Cell, Clue]) -> Step:
    """The step for a clue that `outweighs` another. `around` may show it to be part of a run."""
    return make_step(
        [heavy, light],
        safe=light.cells - heavy.cells,
        mines=heavy.cells - light.cells,
        run=_run(heavy, light, around),
    )


def joint_step(clues: Sequence[Clue], cell: Cell, mine: bool) -> Step:
    """The step for clues that are all needed to prove `cell`.

    It claims only the cells that stand just as `cell` does, so one argument covers them all.
    """
    cells = alike(cell, clues)
    return make_step(clues, mines=cells) if mine else make_step(clues, safe=cells)


def _run(heavy: Clue, light: Clue, around: Mapping[Cell, Clue]) -> str:
    """`1-2-1` or `1-2-2-1`, if a 1-2 goes on that way along a straight wall."""
    down, across = heavy.at[0] - light.at[0], heavy.at[1] - light.at[1]
    if (light.need, heavy.need, abs(down) + abs(across)) != (1, 2, 1):
        return ""
    last = heavy
    for name in ("1-2-1", "1-2-2-1"):
        clue = around.get((last.at[0] + down, last.at[1] + across))
        if clue is None:
            break
        if clue.need == 1 and outweighs(last, clue):
            return name
        if clue.need != 2:
            break
        last = clue
    return ""
