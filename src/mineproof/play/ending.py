"""How a game ended, and why."""

from dataclasses import dataclass

from mineproof.core.game import Game, Status
from mineproof.core.grid import Cell, cell_name
from mineproof.play.history import History
from mineproof.play.record import Record


@dataclass(frozen=True, slots=True)
class Aftermath:
    """What the end of a game uncovers. `exploded` is among `mines`."""

    mines: frozenset[Cell]
    exploded: frozenset[Cell]
    wrong_flags: frozenset[Cell]


@dataclass(frozen=True, slots=True)
class Ending:
    won: bool
    reason: str
    """What happened, in a sentence."""
    lesson: str = ""
    """Of a loss: whether the guess was forced, or the deduction that was there."""
    standing: str = ""
    """Of a win: its place among the best times, or why it has none."""
    clues: frozenset[Cell] = frozenset()
    """The clues that `lesson` cites."""
    safe: frozenset[Cell] = frozenset()
    """The cells that `lesson` proves safe."""

    @property
    def headline(self) -> str:
        return "You won" if self.won else "You lost"


def aftermath(game: Game) -> Aftermath:
    mines = game.layout.mine_cells
    return Aftermath(mines, frozenset(game.exploded), frozenset(game.position.flags) - mines)


def explain_ending(record: Record, history: History | None) -> Ending:
    if record.status == Status.WON:
        return Ending(True, "Every safe cell is open.")
    return Ending(False, f"{cell_name(record.moves[-1].move.cell)} was a mine.")
