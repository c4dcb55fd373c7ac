"""Scores answers to puzzles. A cell that is not proven is a fault, even if it holds no mine."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from mineproof.core.errors import InputError
from mineproof.core.grid import Cell, whole_number
from mineproof.core.size import choice
from mineproof.core.technique import Technique
from mineproof.core.text import quoted
from mineproof.puzzles.puzzle import FORMAT_VERSION, Puzzle, read_reply

Record = Mapping[str, Any]
_Claims = frozenset[tuple[str, Cell]]
"""Pairs such as ("safe", cell)."""


@dataclass(slots=True)
class Score:
    puzzles: int = 0
    answered: int = 0
    """Answers that name any cell."""
    solved: int = 0
    """Answers that name a safe cell, and only cells that are proven to be as they say."""
    complete: int = 0
    """Solved, with every proven cell named."""
    unsound: int = 0
    """Answers that say of some cell what is not proven."""

    @property
    def rate(self) -> float:
        """The share of the puzzles that was solved."""
        return self.solved / self.puzzles if self.puzzles else 0.0

    def to_json(self) -> dict[str, float]:
        return {**asdict(self), "rate": self.rate}

    def _add(self, proven: _Claims, claimed: _Claims) -> None:
        self.puzzles += 1
        self.answered += bool(claimed)
        self.solved += claimed <= proven and any(kind == "safe" for kind, _ in claimed)
        self.complete += claimed == proven
        self.unsound += not claimed <= proven


def grade_answers(
    puzzles: Iterable[Puzzle | Record], answers: Iterable[Record]
) -> dict[str, Score]:
    """A score for each technique among the puzzles, easiest first, and then one for "all".

    A puzzle is a `Puzzle` or its JSON. An answer has the puzzle's `id`, and either a `reply` to
    its prompt, or lists of cells counted from 0 under `safe` and, if it likes, `certain_mines`.

    :raises InputError: for a broken record, an id given twice, or an answer to no puzzle.
    """
    keys: dict[str, tuple[Technique, _Claims]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        record = puzzle.to_json() if isinstance(puzzle, Puzzle) else puzzle
        with _blame(f"puzzle {number}"):
            keys[_new_id(record, keys)] = _key(record)
    if not keys:
        raise InputError("there are no puzzles to grade")

    claims: dict[str, _Claims] = {}
    for number, answer in enumerate(answers, 1):
        with _blame(f"answer {number}"):
            if (name := _new_id(answer, claims)) not in keys:
                raise InputError(f"no puzzle has the id {quoted(name, 60)}")
            claims[name] = _claims(answer)

    scores = {name: Score() for name in (*map(str, Technique), "all")}
    for name, (technique, proven) in keys.items():
        for group in (technique, "all"):
            scores[group]._add(proven, claims.get(name, frozenset()))
    return {name: score for name, score in scores.items() if score.puzzles}


@contextmanager
def _blame(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _new_id(record: Record, seen: Mapping[str, object]) -> str:
    name = record.get("id") if isinstance(record, Mapping) else None
    if not isinstance(name, str):
        raise InputError('it must be an object with the puzzle\'s "id", a string')
    if name in seen:
        raise InputError(f"the id {quoted(name, 60)} is given twice")
    return name


def _key(record: Record) -> tuple[Technique, _Claims]:
    for needed in ("version", "technique", "safe", "certain_mines"):
        if needed not in record:
            raise InputError(f'it has no "{needed}". Give the puzzles first, then the answers')
    if record["version"] != FORMAT_VERSION:
        raise InputError(f"its version is not {FORMAT_VERSION}, so it needs a newer mineproof")
    technique = choice(Technique, record["technique"], "its technique")
    if not (safe := _cells(record, "safe")):
        raise InputError("it has no safe cell")
    return technique, _as_claims(safe, _cells(record, "certain_mines"))


def _claims(answer: Record) -> _Claims:
    if "reply" in answer:
        # A model that gave no reply has failed, which is no fault of the file.
        reply = "" if answer["reply"] is None else answer["reply"]
        if not isinstance(reply, str):
            raise InputError('"reply" must be a string')
        return _as_claims(*read_reply(reply))
    if "safe" not in answer:
        raise InputError('it needs a "reply", or a list of "safe" cells')
    # In a puzzle "mines" is the total. A list by that name can only be meant as cells.
    mines = _cells(answer, "mines") if isinstance(answer.get("mines"), list) else []
    return _as_claims(_cells(answer, "safe"), mines + _cells(answer, "certain_mines"))


def _cells(record: Record, key: str) -> list[Cell]:
    try:
        pairs = record.get(key) or ()
        return [(whole_number(row, key), whole_number(col, key)) for row, col in pairs]
    except (TypeError, ValueError):
        raise InputError(f'"{key}" must be a list of cells, such as [[0, 2], [3, 1]]') from None


def _as_claims(safe: Iterable[Cell], mines: Iterable[Cell]) -> _Claims:
    return frozenset([*(("safe", cell) for cell in safe), *(("mine", cell) for cell in mines)])
