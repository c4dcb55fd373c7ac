"""Records as rows of the history's tables, and back."""

import datetime
import sqlite3
from collections.abc import Iterable

from mineproof.core.game import Action, Move, Status
from mineproof.core.grid import Grid
from mineproof.core.layout import Board, Layout
from mineproof.core.replay import TimedMove
from mineproof.core.rng import seed_bits
from mineproof.core.size import Size
from mineproof.play.record import Record, Result
from mineproof.play.settings import PRACTICE, Settings, level_name, mode_name
from mineproof.play.statistics import PastGame


def game_columns(record: Record) -> dict[str, object]:
    """Every column of `games` but the id, the revision and the layout."""
    settings, result = record.settings, record.result
    start = settings.board.start if settings.board else None
    return {
        "started": record.started.isoformat(timespec="seconds"),
        "rows": settings.size.rows,
        "cols": settings.size.cols,
        "mines": settings.size.mines,
        "first": settings.first,
        "no_guess": settings.no_guess,
        "hardest": settings.hardest,
        "daily": settings.daily and settings.daily.isoformat(),
        "given": settings.board is not None,
        "start": start and settings.size.grid.index(start),
        "deal_seed": str(seed_bits(record.deal_seed)),
        "fresh": record.fresh,
        "assisted": record.assisted,
        "status": record.status,
        "time_ms": record.time_ms,
        "result_won": result and result.won,
        "result_ms": result and result.time_ms,
        "result_assisted": result and result.assisted,
    }


def unstored_moves(record: Record) -> list[tuple[object, ...]]:
    """The rows that `moves` lacks."""
    index, stored = record.settings.size.grid.index, record.stored_moves
    return [
        (record.id, number, timed.time_ms, timed.move.action, index(timed.move.cell))
        for number, timed in enumerate(record.moves[stored:], stored)
    ]


def layout_bits(layout: Layout) -> bytes:
    bits = bytearray((layout.grid.area + 7) // 8)
    for row, col in layout.mine_cells:
        byte, bit = divmod(row * layout.cols + col, 8)
        bits[byte] |= 1 << bit
    return bytes(bits)


def _read_result(row: sqlite3.Row) -> Result | None:
    if row["result_won"] is None:
        return None
    return Result(bool(row["result_won"]), int(row["result_ms"]), bool(row["result_assisted"]))


def read_past_game(row: sqlite3.Row) -> PastGame:
    size = Size(row["rows"], row["cols"], row["mines"])
    mode = mode_name(row["first"], row["no_guess"], row["hardest"], bool(row["daily"]))
    return PastGame(
        id=row["id"],
        started=datetime.datetime.fromisoformat(row["started"]),
        size=size,
        level=level_name(size),
        mode=mode if row["fresh"] else PRACTICE,
        status=Status(row["status"]),
        time_ms=int(row["time_ms"]),
        assisted=bool(row["assisted"]),
        result=_read_result(row),
    )


def read_record(row: sqlite3.Row, move_rows: Iterable[sqlite3.Row]) -> Record:
    """:raises ValueError, TypeError: if the rows make no sense."""
    size = Size(row["rows"], row["cols"], row["mines"])
    grid = size.grid
    layout = None if row["layout"] is None else _read_layout(grid, row["layout"])
    if layout and layout.size != size:
        raise ValueError(f"game {row['id']} has the wrong number of mines")
    start = None if row["start"] is None else grid.cell(row["start"])
    settings = Settings(
        size,
        row["first"],
        bool(row["no_guess"]),
        row["hardest"],
        board=Board(layout, start) if layout and row["given"] else None,
        daily=row["daily"] and datetime.date.fromisoformat(row["daily"]),
    )
    moves = [
        TimedMove(int(move["time_ms"]), Move(Action(move["action"]), grid.cell(move["cell"])))
        for move in move_rows
    ]
    if not all(timed.move.cell in grid for timed in moves):
        raise ValueError(f"game {row['id']} has a move off the board")
    return Record(
        settings,
        int(row["deal_seed"]),
        layout,
        bool(row["fresh"]),
        moves,
        Status(row["status"]),
        int(row["time_ms"]),
        bool(row["assisted"]),
        _read_result(row),
        datetime.datetime.fromisoformat(row["started"]),
        row["id"],
        row["revision"],
        len(moves),
    )


def _read_layout(grid: Grid, bits: bytes) -> Layout:
    mines = (8 * at + bit for at, byte in enumerate(bits) for bit in range(8) if byte >> bit & 1)
    return Layout(grid.rows, grid.cols, map(grid.cell, mines))
