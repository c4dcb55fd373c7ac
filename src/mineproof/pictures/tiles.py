"""What the kernel sees in each cell of a lattice, before the rules of the game have a say."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from itertools import compress
from statistics import median, mode

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Side, some

KNOWN = 100
"""The log odds of what is known in some other way than by the network."""
_SAME_GROUND, OTHER_GROUND = 5, 18
"""Levels of colour. The two shades of a chequer are nearer than the second."""
_ALIKE = 0.42
"""Two marks are one if they differ by less than this share of their own contrast."""
_UNCLEAR, _PLAIN, _SURE, _CERTAIN = 0.8, 0.9, 0.97, 0.99
"""Chances of a tile's likeliest face."""
_LIKENESS_ODDS = 50
_RIM = 5 / 9
"""The share of a cell that the kernel takes for its rim."""


class Face(IntEnum):
    """What a tile shows, if not a digit. The network's outputs are in this order."""

    NINE = 9
    OPEN = 10
    BLANK = 11
    """The network's word for covered. Once pooled, it is any tile with nothing on it."""
    FLAG = 12
    QUERY = 13
    MINE = 14


class Tiles:
    """Each list has an item for every cell, row by row."""

    def __init__(
        self, picture: "kernel.Picture", lattice: Lattice, known: Mapping[int, int] | None = None
    ) -> None:
        """`known` has the face of each cell that is told by its plain colour, and not by looks."""
        self.lattice = lattice
        self.likeness = kernel.Likeness(picture, lattice)
        self.overhang = {side: picture.overhang(lattice, *side.value) for side in Side}
        """The share of their strength that the lines keep beyond each side."""
        sights = picture.read(lattice)
        for tile, face in (known or {}).items():
            sights[tile] = ([KNOWN * (sure - 1) for sure in certainly(face)], KNOWN, -KNOWN)
        self.worth = [math.tanh(tile / 2) for _, tile, _ in sights]
        """From -1 for what is surely no cell to 1."""
        self.hidden = [hidden > 0 for _, _, hidden in sights]
        """Whether a pointer lies on it."""
        self.openness = [faces[Face.OPEN] - faces[Face.BLANK] for faces, _, _ in sights]
        """Log odds that a blank is open, from its looks alone. Skins differ, so it can err."""
        self.alone = [_chances(faces) for faces, _, _ in sights]
        """The chance of each face, from the tile's own looks."""
        self.group = _parted(self.likeness.group(_ALIKE), self.alone)
        """The first cell that looks the same."""
        # One pointer cannot lie in the same way on several cells.
        pointed = Counter(compress(self.group, self.hidden))
        self.hidden = [own and pointed[self.group[at]] < 4 for at, own in enumerate(self.hidden)]
        self.chances = _pooled(self.alone, self.group)
        self.faces = [chances.index(max(chances)) for chances in self.chances]
        self._trust_common_flags()
        switch = self._find_switch()
        for tile in switch:
            self.chances[tile] = certainly(Face.BLANK)
        self.foreign = sorted({*self._find_foreign(), *switch})
        """The cells that something else lies over, such as a dialog or a button."""
        for tile in self.foreign:
            self.hidden[tile], self.faces[tile] = True, Face.BLANK
        self.is_ornate = self.faces.count(Face.QUERY) > 0.1 * len(self.faces)
        """Whether much of it bears marks that the network has no name for."""
        self._doubt_other_grounds()
        self._see_through_the_unclear()
        self._see_through_patterns()
        self._learn_from_the_sure()

    def _trust_common_flags(self) -> None:
        """Nothing that lies over a board shows as a flag beside clues in so many places."""
        flags = [at for at, chances in enumerate(self.chances) if chances[Face.FLAG] > _PLAIN]
        doubted = [at for at in flags if self.hidden[at] or self.worth[at] < 0]
        if len(doubted := list(filter(self.is_by_a_clue, doubted))) > max(3, len(flags) / 2):
            for at in doubted:
                self.hidden[at], self.worth[at] = False, abs(self.worth[at])

    def _find_foreign(self) -> list[int]:
        plain = some([tile for tile, worth in enumerate(self.worth) if worth > 0.9], 300)
        return [
            tile
            for tile, worth in enumerate(self.worth)
            if worth < -0.5 and min(self.likeness.distances(tile, plain, True), default=0) > 12
        ]

    def _find_switch(self) -> list[int]:
        """A phone's switch between digging and flagging: two icons side by side in the lower half,
        which show nowhere else."""
        faces, counts = self.faces, Counter(self.group)
        icons = [at for at, face in enumerate(faces) if face > Face.FLAG]
        if len(icons) > 2:
            return []
        pairs = (
            [at, other]
            for at in icons
            for other in self.lattice.grid.around(at)
            if abs(other - at) == 1 and faces[other] > Face.BLANK and at > len(faces) / 2
            if counts[self.group[at]] == counts[self.group[other]] == 1
        )
        return next(pairs, [])

    def _see_through_the_unclear(self) -> None:
        """Where low clues are legible, unclear marks amid their like are the cover's pattern."""
        grid, faces = self.lattice.grid, self.faces
        unclear = {at for at, own in enumerate(self.chances) if max(own) < _UNCLEAR}
        unclear.difference_update(compress(range(grid.area), self.hidden))
        legible = sum(face < 3 and at not in unclear for at, face in enumerate(faces))
        amid = [at for at in unclear if len(near := grid.around(at)) > 4 and unclear >= set(near)]
        if len(amid) > 1 and legible > 5:
            looks = {self.group[at] for at in amid}
            for tile in (at for at in unclear if self.group[at] in looks):
                self.chances[tile] = self.alone[tile] = certainly(Face.BLANK)
                faces[tile] = Face.BLANK

    def _see_through_patterns(self) -> None:
        """A mark is the cover's own pattern if it stands on half of all cells, or if it lies
        away from the clues and yet beside no blank. Nor is a clue ever amid its own kind."""
        grid, faces = self.lattice.grid, self.faces
        alike = defaultdict(list)
        for tile, face in enumerate(faces):
            if face not in (0, Face.BLANK):
                alike[self.group[tile]].append(tile)
        for members in alike.values():
            face = mode(faces[tile] for tile in members)
            if face < Face.NINE:
                own = {tile for tile in members if faces[tile] == face}
                is_pattern = sum(len(own.intersection(grid.around(at))) == 8 for at in members) > 1
            else:
                near = [{faces[at] for at in grid.around(tile)} for tile in members]
                remote = sum(min(around, default=0) >= Face.NINE for around in near)
                by_blanks = sum(Face.BLANK in around for around in near)
                common = face != Face.FLAG and faces.count(face) > 0.42 * grid.area
                is_pattern = common or remote > 1 + 3 * by_blanks
            if is_pattern:
                # Marks that are tiny all look alike, but the network tells them apart.
                for tile in (at for at in members if faces[at] == face or faces[at] >= Face.NINE):
                    self.chances[tile] = self.alone[tile] = certainly(Face.BLANK)
        self.faces = [chances.index(max(chances)) for chances in self.chances]

    def _doubt_other_grounds(self) -> None:
        """Where different clues share one ground, an unclear digit on another is some emblem."""
        digits = [at for at, face in enumerate(self.faces) if face < Face.NINE]
        sure = some([at for at in digits if max(self.alone[at]) > _CERTAIN], 60)
        ones = [at for at in sure if self.faces[at] == 1]
        others = [at for at in sure if self.faces[at] > 1]
        distances = self.likeness.distances
        if min(len(ones), len(others)) < 2 or min(distances(ones[0], others, True)) > _SAME_GROUND:
            return
        for at in some([at for at in digits if max(self.alone[at]) < _SURE], 1000):
            if not self.hidden[at] and min(distances(at, sure, True)) > OTHER_GROUND:
                self.overrule(at, Face.QUERY)

    def overrule(self, tile: int, face: int) -> None:
        """Give it this face, in doubt."""
        pairs = zip(certainly(face), certainly(self.faces[tile]), strict=True)
        self.chances[tile] = self.alone[tile] = [0.7 * own + 0.3 * its for own, its in pairs]
        self.faces[tile] = face

    def _learn_from_the_sure(self) -> None:
        """A tile in doubt takes the face of sure tiles, if it is as like them as they are alike."""
        sure: dict[int, list[int]] = defaultdict(list)
        unsure: list[int] = []
        for tile, face in enumerate(self.faces):
            if not self.hidden[tile]:
                (sure[face] if self.chances[tile][face] > _SURE else unsure).append(tile)
        examples = {face: some(tiles, 200) for face, tiles in sure.items() if len(tiles) > 2}
        spreads = {
            face: max(sorted(self.likeness.distances(at, tiles, False))[1] for at in some(tiles, 5))
            for face, tiles in examples.items()
        }
        for tile in some(unsure, 1000) if examples else ():
            apart = sorted(
                (min(self.likeness.distances(tile, tiles, False)), face)
                for face, tiles in examples.items()
            )
            least, face = apart[0]
            stands_out = len(apart) == 1 or apart[1][0] > 1.5 * least
            chances = self.chances[tile]
            if stands_out and least < 1.5 * spreads[face] + 1 and chances[face] > 0.05:
                chances[face] *= _LIKENESS_ODDS
                total = sum(chances)
                chances[:] = [chance / total for chance in chances]
                self.faces[tile] = chances.index(max(chances))

    def is_sure(self, tile: int) -> bool:
        """Whether its face is plain, both by its own looks and by those of its like."""
        face, chances = self.faces[tile], self.chances[tile]
        plain = chances[face] + (sum(chances[Face.QUERY :]) if face == Face.BLANK else 0)
        own = self.alone[tile]
        return plain > _PLAIN and own[face] > 0.2 * max(own) and not self.hidden[tile]

    def middles(self, tile: int, others: list[int]) -> list[float]:
        """Its distance from each of them without the rim, which a neighbour's line may change."""
        wholes, rims = (self.likeness.distances(tile, others, rim) for rim in (False, True))
        return [(whole - _RIM * rim) / (1 - _RIM) for whole, rim in zip(wholes, rims, strict=True)]

    def is_by_a_clue(self, tile: int) -> bool:
        return any(self.faces[near] < Face.NINE for near in self.lattice.grid.around(tile))

    @cached_property
    def clues(self) -> list[int]:
        return [at for at, face in enumerate(self.faces) if 0 < face < 9 and self.worth[at] > 0.5]

    @cached_property
    def ground(self) -> set[int]:
        """The blanks that are just what the clues stand on."""
        clues, distances = some(self.clues, 30), self.likeness.distances
        if len(clues) < 3:
            return set()
        alike = 2 * median(sorted(distances(at, clues, True))[1] for at in clues) + 7
        blanks = (at for at, face in enumerate(self.faces) if face == Face.BLANK)
        return {at for at in blanks if min(distances(at, clues, True)) < alike}

    @property
    def promise(self) -> float:
        """Ranks the lattices of one picture. Marks count most, since any ruled paper has cells."""
        pairs = zip(self.worth, self.faces, strict=True)
        return sum(worth * (0.2 if face == Face.BLANK else 1) for worth, face in pairs)


