"""Where a board ends. The kernel's lattice may take in a ruler or a frame, or stop too soon."""

from functools import reduce
from itertools import compress, count, pairwise, product
from math import dist
from statistics import fmean, median, median_low

from mineproof.core.loading import kernel
from mineproof.pictures.panel import lines_to_the_rim
from mineproof.pictures.tiles import Face, Lattice, Side, Steps, Tiles, some
from mineproof.pictures.total import usual_total

_RUNS_ON = 0.45
"""A board is cut off where its lines keep this share of their strength beyond it."""
_PLAINLY_RUNS_ON = 0.7
"""What it takes if the board is of a usual size."""
_SHADE = 25
"""Colours that are nearer than this are shades of one."""
_FLAT = 9
"""Colours that are nearer than this are one."""
_MOST_SIDE = 200
_REACH = 12
"""How many lines beyond the lattice are searched, where the skin draws nothing on a zero."""


def fitted(picture: "kernel.Picture", lattice: Lattice) -> Tiles:
    """The tiles of the whole board, and no others."""
    tiles = Tiles(picture, lattice)
    probe = tiles
    if not is_usual(lattice) and _clues(tiles):
        if whole := _filling_its_panel(picture, tiles):
            return whole
        # The kernel may have stopped short of the first zero, or of cover that has no lines.
        probe = Tiles(picture, reduce(Lattice.widened, Side, lattice))
    if paint := _merged_cover(picture, probe):
        whole = _round_the_marks(picture, tiles, paint)
        # A colour that runs on in three directions is what the board lies on.
        beyond = reduce(Lattice.widened, Side, whole.lattice)
        colours = _colours(picture, beyond, 0.5, 0.5)
        rings = ([dist(colours[at], paint) for at in side.line(beyond.grid)] for side in Side)
        if sum(median(ring) < _SHADE for ring in rings) < 3:
            return whole
    if _stands_on_nothing(tiles if _ground(tiles) else probe):
        tiles = _round_the_marks(picture, tiles, None)
    tiles = _trimmed(picture, _along_the_lines(picture, tiles))
    if not is_usual(tiles.lattice) and _clues(tiles):
        tiles = _with_outer_zeros(picture, tiles)
    return tiles


def runs_on(tiles: Tiles) -> set[Side]:
    """The sides beyond which the board's lines can be seen."""
    bar = _PLAINLY_RUNS_ON if is_usual(tiles.lattice) else _RUNS_ON
    return {side for side, share in tiles.overhang.items() if share > bar}


def is_usual(lattice: Lattice) -> bool:
    return usual_total(lattice.down.cells, lattice.across.cells) is not None


def room(picture: "kernel.Picture", lattice: Lattice) -> dict[Side, float]:
    """How many cells would fit between each side and the picture's edge."""
    (across, down), size = lattice, picture.size
    return {
        Side.TOP: down.start / down.pitch,
        Side.BOTTOM: (size[1] - down.end) / down.pitch,
        Side.LEFT: across.start / across.pitch,
        Side.RIGHT: (size[0] - across.end) / across.pitch,
    }


