"""Where a board ends. The kernel's lattice may take in a ruler or a frame, or stop too soon."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise, product
from math import dist
from statistics import fmean, median

from mineproof.core.loading import kernel
from mineproof.pictures.bare import with_bare_zeros, with_merged_cover
from mineproof.pictures.lattice import Lattice, Side, room, some
from mineproof.pictures.paints import colour, grounded
from mineproof.pictures.panel import filling_its_panel
from mineproof.pictures.tiles import Face, Tiles
from mineproof.pictures.total import usual_total
from mineproof.pictures.unruled import evened

_RUNS_ON = 0.45
"""A board is cut off where its lines keep this share of their strength beyond it."""
_PLAINLY_RUNS_ON = 0.7
"""What it takes if the board is of a usual size."""
_MOST_SIDE = 200
_LINE, _TWINS = 20, 7
"""Levels of colour: by which a line differs from its tile, and two tiles of one kind may."""


def fitted(picture: "kernel.Picture", lattice: Lattice) -> Iterator[Tiles]:
    """The tiles of the whole board, and no others. What is taken for cells with no lines may be
    the window round the board, so a reading without them comes second."""
    tiles = probe = Tiles(picture, lattice)
    if tiles.clues and not is_usual(lattice):
        # The kernel may have stopped short of the first zero, or of cover that has no lines.
        probe = Tiles(picture, reduce(Lattice.widened, Side, evened(picture, tiles)))
    if whole := with_merged_cover(picture, tiles, probe) or filling_its_panel(picture, tiles):
        yield whole
    elif whole := with_bare_zeros(picture, tiles, probe):
        yield _by_its_lines(picture, whole)
    yield _by_its_lines(picture, tiles)


def _by_its_lines(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    """The whole board, if its cells are drawn."""
    tiles = _trimmed(picture, _along_the_lines(picture, tiles))
    if not is_usual(tiles.lattice) and tiles.clues:
        tiles = _with_outer_zeros(picture, tiles)
    return tiles


def runs_on(tiles: Tiles) -> set[Side]:
    """The sides beyond which the board's lines can be seen."""
    bar = _PLAINLY_RUNS_ON if is_usual(tiles.lattice) else _RUNS_ON
    return {side for side, share in tiles.overhang.items() if share > bar}


def is_usual(lattice: Lattice) -> bool:
    return usual_total(lattice.down.cells, lattice.across.cells) is not None