def certainly(face: int) -> list[float]:
    return [float(other == face) for other in range(max(Face) + 1)]


def _chances(logs: list[float]) -> list[float]:
    chances = [math.exp(max(log, -14)) for log in logs]
    chances[Face.BLANK] += chances[Face.OPEN]
    chances[Face.OPEN] = 0
    return chances


def _parted(groups: list[int], alone: list[list[float]]) -> list[int]:
    """Digits that are tiny all look alike, so those that are beyond doubt tell them apart."""
    digits = [
        next((digit for digit in range(Face.NINE) if own[digit] > _CERTAIN), None) for own in alone
    ]
    shown = {pair for pair in zip(groups, digits, strict=True) if pair[1] is not None}
    kinds = Counter(group for group, _ in shown)
    firsts: dict[tuple[int, int | None], int] = {}
    return [
        firsts.setdefault((group, digit if kinds[group] > 1 else None), at)
        for at, (group, digit) in enumerate(zip(groups, digits, strict=True))
    ]


def _pooled(alone: list[list[float]], groups: list[int]) -> list[list[float]]:
    """The chance of each face, with each tile's reading weighed against those of its like."""
    own = [chances.copy() for chances in alone]
    members = defaultdict(list)
    for chances, group in zip(own, groups, strict=True):
        members[group].append(chances)
    for alike in members.values():
        say = min(1, 0.25 + 0.25 * len(alike))
        shared = [sum(column) ** say for column in zip(*alike, strict=True)]
        for chances in alike:
            weights = [math.sqrt(mine) * ours for mine, ours in zip(chances, shared, strict=True)]
            total = sum(weights)
            chances[:] = [weight / total for weight in weights]
    return own
