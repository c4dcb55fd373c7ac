"""Skins that draw no lines: a zero is bare ground, and the cover may be one shape of plain colour.

The network cannot know such a cell by its looks, so it is told by its colour, and the rules say
where the board ends: every stretch of cover is fenced by clues, and no zero touches it.
"""

from collections.abc import Set
from functools import partial, reduce
from itertools import product
from math import dist
from statistics import median, median_low
from typing import NamedTuple

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel
from mineproof.pictures.tiles import Face, Lattice, Side, Steps, Tiles, room, some
from mineproof.pictures.unruled import evened

_SHADE = 25
"""Colours that are nearer than this are shades of one."""
_REACH = 10
"""How many lines beyond the lattice are searched at a time."""
_ROUNDS = 3
_BESIDE = ((0.2, 0.2), (0.2, 0.8), (0.5, 0.15), (0.5, 0.85), (0.8, 0.2))
"""Places in a tile that a digit seldom reaches."""
_JOINT = (0.92, 0.96, 1, 1.04, 1.08)
_SPOTS = ((0.5, 0.5), (0.3, 0.3), (0.3, 0.7), (0.7, 0.3), (0.7, 0.7))


class Paints(NamedTuple):
    ground: bytes
    """What the clues stand on."""
    cover: bytes | None
    """The other blanks beside them, if those are of one colour."""

    @classmethod
    def of(cls, picture: "kernel.Picture", tiles: Tiles, apart: int) -> "Paints":
        grid, faces, clues = tiles.lattice.grid, tiles.faces, some(tiles.clues, 60)
        rims = [colour(picture, tiles.lattice, at, *spot) for at in clues for spot in _BESIDE]
        ground = bytes(map(median_low, zip(*rims, strict=True)))
        near = {at for clue in clues for at in grid.around(clue) if faces[at] == Face.BLANK}
        middles = (colour(picture, tiles.lattice, at, 0.5, 0.5) for at in sorted(near))
        others = [own for own in middles if dist(own, ground) > apart]
        alike = ([own for own in others if dist(own, one) < apart / 2] for one in others[::3])
        most = max(alike, key=len, default=[])
        return cls(ground, median_low(most) if len(most) > 0.6 * len(others) else None)


def colour(
    picture: "kernel.Picture", lattice: Lattice, tile: int, down: float, across: float
) -> bytes:
    """At this place in the tile."""
    x, y = lattice.spot(tile, down, across)
    return picture.sample((Steps(x - 1, 2, 1), Steps(y - 1, 2, 1)))


def colours(picture: "kernel.Picture", lattice: Lattice, down: float, across: float) -> list[bytes]:
    """Of each cell, at this place in it."""
    xs, ys = (
        [Steps(start + pitch * (at + place) - 1, 2, 1) for at in range(cells)]
        for (start, pitch, cells), place in zip(lattice, (across, down), strict=True)
    )
    return [picture.sample((x, y)) for y in ys for x in xs]


def stands_on_nothing(tiles: Tiles) -> bool:
    """Whether the skin draws nothing on a zero, so that it looks like what lies round the board."""
    if sum(worth < 0 for worth in tiles.worth) < 3:
        return False
    grid, clues = tiles.lattice.grid, set(tiles.clues)
    zeros = [tiles.worth[at] for at in tiles.ground if clues.intersection(grid.around(at))]
    return len(zeros) > 3 and median(zeros) < 0


def with_merged_cover(picture: "kernel.Picture", tiles: Tiles, probe: Tiles) -> Tiles | None:
    """The whole board, if its cover is one shape with no lines. `probe` may see further."""
    if len(probe.clues) < 3 or min(probe.worth) > 0:
        return None
    paints = Paints.of(picture, probe, 2 * _SHADE)
    if not paints.cover or not _is_merged(picture, probe, paints.ground, paints.cover):
        return None
    whole = round_the_marks(picture, tiles, paints)
    # A colour that lies beyond three sides is what the board stands on.
    beyond, spare = reduce(Lattice.widened, Side, whole.lattice), room(picture, whole.lattice)
    far = [dist(own, paints.cover) for own in colours(picture, beyond, 0.5, 0.5)]
    rings = (median(far[at] for at in side.line(beyond.grid)) for side in Side if spare[side] > 1)
    return whole if sum(ring < _SHADE for ring in rings) < 3 else None


