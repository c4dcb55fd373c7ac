"""The board of a game in progress, kept in step with the moves in its record."""

from dataclasses import replace

from mineproof.core.errors import MoveError
from mineproof.core.game import Action, Change, Game, Move, Status
from mineproof.core.grid import COVERED, FLAG, Cell, cell_name
from mineproof.core.layout import Board, Layout
from mineproof.core.position import Position
from mineproof.core.replay import TimedMove
from mineproof.core.text import counted
from mineproof.play.record import Record


class Playthrough:
    """Makes moves and takes them back. The clock, the coach and the threads are `Session`'s."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._lay_out()

    @property
    def first_click(self) -> Cell | None:
        moves = (timed.move for timed in self._record.moves)
        return next((move.cell for move in moves if move.action == Action.REVEAL), None)

    @property
    def start(self) -> Cell | None:
        given = self._record.settings.board
        return given.start if given and self.first_click is None else None

    @property
    def board(self) -> Board | None:
        if (layout := self._record.layout) is None:
            return None
        return self._record.settings.board or Board(layout, self.first_click)

    @property
    def position(self) -> Position:
        """With the mine total, which until the deal is not the layout's."""
        return replace(self.game.position, mines=self._record.settings.size.mines)

    @property
    def mines_left(self) -> int:
        if self.game.status == Status.WON:
            return 0
        flags = self.game.layout.mines - self.game.mines_left
        return self._record.settings.size.mines - flags

    def check(self, move: Move) -> None:
        """:raises MoveError: with the reason, if `move` would do nothing or is not allowed."""
        if reason := _refusal(self.game, move):
            raise MoveError(reason)
        start = self.start if self._record.settings.daily else None
        if start and move.action == Action.REVEAL and move.cell != start:
            raise MoveError(f"everyone starts the daily board at {cell_name(start)}")

    def deal(self, layout: Layout | None) -> None:
        """Put `layout` under the flags that were placed before the first click."""
        self._record.layout = layout
        self._lay_out()

    def apply(self, move: Move, time_ms: int) -> Change:
        change = self.game.apply(move)
        self._changes.append(change)
        self._record.moves.append(TimedMove(time_ms, move))
        return change

    def take_back(self) -> Change:
        """:raises MoveError: if no move stands."""
        if not self._changes:
            raise MoveError("there is no move to undo")
        record, change = self._record, self._changes.pop()
        self.game.revert(change)
        record.moves.pop()
        record.stored_moves = min(record.stored_moves, len(record.moves))
        if self.first_click is None and record.settings.board is None:
            # Dealing again keeps the promise about the first click, wherever it now falls.
            self.deal(None)
        return change

    def _lay_out(self) -> None:
        """Until the deal, the moves are made on a layout with no mines."""
        record, size = self._record, self._record.settings.size
        game = Game(record.layout or Layout(size.rows, size.cols, ()))
        self._changes = [game.apply(timed.move) for timed in record.moves]
        self.game = game


def _refusal(game: Game, move: Move) -> str | None:
    shown, name = game.shown(move.cell), cell_name(move.cell)
    if move.action == Action.FLAG:
        return f"{name} is open, so it cannot take a flag" if shown < COVERED else None
    if game.targets(move):
        return None
    if move.action == Action.REVEAL:
        return f"{name} is flagged: unflag it first" if shown == FLAG else f"{name} is already open"
    if shown >= COVERED:
        return f"{name} is not open: a chord needs a clue"
    around = [game.shown(cell) for cell in game.grid.neighbours(move.cell)]
    if COVERED not in around:
        return f"there is nothing left to open around {name}"
    flags = counted(around.count(FLAG), "flag")
    return f"the {shown} at {name} has {flags} beside it: a chord needs exactly {shown}"
