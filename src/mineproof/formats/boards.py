"""Reading a board from any format that holds one, and writing it in another."""

import os
from collections.abc import Callable
from enum import StrEnum

from mineproof.core.errors import InputError, ParseError
from mineproof.core.game import Action, Game, Move
from mineproof.core.layout import Board, Layout
from mineproof.core.parsing.lines import read_lines
from mineproof.core.parsing.position_text import read_position
from mineproof.core.parsing.rows import PADDING, is_row
from mineproof.core.position import Position
from mineproof.core.replay import Replay, TimedMove
from mineproof.core.size import choice
from mineproof.core.source import decode, read_source
from mineproof.formats.board_id import encode_id
from mineproof.formats.detect import is_code, read_encoded
from mineproof.formats.mbf import write_mbf
from mineproof.formats.mine import cleared, marked_layout, write_mine
from mineproof.formats.pttacg import write_pttacg
from mineproof.formats.replays import write_rawvf
from mineproof.formats.tatham import write_tatham

_TELLING_LENGTH = 100_000


class Format(StrEnum):
    TEXT = "text"
    CONTEST = "contest"
    ID = "id"
    MBF = "mbf"
    HEX = "hex"
    TATHAM = "tatham"
    PTTACG = "pttacg"
    MINE = "mine"
    RAWVF = "rawvf"

    @property
    def holds_start(self) -> bool:
        return self in (Format.ID, Format.TATHAM, Format.RAWVF)


def fetch(source: str | None) -> tuple[bytes, str]:
    """The data and file name of a path, of `-` or None, or of an ID, a link or hex given as is."""
    if source is not None and not os.path.lexists(source) and is_code(source):
        return source.encode(errors="replace"), ""
    return read_source(source), source or ""


def load_board(source: str | None) -> Board:
    """The board that `fetch` finds at `source`."""
    return read_board(*fetch(source))


def read_board(data: bytes, name: str = "") -> Board:
    """Read a layout, an ID, a link or a replay. The extension of `name` helps to tell which."""
    return board_of(read_any(data, name))


def read_any(data: bytes, name: str = "") -> Board | Replay | Position:
    """Whatever the data holds. A position that marks every mine counts as a board."""
    if encoded := read_encoded(data, name):
        return encoded
    text = decode(data)
    try:
        return Board(Layout.parse(text))
    except ParseError as error:
        # Its traceback would keep every line of the text alive.
        as_layout = error.with_traceback(None)
    try:
        written = read_position(text)
    except ParseError as as_position:
        raise (as_position if _resembles_position(text) else as_layout) from None
    if layout := marked_layout(written):
        return Board(layout)
    return Position(written.grid.rows, written.grid.cols, written.cells, written.mines)


def _resembles_position(text: str) -> bool:
    """Of a text that neither reader takes: whether most rows hold what no layout does."""
    start = text if len(text) <= _TELLING_LENGTH else text[:_TELLING_LENGTH].lstrip("{[")
    rows = [line.text for line in read_lines(start) if is_row(line)]
    if rows and "x" in rows[0].lower():
        return True
    if not "".join(rows).strip(f"0123456789{PADDING}"):
        return False  # Nothing is covered, so it is more likely a layout that has been numbered.
    return 2 * sum(bool(row.strip(f"09.*{PADDING}")) for row in rows) > len(rows) + 1


def load_position(source: str | None, mines: int | None = None) -> Position:
    """The position that `fetch` finds at `source`. `mines` overrides its total."""
    data, name = fetch(source)
    try:
        return Position.parse(data, mines)
    except ParseError as error:
        refusal = error.with_traceback(None)
    try:
        found = read_encoded(data, name) or Layout.parse(data)
    except InputError:
        raise refusal from None
    if isinstance(found, Replay):
        raise InputError("this is a replay, not a position: use review")
    advice = "use rate, clues or play --board"
    if isinstance(found, Board):
        raise InputError(f"this is a layout, which shows the mines, not a position: {advice}")
    raise InputError(f"{refusal}; if this is a layout, {advice}")


def board_of(found: Board | Replay | Position) -> Board:
    """A replay starts where its player did, unless that was on a mine."""
    if isinstance(found, Position):
        raise InputError(
            "this is a position, which does not say where the mines are: "
            "a layout is rows of 0 and 9, or of . and *"
        )
    if isinstance(found, Board):
        return found
    game = Game(found.layout)
    for timed in found.moves:
        change = game.apply(timed.move)
        if change.opened or change.exploded:
            return Board(found.layout, timed.move.cell if change.opened else None)
    return Board(found.layout)


def write_board(board: Board, format: str) -> bytes:
    """The board in one of the `Format`s. All but MBF are text that ends in a newline."""
    kind = choice(Format, format, "the format")
    if kind == Format.MBF:
        return write_mbf(board.layout)
    if kind == Format.RAWVF:
        first = () if board.start is None else (TimedMove(0, Move(Action.REVEAL, board.start)),)
        return write_rawvf(Replay(board.layout, first, time_ms=0))
    return f"{_TEXT_WRITERS[kind](board)}\n".encode()


def write_position(position: Position, format: str) -> bytes:
    """Only `text` and `mine` can hold a position."""
    kind = choice(Format, format, "the format")
    if kind not in (Format.TEXT, Format.MINE):
        raise InputError(
            f"this is a position, which does not say where the mines are, so it cannot become "
            f"{kind}: use {Format.TEXT} or {Format.MINE}"
        )
    return f"{write_mine(position) if kind == Format.MINE else position}\n".encode()


def _write_contest(board: Board) -> str:
    if (board.layout.rows, board.layout.cols) == (1, 9):
        raise InputError("nine numbers on one line are read as a 3×3 board: use the format text")
    nines = str.maketrans("*.", "90")
    return "\n".join(" ".join(row.translate(nines)) for row in board.layout.text_rows())


_TEXT_WRITERS: dict[Format, Callable[[Board], str]] = {
    Format.TEXT: lambda board: str(board.layout),
    Format.CONTEST: _write_contest,
    Format.ID: encode_id,
    Format.HEX: lambda board: write_mbf(board.layout).hex(" "),
    Format.TATHAM: write_tatham,
    Format.PTTACG: lambda board: write_pttacg(board.layout),
    Format.MINE: lambda board: write_mine(cleared(board.layout)),
}
