"""Every game played, in one SQLite file that several games may use at once."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Self

from mineproof.core.errors import InputError
from mineproof.core.game import Action, Status
from mineproof.core.replay import Replay
from mineproof.play import database, rows
from mineproof.play.database import HistoryError
from mineproof.play.record import Record
from mineproof.play.statistics import PastGame, Statistics, tally

_FAULTS = (OSError, sqlite3.Error, ValueError, TypeError, IndexError)


class History:
    """The games at `path`: by default in `MINEPROOF_HOME`, or else the user's data folder.

    Any thread may use it. Reading a history that cannot be read raises `HistoryError`. Saving
    never raises, since play must go on: `problem` tells of a failure.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = database.default_path() if path is None else Path(path)
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._fault: str | None = None
        self._stopped = False
        self._told: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @property
    def problem(self) -> str | None:
        """Why games are not being saved, if they are not. It opens the file to find out."""
        with self._lock:
            if self._connection is None and self._fault is None:
                with suppress(HistoryError), self._transaction():
                    pass
            return self._fault and f"{self._fault}. Games are not being saved."

    def new_problem(self) -> str | None:
        """`problem`, unless this has told of it already."""
        with self._lock:
            told, self._told = self._told, self.problem
            return self._told if self._told != told else None

    def games(self, limit: int | None = None) -> list[PastGame]:
        """The games that were begun, the last played first."""
        with self._transaction() as connection:
            query = "SELECT * FROM games ORDER BY revision DESC LIMIT ?"
            found = connection.execute(query, (-1 if limit is None else limit,))
            return [rows.read_past_game(row) for row in found]

    def replay(self, game: int) -> Replay:
        """The game with this id. An unfinished one gives its mines away, so it becomes assisted."""
        record = self._latest("id = ?", game) if 0 <= game < 2**63 else None
        if record is None:
            raise InputError(f"the history has no game {game}")
        return self._replay(record)

    def last_game(self) -> Replay | None:
        """The last game that was finished, or failing that the last that was begun."""
        record = self._latest("status != ?", Status.PLAYING) or self._latest("layout IS NOT NULL")
        return self._replay(record) if record else None

    def last_played(self) -> Record | None:
        """The game that was played last, finished or not."""
        return self._latest("true")

    def unfinished(self, other_than: int | None = None) -> Record | None:
        """The last unfinished game, for `Session.resume`."""
        return self._latest("status = ? AND id IS NOT ?", Status.PLAYING, other_than)

    def statistics(self) -> Statistics:
        return tally(reversed(self.games()))

    def save(self, record: Record) -> None:
        """Bring the stored game up to date with `record`, in one transaction."""
        with self._lock:
            if self.problem and self._stopped:
                return
            with suppress(HistoryError):
                with self._transaction(write=True) as connection:
                    stored = _write(connection, record)
                record.id, record.revision = stored.id, stored.revision
                record.fresh, record.assisted = stored.fresh, stored.assisted
                record.stored_moves = len(record.moves)
                if self._fault:
                    self._fault = None
                    connection.execute(f"PRAGMA busy_timeout = {database.BUSY_WAIT_MS}")

    def _replay(self, record: Record) -> Replay:
        if record.status == Status.PLAYING and not self._stopped:
            with self._transaction(write=True) as connection:
                connection.execute("UPDATE games SET assisted = 1 WHERE id = ?", (record.id,))
        return record.replay()

    def _latest(self, condition: str, *values: object) -> Record | None:
        with self._transaction() as connection:
            query = f"SELECT * FROM games WHERE {condition} ORDER BY revision DESC LIMIT 1"
            row = connection.execute(query, values).fetchone()
            if row is None:
                return None
            moves = "SELECT * FROM moves WHERE game = ? ORDER BY number"
            return rows.read_record(row, connection.execute(moves, (row["id"],)))

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = database.connect(self.path)
                    if database.is_read_only(self.path):
                        self._fault = f"the history at {self.path} is read-only"
                        self._stopped = True
                with database.transaction(self._connection, write):
                    yield self._connection
            except _FAULTS as error:
                self._fault = database.describe(self.path, error)
                if self._connection and database.is_busy(error):
                    # Later moves try again and catch up, but no longer keep the player waiting.
                    self._connection.execute("PRAGMA busy_timeout = 0")
                else:
                    self._stopped = True
                raise HistoryError(self._fault) from error


def _write(connection: sqlite3.Connection, record: Record) -> Record:
    """Store the game, and return a copy of its record as the history now has it."""
    query = "SELECT revision, assisted FROM games WHERE id = ?"
    before = connection.execute(query, (record.id,)).fetchone()
    if before and before["revision"] == record.revision:
        record = replace(record, assisted=record.assisted or bool(before["assisted"]))
    else:
        # Either the game is new, or it was resumed and played elsewhere. Then that one keeps the
        # row, and this one goes on as a copy, on a layout that may have been seen.
        seen = record.id is not None or _is_a_known_daily(connection, record)
        record = replace(record, id=None, stored_moves=0, fresh=record.fresh and not seen)

    record.revision = 1 + (connection.execute("SELECT max(revision) FROM games").fetchone()[0] or 0)
    columns = {**rows.game_columns(record), "revision": record.revision}
    # The layout can change only while the first click is not among the stored moves.
    stored = islice(record.moves, record.stored_moves)
    if not any(timed.move.action == Action.REVEAL for timed in stored):
        columns["layout"] = record.layout and rows.layout_bits(record.layout)
    names, slots = ", ".join(columns), ", ".join("?" * len(columns))
    if record.id is None:
        insert = f"INSERT INTO games ({names}) VALUES ({slots})"
        record.id = connection.execute(insert, [*columns.values()]).lastrowid
    else:
        update = f"UPDATE games SET ({names}) = ({slots}) WHERE id = ?"
        connection.execute(update, [*columns.values(), record.id])
    undone = "DELETE FROM moves WHERE game = ? AND number >= ?"
    connection.execute(undone, (record.id, record.stored_moves))
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows.unstored_moves(record))
    return record


def _is_a_known_daily(connection: sqlite3.Connection, record: Record) -> bool:
    """Whether this is a daily board that was played before, under that name or another."""
    if not (record.settings.daily and record.layout):
        return False
    query = "SELECT 1 FROM games WHERE layout = ?"
    return bool(connection.execute(query, (rows.layout_bits(record.layout),)).fetchone())