def _is_merged(picture: "kernel.Picture", tiles: Tiles, ground: bytes, paint: bytes) -> bool:
    """Whether the paint is cover, and not the window round the board, and has no lines in it."""
    lattice, grid, faces = tiles.lattice, tiles.lattice.grid, tiles.faces
    middles = colours(picture, lattice, 0.5, 0.5)
    cover = {at for at, own in enumerate(middles) if dist(own, paint) < _SHADE}
    counts = grid.count_around(
        bytes(at in cover or faces[at] > Face.BLANK for at in range(grid.area))
    )
    inner = {at for at in range(grid.area) if len(grid.around(at)) == 8}
    counted = [faces[at] <= counts[at] for at in inner.intersection(tiles.clues)]
    fenced = {at for at in cover if tiles.is_by_a_clue(at)}
    # Cover that is of the ground's colour would pass for zeros here, and so refute the paint too.
    zeros = (at for at in inner if faces[at] == Face.BLANK and dist(middles[at], ground) < _SHADE)
    clashes = sum(not fenced.isdisjoint(grid.around(at)) for at in zeros)
    if sum(counted) < 0.65 * len(counted) or clashes > 0.4 * len(fenced):
        return False

    joints = _joints(picture, lattice, cover & inner, paint)
    if len(joints) < 2:
        # Paint that lies only round the clues is cover only if those have no lines either.
        if median(_joints(picture, lattice, set(tiles.clues), ground, 0) or [0]) > 2 * _SHADE:
            return False
        joints = _joints(picture, lattice, fenced, paint)
    return len(joints) > 1 and median(joints) < 0.6 * _SHADE


def _joints(
    picture: "kernel.Picture", lattice: Lattice, cells: Set[int], paint: bytes, chequer: int = 4
) -> list[float]:
    """For some pairs of these cells, how plainly a line parts them. Dashes do not, and a change of
    shade counts `chequer` times."""
    at_spot, grid, found = partial(colour, picture, lattice), lattice.grid, []
    for at, down in product(some(sorted(cells), 30), (False, True)):
        other = at + (grid.cols if down else 1)
        if other in cells and other in grid.around(at):
            ways = ([(on, out)[:: -1 if down else 1] for out in _JOINT] for on in (0.17, 0.5))
            line = min(max(dist(at_spot(at, *spot), paint) for spot in way) for way in ways)
            found.append(max(line, chequer * dist(at_spot(at, 0.3, 0.3), at_spot(other, 0.3, 0.3))))
    return found


def round_the_marks(picture: "kernel.Picture", tiles: Tiles, paints: Paints | None) -> Tiles:
    """The least box round the cover and the clues that can be reached over open ground."""
    box = evened(picture, tiles)
    drawn = [box.spot(at) for at, worth in enumerate(tiles.worth) if worth > 0.9]
    for _ in range(_ROUNDS):
        seed = wide = box
        for side, spare in room(picture, seed).items():
            wide = wide.widened(side, min(_REACH, max(0, int(spare + 0.2))))
        box = _box(picture, Tiles(picture, wide), wide.tiles_at(drawn), paints) or seed
        before, after = room(picture, wide), room(picture, box)
        if not any(0.8 < before[side] > after[side] - 0.5 for side in Side):
            break
    return with_bare_cells(picture, Tiles(picture, box), paints)


def _box(
    picture: "kernel.Picture", tiles: Tiles, drawn: set[int], paints: Paints | None
) -> Lattice | None:
    """`drawn` are the cells that the network was sure of, in the part that it found."""
    grid, faces = tiles.lattice.grid, tiles.faces
    zeros, cover = _bare(picture, tiles, paints)
    if not paints:
        unopened = (at for at, face in enumerate(faces) if face >= Face.BLANK and at not in zeros)
        cover = {at for at in unopened if tiles.worth[at] > 0.5}
        known = some(sorted(cover & drawn), 60)
        cover = {
            at
            for at in cover
            if tiles.is_by_a_clue(at)
            or min(tiles.likeness.distances(at, known, True), default=9) < 6
        }
    cover |= {at for at, face in enumerate(faces) if face == Face.FLAG and tiles.worth[at] > 0}
    # Writing is no clue, since it touches no cover, and a button is no cover.
    clues = {at for at in tiles.clues if cover.intersection(grid.around(at))}
    cover = _spread(grid, clues, cover) - clues
    # What those of the outermost line count may be out of sight.
    clues |= {at for at in drawn.intersection(tiles.clues) if tiles.is_by_a_clue(at)}
    written = {at for at, face in enumerate(faces) if face == 0 and tiles.worth[at] > 0.9}
    marks = cover | clues | written | (drawn & zeros if paints else set())
    marks &= _spread(grid, drawn, marks | zeros)
    if not marks:
        return None
    rows, cols = zip(*map(grid.cell, marks), strict=True)
    spans = [range(min(own), max(own) + 1) for own in (cols, rows)]
    plain = {at for at in marks if tiles.worth[at] > 0.9 or faces[at] == Face.BLANK}
    sure = {at for at in clues & plain if tiles.is_sure(at)}
    while side := _false_side(grid, spans, plain, sure, cover, zeros):
        down, far = side.value
        spans[down] = spans[down][:-1] if far else spans[down][1:]
    axes = zip(tiles.lattice, spans, strict=True)
    return Lattice(*(Steps(at + pitch * own[0], pitch, len(own)) for (at, pitch, _), own in axes))


