"""Writing results byte for byte, as contest judges and binary formats need them."""

import sys

from mineproof.core.errors import InputError


def write_bytes(data: bytes, binary: bool = False) -> None:
    """Write to standard output with no change of line ends. A terminal gets no binary data."""
    if binary and sys.stdout.isatty():
        raise InputError("this format is binary: add > FILE to save it, or use --format hex")
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
