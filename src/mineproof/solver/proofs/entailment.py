"""Whether a handful of clues proves a cell, and which of them it takes.

The counter answers for whole positions. A proof asks about hundreds of small sets of clues and
needs only a yes or a no, so it has this lighter search.
"""

from collections import Counter
from collections.abc import Sequence

from mineproof.core.errors import BudgetError
from mineproof.core.grid import Cell
from mineproof.solver.proofs.clue import Clue, linked_groups, supposition

# A state packs what each clue still needs into one integer. The top bit of each field is a guard,
# which a subtraction clears when that field would go below zero.
_FIELD_BITS = 5
_GUARD = 1 << (_FIELD_BITS - 1)
_STEPS_PER_CLUE = 20
_CLUES_PER_STEP = 100


class Entailment:
    """Spends one budget over all its answers. A step is about a microsecond."""

    def __init__(self, budget: int) -> None:
        self._steps_left = budget

    def grant(self, steps: int) -> None:
        self._steps_left += steps

    def proves(self, clues: Sequence[Clue], cell: Cell, mine: bool) -> bool:
        """Whether `clues`, which may include the total, make `cell` a mine (or else safe)."""
        local = [supposition(cell, not mine), *(clue for clue in clues if not clue.is_total)]
        total = next((clue for clue in clues if clue.is_total), None)
        self._spend(len(local) * _STEPS_PER_CLUE)
        groups = linked_groups(local)
        if total is None:
            return not self._mine_counts(groups[0])
        counts = 1
        for group in groups:
            counts = _sums(counts, self._mine_counts(group))
        untouched = len(total.cells) - len({cell for clue in local for cell in clue.cells})
        return not (counts % (2 << total.need)) >> max(total.need - untouched, 0)

    def essential(
        self, clues: Sequence[Clue], cell: Cell, mine: bool, given: Sequence[Clue] = ()
    ) -> list[Clue]:
        """Of `clues` that prove `cell` beside `given`, a subset from which none can be dropped.

        Earlier clues are preferred. This is Junker's QuickXplain, which halves the list.
        """

        def reduce(kept: list[Clue], rest: list[Clue], kept_grew: bool) -> list[Clue]:
            if kept_grew and self.proves(kept, cell, mine):
                return []
            if len(rest) <= 1:
                return rest
            early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
            late = reduce(kept + early, late, True)
            return reduce(kept + late, early, bool(late)) + late

        return reduce(list(given), list(clues), bool(given))

    def _mine_counts(self, group: list[Clue]) -> int:
        """Bit k is set if some arrangement of k mines satisfies the group."""
        fields: dict[Cell, int] = {}
        guards = needs = room = 0
        for number, clue in enumerate(group):
            field = 1 << number * _FIELD_BITS
            guards += field * _GUARD
            needs += field * clue.need
            room += field * len(clue.cells)
            for cell in clue.cells:
                fields[cell] = fields.get(cell, 0) + field
        states = {guards + needs: 1}
        cost = 1 + len(group) // _CLUES_PER_STEP
        for box, size in Counter(fields.values()).items():
            self._spend(len(states) * cost)
            room -= box * size
            ceiling = room + 2 * guards
            after: dict[int, int] = {}
            for state, counts in states.items():
                for mines in range(size + 1):
                    if (ceiling - state) & guards == guards:
                        after[state] = after.get(state, 0) | counts << mines
                    state -= box
                    if state & guards != guards:
                        break
            if not after:
                return 0
            states = after
        return states[guards]

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise BudgetError("this position is too tangled to explain within the work budget")


def _sums(first: int, second: int) -> int:
    """Every sum of a member of each set, with sets as bits."""
    sums = 0
    for member in range(second.bit_length()):
        if second >> member & 1:
            sums |= first << member
    return sums
