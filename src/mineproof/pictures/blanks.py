"""Which blank tiles are open zeros, and which are covered.

No look means "covered" in every skin, so each picture teaches its own. A zero touches no covered
cell, so blanks that touch are of one kind. A stretch of them is covered if it touches a flag, or if
a clue cannot do without it. Any other is judged by whether it looks like those.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import fmean, median, median_low, quantiles

from mineproof.pictures.lattice import some
from mineproof.pictures.tiles import KNOWN, OTHER_GROUND, Face, Tiles

SURE_ODDS = 2.0
_NEED = 5.5
"""The log odds for cover that each flag beside a stretch gives, and each clue that needs it."""
_PLAIN = 4.0
"""Log odds at which a tile's own looks part it from a neighbour of the other kind."""
_MARKED = 4
"""Levels of colour by which a mark changes a tile, and a neighbour's shadow does not."""
_SAMPLE = 12
_EXAMPLES = 300

Stretch = list[int]


def weigh_blanks(
    tiles: Tiles, beyond: list[int], can_open: Callable[[Stretch], bool]
) -> list[tuple[Stretch, float]]:
    """Each stretch of blanks, with the log odds that it is open.

    `beyond` has, for each cell, how many of its neighbours the picture cuts off. `can_open` is
    slow, and says whether the clues can all hold with a stretch open.
    """
    stretches = sorted(_stretches(tiles), key=len, reverse=True)
    judge = _Judge(tiles)
    needs = _needs(tiles, stretches, beyond, judge)
    if not any(needs) and can_open([]):
        needs[:_SAMPLE] = [not can_open(stretch) for stretch in stretches[:_SAMPLE]]
    if stretches and not any(needs) and not judge.flags:
        # The clues count something, so the stretch least like open ground must be covered.
        alone = [judge.alone(stretch) for stretch in stretches]
        needs[alone.index(min(alone))] = min(1, (max(alone) - min(alone)) / _NEED)
    odds = [-need * _NEED for need in needs]
    # The second round is without any stretch that only a misread mark had made an example.
    for bar in (0, -SURE_ODDS):
        covered = [
            at for stretch, own in zip(stretches, odds, strict=True) if own < bar for at in stretch
        ]
        judge.learn_cover(covered)
        odds = [
            -3 * _NEED if need >= 3 else min(judge.weigh(stretch), 6) - need * _NEED
            for stretch, need in zip(stretches, needs, strict=True)
        ]
    known = (median(tiles.openness[at] for at in stretch) for stretch in stretches)
    odds = [told if abs(told) == KNOWN else own for own, told in zip(odds, known, strict=True)]
    return list(zip(stretches, odds, strict=True))


def misfits(tiles: Tiles, zeros: list[int], covered: list[int]) -> Iterator[int]:
    """Blanks that look unlike their kind. A faint clue or a strange flag passes for a blank, and
    then joins zeros to cover."""
    yield from _marked(tiles, zeros)
    yield from _marked(tiles, covered)
    distances, openness = tiles.likeness.distances, tiles.openness
    clues = some([at for at, face in enumerate(tiles.faces) if face < Face.NINE], 60)
    if len(covered) < 4 or len(clues) < 3:
        return
    from_clues = {at: min(distances(at, clues, True)) for at in covered}
    far, shut = quantiles(from_clues.values())[2], quantiles(openness[at] for at in covered)[0]
    alike = 2 * median(sorted(distances(at, clues, True))[1] for at in some(clues, _SAMPLE)) + 2
    for at in covered:
        if from_clues[at] < min(alike, far / 2.5) or openness[at] > max(0, shut + 2 * _PLAIN):
            yield at
    if zeros:
        wide = median(openness[at] for at in zeros)
        yield from (at for at in zeros if openness[at] < min(-_PLAIN, wide - 2 * _PLAIN))


def _marked(tiles: Tiles, blanks: list[int]) -> list[int]:
    """Those beside a clue whose middle is unlike that of the rest. Light changes the rim too."""
    deep = some([at for at in blanks if not tiles.is_by_a_clue(at)], 40)
    if len(deep) < 6:
        deep = some(blanks, 40)
    if len(deep) < 4:
        return []

    def excess(at: int) -> float:
        wholes, rims = (tiles.likeness.distances(at, deep, rim) for rim in (False, True))
        return sorted(whole - 1.2 * rim for whole, rim in zip(wholes, rims, strict=True))[
            (len(deep) + 1) // 3
        ]

    bar = 3 * max(0, median(map(excess, some(deep, _SAMPLE)))) + _MARKED
    return [at for at in blanks if tiles.is_by_a_clue(at) and excess(at) > bar]


