"""JSMinesweeper's `.mine` files: a position, which is a layout too if it marks every mine."""

from mineproof.core.errors import InputError
from mineproof.core.grid import COVERED, FLAG, MINE
from mineproof.core.layout import Layout
from mineproof.core.parsing.written import WrittenPosition
from mineproof.core.position import Position

_MARKS_TO_MASK = bytes(char in b"F?m" for char in range(256))
_FLAG_MINES = bytes.maketrans(bytes([MINE]), bytes([FLAG]))


def marked_layout(written: WrittenPosition) -> Layout | None:
    """The layout, if the marks are as many as the mines and every clue agrees with them."""
    mask = written.symbols.encode().translate(_MARKS_TO_MASK)
    if mask.count(1) != written.mines:
        return None
    layout = Layout.from_mask(written.grid.rows, written.grid.cols, mask)
    pairs = zip(written.cells, layout.numbers, strict=True)
    return layout if all(shown >= COVERED or shown == true for shown, true in pairs) else None


def cleared(layout: Layout) -> Position:
    """The position of a won game, with every mine flagged."""
    return Position(layout.rows, layout.cols, layout.numbers.translate(_FLAG_MINES), layout.mines)


def write_mine(position: Position) -> str:
    if position.mines is None:
        raise InputError("a .mine file needs the mine total: give --mines")
    return str(position).replace(".", "H")