def _false_side(
    grid: Grid,
    spans: list[range],
    marks: Set[int],
    clues: Set[int],
    cover: Set[int],
    zeros: Set[int],
) -> Side | None:
    """One whose outermost line is none of the board's: a button lies there, or bare ground."""

    def clashes(at: int) -> bool:
        others = zeros if at in cover else cover if at in zeros else set()
        near = map(grid.cell, others & {*grid.around(at)})
        return any(row in spans[1] and col in spans[0] for row, col in near)

    for side in Side:
        down, far = side.value
        outer = spans[down][-far]
        line = [grid.index((outer, at) if down else (at, outer)) for at in spans[not down]]
        bad = set(filter(clashes, line))
        good = [at for at in line if at in marks and not bad.intersection([at, *grid.around(at)])]
        sound = len(good) > len(bad) and (len(good) > len(line) / 3 or not zeros.issuperset(good))
        if len(spans[down]) > 3 and not sound and clues.isdisjoint(line):
            return side
    return None


def _spread(grid: Grid, start: Set[int], over: Set[int]) -> set[int]:
    """These cells, and all that can be reached from them over the others."""
    reached, left = list(start), set(over) - start
    for at in reached:
        joined = left.intersection(grid.around(at))
        left -= joined
        reached += joined
    return set(reached)


def _bare(
    picture: "kernel.Picture", tiles: Tiles, paints: Paints | None
) -> tuple[set[int], set[int]]:
    """The cells that are bare ground, and those that are plain cover."""
    if not paints or not paints.cover:
        return tiles.ground, set()
    zeros, cover = set(), set()
    near = min(_SHADE, dist(paints.ground, paints.cover) / 2)
    spots = zip(*(colours(picture, tiles.lattice, *at) for at in _SPOTS), strict=True)
    for at, own in enumerate(spots):
        if tiles.alone[at][Face.FLAG] > 0.4 and tiles.worth[at] > 0:
            continue
        is_drawn = tiles.faces[at] == Face.BLANK and tiles.worth[at] > 0.9
        if all(dist(one, paints.cover) < near for one in (own[:1] if is_drawn else own)):
            cover.add(at)
        elif tiles.faces[at] == Face.BLANK and all(
            dist(one, paints.ground) < 1.8 * near for one in own
        ):
            zeros.add(at)
    return zeros, cover


def with_bare_cells(picture: "kernel.Picture", tiles: Tiles, paints: Paints | None) -> Tiles:
    """The same tiles, with what their colours tell."""
    zeros, cover = _bare(picture, tiles, paints)
    grid = tiles.lattice.grid
    # Ground beside cover is a clue that is too faint to see, and beside a button may be that.
    lost = {at for at in zeros if cover.intersection(grid.around(at))}
    if cover:
        plain = zeros | cover | {at for at, worth in enumerate(tiles.worth) if worth > 0.9}
        lost |= {at for at in zeros if tiles.hidden[at] and not plain.issuperset(grid.around(at))}
    known = dict.fromkeys(cover, Face.BLANK) | dict.fromkeys(zeros - lost, Face.OPEN)
    tiles = Tiles(picture, tiles.lattice, known)
    for at, face in enumerate(tiles.faces):
        if cover and face == Face.BLANK and at not in known:
            tiles.hidden[at] = True
    return tiles
