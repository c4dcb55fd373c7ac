"""Cells that are one plain colour, with no lines: zeros that are bare ground, or merged cover.

The network cannot know such a cell by its looks, so it is told by its colour.
"""

from collections.abc import Set
from functools import partial
from itertools import product
from math import dist
from statistics import median, median_low
from typing import NamedTuple

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Steps, some
from mineproof.pictures.tiles import Face, Tiles

SHADE = 25
"""Colours that are nearer than this are shades of one."""
# Places in a tile, down and across: those that a digit seldom reaches, and some spread over it.
_BESIDE = ((0.2, 0.2), (0.2, 0.8), (0.5, 0.15), (0.5, 0.85), (0.8, 0.2))
_SPREAD = ((0.5, 0.5), (0.3, 0.3), (0.3, 0.7), (0.7, 0.3), (0.7, 0.7))
_JOINT = (0.92, 0.96, 1, 1.04, 1.08)


class Paints(NamedTuple):
    ground: bytes
    """What the clues stand on."""
    cover: bytes


def colour(
    picture: "kernel.Picture", lattice: Lattice, tile: int, down: float, across: float
) -> bytes:
    """At this place in the tile."""
    x, y = lattice.spot(tile, down, across)
    return picture.sample((Steps(x - 1, 2, 1), Steps(y - 1, 2, 1)))


def colours(picture: "kernel.Picture", lattice: Lattice, down: float, across: float) -> list[bytes]:
    """Of each tile, at this place in it."""
    xs, ys = (
        [Steps(steps.at(at + place) - 1, 2, 1) for at in range(steps.cells)]
        for steps, place in zip(lattice, (across, down), strict=True)
    )
    return [picture.sample((x, y)) for y in ys for x in xs]


def ground_colour(picture: "kernel.Picture", tiles: Tiles) -> bytes:
    clues = some(tiles.clues, 60)
    rims = [colour(picture, tiles.lattice, at, *spot) for at in clues for spot in _BESIDE]
    return bytes(map(median_low, zip(*rims, strict=True)))


def find_paints(picture: "kernel.Picture", tiles: Tiles, apart: int) -> Paints | None:
    """If the blanks beside clues that are so far `apart` from the ground are mostly one colour."""
    grid, ground = tiles.lattice.grid, ground_colour(picture, tiles)
    near = {at for clue in some(tiles.clues, 60) for at in grid.around(clue)}
    blanks = (at for at in sorted(near) if tiles.faces[at] == Face.BLANK)
    middles = {at: colour(picture, tiles.lattice, at, 0.5, 0.5) for at in blanks}
    unlike = [at for at, own in middles.items() if dist(own, ground) > apart]
    # The outermost lines may lie beyond the board.
    inner = [at for at in unlike if len(grid.around(at)) == 8]
    others = [middles[at] for at in (inner if len(inner) > 3 else unlike)]
    alike = ([own for own in others if dist(own, one) < apart / 2] for one in others[::3])
    most = max(alike, key=len, default=[])
    if len(most) <= 0.6 * len(others):
        return None
    # No clue stands on cover, as it does on the other shade of a chequer.
    cover = median_low(most)
    beside = [colour(picture, tiles.lattice, at, *_BESIDE[0]) for at in some(tiles.clues, 40)]
    on_it = sum(dist(own, cover) < dist(ground, cover) / 4 for own in beside)
    return Paints(ground, cover) if on_it <= len(beside) / 4 else None


