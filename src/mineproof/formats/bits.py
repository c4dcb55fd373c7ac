"""Bit strings, which IDs and links spell as digits. The first bit is the most significant."""

from mineproof.core.grid import Grid
from mineproof.core.layout import Layout

BASE_32 = "0123456789abcdefghijklmnopqrstuv"

_TO_BITS = bytes.maketrans(b"\0\1", b"01")
_TO_MASK = bytes.maketrans(b"01", b"\0\1")


def bits_of(layout: Layout) -> str:
    """A bit for each cell, row after row: 1 for a mine."""
    return layout.mask.translate(_TO_BITS).decode()


def layout_of(grid: Grid, bits: str) -> Layout:
    return Layout.from_mask(grid.rows, grid.cols, bits.encode().translate(_TO_MASK))


def to_base_32(bits: str) -> str:
    """Five bits a digit, with zeros to fill the last."""
    bits += "0" * (-len(bits) % 5)
    return "".join(BASE_32[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))


def from_base_32(digits: str) -> str:
    return f"{int(digits, 32):0{5 * len(digits)}b}" if digits else ""
