"""`mineproof grade`"""

import json
from typing import Annotated

import typer

from mineproof.core.errors import InputError

_COUNTS = ("puzzles", "answered", "unsound", "solved", "complete")


def grade(
    puzzles: Annotated[
        str, typer.Argument(metavar="PUZZLES", help="A file from the puzzles command.")
    ],
    answers: Annotated[
        str, typer.Argument(metavar="ANSWERS", help="One answer a line, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Score answers to puzzles, by technique.

    An answer is a JSON object with the puzzle's "id", and a "reply" to its prompt or a list of
    "safe" cells counted from 0. It solves the puzzle if it names a safe cell and nothing unproven.

    Example: mineproof grade puzzles.jsonl answers.jsonl
    """
    from mineproof.puzzles import grade_answers
    from mineproof.puzzles.json_lines import read_json_lines

    if puzzles == answers == "-":
        raise InputError("only one of the two files can be standard input")
    scores = grade_answers(read_json_lines(puzzles), read_json_lines(answers))
    if as_json:
        print(json.dumps({name: score.to_json() for name, score in scores.items()}))
        return
    print("technique" + "".join(f"{title:>10}" for title in (*_COUNTS, "rate")))
    for name, score in scores.items():
        counts = "".join(f"{getattr(score, title):>10,}" for title in _COUNTS)
        print(f"{name:<9}{counts}{score.rate:>10.1%}")
