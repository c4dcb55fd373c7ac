"""Getting a user's bytes, from a file or standard input, and turning them into text."""

import codecs
import sys

from mineproof.core.errors import InputError
from mineproof.core.text import plain

MAX_BYTES = 16 * 1024 * 1024

_TELLING_BYTES = 4096
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It starts like the UTF-16 mark, so it goes first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def is_standard_input(path: str | None) -> bool:
    return path is None or path == "-"


def read_source(path: str | None) -> bytes:
    """The bytes of a file, or of standard input if `path` is None or `-`.

    :raises InputError: if it cannot be read, or holds more than 16 MB.
    """
    name = "standard input" if is_standard_input(path) else f"'{plain(str(path))}'"
    try:
        if path is None or is_standard_input(path):
            data = _read_standard_input()
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"there is no file {name}") from None
    except IsADirectoryError:
        raise InputError(f"{name} is a folder, not a file") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot read {name}: {cause.lower()}") from None
    check_length(data, name)
    return data


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise ValueError("it is closed")
    if not sys.stdin.isatty():
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    print(f"Type or paste the board, then press {end} on a new line.", file=sys.stderr)
    return sys.stdin.buffer.read()


def check_length(data: str | bytes, name: str = "the input") -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES >> 20} MB")


def decode(data: str | bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16, UTF-32 or a Windows code page."""
    if not isinstance(data, str | bytes | bytearray):
        raise InputError(f"expected text or bytes, not {type(data).__name__}")
    check_length(data)
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    encoding = _encoding(data[:_TELLING_BYTES])
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        # Cells are ASCII in every code page, so a wrong guess can only garble a title.
        fallback = "cp1252" if encoding == "utf-8" else encoding
        return data.removeprefix(codecs.BOM_UTF8).decode(fallback, "replace")


def _encoding(data: bytes | bytearray) -> str:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows itself by the zero in every other byte.
    pairs = len(data) // 2
    if 2 * data[1::2].count(0) > pairs:
        return "utf-16-le"
    return "utf-16-be" if 2 * data[::2].count(0) > pairs else "utf-8"
