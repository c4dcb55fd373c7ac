"""The entry point: picks the command, and turns every refusal into a message and an exit code."""

import os
import sys
from importlib import import_module
from typing import NoReturn

import typer

from mineproof.core.errors import BudgetError, MineproofError

# Each is the function of that name in the module of that name.
COMMANDS = (
    *("play", "clues", "count", "solve", "rate", "generate", "bench"),
    *("review", "convert", "puzzles", "grade", "stats", "web"),
)


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def mineproof() -> None:
        """Minesweeper that can prove every move. With no command, it starts a game."""

    for name in names:
        app.command(name)(getattr(import_module(f"mineproof.cli.{name}"), name))
    return app


def main() -> NoReturn:
    args = sys.argv[1:] or ["play"]
    try:
        # Loading only the command that was asked for keeps start-up short.
        build_app((args[0],) if args[0] in COMMANDS else COMMANDS)(args, prog_name="mineproof")
    except MineproofError as error:
        print(f"mineproof: {error}", file=sys.stderr)
        sys.exit(3 if isinstance(error, BudgetError) else 2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0)
