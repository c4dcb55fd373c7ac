"""The mine total of a pictured board: from its counter, or else from its size."""

from collections.abc import Iterator
from enum import StrEnum

from mineproof.core.errors import ImpossibleError
from mineproof.core.grid import FLAG
from mineproof.core.loading import kernel
from mineproof.core.size import LEVELS, Size
from mineproof.pictures.captions import read_captions
from mineproof.pictures.counter import read_counter
from mineproof.pictures.margins import BUDGET
from mineproof.pictures.settling import Draft
from mineproof.pictures.tiles import Face
from mineproof.solver import Solver

# After our levels come the older Beginner, and the three of Google's game.
_USUAL = [*LEVELS.values(), Size(8, 8, 10), Size(8, 10, 10), Size(14, 18, 40), Size(20, 24, 99)]


class Source(StrEnum):
    GIVEN = "given"
    COUNTER = "counter"
    LEVEL = "level"
    NONE = "none"


def usual_total(rows: int, cols: int) -> int | None:
    """Phones turn a level on its side."""
    sides = sorted((rows, cols))
    return next((size.mines for size in _USUAL if [size.rows, size.cols] == sides), None)


def find_total(picture: "kernel.Picture", draft: Draft) -> tuple[int | None, Source, bool]:
    """The first total that the clues allow, where it comes from, and whether it is sure."""
    usual = usual_total(draft.grid.rows, draft.grid.cols)
    for total, sure in _counted(picture, draft, usual):
        if total > 0 and _allows(draft, total):
            return total, Source.COUNTER, sure
    if usual and _allows(draft, usual):
        return usual, Source.LEVEL, False
    return None, Source.NONE, False


def _counted(
    picture: "kernel.Picture", draft: Draft, usual: int | None
) -> Iterator[tuple[int, bool]]:
    """Most counters show the total less the flags. The usual total bears out both readings."""
    lattice, faces, flags = draft.tiles.lattice, draft.tiles.faces, draft.codes.count(FLAG)
    if (left := read_counter(picture, lattice)) is not None:
        unclear = Face.QUERY in faces or any(map(draft.may_be_flag, draft.doubtful))
        # Some counters never count down.
        yield left + flags, left + flags == usual or not (unclear or left == usual)
    total, lefts = read_captions(picture, lattice, flags)
    if total is not None:
        yield total, True
    if usual and usual - flags in lefts:
        # Beside a flag, a number may be of those that have been placed.
        yield usual, usual != 2 * flags
    if usual and usual in lefts:
        yield usual, False
    if len(lefts) == 1:
        yield lefts.pop() + flags, False


def _allows(draft: Draft, total: int) -> bool:
    try:
        _ = Solver(draft.position(total), BUDGET).analysis
    except ImpossibleError:
        return False
    return True
