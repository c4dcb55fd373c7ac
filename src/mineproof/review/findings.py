"""What a review finds. `played` counts the replay's moves that lead to a finding's position."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from mineproof.core.game import Action
from mineproof.core.grid import Cell
from mineproof.core.position import Position
from mineproof.review.verdict import Judgement
from mineproof.solver.proofs import Step
from mineproof.solver.proofs.step import proven_mines, proven_safe


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedMove(Judgement):
    """A move that opened a cell or set off a mine, with its verdict."""

    played: int
    time_ms: int
    action: Action
    cell: Cell
    cells: tuple[Cell, ...]
    """The cells that it opened itself, before any flood fill."""
    exploded: tuple[Cell, ...]
    cleared: int
    """The number of open cells after it."""

    def to_json(self) -> dict[str, Any]:
        return {
            "time_ms": self.time_ms,
            "action": self.action.value,
            "cell": list(self.cell),
            "verdict": self.verdict.value,
            "risk": self.risk,
            "best_risk": self.best_risk,
            "text": self.text,
            "steps": [step.to_json() for step in self.steps],
            "safe_cell": self.safe_cell and list(self.safe_cell),
            "engine_cell": self.engine_cell and list(self.engine_cell),
        }


@dataclass(frozen=True, slots=True)
class WrongFlag:
    """A flag that stood on a proven safe cell. `time_ms` is when that first held."""

    played: int
    time_ms: int
    cell: Cell
    removed_ms: int | None
    text: str

    def to_json(self) -> dict[str, Any]:
        return {
            "time_ms": self.time_ms,
            "cell": list(self.cell),
            "removed_ms": self.removed_ms,
            "text": self.text,
        }


@dataclass(frozen=True, slots=True)
class Pause:
    """A wait between two moves, which began at `time_ms`."""

    played: int
    time_ms: int
    length_ms: int
    text: str
    steps: tuple[Step, ...]
    """The easiest proof of a safe cell that was there to find."""

    def to_json(self) -> dict[str, Any]:
        return {
            "time_ms": self.time_ms,
            "length_ms": self.length_ms,
            "text": self.text,
            "steps": [step.to_json() for step in self.steps],
        }


class MomentKind(StrEnum):
    MOVE = "move"
    WRONG_FLAG = "wrong_flag"
    PAUSE = "pause"


@dataclass(frozen=True, slots=True)
class Moment:
    """A point of the game that is worth drawing, with all that a picture of it needs."""

    kind: MomentKind
    played: int
    time_ms: int
    title: str
    text: str
    position: Position
    """What the player saw before acting."""
    steps: tuple[Step, ...] = ()
    cells: tuple[Cell, ...] = ()
    """The cells that the player opened, or flagged wrongly."""
    exploded: tuple[Cell, ...] = ()
    engine_cell: Cell | None = None
    probabilities: Sequence[float | None] | None = None
    """For a forced guess, each cell's chance of a mine, as `Analysis` has them."""

    @property
    def clues(self) -> frozenset[Cell]:
        """The clues that the proof cites."""
        return frozenset(cell for step in self.steps for cell in step.clues)

    @property
    def safe(self) -> frozenset[Cell]:
        return proven_safe(self.steps)

    @property
    def mines(self) -> frozenset[Cell]:
        return proven_mines(self.steps)
