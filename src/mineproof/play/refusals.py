"""Words for a move that the rules would ignore."""

from mineproof.core.game import Action, Game, Move
from mineproof.core.grid import COVERED, FLAG, cell_name


def refusal(game: Game, move: Move) -> str | None:
    """Why `move` would do nothing in a running game, or None if it would do something."""
    shown, name = game.shown(move.cell), cell_name(move.cell)
    if move.action == Action.FLAG:
        return f"{name} is open, so it cannot take a flag" if shown < COVERED else None
    if game.targets(move):
        return None
    if move.action == Action.REVEAL:
        return f"{name} is flagged: unflag it first" if shown == FLAG else f"{name} is already open"
    if shown >= COVERED:
        return f"{name} is not open: a chord needs a clue"
    around = [game.shown(cell) for cell in game.grid.neighbours(move.cell)]
    if COVERED not in around:
        return f"there is nothing left to open around {name}"
    flags = around.count(FLAG)
    return (
        f"the {shown} at {name} has {flags} flag{'' if flags == 1 else 's'} beside it: "
        f"a chord needs exactly {shown}"
    )
