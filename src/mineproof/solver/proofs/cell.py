"""Why one cell is proven, or why it is not."""

from dataclasses import dataclass
from typing import Any

from mineproof.core.errors import BudgetError, InputError, check_kind
from mineproof.core.grid import Cell, cell_name
from mineproof.core.position import Position
from mineproof.core.text import percent
from mineproof.solver.proofs.clue import Cells
from mineproof.solver.proofs.prover import Prover, count
from mineproof.solver.proofs.relevance import shortest_proof
from mineproof.solver.proofs.step import Step
from mineproof.solver.proofs.witnesses import witnesses
from mineproof.solver.proofs.wording.phrases import amount


@dataclass(frozen=True)
class CellProof:
    """Either `steps` prove the cell, or two `witnesses` show that nothing can."""

    cell: Cell
    steps: tuple[Step, ...]
    text: str
    """The verdict, in a sentence or two."""
    witnesses: tuple[Cells, Cells] | None = None
    """The mines of two arrangements: the cell is a mine in the first and safe in the second."""

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": list(self.cell),
            "text": self.text,
            "steps": [step.to_json() for step in self.steps],
            "witnesses": [[list(cell) for cell in sorted(w)] for w in self.witnesses or ()],
        }

    def __str__(self) -> str:
        return "\n".join([self.text, *map(str, self.steps)])


def explain_cell(position: Position, cell: Cell) -> CellProof:
    """Only the steps that `cell` depends on, or two arrangements that differ there.

    :raises InputError: if `cell` is off the board or open.
    :raises ImpossibleError: if no arrangement fits.
    :raises BudgetError: with the cells proven so far.
    """
    check_kind(position, Position, "Position.parse")
    cell = position.grid.cell(position.grid.index(cell))
    name = cell_name(cell)
    if position.clue(cell) is not None:
        raise InputError(f"{name} is already open: choose a covered cell")
    counted = count(position)
    if isinstance(counted, BudgetError) or cell in counted.safe or cell in counted.mines:
        steps = shortest_proof(Prover(position, counted), [cell])
        verdict = "a mine" if cell in steps[-1].mines else "safe"
        if verdict == "safe" and cell in position.flags:
            verdict = "safe, so its flag is wrong"
        text = f"{name} is {verdict}. The proof takes {amount(len(steps), 'step')}."
        return CellProof(cell, tuple(steps), text)
    facts = "the clues" if position.mines is None else "the clues and the mine total"
    lonely = all(position.clue(near) is None for near in position.grid.neighbours(cell))
    text = (
        f"{name} cannot be proven{': no clue touches it' if lonely else ''}. It is a mine in "
        f"{percent(counted.probability(cell))} of the arrangements that fit {facts}, "
        "and safe in the rest."
    )
    return CellProof(cell, (), text, witnesses(position, cell))
