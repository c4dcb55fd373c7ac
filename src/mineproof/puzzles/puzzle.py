"""One puzzle, the way it is asked, and the way a reply in words is read."""

import re
from dataclasses import dataclass
from typing import Any

from mineproof.core.board_text import board_lines
from mineproof.core.grid import Cell
from mineproof.core.position import Position
from mineproof.core.technique import Technique
from mineproof.core.text import counted
from mineproof.solver.proofs import Step
from mineproof.solver.proofs.step import proven_mines, proven_safe

FORMAT_VERSION = 1

_PROMPT = """\
This is a Minesweeper position with {mines} in all. A digit is an open cell, and counts the mines \
among its up to eight neighbours. A dot is a covered cell. Cells are written (row,column), counted \
from 1 as on the rulers.

{board}

At least one covered cell is certain to be safe. Find the covered cells that are certainly safe, \
and those that are certainly mines. Leave out any cell that you cannot prove. End your reply with \
two lines in this form:
Safe: (row,column) (row,column)
Mines: (row,column) (row,column)"""

_NUMBER = r"-?[0-9]{1,9}"
_CELL = re.compile(rf"[(\[] *({_NUMBER}) *, *({_NUMBER}) *[)\]]")
# Language models like to dress a line in Markdown, and to go on with a list under it.
_DRESS = r"[ \t*_`#>-]"
_CLAIM = re.compile(
    rf"^{_DRESS}*+(safe|mine)s?(?: cells?)?{_DRESS}*+:(.*(?:\n{_DRESS}*+[(\[].*)*)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`technique` proves all that can be proven here, and nothing easier proves any cell safe."""

    id: str
    technique: Technique
    position: Position
    steps: tuple[Step, ...]
    """The proof of every proven cell, easiest first."""

    @property
    def safe(self) -> frozenset[Cell]:
        return proven_safe(self.steps)

    @property
    def mines(self) -> frozenset[Cell]:
        return proven_mines(self.steps)

    @property
    def prompt(self) -> str:
        """The question in words, for a person or a language model."""
        board = "\n".join(board_lines(self.position))
        return _PROMPT.format(mines=counted(self.position.mines or 0, "mine"), board=board)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "id": self.id,
            "technique": self.technique.value,
            "rows": self.position.rows,
            "cols": self.position.cols,
            "mines": self.position.mines,
            "position": str(self.position),
            "prompt": self.prompt,
            "safe": [list(cell) for cell in sorted(self.safe)],
            "certain_mines": [list(cell) for cell in sorted(self.mines)],
            "steps": [step.to_json() for step in self.steps],
        }


def read_reply(reply: str) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """The safe cells and the mines that a reply to the prompt names. Its last word stands."""
    claims = {kind.lower(): cells for kind, cells in _CLAIM.findall(reply)}
    safe, mines = (
        frozenset((int(row) - 1, int(col) - 1) for row, col in _CELL.findall(claims.get(kind, "")))
        for kind in ("safe", "mine")
    )
    return safe, mines
