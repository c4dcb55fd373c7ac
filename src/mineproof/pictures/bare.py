"""Where a board ends if its zeros are bare ground, like what lies round it.

The rules tell: every stretch of cover is fenced by clues, and no zero touches it.
"""

from functools import reduce
from math import dist
from statistics import median

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Side, Steps, room, some, spread
from mineproof.pictures.paints import (
    SHADE,
    Paints,
    colours,
    find_paints,
    grounded,
    is_merged_cover,
    painted,
    painted_cells,
)
from mineproof.pictures.panel import lines_to_the_rim
from mineproof.pictures.tiles import Face, Tiles
from mineproof.pictures.unruled import are_stumps, evened

_REACH = 10
"""How many lines beyond the lattice are searched in a round."""
_ROUNDS = 3
_LEAST_SIDE = 3


def with_bare_zeros(picture: "kernel.Picture", tiles: Tiles, probe: Tiles) -> Tiles | None:
    """The whole board, if the skin draws nothing on a zero. `probe` may see a little further."""
    shown = tiles if tiles.ground else probe
    grid, clues = shown.lattice.grid, set(shown.clues)
    zeros = [shown.worth[at] for at in shown.ground if clues.intersection(grid.around(at))]
    if sum(worth < 0 for worth in shown.worth) < 3 or len(zeros) < 4 or median(zeros) >= 0:
        return None
    return grounded(Tiles(picture, _round_the_marks(picture, tiles, None)))


def with_merged_cover(picture: "kernel.Picture", tiles: Tiles, probe: Tiles) -> Tiles | None:
    """The whole board, if its cover is one shape with no lines."""
    if len(probe.clues) < 3 or min(probe.worth) > 0:
        return None
    # Cover may differ less from the ground than the window does.
    tried = dict.fromkeys(find_paints(picture, probe, apart) for apart in (2 * SHADE, SHADE))
    paints = next((one for one in tried if one and is_merged_cover(picture, probe, one)), None)
    if not paints:
        return None
    box = _round_the_marks(picture, tiles, paints)
    # A colour that lies beyond three sides is what the board stands on.
    beyond, spare = reduce(Lattice.widened, Side, box), room(picture, box)
    far = [dist(own, paints.cover) for own in colours(picture, beyond, 0.5, 0.5)]
    rings = (median(far[at] for at in side.line(beyond.grid)) for side in Side if spare[side] > 1)
    if sum(ring < SHADE for ring in rings) >= 3:
        return None
    for side, lines in lines_to_the_rim(picture, box, paints.ground).items():
        box = box.widened(side, lines)
    whole = painted(picture, box, paints)
    # Blanks of yet another colour are a button, if they are few.
    return whole if sum(whole.hidden) < 6 + 0.1 * box.grid.area else None


def _round_the_marks(picture: "kernel.Picture", tiles: Tiles, paints: Paints | None) -> Lattice:
    """The least box round the cover and the clues that can be reached over open ground."""
    box = evened(picture, tiles)
    drawn = [box.spot(at) for at, worth in enumerate(tiles.worth) if worth > 0.9]
    for _ in range(_ROUNDS):
        wide = box
        for side, spare in room(picture, box).items():
            wide = wide.widened(side, min(_REACH, max(0, int(spare + 0.2))))
        box = _Marks(picture, Tiles(picture, wide), wide.tiles_at(drawn), paints).box() or box
        # There may be more if the box came to the end of the search, and the picture did not.
        unsearched, spare_now = room(picture, wide), room(picture, box)
        if not any(unsearched[side] > max(0.8, spare_now[side] - 0.5) for side in Side):
            break
    return box


class _Marks:
    """What may belong to the board. `drawn` are the cells that the search for it was sure of."""

    def __init__(
        self, picture: "kernel.Picture", tiles: Tiles, drawn: set[int], paints: Paints | None
    ) -> None:
        self._picture, self._tiles, self._grid = picture, tiles, tiles.lattice.grid
        grid, faces, worth = self._grid, tiles.faces, tiles.worth
        self._zeros, cover = (
            painted_cells(picture, tiles, paints)
            if paints
            else (tiles.ground, _drawn_cover(tiles, drawn))
        )
        cover |= {at for at, face in enumerate(faces) if face == Face.FLAG and worth[at] > 0}
        # Writing is no clue, since it touches no cover, and a button is no cover.
        clues = {at for at in tiles.clues if cover.intersection(grid.around(at))}
        self._cover = spread(grid, clues, cover) - clues
        # What the clues of an outermost line count may be out of sight.
        clues |= set(filter(tiles.is_by_a_clue, drawn.intersection(tiles.clues)))
        written = {at for at, face in enumerate(faces) if face == 0 and worth[at] > 0.9}
        marks = self._cover | clues | written | (drawn & self._zeros if paints else set())
        self._all = marks & spread(grid, drawn, marks | self._zeros)
        self._plain = {at for at in self._all if worth[at] > 0.9 or faces[at] == Face.BLANK}
        self._clues = clues & self._plain

    def box(self) -> Lattice | None:
        if not self._all:
            return None
        rows, cols = zip(*map(self._grid.cell, self._all), strict=True)
        spans = [range(min(own), max(own) + 1) for own in (cols, rows)]
        while side := next((side for side in Side if self._is_false(spans, side)), None):
            down, far = side.value
            spans[down] = spans[down][:-1] if far else spans[down][1:]
        axes = zip(self._tiles.lattice, spans, strict=True)
        return Lattice(*(Steps(steps.at(own[0]), steps.pitch, len(own)) for steps, own in axes))

    def _is_false(self, spans: list[range], side: Side) -> bool:
        """Whether the outermost line of these columns and rows is bare, a button, or cut short."""
        (down, far), grid = side.value, self._grid
        outer = spans[down][-1 if far else 0]
        line = [grid.index((outer, at) if down else (at, outer)) for at in spans[not down]]
        if len(spans[down]) <= _LEAST_SIDE:
            return False
        clues = sorted(self._clues.intersection(line))
        if clues and are_stumps(self._picture, self._tiles, clues, side):
            return True
        if any(map(self._tiles.is_sure, clues)):
            return False

        def clashes(at: int) -> bool:
            others = self._zeros if at in self._cover else self._cover if at in self._zeros else ()
            near = (grid.cell(other) for other in grid.around(at) if other in others)
            return any(row in spans[1] and col in spans[0] for row, col in near)

        bad = set(filter(clashes, line))
        good = {at for at in line if at in self._plain and bad.isdisjoint([at, *grid.around(at)])}
        return len(good) <= len(bad) or (good <= self._zeros and len(good) <= len(line) / 3)


def _drawn_cover(tiles: Tiles, drawn: set[int]) -> set[int]:
    """Unopened tiles that lie beside a clue, or look like those that the search was sure of."""
    unopened = {
        at
        for at, face in enumerate(tiles.faces)
        if face >= Face.BLANK and at not in tiles.ground and tiles.worth[at] > 0.5
    }
    known, distances = some(sorted(unopened & drawn), 60), tiles.likeness.distances
    return {
        at
        for at in unopened
        if tiles.is_by_a_clue(at) or min(distances(at, known, True), default=9) < 6
    }