def _needs(
    tiles: Tiles, stretches: list[Stretch], beyond: list[int], judge: "_Judge"
) -> list[float]:
    """For each stretch, how many of the marks round it say that it is covered."""
    grid, faces = tiles.lattice.grid, tiles.faces
    # A mark in doubt may be a flag, and so may be what its neighbours count.
    sure = [face == Face.BLANK or tiles.is_sure(at) for at, face in enumerate(faces)]
    unopened = bytes(face >= Face.NINE or not sure[at] for at, face in enumerate(faces))
    room = [sum(pair) for pair in zip(grid.count_around(unopened), beyond, strict=True)]
    found: list[float] = []
    for stretch in stretches:
        touched = Counter(near for cell in stretch for near in grid.around(cell))
        marks = [near for near in touched if faces[near] != Face.BLANK]
        # An opening spreads round a wrong flag, and leaves it standing.
        stray = any(faces[near] == Face.FLAG for near in marks) and judge.is_clues_ground(stretch)
        need = sum(
            tiles.chances[near][faces[near]] * sure[near]
            for near in marks
            if (faces[near] > Face.BLANK and not stray)
            or room[near] - touched[near] < faces[near] < Face.NINE
        )
        # No opening lies amid other blanks, but cells that are being pressed do.
        if len(stretch) <= 9 and len(touched.keys() - stretch) > 3 * len(marks):
            need += 2
        found.append(need if marks or len(stretches) > 1 else 3)
    return found


class _Judge:
    """Gives the log odds that a stretch is open, by its looks."""

    def __init__(self, tiles: Tiles) -> None:
        self._tiles = tiles
        faces = list(enumerate(tiles.faces))
        self.flags = some([cell for cell, face in faces if face == Face.FLAG], _EXAMPLES)
        self._clues = some([cell for cell, face in faces if face < Face.NINE], _EXAMPLES)

    def learn_cover(self, covered: list[int]) -> None:
        self._covered = some(covered, _EXAMPLES)
        self._spread = self._apart(self._covered, self._covered, False) if covered else 0
        # The network may take this skin's cover for open ground, and yet tell the two apart.
        self._midway = min(0, self._looks(self._covered) + 3) if covered else 0

    def is_clues_ground(self, stretch: Stretch) -> bool:
        """Whether it looks far more like what the clues stand on than like what the flags do."""
        from_flags = self._apart(stretch, self.flags, True)
        return (
            from_flags > 3 * self._apart(stretch, self._clues, True) + 8
            and self._looks(stretch) > -1
        )

    def alone(self, stretch: Stretch) -> float:
        """With no example of cover: by the network, and by the ground that the clues stand on."""
        from_open = self._apart(stretch, self._clues, True)
        from_flags = self._apart(stretch, self.flags, True) if self.flags else 8
        likeness = math.log((from_flags + 1.5) / (min(from_open, 60) + 1.5))
        return 2 * likeness + 0.6 * self._looks(stretch)

    def weigh(self, stretch: Stretch) -> float:
        own = set(stretch)
        others = [cell for cell in self._covered if cell not in own]
        if not others:
            return min(2, self.alone(stretch)) if self._covered else self.alone(stretch)
        # Clues may stand on a ground of their own, so being unlike the cover is enough.
        from_open = min(self._apart(stretch, self._clues, True), 5 + 2 * self._spread)
        likeness = math.log((self._apart(stretch, others, False) + 1.5) / (from_open + 1.5))
        return 3 * likeness + 0.5 * (self._looks(stretch) - self._midway)

    def _apart(self, cells: list[int], examples: list[int], rim: bool) -> float:
        if not examples:
            return math.inf
        # Not the very nearest, which may be a cell that is being pressed.
        rank, distances = min(2, len(examples) // 8), self._tiles.likeness.distances
        # Of two cells, one may be a flag that is only a colour.
        own = some(cells, _SAMPLE)
        return median_low(sorted(distances(cell, examples, rim))[rank] for cell in own)

    def _looks(self, cells: list[int]) -> float:
        return fmean(max(-6, min(_PLAIN, self._tiles.openness[cell])) for cell in cells)


def _stretches(tiles: Tiles) -> Iterator[Stretch]:
    grid, openness = tiles.lattice.grid, tiles.openness
    # A blank under the pointer may be anything, so it is of no stretch.
    left = {
        at for at, face in enumerate(tiles.faces) if face == Face.BLANK and not tiles.hidden[at]
    }

    clues = some([cell for cell, face in enumerate(tiles.faces) if face < Face.NINE], 60)
    from_clues = {at: min(tiles.likeness.distances(at, clues, True), default=0) for at in left}

    def parted(one: int, other: int) -> bool:
        """The two kinds do touch while an opening spreads, and in games where none does."""
        low, high = sorted((openness[one], openness[other]))
        near, far = sorted((from_clues[one], from_clues[other]))
        return (low < -_PLAIN and high > _PLAIN) or far > 3 * near + OTHER_GROUND

    while left:
        stretch = [min(left)]
        left.remove(stretch[0])
        for cell in stretch:
            joined = [near for near in grid.around(cell) if near in left and not parted(cell, near)]
            left.difference_update(joined)
            stretch += joined
        yield stretch
