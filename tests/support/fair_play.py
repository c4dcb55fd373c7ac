"""Judges a dealt board from outside the kernel, seeing only what a player sees."""

from mineproof import Game, analyze


def clears_by_analysis(layout, start, exact=True):
    """Opens what `analyze` proves until it proves nothing. `exact` picks the Python counter."""
    game = Game(layout)
    game.reveal(start)
    while game.status == "playing" and (safe := analyze(game.position, exact=exact).safe):
        for cell in sorted(safe):
            if game.status == "playing":
                game.reveal(cell)
    return game.status == "won"


def starts_on_a_zero(board):
    return board.layout.numbers[board.layout.grid.index(board.start)] == 0
