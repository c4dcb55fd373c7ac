"""What commands write: results byte for byte, output files, and notes on standard error."""

import sys
from pathlib import Path

from mineproof.core.errors import InputError
from mineproof.core.text import plain


def write_bytes(data: bytes, binary: bool = False) -> None:
    """Write to standard output with no change of line ends. A terminal gets no binary data."""
    if binary and sys.stdout.isatty():
        raise InputError("this format is binary: add > FILE to save it, or use --format hex")
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def write_file(path: str, data: bytes) -> None:
    """Write the file that an option names, and say so. `-` is standard output."""
    if path == "-":
        write_bytes(data)
        return
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write '{plain(path)}': {str(error.strerror).lower()}") from None
    print(f"Wrote {plain(path)}", file=sys.stderr)


def note(message: str) -> None:
    """Tell the user something that does not stop the command."""
    print(f"mineproof: {plain(message)}", file=sys.stderr)
