"""Marks on unopened cells that are no plain flag: a skin's own way to flag, or a lost game's mines.

Players flag what the clues prove. So an emblem that stands on proven mines, or a strong colour that
stands on no safe cell, is how this skin flags, if it is on no cell away from the clues.
"""

from contextlib import suppress

from mineproof.core.errors import ImpossibleError
from mineproof.core.grid import COVERED, FLAG
from mineproof.pictures.lattice import some
from mineproof.pictures.margins import BUDGET, shifted, with_margins
from mineproof.pictures.settling import Draft
from mineproof.pictures.tiles import Face, Tiles
from mineproof.solver import Solver

_UNLIKE = 14
"""Levels of colour by which the middle of a flag differs from that of any plain cover."""
_FAR = 35
"""By more than this, a difference is not made by a chequer or by the pointer's light."""
_MOST = 1000


def read_odd_flags(draft: Draft) -> None:
    """They stay in doubt, since a solver's hints look the same and no counter counts those."""
    tiles = draft.tiles
    if any(code == FLAG and at not in draft.doubtful for at, code in enumerate(draft.codes)):
        return
    covered = [
        at for at, code in enumerate(draft.codes) if code >= COVERED and not tiles.hidden[at]
    ]
    front = [at for at in covered if tiles.is_by_a_clue(at)]
    if not 0 < len(front) <= _MOST:
        return
    plain = some(sorted(set(covered).difference(front)), 100)
    marked = {at for at in front if tiles.faces[at] != Face.BLANK}
    unlike = _apart_from(tiles, front, plain or front[:1])
    if not (marked or unlike):
        return
    mines, safe = _proven(draft, front)
    if not plain:
        if not (plain := [at for at in front if at not in mines]):
            return
        unlike = _apart_from(tiles, front, plain)
    odd = sorted(marked.union(unlike))
    while odd:
        others = _apart_from(tiles, odd, odd[:1])
        look, odd = [at for at in odd if at not in others], others
        proven = len(mines.intersection(look))
        # One cell may only be lit by the pointer, and a question mark stand on a mine by chance.
        faint = min(tiles.middles(look[0], plain)) < _FAR
        on_cover = min(tiles.likeness.distances(look[0], plain, True)) < _FAR
        least = 3 if tiles.faces[look[0]] == Face.QUERY and on_cover else 1 + faint
        plainly = len(look) > 1 and not on_cover and safe.isdisjoint(look)
        if plainly or proven >= max(least, 0.7 * len(look)):
            draft.doubtful.update(look)
            for at in look:
                draft.codes[at] = FLAG


def shows_mines(draft: Draft) -> bool:
    """Whether the game is over."""
    tiles = draft.tiles
    likely = (at for at, chances in enumerate(tiles.chances) if chances[Face.MINE] > 0.3)
    mines = [at for at in likely if not tiles.hidden[at] and tiles.worth[at] > 0]
    goes_on = COVERED in draft.codes and all(map(tiles.is_by_a_clue, mines))
    if len(mines) > 1 and goes_on and Face.FLAG not in tiles.faces:
        # A skin flags in one way, and a mine that went off would look unlike the others.
        faces = enumerate(tiles.faces)
        marks = [at for at, face in faces if draft.codes[at] == FLAG or face == Face.QUERY]
        return max(tiles.middles(mines[0], marks + mines)) > _FAR
    chances = [tiles.chances[at][Face.MINE] for at in mines]
    return max(chances, default=0) > 0.99 or sum(chance > 0.7 for chance in chances) >= 3


def _apart_from(tiles: Tiles, cells: list[int], examples: list[int]) -> list[int]:
    """Those that no small steps lead to, as they do where light changes across a board."""
    while examples and cells:
        near = {at for at in cells if min(tiles.middles(at, examples)) < _UNLIKE}
        cells, examples = [at for at in cells if at not in near], some(sorted(near), 100)
    return cells


def _proven(draft: Draft, cells: list[int]) -> tuple[set[int], set[int]]:
    """Those that are mines, and those that are safe."""
    at = {shifted(draft.grid.cell(tile), draft.unseen): tile for tile in cells}
    with suppress(ImpossibleError):
        solver = Solver(with_margins(draft.position(), draft.unseen), BUDGET)
        mines, safe = ({at[one] for one in own if one in at} for own in (solver.mines, solver.safe))
        return mines, safe
    return set(), set()
