"""How one cell looks."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from mineproof.core.grid import COVERED, FLAG, Cell, Grid
from mineproof.play.coach import Odds, whole_percent
from mineproof.tui.themes import PALETTES, Palette


class Look(Enum):
    COVERED = auto()
    CLUE = auto()
    CITED = auto()
    FLAG = auto()
    WRONG_FLAG = auto()
    MINE = auto()
    PROVEN_MINE = auto()
    EXPLODED = auto()
    SAFE = auto()
    GUESS = auto()
    START = auto()
    GROUP = auto()
    CHANCE = auto()
    USUAL_CHANCE = auto()


SYMBOLS = {
    Look.COVERED: "·",
    Look.FLAG: "⚑",
    Look.WRONG_FLAG: "✗",
    Look.MINE: "●",
    Look.PROVEN_MINE: "●",
    Look.EXPLODED: "✸",
    Look.SAFE: "✓",
    Look.GUESS: "?",
    Look.START: "◆",
}


Marks = tuple[tuple[Look, Collection[Cell]], ...]
"""Cells to draw with a look of their own. The first that holds a cell wins."""


class Tile(NamedTuple):
    look: Look
    number: int = 0
    """A clue, a chance in percent, or the code of a group's letter."""


@dataclass(frozen=True)
class Picture:
    """A board and what is drawn over it. Only the cells on screen are ever asked for."""

    grid: Grid
    shown: Callable[[Cell], int]
    marks: Marks = ()
    odds: Odds | None = None
    letters: Mapping[Cell, str] = field(default_factory=dict)
    """The cells of the groups that a proof calls by a letter."""

    def tile(self, cell: Cell) -> Tile:
        code = self.shown(cell)
        for look, cells in self.marks:
            if cell in cells and (look == Look.CITED) == (code < COVERED):
                return Tile(look, code)
        if code < COVERED:
            return Tile(Look.CLUE, code)
        if code == COVERED and cell in self.letters:
            return Tile(Look.GROUP, ord(self.letters[cell][0]))
        odds, index = self.odds, cell[0] * self.grid.cols + cell[1]
        if odds and cell in odds.safe:
            return Tile(Look.WRONG_FLAG if code == FLAG else Look.SAFE)
        if code == FLAG:
            return Tile(Look.FLAG)
        if odds and cell in odds.mines:
            return Tile(Look.PROVEN_MINE)
        if odds and (chance := odds.probabilities[index]) is not None:
            look = Look.USUAL_CHANCE if chance == odds.usual else Look.CHANCE
            return Tile(look, whole_percent(chance))
        return Tile(Look.COVERED)


_FAINT = (Look.COVERED, Look.CHANCE, Look.USUAL_CHANCE)
_FILLED = (Look.CITED, Look.EXPLODED, Look.SAFE, Look.GUESS, Look.START)


@lru_cache(maxsize=4096)
def draw_tile(theme: str, tile: Tile, shade: int, width: int, cursor: bool) -> Segment:
    """The line of a cell that holds its symbol."""
    palette = PALETTES[theme]
    ink, paper = _colours(palette, tile, shade)
    if cursor:
        ink = paper if tile.look in _FILLED else palette.text
    style = Style(
        color=ink,
        bgcolor=palette.background if cursor else paper,
        bold=cursor or tile.look not in _FAINT,
        # These tell odds, the cursor and cited clues from plain clues where there is no colour.
        italic=tile.look == Look.CHANCE and width == 2,
        reverse=cursor,
        underline=tile.look == Look.CITED and (cursor or width == 2),
    )
    text = _symbols(tile, width, cursor)
    return Segment(text.rjust(width) if width == 2 else text.center(width), style)


def _symbols(tile: Tile, width: int, cursor: bool) -> str:
    if tile.look == Look.USUAL_CHANCE and width <= 3 and not cursor:
        # In narrow cells these would be a wall of digits, so the coach gives the figure.
        return SYMBOLS[Look.COVERED]
    if tile.look in (Look.CHANCE, Look.USUAL_CHANCE):
        return f"{tile.number:02}" if width == 2 else f"{tile.number:2}%"
    written = chr(tile.number) if tile.look == Look.GROUP else str(tile.number or " ")
    symbol = SYMBOLS.get(tile.look, written)
    if cursor:
        return f"▸{symbol}" if width == 2 else f"[{symbol}]"
    return f"({symbol})" if tile.look == Look.CITED and width > 2 else symbol


def _colours(palette: Palette, tile: Tile, shade: int) -> tuple[str, str]:
    """The symbol's colour and the cell's."""
    covered = palette.covered[shade]
    match tile.look:
        case Look.COVERED:
            return _blend(covered, palette.text, 0.4), covered
        case Look.USUAL_CHANCE:
            return _blend(covered, palette.text, 0.55), covered
        case Look.CLUE:
            ink = palette.clues[tile.number - 1] if tile.number else palette.text
            return ink, palette.opened[shade]
        case Look.FLAG:
            return palette.flag, covered
        case Look.GROUP:
            return palette.text, _blend(covered, palette.cited, 0.25)
        case Look.MINE:
            return palette.text, covered
        case Look.PROVEN_MINE:
            return palette.text, _blend(covered, palette.danger, 0.65)
        case Look.CHANCE:
            return palette.text, _blend(covered, palette.danger, 0.006 * tile.number)
        case Look.CITED:
            return palette.background, palette.cited
        case Look.SAFE | Look.START:
            return palette.background, palette.safe
        case Look.GUESS:
            return palette.background, palette.accent
        case Look.WRONG_FLAG:
            return palette.danger, palette.background
        case Look.EXPLODED:
            return palette.background, palette.danger


def _blend(base: str, tint: str, amount: float) -> str:
    return Color.parse(base).blend(Color.parse(tint), amount).hex
