"""Reading positions from text."""

import re

from mineproof.core.grid import COVERED, FLAG


def read_position(text: str | bytes) -> tuple[int, int, bytes, int | None]:
    """Rows, columns, the flat grid, and the mine total if the text gives one."""
    lines = (text.decode() if isinstance(text, bytes) else text).split()
    header = re.fullmatch(r"(\d+)x(\d+)x(\d+)", lines[0])
    rows = lines[1:] if header else lines
    cells = bytes(int(c) if c.isdigit() else FLAG if c == "F" else COVERED for c in "".join(rows))
    return len(rows), len(rows[0]), cells, int(header[3]) if header else None