def is_merged_cover(picture: "kernel.Picture", tiles: Tiles, paints: Paints) -> bool:
    """Whether the paint has no lines in it, and is no part of the window round the board."""
    lattice, grid, faces = tiles.lattice, tiles.lattice.grid, tiles.faces
    middles = colours(picture, lattice, 0.5, 0.5)
    ground, cover = (
        {at for at, own in enumerate(middles) if dist(own, paint) < SHADE} for paint in paints
    )
    inner = {at for at in range(grid.area) if len(grid.around(at)) == 8}
    fenced = set(filter(tiles.is_by_a_clue, cover))
    # The clues count cover, and no zero touches it.
    shut = bytes(at in cover or face > Face.BLANK for at, face in enumerate(faces))
    counts = grid.count_around(shut)
    clues = inner.intersection(tiles.clues)
    counted = [faces[at] <= counts[at] for at in clues]
    zeros = (at for at in inner & ground if faces[at] == Face.BLANK)
    clashes = sum(not fenced.isdisjoint(grid.around(at)) for at in zeros)
    if sum(counted) < 0.65 * len(counted) or clashes > 0.4 * len(fenced):
        return False
    joints = _joints(picture, lattice, cover & inner, paints.cover)
    if len(joints) < 2:
        # Paint that lies only round the clues is cover if one needs it, and they have no lines.
        plain = {at for at in ground | cover if faces[at] == Face.BLANK}
        rest = grid.count_around(
            bytes(face >= Face.BLANK and at not in plain for at, face in enumerate(faces))
        )
        is_needed = any(rest[at] < faces[at] <= counts[at] for at in clues)
        between_clues = _joints(picture, lattice, set(tiles.clues), paints.ground)
        if not is_needed or median([line for line, _ in between_clues] or [0]) > 2 * SHADE:
            return False
        joints = _joints(picture, lattice, fenced, paints.cover)
    # A chequer has no lines either, but its cells differ.
    return len(joints) > 1 and median(max(line, 4 * step) for line, step in joints) < 0.6 * SHADE


def _joints(
    picture: "kernel.Picture", lattice: Lattice, cells: Set[int], paint: bytes
) -> list[tuple[float, float]]:
    """For some pairs of these cells: how plain the line between them is, and how they differ.

    Dashes are no line, since they leave a part of the joint plain.
    """
    shade, grid, found = partial(colour, picture, lattice), lattice.grid, []
    for at, down in product(some(sorted(cells), 30), (False, True)):
        other = at + (grid.cols if down else 1)
        if other in cells and other in grid.around(at):
            ways = ([(out, on) if down else (on, out) for out in _JOINT] for on in (0.17, 0.5))
            line = min(max(dist(shade(at, *spot), paint) for spot in way) for way in ways)
            found.append((line, dist(shade(at, 0.3, 0.3), shade(other, 0.3, 0.3))))
    return found


def painted_cells(
    picture: "kernel.Picture", tiles: Tiles, paints: Paints
) -> tuple[set[int], set[int]]:
    """Those that are bare ground, and those that are plain cover."""
    zeros, cover = set(), set()
    near = min(SHADE, dist(*paints) / 2)
    spots = zip(*(colours(picture, tiles.lattice, *at) for at in _SPREAD), strict=True)
    for at, own in enumerate(spots):
        if tiles.alone[at][Face.FLAG] > 0.4 and tiles.worth[at] > 0:
            continue
        is_blank = tiles.faces[at] == Face.BLANK
        # Where the network sees a whole tile, its middle is enough.
        tried = own[:1] if is_blank and tiles.worth[at] > 0.9 else own
        if all(dist(one, paints.cover) < near for one in tried):
            cover.add(at)
        elif is_blank and all(dist(one, paints.ground) < 1.8 * near for one in own):
            zeros.add(at)
    return zeros, cover


def painted(picture: "kernel.Picture", lattice: Lattice, paints: Paints) -> Tiles:
    """The tiles, with what their colours tell. Any other blank is hidden, by a button perhaps."""
    tiles, grid = Tiles(picture, lattice), lattice.grid
    zeros, cover = painted_cells(picture, tiles, paints)
    plain = zeros | cover | {at for at, worth in enumerate(tiles.worth) if worth > 0.9}
    # Ground beside cover is a clue that is too faint to see.
    zeros = {at for at in zeros if cover.isdisjoint(grid.around(at))}
    zeros = {at for at in zeros if not tiles.hidden[at] or plain.issuperset(grid.around(at))}
    known = dict.fromkeys(cover, Face.BLANK) | dict.fromkeys(zeros, Face.OPEN)
    tiles = Tiles(picture, lattice, known)
    for at, face in enumerate(tiles.faces):
        tiles.hidden[at] |= face == Face.BLANK and at not in known
    return tiles


def grounded(tiles: Tiles) -> Tiles:
    """With its bare ground taken for cells. Their looks must still tell that they are open."""
    for at in tiles.ground:
        tiles.worth[at] = 1
        if at in tiles.foreign:
            tiles.foreign.remove(at)
            tiles.hidden[at] = False
    return tiles
