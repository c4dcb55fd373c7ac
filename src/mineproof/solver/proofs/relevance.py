"""Cutting a proof down to the steps that one cell depends on."""

from collections.abc import Container, Iterator
from itertools import islice

from mineproof.core.errors import BudgetError
from mineproof.core.grid import Cell
from mineproof.core.position import Position
from mineproof.core.technique import Technique
from mineproof.solver.proofs.clue import TOTAL, Clue, Known, read_clue
from mineproof.solver.proofs.prover import Counted, Prover, count
from mineproof.solver.proofs.rules import joint_step, pair_step, single_step
from mineproof.solver.proofs.step import Step, conclusions

_PROOFS_COMPARED = 6


def first_safe(position: Position, counted: Counted | None = None) -> list[Step]:
    """A short proof of some safe cell, by the easiest technique that finds one.

    Its last step shows the safe cell. It is empty if no cell is proven safe. `counted` spares
    a second count where the position has been analysed already.

    :raises ImpossibleError: if no arrangement fits.
    :raises BudgetError: with the cells proven so far.
    """
    counted = counted or count(position)
    if not counted.safe and not isinstance(counted, BudgetError):
        return []
    return shortest_proof(Prover(position, counted))


def shortest_proof(
    prover: Prover, goals: Container[Cell] | None = None, familiar: Container[Cell] = ()
) -> list[Step]:
    """A short and easy proof of one of `goals`, or of any safe cell. Empty if there is none.

    Mines that are `familiar` to the reader are allowed for even where a step could do without.
    """
    trail = _Trail(prover, familiar)

    def reached(up_to: Technique) -> Iterator[Cell]:
        for step in prover.steps(up_to):
            trail.add(step)
            cells = step.safe if goals is None else [c for c in conclusions(step) if c in goals]
            yield from cells[:1]

    first = next(reached(Technique.COUNT), None)
    if first is None:
        return []
    proofs = [trail.proof_of(first)]
    hardest = max((step.technique for step in proofs[0]), key=lambda technique: technique.rank)
    if len(proofs[0]) > 1 and hardest.rank <= Technique.PAIR.rank:
        proofs += map(trail.proof_of, islice(reached(hardest), _PROOFS_COMPARED - 1))
    return min(proofs, key=len)


class _Trail:
    """The steps taken so far, and which of them proved each cell."""

    def __init__(self, prover: Prover, familiar: Container[Cell]) -> None:
        self._familiar = familiar
        self._position = prover.position
        self._entailment = prover.entailment
        self._steps: list[Step] = []
        self._proven_by: dict[Cell, int] = {}
        self._is_mine: dict[Cell, bool] = {}

    def add(self, step: Step) -> None:
        proven = conclusions(step)
        self._is_mine.update(proven)
        self._proven_by.update(dict.fromkeys(proven, len(self._steps)))
        self._steps.append(step)

    def proof_of(self, cell: Cell) -> list[Step]:
        """The steps that `cell` rests on, each restated to lean on the others alone."""
        wanted = {self._proven_by[cell]: {cell}}
        for number in range(self._proven_by[cell], -1, -1):
            if number in wanted:
                for premise in self._rests_on(number, wanted):
                    wanted.setdefault(self._proven_by[premise], set()).add(premise)
        known: dict[Cell, bool] = {}
        proof = []
        for number, cells in sorted(wanted.items()):
            proof.append(self._restate(self._steps[number], min(cells), known))
            known.update(conclusions(proof[-1]))
        return proof

    def _clues(self, step: Step) -> list[Clue]:
        places = [TOTAL, *step.clues] if step.uses_total else step.clues
        return [read_clue(self._position, at) for at in places]

    def _rests_on(self, number: int, wanted: dict[int, set[Cell]]) -> set[Cell]:
        """The earlier cells without which step `number` would not prove what is wanted of it."""
        step = self._steps[number]
        clues = self._clues(step)
        earlier = {
            cell: self._is_mine[cell]
            for clue in clues
            for cell in clue.cells
            if self._proven_by.get(cell, number) < number
        }
        if step.technique == Technique.SINGLE:
            # Known mines fill a clue up, and known safe cells leave it no room.
            return {cell for cell, mine in earlier.items() if mine == bool(step.safe)}
        for cells in filter(None, self._droppable(step, clues, earlier)):
            fewer = earlier.copy()
            for cell in cells:
                del fewer[cell]
            premises = [clue.given(fewer) for clue in clues]
            if all(self._entailment.proves(premises, c, self._is_mine[c]) for c in wanted[number]):
                earlier = fewer
        return set(earlier)

    def _droppable(self, step: Step, clues: list[Clue], earlier: Known) -> list[list[Cell]]:
        """The batches of earlier cells to try doing without, in order."""
        if not step.uses_total:
            cells = [cell for cell in earlier if not (earlier[cell] and cell in self._familiar)]
            return [[cell] for cell in sorted(cells, key=lambda c: (-self._proven_by[c], c))]
        # A count that left just a few known mines out of its arithmetic would only confuse.
        near = {cell for clue in clues if not clue.is_total for cell in clue.cells}
        return [
            [cell for cell in earlier if (earlier[cell], cell in near) == kind]
            for kind in ((False, False), (False, True), (True, False))
        ]

    def _restate(self, step: Step, cell: Cell, known: dict[Cell, bool]) -> Step:
        clues = [clue.given(known) for clue in self._clues(step)]
        if set(clues) == set(step._premises):
            return step
        if step.technique == Technique.SINGLE:
            return single_step(clues[0]) or step
        if step.technique == Technique.PAIR:
            clues.sort(key=lambda clue: clue.at != step._premises[0].at)
            return pair_step(clues[0], clues[1], step._run)
        return joint_step(clues, cell, self._is_mine[cell])
