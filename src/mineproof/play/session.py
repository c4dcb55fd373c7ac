"""One game in progress. The three front ends only turn input into calls on it, and draw it."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from mineproof.core.errors import InputError, MoveError
from mineproof.core.game import Action, Change, Move, Status
from mineproof.core.grid import COVERED, Cell
from mineproof.core.layout import Board
from mineproof.core.position import Position
from mineproof.core.replay import Replay
from mineproof.play import coach
from mineproof.play.clock import Clock
from mineproof.play.coach import HintStep, Odds
from mineproof.play.ending import Aftermath, Ending, aftermath, explain_ending
from mineproof.play.history import History
from mineproof.play.playthrough import Playthrough
from mineproof.play.record import Record, Result
from mineproof.play.settings import PRACTICE, Settings


class Session:
    """A game with its deal, clock, undo and hints, stored in `history` move by move.

    Any thread may call anything. The slow calls (a no-guess first click, `hint`, `odds` and
    `ending`) work outside `lock`; hold it to read several values at one instant. Whatever is
    refused raises `MoveError` with the reason, and changes nothing.
    """

    def __init__(
        self,
        game: Settings | Record | None = None,
        history: History | None = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._record = game if isinstance(game, Record) else Record.new(game or Settings())
        self.settings = self._record.settings
        self.grid = self.settings.size.grid
        self.history = history
        self.lock = threading.RLock()
        self.version = 0
        """Goes up whenever the board changes, so that a late answer can be told from a new one."""
        self._clock = Clock(self._record.time_ms, now)
        self._paused = False
        self._hint: HintStep | None = None
        self._playthrough = Playthrough(self._record)
        if self.opened and self.status == Status.PLAYING:
            self._clock.start()

    @classmethod
    def resume(cls, history: History) -> "Session":
        """Go back into the last unfinished game.

        :raises InputError: if there is none, or the history cannot be read.
        """
        record = history.unfinished()
        if record is None:
            raise InputError("there is no unfinished game to resume")
        return cls(record, history)

    @property
    def id(self) -> int | None:
        """The game's number in the history, from its first move on."""
        return self._record.id

    @property
    def mode(self) -> str:
        """As in "classic" and "no-guess pair"; or "practice", if the layout could be known."""
        return self.settings.mode if self._record.fresh else PRACTICE

    @property
    def resumable(self) -> bool:
        """Whether the game is unfinished and the history has all of it."""
        stored = self.history and self.id is not None and not self.history.problem
        return bool(stored) and self.status == Status.PLAYING

    @property
    def status(self) -> Status:
        return self._playthrough.game.status

    @property
    def position(self) -> Position:
        """What the player sees, which in a pause is a covered board."""
        size = self.settings.size
        with self.lock:
            if self._paused:
                return Position.blank(size.rows, size.cols, size.mines)
            return self._playthrough.position

    def shown(self, cell: Cell) -> int:
        """One cell of `position`, at a cost that does not grow with the board."""
        return COVERED if self._paused else self._playthrough.game.shown(cell)

    @property
    def mines_left(self) -> int:
        with self.lock:
            return self._playthrough.mines_left

    @property
    def elapsed_ms(self) -> int:
        with self.lock:
            return self._clock.elapsed_ms

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def assisted(self) -> bool:
        """Whether a hint, the odds or undo was used."""
        return self._record.assisted

    @property
    def dealt(self) -> bool:
        return self._record.layout is not None

    @property
    def opened(self) -> bool:
        """Whether the first click has been made."""
        return self._playthrough.first_click is not None

    @property
    def start(self) -> Cell | None:
        """Where to make the first click, on a board that says so, until it is made."""
        return self._playthrough.start

    @property
    def board(self) -> Board | None:
        """The layout and its start, once dealt. Keep it from the player of a running game."""
        return self._playthrough.board

    @property
    def last_cell(self) -> Cell | None:
        return self._record.moves[-1].move.cell if self._record.moves else None

    @property
    def can_undo(self) -> bool:
        return bool(self._record.moves) and self.status != Status.WON and not self._paused

    def reveal(self, cell: Cell) -> Change:
        return self.play(Move(Action.REVEAL, cell))

    def flag(self, cell: Cell) -> Change:
        return self.play(Move(Action.FLAG, cell))

    def chord(self, cell: Cell) -> Change:
        return self.play(Move(Action.CHORD, cell))

    def opening_move(self, cell: Cell) -> Move:
        """What the main button or key means: a chord on a clue, and a reveal elsewhere."""
        return Move(Action.CHORD if self.shown(cell) < COVERED else Action.REVEAL, cell)

    def play(self, move: Move) -> Change:
        """Make a move. The first cell revealed deals the board and starts the clock.

        :raises InputError: for a cell off the board.
        :raises BudgetError: if no fair board was found for this first click.
        """
        move = Move(move.action, self.grid.cell(self.grid.index(move.cell)))
        record, layout = self._record, None
        with self.lock:
            self._check(move)
        if move.action == Action.REVEAL and not self.dealt:
            layout = self.settings.deal(move.cell, record.deal_seed)
        with self.lock:
            self._check(move)
            if layout and not self.dealt:
                self._playthrough.deal(layout)
            time_ms = self._clock.elapsed_ms
            change = self._playthrough.apply(move, time_ms)
            if self.status != Status.PLAYING:
                self._clock.stop(time_ms)
                won = self.status == Status.WON
                record.result = record.result or Result(won, time_ms, self.assisted)
            elif change.opened:
                self._clock.start()
            self._board_changed()
            return change

    def undo(self) -> Change:
        """Take back the last move, a losing one too, and return what it had done."""
        with self.lock:
            if self.status != Status.LOST:
                self._check_running()
            change = self._playthrough.take_back()
            self._record.assisted = True
            if self.opened:
                self._clock.start()
            else:
                self._clock.stop(0)
            self._board_changed()
            return change

    def retry(self) -> "Session":
        """Leave this game for a new one on the same layout, which is no fresh deal."""
        with self.lock:
            if (board := self.board) is None:
                raise MoveError("there is no board to retry yet: it is dealt at the first click")
            # What the retry uncovers would help in this game too, if it were resumed.
            self._record.assisted |= self.status == Status.PLAYING
            return self.switch(replace(self.settings, board=board, daily=None))

    def switch(self, game: Settings | Record) -> "Session":
        """Leave this game, which can be resumed if it is unfinished, for a new one."""
        self.pause()
        return Session(game, self.history, self._clock.now)

    def switch_to_unfinished(self) -> "Session":
        """Leave this game for the last unfinished one before it.

        :raises InputError: if there is none, or the history cannot be read.
        """
        record = self.history.unfinished(other_than=self.id) if self.history else None
        if record is None:
            raise InputError("there is no other unfinished game")
        return self.switch(record)

    def pause(self) -> None:
        """Stop the clock, hide the board and store the time. Call it on leaving a game, too."""
        with self.lock:
            if self.status == Status.PLAYING:
                self._paused = True
                self._clock.stop()
                self._save()

    def unpause(self) -> None:
        with self.lock:
            if self._paused and self.opened:
                self._clock.start()
            self._paused = False

    def hint(self) -> HintStep:
        """The first stage of a hint or, while the board stays the same, the next one."""
        with self.lock:
            self._assist()
            if self._hint:
                self._hint = self._hint.next()
                return self._hint
            position, version, dealt, start = self.position, self.version, self.dealt, self.start
        step = coach.first_hint(position, dealt, start)
        with self.lock:
            if version == self.version:
                # Another thread may have asked at the same time, and then this is the next stage.
                step = self._hint = self._hint.next() if self._hint else step
        return step

    def odds(self) -> Odds:
        """Each covered cell's chance of a mine."""
        with self.lock:
            self._assist()
            position, dealt, start = self.position, self.dealt, self.start
        return coach.odds(position, dealt, start)

    def aftermath(self) -> Aftermath | None:
        """The mines and the wrong flags, once the game is over."""
        with self.lock:
            return None if self.status == Status.PLAYING else aftermath(self._playthrough.game)

    def ending(self) -> Ending | None:
        """How the game ended and why, once it has. For a loss this runs the solver."""
        with self.lock:
            if self.status == Status.PLAYING:
                return None
            record = replace(self._record, moves=list(self._record.moves))
        return explain_ending(record, self.history)

    def replay(self) -> Replay:
        """The game so far. It holds the layout, so keep it from the player of a running game."""
        with self.lock:
            return replace(self._record.replay(), time_ms=self._clock.elapsed_ms)

    def _check_running(self) -> None:
        if self.status != Status.PLAYING:
            raise MoveError(f"the game is over: you {self.status}")
        if self._paused:
            raise MoveError("the game is paused")

    def _check(self, move: Move) -> None:
        self._check_running()
        self._playthrough.check(move)

    def _assist(self) -> None:
        self._check_running()
        if not self.assisted:
            self._record.assisted = True
            self._save()

    def _board_changed(self) -> None:
        self.version += 1
        self._hint = None
        self._save()

    def _save(self) -> None:
        record = self._record
        record.status, record.time_ms = self.status, self._clock.elapsed_ms
        if self.history and (record.moves or record.id is not None):
            self.history.save(record)
