"""From pixels to a position: of all that looks like a board, the best that obeys the rules."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import chain, islice
from statistics import median

from mineproof.core.errors import InputError
from mineproof.core.grid import COVERED
from mineproof.core.loading import kernel
from mineproof.core.message import Message
from mineproof.pictures.dots import read_dots
from mineproof.pictures.emblems import read_odd_flags, shows_mines
from mineproof.pictures.extent import fitted, is_usual, runs_on
from mineproof.pictures.files import check_size, decode
from mineproof.pictures.frames import Border
from mineproof.pictures.lattice import Lattice, Side, Steps, room
from mineproof.pictures.margins import conflict_in, shifted, with_margins
from mineproof.pictures.seen import Seen
from mineproof.pictures.settling import Draft
from mineproof.pictures.tiles import Face, Tiles
from mineproof.pictures.total import Source, find_total, usual_total
from mineproof.pictures.unknown_symbols import decipher
from mineproof.pictures.unruled import through_the_digits

_MOST_BOARDS = 3
_CHEQUER = 25
"""Levels of colour. A stronger chequer is a chessboard, unless clues stand on it."""
_PALE = 200
_SHAKY = 0.15
"""With this share of cells in doubt, the rules alone may do better than the network."""


def read_picture(data: bytes) -> Seen:
    """Read the position in a screenshot, given its file's bytes.

    :raises InputError: for a broken or huge file, a picture with no board, or a lost game.
    :raises UnavailableError: without Pillow or the compiled kernel.
    """
    if not isinstance(data, bytes | bytearray | memoryview):
        raise InputError(f"expected the bytes of an image file, not {type(data).__name__}")
    return read_pixels(*decode(bytes(data)))


def read_pixels(rgba: bytes, width: int, height: int) -> Seen:
    """`read_picture` for a picture that is decoded: red, green, blue and alpha, row by row."""
    check_size(width, height)
    if width < 1 or height < 1 or len(rgba) != 4 * width * height:
        raise InputError(f"{len(rgba):,} bytes are not a picture of {width:,}×{height:,} pixels")
    picture = kernel.Picture(rgba, width, height)
    fittings = [fitted(picture, Lattice.of(axes)) for axes in picture.boards()]
    boards = sorted(map(next, fittings), key=lambda tiles: -tiles.promise)
    for board in boards[:1]:
        read_dots(picture, board)
    draft = _first_that_holds(picture, boards) or _first_that_holds(picture, chain(*fittings))
    if draft is None and (lattice := through_the_digits(picture)):
        draft = _first_that_holds(picture, fitted(picture, lattice))
    if draft is None or _is_shaky(draft) or draft.tiles.is_ornate:
        tiles = decipher(picture, [tiles.lattice for tiles in boards[:1]])
        if tiles and (draft is None or _may_replace(tiles.lattice, draft)):
            draft = _settled(picture, tiles) or draft
    if draft is None or _is_guesswork(draft) or _is_paper(picture, draft):
        raise InputError(Message("no Minesweeper board was found in this picture"))
    read_odd_flags(draft)
    if shows_mines(draft):
        raise InputError(Message("the game in this picture is over: its mines are showing"))
    return _seen(picture, draft)


def _first_that_holds(picture: "kernel.Picture", boards: Iterable[Tiles]) -> Draft | None:
    failed: list[Lattice] = []
    for tiles in islice(filter(_is_plausible, boards), _MOST_BOARDS):
        # A scrap of a board that made no sense may obey the rules by chance.
        if not any(tiles.lattice.is_scrap_of(other) for other in failed):
            if draft := _settled(picture, tiles):
                return draft
            failed.append(tiles.lattice)
    return None


def _is_plausible(tiles: Tiles) -> bool:
    """Ruled paper, a table or a floor has cells too."""
    grid, faces = tiles.lattice.grid, tiles.faces
    clues = [tile for tile, face in enumerate(faces) if 0 < face < Face.NINE]
    if sum(tiles.worth) < 0.3 * grid.area or faces.count(Face.NINE) > 1 + len(clues) / 20:
        return False
    if faces.count(Face.FLAG) > min(0.6 * grid.area, 15 + 1.5 * len(clues)):
        return False
    legible = sum(tiles.chances[tile][faces[tile]] * tiles.worth[tile] for tile in clues)
    # Blanks that touch are of one kind, and a chessboard's are not.
    blanks = {at for at, face in enumerate(faces) if face == Face.BLANK}
    steps = [tiles.likeness.distances(at, [at + 1], False)[0] for at in blanks if at + 1 in blanks]
    if len(steps) > 8 and median(steps) > _CHEQUER and legible < 6:
        return False
    if legible > 0.6 * len(clues):
        return grid.area >= (20 if legible > 6 else 25)
    # With no clue, it must be of a usual size and all of one tile, as a board is before play.
    diagonals = [(at, at + grid.cols + 1) for at in range(grid.area - grid.cols - 1)]
    unlike = sum(
        tiles.likeness.distances(one, [other], False)[0] > 8
        for one, other in diagonals
        if other % grid.cols
    )
    return len(clues) < 3 and unlike < 7 and is_usual(tiles.lattice)


def _may_replace(lattice: Lattice, draft: Draft) -> bool:
    """Some other pattern in the picture may obey the rules by chance."""
    same_pitch = abs(lattice.across.pitch / draft.tiles.lattice.across.pitch - 1) < 0.1
    return same_pitch or draft.sure_clues < 10


def _is_guesswork(draft: Draft) -> bool:
    return draft.sure_clues < 3 and len(draft.doubtful) > 0.4 * draft.grid.area


def _is_paper(picture: "kernel.Picture", draft: Draft) -> bool:
    """Pale, flat squares with nothing on them, and no counter."""
    if any(code != COVERED for code in draft.codes) or median(draft.tiles.openness) < 1:
        return False
    across, down = (Steps(start + pitch / 2, 1, 1) for start, pitch, _ in draft.tiles.lattice)
    pale = min(picture.sample((across, down))) > _PALE
    return pale and find_total(picture, draft)[1] != Source.COUNTER


def _settled(picture: "kernel.Picture", tiles: Tiles) -> Draft | None:
    lattice, unseen = tiles.lattice, runs_on(tiles)
    for side, spare in room(picture, lattice).items():
        if not Border(picture, lattice, side).may_be_frame(spare, is_usual(lattice)):
            unseen.add(side)
    draft = Draft(tiles, unseen)
    holds = draft.settle()
    if unseen != set(Side) and (not holds or _is_shaky(draft)):
        # What passed for a frame may be none.
        loose = Draft(tiles, set(Side))
        fits = not conflict_in(loose.position(), loose.unseen) and loose.settle()
        if fits and (not holds or 2 * len(loose.doubtful) < len(draft.doubtful)):
            return loose
    return draft if holds else None


def _is_shaky(draft: Draft) -> bool:
    return len(draft.doubtful) > _SHAKY * draft.grid.area


def _cut(draft: Draft) -> set[Side]:
    """The sides on which the board goes on: its lines do, or clues need mines beyond them."""
    shown, plainly, cut = draft.position(), runs_on(draft.tiles), set(draft.unseen)
    for side in Side:
        if side in cut - plainly and not conflict_in(shown, cut - {side}):
            cut.remove(side)
    return cut


def _unseen(picture: "kernel.Picture", draft: Draft, counted: bool) -> set[Side]:
    """The sides on which it may go on. A part pasted on plain ground looks like a whole board, so
    it takes a drawn frame, or to be `counted`: a counter shows the usual total for this size."""
    return {
        side
        for side in Side
        if side in draft.unseen
        # With no cover to compare, a frame could be cover. A false one makes clues conflict.
        or COVERED not in draft.codes
        or draft.strained.intersection(side.line(draft.grid))
        or not (counted or Border(picture, draft.tiles.lattice, side).is_drawn())
    }


def _seen(picture: "kernel.Picture", draft: Draft) -> Seen:
    cut = _cut(draft)
    total, source, sure = (None, Source.NONE, False) if cut else find_total(picture, draft)
    unseen = _unseen(
        picture, draft, sure and total == usual_total(draft.grid.rows, draft.grid.cols)
    )
    position = replace(with_margins(draft.position(), cut), mines=total)
    cells = [shifted(draft.grid.cell(tile), cut) for tile in range(draft.grid.area)]
    groups = list(range(position.grid.area))
    firsts: dict[tuple[int, int], int] = {}
    for cell, group, code in zip(cells, draft.tiles.group, draft.codes, strict=True):
        at = position.grid.index(cell)
        groups[at] = firsts.setdefault((group, code), at)
    doubtful = frozenset(cells[tile] for tile in draft.doubtful)
    box = reduce(Lattice.widened, cut, draft.tiles.lattice).box
    return Seen(
        position, doubtful, source, sure, frozenset(cut), frozenset(unseen), box, tuple(groups)
    )
