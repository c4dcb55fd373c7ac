"""What was read in a picture, how much of that is sure, and what to tell the person about it."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mineproof.core.errors import ImpossibleError
from mineproof.core.grid import COVERED, Cell
from mineproof.core.message import Cells, Message, Words, listing
from mineproof.core.position import Position
from mineproof.pictures.lattice import Side
from mineproof.pictures.margins import left_open
from mineproof.pictures.total import Source
from mineproof.solver import Solver

_SIDES = {
    Side.TOP: Message.in_context("side of a board", "top"),
    Side.BOTTOM: Message.in_context("side of a board", "bottom"),
    Side.LEFT: Message.in_context("side of a board", "left"),
    Side.RIGHT: Message.in_context("side of a board", "right"),
}


@dataclass(frozen=True)
class Seen:
    """The answer of `read_picture`."""

    position: Position
    """The best reading, which may rest on guesses."""
    doubtful: frozenset[Cell]
    """The cells that may be misread."""
    total_from: Source
    total_is_sure: bool
    cut_off: frozenset[Side]
    """The sides on which the board goes on. The position has a line of covered cells for each."""
    unseen: frozenset[Side]
    """The sides on which it may go on, since no frame was seen. Those cut off are among them."""
    box: tuple[float, ...] = field(default=(), repr=False)
    """Where the position lies in the picture: left, top, width and height."""
    groups: tuple[int, ...] = field(default=(), repr=False)
    """Row by row. Cells with the same number look alike and were read alike."""

    @cached_property
    def sure(self) -> Position:
        """What proofs may rest on: doubts unread, unseen edges left open, and no guessed total."""
        cells = bytearray(self.position.cells)
        for cell in self.doubtful:
            cells[self.position.grid.index(cell)] = COVERED
        mines = self.position.mines if self.total_is_sure else None
        known = replace(self.position, cells=bytes(cells), mines=mines)
        if not (self.unseen or self.doubtful):
            return known
        return left_open(known, self.cut_off, self.unseen, self.doubtful)

    def with_total(self, mines: int) -> "Seen":
        """With the whole board's total, which says nothing of a part."""
        position = self.position if self.cut_off else replace(self.position, mines=mines)
        return replace(self, position=position, total_from=Source.GIVEN, total_is_sure=True)

    def confirmed(self) -> "Seen":
        """Once the player has said that the edges and the total are as they were read."""
        return replace(self, unseen=self.cut_off, total_is_sure=True)

    def safe_if_right(self, proven: Set[Cell], budget: int | None = None) -> frozenset[Cell]:
        """The safe cells that the best reading adds to those `proven` from the sure one."""
        return also_safe(Solver(self.position, budget), self.sure, self.doubtful) - proven

    @property
    def condition(self) -> Words | None:
        """What the best reading takes for granted, as a clause that follows "if"."""
        mines, clauses = self.position.mines, list[Words]()
        if self.cut_off and self.unseen != self.cut_off:
            clauses.append(Message("the board goes on only where it seems cut off"))
        elif self.unseen != self.cut_off and mines is not None:
            clauses.append(
                Message.plural(
                    "this is the whole board, with {n} mine",
                    "this is the whole board, with {n} mines",
                    mines,
                )
            )
        elif self.unseen != self.cut_off:
            clauses.append(Message("this is the whole board"))
        elif mines is not None and not self.total_is_sure:
            clauses.append(
                Message.plural("the board has {n} mine", "the board has {n} mines", mines)
            )
        if self.doubtful:
            clauses.append(Message("every cell in doubt was read rightly"))
        return listing(clauses) if clauses else None

    def notes(self) -> list[str]:
        """Sentences on the total, the board's edges and the cells in doubt."""
        return [str(note) for note in (self.total_note, self.board_note, self.doubt_note) if note]

    @property
    def total_note(self) -> Words | None:
        mines = self.position.mines
        if self.total_from == Source.GIVEN:
            unused = Message("The mine total counts only if this is the whole board.")
            return unused if self.unseen else None
        if mines is None:
            return Message("The mine total is unknown.")
        if self.total_from == Source.LEVEL:
            return Message(
                "No counter was read. A total of {mines} is usual at this size.", mines=mines
            )
        if self.total_is_sure:
            return Message(
                "The total of {mines} comes from the counter and the flags.", mines=mines
            )
        return Message("The counter and the flags suggest a total of {mines}.", mines=mines)

    @property
    def board_note(self) -> Words | None:
        if self.total_is_sure and len(self.position.covered) == self.position.mines:
            return Message("This game is won: every covered cell is a mine.")
        if self.cut_off:
            return Message(
                "The board seems cut off ({sides}). One more line stands for what lies beyond.",
                sides=_named(self.cut_off),
            )
        if self.unseen:
            return Message(
                "No frame was seen ({sides}), so the board may go on.", sides=_named(self.unseen)
            )
        return None

    @property
    def doubt_note(self) -> Words | None:
        note = Message(
            "Check {cells} against the picture: the reading is unsure.", cells=Cells(self.doubtful)
        )
        return note if self.doubtful else None

    def to_json(self) -> dict[str, Any]:
        return {
            "position": str(self.position),
            "doubtful": [list(cell) for cell in sorted(self.doubtful)],
            "total_from": self.total_from.value,
            "cut_off": [side.name.lower() for side in Side if side in self.cut_off],
            "unseen": [side.name.lower() for side in Side if side in self.unseen],
        }


def also_safe(best: Solver, sure: Position, doubtful: Set[Cell]) -> frozenset[Cell]:
    """What the best reading proves safe, but for the cells of a margin, which may be no cells."""
    if sure != best.position:
        with suppress(ImpossibleError):
            return best.safe & {*sure.covered, *doubtful}
    return frozenset()


def _named(sides: Set[Side]) -> Words:
    return listing([name for side, name in _SIDES.items() if side in sides])
