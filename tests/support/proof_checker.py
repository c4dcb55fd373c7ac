"""A slow, obvious judge of proofs. It reads steps as JSON and shares no logic with the prover.

A *rule* is a pair of a set of cells and the number of mines among them.
"""

from functools import lru_cache
from itertools import combinations, product

TECHNIQUES = ["single", "pair", "chain", "count"]


@lru_cache(maxsize=20_000)
def outcomes(rules):
    """For each number of mines that can satisfy the rules, every (cell, is a mine) that occurs."""
    cells = list(dict.fromkeys(cell for group, _ in rules for cell in sorted(group)))
    touching = {cell: [rule for rule in rules if cell in rule[0]] for cell in cells}
    found, chosen = {}, {}

    def hopeful(group, mines):
        values = [chosen[cell] for cell in group if cell in chosen]
        return sum(values) <= mines <= sum(values) + len(group) - len(values)

    def place():
        if len(chosen) == len(cells):
            found.setdefault(sum(chosen.values()), set()).update(chosen.items())
            return
        cell = cells[len(chosen)]
        for chosen[cell] in (False, True):
            if all(hopeful(*rule) for rule in touching[cell]):
                place()
        del chosen[cell]

    place()
    return found


def islands(rules):
    rules = [rule for rule in dict.fromkeys(rules) if rule[0]]
    while rules:
        island = [rules.pop(0)]
        for group, _ in island:
            island += [rule for rule in rules if rule[0] & group]
            rules = [rule for rule in rules if not rule[0] & group]
        yield tuple(island)


def consequences(rules, total=None):
    """Every (cell, is a mine) that the rules force. `total` is one more rule, over all cells."""
    parts = [outcomes(island) for island in islands(rules)]
    if total:
        rest = total[0].difference(*(group for group, _ in rules))
        values = [{n > 0, n == len(rest)} for n in range(len(rest) + 1)]
        parts.append({n: set(product(rest, value)) for n, value in enumerate(values)})
    possible = set()
    for part in parts:
        sums = {0}
        for other in parts if total else ():
            if other is not part:
                sums = {a + b for a in sums for b in other}
        for mines, seen in part.items():
            if not total or total[1] - mines in sums:
                possible |= seen
    return {(cell, mine) for cell, mine in possible if (cell, not mine) not in possible}


class Checker:
    def __init__(self, position):
        self.total = position.mines
        cells = list(product(range(position.rows), range(position.cols)))
        self.numbers = {at: n for at, n in zip(cells, position.cells, strict=True) if n <= 8}
        self.covered = frozenset(cells).difference(self.numbers)
        self.around = {
            (row, col): self.covered.intersection(
                product((row - 1, row, row + 1), (col - 1, col, col + 1))
            )
            for row, col in self.numbers
        }
        self.known = {}

    def rule(self, cells, mines):
        return cells.difference(self.known), mines - sum(self.known.get(c, 0) for c in cells)

    def follows(self, clues, uses_total=False):
        rules = [self.rule(self.around[at], self.numbers[at]) for at in clues]
        return consequences(rules, self.rule(self.covered, self.total) if uses_total else None)

    def live_clues(self):
        return [at for at, cells in self.around.items() if cells.difference(self.known)]

    def available(self, technique):
        """Whether a step of this technique, or of an easier one, can be taken now."""
        clues = self.live_clues()
        if technique == "single":
            return any(self.follows([at]) for at in clues)
        if technique == "pair":
            near = (p for p in combinations(clues, 2) if self.around[p[0]] & self.around[p[1]])
            return self.available("single") or any(map(self.follows, near))
        return bool(self.follows(clues, technique == "count" and self.total is not None))

    def check(self, step, easiest=True):
        clues = [tuple(at) for at in step["clues"]]
        claims = {(tuple(cell), False) for cell in step["safe"]}
        claims |= {(tuple(cell), True) for cell in step["mines"]}
        technique, uses_total = step["technique"], step["uses_total"]
        assert claims, "it proves nothing"
        assert len(set(clues)) == len(clues), "it cites a clue twice"
        assert claims <= self.follows(clues, uses_total), "it does not follow"
        named = "count" if uses_total else TECHNIQUES[min(len(clues), 3) - 1]
        assert technique == named, "it names the wrong technique"
        if technique != "single":
            for spare in clues:
                fewer = [at for at in clues if at != spare]
                assert not claims <= self.follows(fewer, uses_total), "a clue can be dropped"
            if easiest:
                easier = TECHNIQUES[TECHNIQUES.index(technique) - 1]
                assert not self.available(easier), "an easier step was available"
        self.known.update(claims)


def check_steps(position, steps, easiest=True):
    """Check each step in turn, and return the checker with all that they proved."""
    checker = Checker(position)
    for step in steps:
        checker.check(step.to_json(), easiest)
    return checker
