"""Standard streams that survive any encoding, and being closed or full."""

import codecs
import contextlib
import io
import os
import sys
import unicodedata

# What a terminal with no such sign shows in its place.
_STAND_INS = {
    **{"×": "x", "–": "-", "—": "-", "−": "-", "…": "...", "·": ".", "•": "*", "±": "+-"},
    **{"‘": "'", "’": "'", "“": '"', "”": '"'},  # noqa: RUF001
    **{"≈": "~", "≤": "<=", "≥": ">=", "→": "->", "←": "<-", "─": "-", "│": "|"},
}


def prepare_streams() -> None:
    """Make reading and printing safe from encoding errors and from a stream that is not open."""
    codecs.register_error("mineproof.respell", _respell)
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "mineproof.respell"),
        ("stderr", "w", "mineproof.respell"),
    ):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors=errors))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def drop_stuck_output() -> None:
    """Flush what can be. Python would otherwise try the rest again at exit, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _respell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(char: str) -> str:
    unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _STAND_INS.get(char) or (unaccented if unaccented.isalnum() else "?")