def _along_the_lines(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    """The network may doubt a line of cells that plainly belongs to the board."""
    for side in Side:
        while room(picture, tiles.lattice)[side] > 0.95:
            lattice = tiles.lattice.widened(side)
            if max(steps.cells for steps in lattice) > _MOST_SIDE:
                break
            is_like = _repeats_its_tiles(picture, lattice, side)
            # A toolbar may hide the far half of the line.
            is_ruled = picture.overhang(tiles.lattice.moved(side, 0.6), *side.value) > _RUNS_ON
            if not (is_like or (is_ruled and side in runs_on(tiles))):
                break
            wider = Tiles(picture, lattice)
            if not is_like and fmean(wider.worth[at] for at in side.line(lattice.grid)) < -0.3:
                break
            tiles = wider
    return tiles


def _repeats_its_tiles(picture: "kernel.Picture", lattice: Lattice, side: Side) -> bool:
    """Whether the outermost line is of outlined tiles, which are just like others near them."""
    near = lattice.widened(side.opposite, min(0, 5 - lattice[side.value[0]].cells))
    line, likeness = side.line(near.grid), kernel.Likeness(picture, near, even=True)
    inner = [at for at in range(near.grid.area) if at not in line]

    def repeats(at: int) -> bool:
        middle, *edges = (
            colour(picture, near, at, *spot) for spot in ((0.5, 0.5), (0, 0.5), (0.5, 0))
        )
        is_outlined = all(dist(middle, edge) > _LINE for edge in edges)
        return is_outlined and min(likeness.glimpses(at, inner)) < _TWINS

    tried = some(list(line), 12)
    return sum(map(repeats, tried)) > 0.7 * len(tried)


def _trimmed(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    rulers = []
    for side in [*Side, *Side]:
        if min(tiles.lattice.grid.rows, tiles.lattice.grid.cols) <= 4:
            break
        if _is_ruler(tiles, side):
            rulers.append(side)
        elif not _is_fringe(tiles, side) or _has_lines(picture, tiles, side):
            continue
        tiles = Tiles(picture, tiles.lattice.widened(side, -1))
    tiles.overhang.update(dict.fromkeys(rulers, 0))
    return tiles


def _has_lines(picture: "kernel.Picture", tiles: Tiles, side: Side) -> bool:
    """Whether the board's lines run through its outermost line of cells."""
    plain = all(tiles.worth[at] > 0.9 for at in side.line(tiles.lattice.grid))
    lines = picture.overhang(tiles.lattice.widened(side, -1), *side.value)
    bar = _RUNS_ON if plain else _PLAINLY_RUNS_ON
    return lines > bar or _repeats_its_tiles(picture, tiles.lattice, side)


def _is_ruler(tiles: Tiles, side: Side) -> bool:
    """A ruler counts up past 5, which no clue on an edge can."""
    start = [tiles.faces[tile] for tile in side.line(tiles.lattice.grid)[:10]]
    ascents = [two for one, two in pairwise(start) if two == one + 1 <= Face.NINE]
    return len(ascents) >= 4 and max(ascents) > 5


def _is_fringe(tiles: Tiles, side: Side) -> bool:
    line, faces = side.line(tiles.lattice.grid), tiles.faces
    weak = [tile for tile in line if tiles.worth[tile] < 0.9]
    # Bare ground beside a tile passes for a cell, since in some skins it is one.
    doubted = len(weak) >= 0.6 * len(line)
    if not doubted and any(faces[at] != Face.BLANK for at in line):
        return False
    if doubted and not is_usual(tiles.lattice) and is_usual(tiles.lattice.widened(side, -1)):
        return sum(faces[at] != Face.BLANK and tiles.worth[at] > 0.5 for at in line) < 2
    # Another side may have a fringe of the same ground.
    lines = (other.line(tiles.lattice.grid) for other in Side)
    outer = set(line).union(*(own for own in lines if all(faces[at] == Face.BLANK for at in own)))
    inner = some([tile for tile in range(len(faces)) if tile not in outer], 300)

    def apart(tile: int) -> float:
        return sorted(tiles.likeness.distances(tile, inner, True))[1]

    unlike = 2 * median(map(apart, some(inner, 15))) + 3
    if median(map(apart, line)) > unlike:
        # A frame that overlaps the outermost cells changes their rims, but leaves their clues.
        return sum(faces[at] in (1, 2, 3) and tiles.worth[at] > 0.5 for at in line) < 2
    # It may be zeros of a skin that draws none, but those would touch no covered cell.
    inward = tiles.lattice.inward(side)
    clashes = sum(
        faces[tile] == Face.BLANK <= faces[tile + inward]
        and tiles.worth[tile + inward] > 0.9
        and tiles.likeness.distances(tile, [tile + inward], False)[0] > unlike
        for tile in weak
    )
    return doubted and clashes > 1


def _with_outer_zeros(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    """Zeros that are faint or not drawn may lie beyond a side. A usual size tells how many."""
    lattice, fuller = tiles.lattice, []
    for (side, spare), lines in product(room(picture, lattice).items(), (1, 2)):
        if lines < spare + 0.2 and is_usual(wider := lattice.widened(side, lines)):
            more = Tiles(picture, wider)
            ground, edge = more.ground, side.line(wider.grid)
            # The old outermost line, which a zero would have opened.
            inner = (at + lines * wider.inward(side) for at in edge)
            if ground.issuperset(edge) and ground.union(more.clues).issuperset(inner):
                fuller.append(more)
    return grounded(fuller[0]) if len(fuller) == 1 else tiles
