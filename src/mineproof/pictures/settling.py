"""From what the tiles look like to a position that the rules allow, with its doubts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from statistics import median

from mineproof.core.grid import COVERED, FLAG, is_covered
from mineproof.core.position import Position
from mineproof.pictures.blanks import SURE_ODDS, misfits, weigh_blanks
from mineproof.pictures.lattice import Side, some, spread
from mineproof.pictures.margins import conflict_in, shifted, with_margins
from mineproof.pictures.tiles import OTHER_GROUND, Face, Tiles

_DEAREST = 7.0
"""The rules may overrule a reading only if its log odds against the other are below this."""
_COMMON = 6
_TRIES = 6
_MOST_CONFLICTS = 6


@dataclass(frozen=True, order=True)
class _Change:
    cost: float
    cells: tuple[int, ...]
    code: int


class Draft:
    """A reading of the tiles. Clues on the sides in `unseen` may count mines beyond them."""

    def __init__(self, tiles: Tiles, unseen: Set[Side]) -> None:
        self.tiles, self.unseen, self.grid = tiles, unseen, tiles.lattice.grid
        self.codes = bytearray(map(code_of, tiles.faces))
        self.doubtful: set[int] = set()
        self.strained: set[int] = set()
        """The clues that conflicted, before some tile that looked plain was overruled."""
        self._changes: list[_Change] = []
        self._stretches: list[list[int]] = []
        self._read_marks()
        self._doubt_stumps()
        self._doubt_ornaments()
        self._read_blanks()
        self._heed_the_grounds()

    def position(self, mines: int | None = None) -> Position:
        return Position(self.grid.rows, self.grid.cols, bytes(self.codes), mines)

    @property
    def sure_clues(self) -> int:
        """Of 1s and 2s, which every game has. Letters pass more often for other digits."""
        return sum(code in (1, 2) and at not in self.doubtful for at, code in enumerate(self.codes))

    def may_be_flag(self, tile: int) -> bool:
        by_looks = self.tiles.hidden[tile] or sum(self.tiles.alone[tile][Face.FLAG :]) > 0.01
        return by_looks or is_covered(self.codes[tile])

    def _read_marks(self) -> None:
        tiles = self.tiles
        alike = defaultdict(list)
        on_cells = {look for look, worth in zip(tiles.group, tiles.worth, strict=True) if worth > 0}
        for tile, face in enumerate(tiles.faces):
            # In a game that goes on, a mine beside a clue is the emblem that this skin flags with.
            if face == Face.MINE and not tiles.hidden[tile] and tiles.is_by_a_clue(tile):
                self.codes[tile] = FLAG
            is_scrap = face != Face.BLANK and tiles.worth[tile] < 0
            # A button may float over the board. Its icon is like the mark of no true cell.
            if is_scrap and face > Face.BLANK and tiles.group[tile] not in on_cells:
                self.codes[tile] = COVERED
            if face in (Face.NINE, Face.MINE) or not tiles.is_sure(tile) or is_scrap:
                self.doubtful.add(tile)
            alike[tiles.group[tile], face].append(tile)
        for (_, face), members in alike.items():
            batches = [members] if face != Face.BLANK else []
            batches += [[tile] for tile in members if tile in self.doubtful]
            for batch in batches:
                columns = zip(*(tiles.chances[tile] for tile in batch), strict=True)
                chances = [sum(column) for column in columns]
                trust = 0.2 if all(tiles.hidden[tile] for tile in batch) else 1
                for other, chance in enumerate(chances):
                    if chance and code_of(other) != code_of(face):
                        self._allow(batch, code_of(other), trust * math.log(chances[face] / chance))

    def _doubt_stumps(self) -> None:
        """The line before an unseen side may be partly hidden, and half a 3 can pass for a 1."""
        for side in self.unseen:
            marks = [at for at in side.line(self.grid) if self.tiles.faces[at] != Face.BLANK]
            weak = sum(at in self.doubtful or self.tiles.worth[at] < 0.9 for at in marks)
            if weak > max(1, len(marks) / 3):
                self.doubtful.update(marks)

    def _doubt_ornaments(self) -> None:
        """Most clues are low, so marks that nearly all pass for high ones are something else."""
        clues = self.tiles.clues
        if len(clues) > 7 and sum(self.tiles.faces[at] < 3 for at in clues) < len(clues) / 10:
            self.doubtful.update(clues)

    def _read_blanks(self) -> None:
        grid = self.grid
        wide = with_margins(Position(grid.rows, grid.cols, bytes(grid.area)), self.unseen)
        counts = wide.grid.count_around(wide.covered_mask)
        beyond = [
            counts[wide.grid.index(shifted(grid.cell(at), self.unseen))] for at in range(grid.area)
        ]
        weighed = weigh_blanks(self.tiles, beyond, lambda cells: not self._conflict_after(cells, 0))
        for stretch, odds in weighed:
            self._stretches.append(stretch)
            for tile in stretch:
                self.codes[tile] = 0 if odds > 0 else COVERED
            if abs(odds) < SURE_ODDS:
                self.doubtful.update(stretch)
            self._allow(stretch, COVERED if odds > 0 else 0, abs(odds))

    def _heed_the_grounds(self) -> None:
        """An unclear mark is a clue if it stands on the clues' ground, and none if on cover."""
        tiles, sure = self.tiles, set(range(self.grid.area)) - self.doubtful
        grounds = [
            some([at for at in sorted(sure) if self.codes[at] in codes], 60)
            for codes in (range(1, 9), (COVERED, FLAG))
        ]
        if min(map(len, grounds)) < 4:
            return
        for at in some(sorted(self.doubtful), 300):
            if tiles.faces[at] in (0, Face.BLANK) or tiles.hidden[at] or tiles.worth[at] < 0:
                continue
            opened, shut = (sorted(tiles.likeness.distances(at, own, True))[1] for own in grounds)
            if self.codes[at] < COVERED and 2 * shut + 4 < opened:
                self.codes[at] = COVERED
            elif self.codes[at] >= COVERED and 2 * opened + 4 < min(shut, 2 * OTHER_GROUND):
                likeliest = sorted(range(1, 9), key=tiles.chances[at].__getitem__, reverse=True)
                fitting = (code for code in likeliest if not self._conflict_after([at], code))
                if tiles.chances[at][likeliest[0]] > 0.01:
                    self.codes[at] = next(fitting, self.codes[at])

    def _conflict_after(
        self, tiles: Iterable[int], code: int, before: list[int] | None = None
    ) -> set[int]:
        codes = bytearray(before or self.codes)
        for tile in tiles:
            codes[tile] = code
        return conflict_in(Position(self.grid.rows, self.grid.cols, bytes(codes)), self.unseen)

    def _allow(self, tiles: Iterable[int], code: int, cost: float) -> None:
        if cost < _DEAREST:
            self._changes.append(_Change(cost, tuple(tiles), code))

    def settle(self) -> bool:
        """Mend what conflicts, and put it in doubt. False if so much does that this is no board."""
        clues = sum(0 < code < COVERED for code in self.codes)
        patience = min(_MOST_CONFLICTS, clues / 10)
        while conflict := conflict_in(self.position(), self.unseen):
            if patience < 0.5:
                return False
            if mending := self._mending(conflict):
                self._changes.remove(mending)
            # A covered cell claims nothing.
            change = mending or _Change(0, (min(conflict, key=self._confidence),), COVERED)
            patience -= 0.5 if mending else 1
            if not (mending and self.doubtful.issuperset(change.cells)):
                self.strained |= conflict
            for tile in change.cells:
                self.codes[tile] = change.code
            self.doubtful.update(change.cells, self.strained)
        self._look_under_the_pointer()
        self._doubt_amid_the_hidden()
        self._doubt_unopened_neighbours()
        self._doubt_misfits()
        self._doubt_false_lines()
        self._trust_what_is_forced()
        return True

    def _trust_what_is_forced(self) -> None:
        """A common look that is surely some digit is sure, if the sure cells allow it no other."""
        tiles, looks = self.tiles, defaultdict(list)
        for at in sorted(self.doubtful.intersection(tiles.clues) - self.strained):
            chances, code = tiles.chances[at], self.codes[at]
            is_digit = code == tiles.faces[at] and sum(chances[1 : Face.NINE]) > 0.9
            if is_digit and chances[code] > 0.5 and not (tiles.hidden[at] or tiles.is_sure(at)):
                looks[tiles.group[at], code].append(at)
        for (_, code), members in looks.items():
            if len(members) < _COMMON:
                continue
            sure = [COVERED if at in self.doubtful else own for at, own in enumerate(self.codes)]
            others = (digit for digit in range(1, 9) if digit != code)
            if all(self._conflict_after(members, digit, sure) for digit in others):
                self.doubtful.difference_update(members)

    def _confidence(self, tile: int) -> float:
        return max(self.tiles.chances[tile]) + self.tiles.worth[tile] - self.tiles.hidden[tile]

    def _mending(self, conflict: set[int]) -> _Change | None:
        near = conflict.union(*map(self.grid.around, conflict))
        changes = sorted(change for change in self._changes if near.intersection(change.cells))
        for change in changes[:_TRIES]:
            if self._conflict_after(change.cells, change.code).isdisjoint(near.union(change.cells)):
                return change
        return None

    def _look_under_the_pointer(self) -> None:
        """Each cell that it hides gets the likeliest reading that the rules allow."""
        tiles = self.tiles
        hidden = {tile for tile, hidden in enumerate(tiles.hidden) if hidden}
        examples = defaultdict(list)
        for tile, code in enumerate(self.codes):
            if tile not in self.doubtful:
                examples[code].append(tile)
        # A button hides more cells than a pointer can, and too much of each.
        glimpsed = [
            at for at in some(sorted(hidden), 100) if len(spread(self.grid, [at], hidden)) < 5
        ]
        for tile in hidden.difference(glimpsed):
            self.codes[tile] = COVERED
        for tile in [at for at in glimpsed if at not in tiles.foreign][:_TRIES]:
            around = [self.codes[near] for near in self.grid.around(tile) if near not in hidden]
            costs = _costs(tiles, tile, examples)
            # A zero opens all round it, and few clues stand alone amid cover.
            for code in costs:
                opened, by_cover = code < COVERED, max(around, default=0) >= COVERED
                costs[code] += _DEAREST * ((code == 0 and by_cover) or (not opened and 0 in around))
                costs[code] += 3 * (opened and min(around, default=0) >= COVERED)
            likeliest = sorted(costs, key=costs.__getitem__)[:_TRIES]
            fitting = (code for code in likeliest if not self._conflict_after([tile], code))
            self.codes[tile] = next(fitting, self.codes[tile])

    def _doubt_amid_the_hidden(self) -> None:
        """The plain middle of a button passes for a zero."""
        hidden_around = self.grid.count_around(bytes(self.tiles.hidden))
        zeros = (at for at, code in enumerate(self.codes) if code == 0)
        self.doubtful.update(at for at in zeros if hidden_around[at] > 2)

    def _doubt_misfits(self) -> None:
        tiles = self.tiles
        blanks = [
            at for at, face in enumerate(tiles.faces) if face == Face.BLANK and not tiles.hidden[at]
        ]
        zeros = [at for at in blanks if self.codes[at] == 0]
        covered = [at for at in blanks if self.codes[at] == COVERED]
        odd = set(misfits(tiles, zeros, covered))
        if len(odd.intersection(covered)) > len(covered) / 3:
            odd.update(zeros)  # They were judged against that cover.
        self.doubtful |= odd
        # A stretch was read as one, so it is in doubt if most of it is.
        for stretch in self._stretches:
            if len(odd.intersection(stretch)) > len(stretch) / 2:
                self.doubtful.update(stretch)

    def _doubt_false_lines(self) -> None:
        """An outermost line that is unlike the rest of the cover may be a wall, or bare window."""
        tiles, lines = self.tiles, [side.line(self.grid) for side in Side]
        covered = {at for at, code in enumerate(self.codes) if code == COVERED}
        inner = some(sorted(covered.difference(*lines)), 100)
        for line in filter(covered.issuperset, lines if inner else ()):
            tried = some(list(line), 9)
            apart = median(min(tiles.likeness.distances(at, inner, False)) for at in tried)
            if apart > OTHER_GROUND or (
                apart > 5 and median(tiles.worth[at] for at in tried) < 0.9
            ):
                self.doubtful.update(line)

    def _doubt_unopened_neighbours(self) -> None:
        """A zero opens all round it. Where it seems not to have, one of the two may be misread."""
        for tile, code in enumerate(self.codes):
            if is_covered(code) and tile not in self.doubtful:
                self.doubtful.update(at for at in self.grid.around(tile) if self.codes[at] == 0)


def _costs(tiles: Tiles, tile: int, examples: dict[int, list[int]]) -> dict[int, float]:
    """The log odds against each code for a hidden tile: by the network, and by what still shows."""
    chances = tiles.chances[tile]
    apart = {
        code: min(tiles.likeness.glimpses(tile, some(like, 100))) for code, like in examples.items()
    }
    # A face that shows nowhere else is at least as far off as those that share its ground.
    unseen = {
        shut: 1 + min((far for code, far in apart.items() if (code >= COVERED) == shut), default=20)
        for shut in (False, True)
    }
    faces = {
        0: Face.BLANK,
        **{digit: digit for digit in range(1, 9)},
        COVERED: Face.BLANK,
        FLAG: Face.FLAG,
    }
    return {
        code: 2 * apart.get(code, unseen[code >= COVERED]) - 0.6 * math.log(chances[face] + 1e-4)
        for code, face in faces.items()
    }


def code_of(face: int) -> int:
    return face if face < Face.NINE else FLAG if face == Face.FLAG else COVERED
