"""Telling apart the formats that are not grids: replays, MBF, IDs, links and JSON."""

import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

from mineproof.core.errors import InputError
from mineproof.core.layout import Board
from mineproof.core.parsing.lines import read_lines
from mineproof.core.parsing.rows import filled
from mineproof.core.replay import Replay
from mineproof.core.source import check_length, decode
from mineproof.formats import board_id, board_json, mbf, pttacg, tatham
from mineproof.formats.replays import looks_like_replay, read_replay

_HEX_PAIRS = re.compile(r"\s*(?:[0-9a-f]{2}[ \t,;]+){3}[0-9a-f]{2}(?!\w)", re.IGNORECASE)
_HEX_WORD = re.compile(r"\s*[0-9a-f]{8,}\s*", re.IGNORECASE)


def _read_id(line: str) -> Board:
    return board_id.decode_id(next(board_id.PATTERN.finditer(line))[0])


# The formats that fit on a line, and may stand in a link or a sentence there.
_ONE_LINERS: dict[re.Pattern[str], Callable[[str], Board]] = {
    board_id.PATTERN: _read_id,
    pttacg.PATTERN: lambda line: Board(pttacg.read_pttacg(line)),
    tatham.PATTERN: tatham.read_tatham,
}


def is_code(text: str) -> bool:
    """Whether an argument that names no file is itself an ID, a link or hex."""
    patterns = (*_ONE_LINERS, re.compile("analysis="))
    if any(pattern.search(unquote(text)) for pattern in patterns):
        return not re.search(r"\.[A-Za-z]{2,5}$", text)
    return bool(_HEX_PAIRS.match(text) or _HEX_WORD.fullmatch(text))


def read_encoded(data: bytes, name: str = "") -> Board | Replay | None:
    """What the data holds, or None if it is in none of these formats and so may be a grid."""
    check_length(data)
    if mbf.has_mbf_length(data):
        with suppress(InputError):
            return Board(mbf.read_mbf(data))
    if looks_like_replay(data, name):
        return read_replay(data, name)
    text = decode(data)
    is_binary = re.search(r"[\x00-\x08]", text)
    if is_binary and (name.lower().endswith(mbf.EXTENSIONS) or mbf.has_mbf_length(data)):
        return Board(mbf.read_mbf(data))
    if is_binary:
        raise InputError("this binary file is no MBF board and no AVF, RMV, EVF or MVF replay")
    if found := len(board_json.PATTERN.findall(text)):
        _need_one(found)
        return board_json.read_board_json(text)
    return _read_one_liner(unquote(text)) or _read_hex(text, name)


def _need_one(boards: int) -> None:
    if boards > 1:
        raise InputError(f"the text holds {boards:,} boards: give one at a time")


def _read_one_liner(text: str) -> Board | None:
    lines = [line.text for line in read_lines(text)]
    found = [
        (line, next(read for pattern, read in _ONE_LINERS.items() if pattern.search(line)))
        for line in lines
        if re.search("[-=:#]", line) and any(pattern.search(line) for pattern in _ONE_LINERS)
    ]
    _need_one(len(found))
    if not found:
        return None
    line, read = found[0]
    return read(line)


def _read_hex(text: str, name: str) -> Board | None:
    lines = [line.text for line in filled(read_lines(text))]
    start = next((at for at, line in enumerate(lines[:9]) if _HEX_PAIRS.match(line)), None)
    digits = "\n".join(lines[start:])
    if start is not None or name.lower().endswith((".hex", *mbf.EXTENSIONS)):
        return Board(mbf.read_mbf(mbf.from_hex(digits)))
    # Rows of 0 and 9 are hex digits too, and `09090000` would even be a valid board.
    if re.search("[1-8a-fA-F]", digits):
        with suppress(InputError):
            return Board(mbf.read_mbf(mbf.from_hex(digits)))
    if len(lines) == 1 and _HEX_WORD.fullmatch(digits) and re.search("[a-eA-E]", digits):
        return Board(mbf.read_mbf(mbf.from_hex(digits)))
    return None
