"""What every reader of positions hands back."""

from typing import NamedTuple

from mineproof.core.grid import COVERED, FLAG, Grid

_TO_CODES = bytes.maketrans(b"012345678.?mF", bytes([*range(9), COVERED, COVERED, COVERED, FLAG]))


class WrittenPosition(NamedTuple):
    grid: Grid
    symbols: str
    """Row after row of clues, `.` and `F`, and of `?` and `m`: covered cells that may be mines."""
    mines: int | None

    @property
    def cells(self) -> bytes:
        return self.symbols.encode().translate(_TO_CODES)