def _along_the_lines(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    """The network may doubt a line of cells through which the board's lines plainly run."""
    for side in Side:
        while side in runs_on(tiles) and room(picture, tiles.lattice)[side] > 0.95:
            lattice = tiles.lattice.widened(side)
            # A toolbar may hide the far half of the line.
            hidden = picture.overhang(tiles.lattice.moved(side, 0.6), *side.value) < _RUNS_ON
            if hidden or max(steps.cells for steps in lattice) > _MOST_SIDE:
                break
            wider = Tiles(picture, lattice)
            if fmean(wider.worth[at] for at in side.line(lattice.grid)) < -0.3:
                break
            tiles = wider
    return tiles


def _trimmed(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    rulers = []
    for side in [*Side, *Side]:
        if min(tiles.lattice.grid.rows, tiles.lattice.grid.cols) <= 4:
            break
        less = tiles.lattice.widened(side, -1)
        plain = all(tiles.worth[at] > 0.9 for at in side.line(tiles.lattice.grid))
        bar = _RUNS_ON if plain else _PLAINLY_RUNS_ON
        if _is_ruler(tiles, side):
            rulers.append(side)
        elif not _is_fringe(tiles, side) or picture.overhang(less, *side.value) > bar:
            continue
        tiles = Tiles(picture, less)
    tiles.overhang.update(dict.fromkeys(rulers, 0))
    return tiles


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


def _clues(tiles: Tiles) -> list[int]:
    return [at for at, face in enumerate(tiles.faces) if 0 < face < 9 and tiles.worth[at] > 0.5]


def _ground(tiles: Tiles) -> set[int]:
    """The blanks that are just what the clues stand on."""
    clues, distances = some(_clues(tiles), 30), tiles.likeness.distances
    if len(clues) < 3:
        return set()
    alike = 2 * median(sorted(distances(at, clues, True))[1] for at in clues) + 7
    blanks = (at for at, face in enumerate(tiles.faces) if face == Face.BLANK)
    return {at for at in blanks if min(distances(at, clues, True)) < alike}


def _stands_on_nothing(tiles: Tiles) -> bool:
    """Whether the skin draws nothing on a zero, so that it looks like what lies round the board."""
    if sum(worth < 0 for worth in tiles.worth) < 3:
        return False
    grid, clues, ground = tiles.lattice.grid, set(_clues(tiles)), _ground(tiles)
    zeros = [tiles.worth[at] for at in ground if clues.intersection(grid.around(at))]
    return len(zeros) > 3 and median(zeros) < 0


def _colours(
    picture: "kernel.Picture", lattice: Lattice, down: float, across: float
) -> list[bytes]:
    """Of each cell, at this place in it."""
    pitch, grid = lattice.across.pitch, lattice.grid
    spots = (
        (
            lattice.across.start + pitch * (col + across),
            lattice.down.start + lattice.down.pitch * (row + down),
        )
        for row, col in map(grid.cell, range(grid.area))
    )
    return [picture.sample((Steps(x - 1, 2, 1), Steps(y - 1, 2, 1))) for x, y in spots]


def _filling_its_panel(picture: "kernel.Picture", tiles: Tiles) -> Tiles | None:
    """If zeros or covered cells are the bare panel, the board runs on to the panel's rim."""
    lattice, faces = tiles.lattice, tiles.faces
    spots = [_colours(picture, lattice, *at) for at in ((0.5, 0.5), (0.5, 0.02), (0.02, 0.5))]
    bare = [
        middle
        for at, (middle, *lines) in enumerate(zip(*spots, strict=True))
        if faces[at] == Face.BLANK and all(dist(middle, line) < _FLAT for line in lines)
    ]
    if len(bare) < 3 or len(_clues(tiles)) < 3:
        return None
    colour, (ground, paint) = median_low(bare), _ground_and_cover(picture, tiles, _FLAT)
    is_zero = dist(colour, ground) < _FLAT
    if not (is_zero or (paint and dist(colour, paint) < _FLAT)):
        return None
    wider = lattice
    for side, lines in lines_to_the_rim(picture, lattice, colour).items():
        unopened = (at for at in side.line(lattice.grid) if faces[at] >= Face.BLANK)
        # A zero touches no cover.
        if not is_zero or all(dist(spots[0][at], colour) < _FLAT for at in unopened):
            wider = wider.widened(side, lines)
    if wider == lattice:
        return None
    return _grounded(Tiles(picture, wider)) if is_zero else _painted(picture, wider, colour, _FLAT)


def _ground_and_cover(
    picture: "kernel.Picture", tiles: Tiles, apart: int
) -> tuple[bytes, bytes | None]:
    """The colour that the clues stand on, and that of the other blanks beside them if it is one."""
    grid, faces, clues = tiles.lattice.grid, tiles.faces, _clues(tiles)
    rims, middles = (_colours(picture, tiles.lattice, 0.5, at) for at in (0.17, 0.5))
    ground = median_low(rims[at] for at in clues)
    near = {at for clue in clues for at in grid.around(clue) if faces[at] == Face.BLANK}
    if not (others := [middles[at] for at in near if dist(middles[at], ground) > apart]):
        return ground, None
    paint = median_low(others)
    return ground, paint if sum(dist(own, paint) > apart for own in others) <= len(
        others
    ) / 5 else None


def _merged_cover(picture: "kernel.Picture", tiles: Tiles) -> bytes | None:
    """The colour of the cover, if that is one shape with no lines, on the clues' own ground."""
    grid, faces, clues = tiles.lattice.grid, tiles.faces, _clues(tiles)
    if len(clues) < 3 or min(tiles.worth) > 0:
        return None
    ground, paint = _ground_and_cover(picture, tiles, 2 * _SHADE)
    if not paint:
        return None
    rims, middles, lines = (_colours(picture, tiles.lattice, 0.5, at) for at in (0.17, 0.5, 1))
    cover = {at for at, own in enumerate(middles) if dist(own, paint) < _SHADE}
    # The clues must count it, or it is only the window round the board.
    shut = grid.count_around(
        bytes(at in cover or faces[at] > Face.BLANK for at in range(grid.area))
    )
    counted = sum(faces[at] <= shut[at] for at in clues) > 0.85 * len(clues)
    pairs = [at for at in cover if at + 1 in cover and (at + 1) % grid.cols]
    joints = [max(dist(lines[at], paint), 5 * dist(middles[at], middles[at + 1])) for at in pairs]
    rest = {at for side in Side for at in side.line(grid)} - cover
    bare = sum(dist(rims[at], ground) < 2 * _SHADE for at in rest) >= 0.7 * len(rest)
    return paint if counted and bare and len(joints) > 1 and median(joints) < _SHADE else None


def _round_the_marks(picture: "kernel.Picture", tiles: Tiles, paint: bytes | None) -> Tiles:
    """The least box round the cover and the clues that can be reached over open ground."""
    seed = wide = tiles.lattice
    spare = {
        side: min(_REACH, max(0, int(cells + 0.2))) for side, cells in room(picture, seed).items()
    }
    for side, lines in spare.items():
        wide = wide.widened(side, lines)
    around, grid = _painted(picture, wide, paint), wide.grid
    ground, clues = _ground(around), set(_clues(around))

    def place(tile: int) -> int:
        row, col = seed.grid.cell(tile)
        return grid.index((row + spare[Side.TOP], col + spare[Side.LEFT]))

    cover = {
        at
        for at, face in enumerate(around.faces)
        if face >= Face.BLANK and around.worth[at] > 0.5 and at not in ground
    }
    # Writing is no clue, since it touches no cover, and a button is no cover.
    clues = {at for at in clues if cover.intersection(grid.around(at))}
    marks = {at for at in cover if clues.intersection(grid.around(at))} | clues
    marks |= {at for at, face in enumerate(around.faces) if face == 0 and around.worth[at] > 0.9}
    known = some(sorted(cover.intersection(map(place, range(seed.grid.area)))), 60)
    marks |= {at for at in cover if min(around.likeness.distances(at, known, True), default=9) < 6}
    if paint:
        marks |= around.painted | {place(at) for at, worth in enumerate(tiles.worth) if worth > 0.9}
    reached = [place(tile) for tile in range(seed.grid.area)]
    left = (ground | marks).difference(reached)
    for at in reached:
        joined = left.intersection(grid.around(at))
        left -= joined
        reached += joined
    if not (found := marks.intersection(reached)):
        return tiles
    rows, cols = zip(*map(grid.cell, found), strict=True)
    unused = (min(rows), grid.rows - 1 - max(rows), min(cols), grid.cols - 1 - max(cols))
    box = wide
    for side, lines in zip(Side, unused, strict=True):
        box = box.widened(side, -lines)
    return _grounded(_painted(picture, box, paint))


def _painted(
    picture: "kernel.Picture", lattice: Lattice, paint: bytes | None, within: int = _SHADE
) -> Tiles:
    """The network cannot know that a stretch of plain colour is cover."""
    if paint is None:
        return Tiles(picture, lattice)
    spots = zip(*(_colours(picture, lattice, at, at) for at in (0.3, 0.5, 0.7)), strict=True)
    plain = (all(dist(own, paint) < within for own in three) for three in spots)
    return Tiles(picture, lattice, frozenset(compress(count(), plain)))


def _grounded(tiles: Tiles) -> Tiles:
    """The network cannot know that bare ground is a cell."""
    for at in _ground(tiles):
        tiles.worth[at] = 1
    return tiles


def _with_outer_zeros(picture: "kernel.Picture", tiles: Tiles) -> Tiles:
    """Zeros that are faint or not drawn may lie beyond a side. A usual size tells how many."""
    lattice, fuller = tiles.lattice, []
    for (side, spare), lines in product(room(picture, lattice).items(), (1, 2)):
        if lines < spare + 0.2 and is_usual(wider := lattice.widened(side, lines)):
            more = Tiles(picture, wider)
            ground, edge = _ground(more), side.line(wider.grid)
            # The old outermost line, which a zero would have opened.
            inner = (at + lines * wider.inward(side) for at in edge)
            if ground.issuperset(edge) and ground.union(_clues(more)).issuperset(inner):
                fuller.append(more)
    return _grounded(fuller[0]) if len(fuller) == 1 else tiles
