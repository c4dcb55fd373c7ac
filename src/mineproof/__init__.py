"""Minesweeper that can prove every move."""

from mineproof.core.errors import (
    BudgetError,
    ImpossibleError,
    InputError,
    MineproofError,
    MoveError,
    ParseError,
    UnavailableError,
)
from mineproof.core.game import Game, Status
from mineproof.core.layout import Layout
from mineproof.core.position import Position

__all__ = [
    "BudgetError",
    "Game",
    "ImpossibleError",
    "InputError",
    "Layout",
    "MineproofError",
    "MoveError",
    "ParseError",
    "Position",
    "Status",
    "UnavailableError",
]
