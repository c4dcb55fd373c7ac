"""Reading a skin whose clues are ornaments, as one breaks a cipher.

Tiles that look the same mean the same, and those that differ do not. Few ways of giving each look a
meaning obey the rules of the game, and where they disagree the cells are in doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel
from mineproof.core.position import Position
from mineproof.pictures.lattice import Lattice, Side, Steps, room
from mineproof.pictures.margins import conflict_in
from mineproof.pictures.settling import code_of
from mineproof.pictures.tiles import KNOWN, Face, Tiles, certainly

_LEVELS = (12, 18, 25, 36, 50)
"""By how much a pixel of two tiles may differ. Each is tried, since skins differ."""
_MOST_LOOKS = 11
_PATCHES = 3
_RECALL = 6
_LEAST_CLUES = 12
_MOST_KEYS = 40
_MOST_CELLS = 1200

Key = dict[int, int]
"""The face of each look."""


def decipher(picture: "kernel.Picture", found: list[Lattice]) -> Tiles | None:
    """A board whose tiles the rules find faces for. It is sought round the lattices `found`, and
    then wherever the picture repeats."""
    cores = [_core(lattice) for lattice in found if 25 <= lattice.grid.area <= _MOST_CELLS]
    for seed in cores + list(map(Lattice.of, picture.patches(_PATCHES))):
        lattice = _spread(picture, _aligned(picture, seed))
        if not 25 <= lattice.grid.area <= _MOST_CELLS:
            continue
        if not 1 < len(set(_looks(picture, lattice, _LEVELS[1]))) <= 6 * _MOST_LOOKS:
            continue
        # A patch that was all cover could not show where its tiles begin.
        lattice = _spread(picture, _aligned(picture, _core(lattice)))
        if lattice.grid.area <= _MOST_CELLS and (tiles := _solved(picture, lattice)):
            return tiles
    return None


def _solved(picture: "kernel.Picture", lattice: Lattice) -> Tiles | None:
    """The finest sorting that the rules allow, since a coarse one may take two clues for one."""
    finer = None
    for levels in _LEVELS:
        looks = _looks(picture, lattice, levels)
        if looks != finer and len(set(looks)) <= _MOST_LOOKS:
            tried = list(islice(_keys(lattice.grid, looks), _MOST_KEYS + 1))
            few = tried if len(tried) <= _MOST_KEYS else []
            if keys := [key for key in few if _holds(lattice.grid, looks, key)]:
                return _named(Tiles(picture, lattice), looks, finer or looks, keys)
        finer = looks
    return None


def _looks(
    picture: "kernel.Picture", lattice: Lattice, levels: int, whole: bool = False
) -> list[int]:
    return kernel.Likeness(picture, lattice, even=True).twins(levels, whole)


def _core(lattice: Lattice) -> Lattice:
    """Without its outer lines, which may be a frame."""
    for side in Side:
        if min(lattice.across.cells, lattice.down.cells) > 3:
            lattice = lattice.widened(side, -1)
    return lattice


def _aligned(picture: "kernel.Picture", seed: Lattice) -> Lattice:
    """The seed, moved to where it has the fewest looks: tiles that take in a neighbour have more.

    An unscaled screenshot has a whole number of pixels to a cell, so that pitch is tried too.
    """
    for axis, steps in enumerate(seed):
        middle = (steps.start + steps.end) / 2
        tried: list[tuple[int, int, Lattice]] = []
        for pitch in dict.fromkeys((round(steps.pitch), steps.pitch)):
            starts = (middle + pitch * (eighths / 8 - steps.cells / 2) for eighths in range(-4, 4))
            moved = (Steps(start, pitch, steps.cells) for start in starts)
            places = [
                Lattice(seed.across, own) if axis else Lattice(own, seed.down) for own in moved
            ]
            counts = [len(set(_looks(picture, place, 18, whole=True))) for place in places]
            # Of places that are equally good, the middle one.
            near = [sum(counts[(at + by) % 8] for by in (-2, -1, 1, 2)) for at in range(8)]
            tried += zip(counts, near, places, strict=True)
        seed = min(tried, key=lambda one: one[:2])[2]
    return seed


def _spread(picture: "kernel.Picture", lattice: Lattice) -> Lattice:
    """It gains each line that is mostly of looks that it has."""
    for side in [*Side, *Side]:
        while room(picture, lattice)[side] > 0.9 and lattice.grid.area <= _MOST_CELLS:
            wider = lattice.widened(side)
            # The new line and a few before it have enough of them.
            depth = wider[side.value[0]].cells
            near = wider.widened(side.opposite, min(0, _RECALL - depth))
            looks, line = _looks(picture, near, 20), side.line(near.grid)
            known = {look for cell, look in enumerate(looks) if cell not in line}
            if sum(looks[cell] in known for cell in line) < 0.5 * len(line):
                break
            lattice = wider
    return lattice


def _keys(grid: Grid, looks: list[int]) -> Iterator[Key]:
    """Those that each clue allows by itself, if flags are right. The likeliest come first."""
    members = defaultdict(list)
    for cell, look in enumerate(looks):
        members[look].append(cell)
    order = sorted(members, key=lambda look: -len(members[look]))
    around = {look: grid.count_around(bytes(own == look for own in looks)) for look in order}
    touches = {
        look: {other for other in order if any(around[other][at] for at in members[look])}
        for look in order
    }
    for cover, flag in product(order, [None, *order]):
        opened = [look for look in order if look not in (cover, flag)]
        zeros = [look for look in opened if touches[look].isdisjoint((cover, flag))]
        # Any tiled floor would pass, but for an opening with its fence of several kinds of clue.
        if cover == flag or len(zeros) != 1 or len(members[zeros[0]]) < 4:
            continue
        opened.remove(zeros[0])
        fence = [look for look in opened for at in members[look] if around[zeros[0]][at]]
        if len(fence) < _LEAST_CLUES or len(set(fence)) < 2:
            continue
        flags = bytes(grid.area) if flag is None else around[flag]
        ranges = [
            range(
                max(1, *(flags[at] for at in members[look])),
                min(around[cover][at] + flags[at] for at in members[look]) + 1,
            )
            for look in opened
        ]
        key: Key = {cover: Face.BLANK, zeros[0]: 0} | ({} if flag is None else {flag: Face.FLAG})
        for digits in _all_different(ranges, ()):
            yield key | dict(zip(opened, digits, strict=True))


def _all_different(ranges: list[range], chosen: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if len(chosen) == len(ranges):
        yield chosen
    elif all(ranges):
        for digit in ranges[len(chosen)]:
            if digit not in chosen:
                yield from _all_different(ranges, (*chosen, digit))


def _holds(grid: Grid, looks: list[int], key: Key) -> bool:
    codes = bytes(code_of(key[look]) for look in looks)
    return not conflict_in(Position(grid.rows, grid.cols, codes))


def _named(tiles: Tiles, looks: list[int], finer: list[int], keys: list[Key]) -> Tiles:
    """Where the rules leave a choice, flags stand beside clues, and then the network has a say."""

    def support(key: Key) -> tuple[int, int]:
        faces = [key[look] for look in looks]
        by_clues = tiles.lattice.grid.count_around(bytes(0 < face < Face.NINE for face in faces))
        stray_flags = sum(face == Face.FLAG and not by_clues[at] for at, face in enumerate(faces))
        seen = (tiles.alone[look][face] > 0.9 for look, face in key.items() if face != Face.BLANK)
        return -stray_flags, sum(seen)

    keys = sorted(keys, key=support, reverse=True)
    tiles.group, tiles.foreign, counts = looks, [], Counter(looks)
    for tile, look in enumerate(looks):
        face = tiles.faces[tile] = keys[0][look]
        chances = certainly(face)
        # A rare look may be a common one with the pointer on it.
        odd = 0 < face < Face.NINE and (finer[tile] != finer[look] or counts[look] <= 2)
        # What stands for a flag might as well be a question mark, or a mine.
        if odd or face == Face.FLAG or any(key[look] != face for key in keys):
            chances[face] = 0.5
        tiles.chances[tile] = tiles.alone[tile] = chances
        tiles.hidden[tile], tiles.openness[tile], tiles.worth[tile] = False, -KNOWN, 1
    return tiles
