"""The requests about a position, of Analyse and Review. They keep nothing: each brings its own."""

from dataclasses import dataclass
from typing import Literal

from mineproof.core.errors import BudgetError, InputError
from mineproof.core.layout import Layout
from mineproof.core.message import Message, Words
from mineproof.core.position import Position
from mineproof.core.replay import Replay
from mineproof.core.rng import Rng, fresh_seed
from mineproof.core.source import MAX_BYTES
from mineproof.formats import encode_id
from mineproof.play.lines import Tree, deal_to_fit
from mineproof.reading import WrongKindError, interpret
from mineproof.review.verdict import MOVE_BUDGET
from mineproof.solver import Solver
from mineproof.views.analysis import AnalysisView, BestMoveView, ProofView
from mineproof.views.lines import LineView, OutcomesView
from mineproof.views.parts import BoardView
from mineproof.views.second_try import SecondTryView
from mineproof.web.wire import Request, check_fits, pure


@dataclass(frozen=True, slots=True)
class FileKind:
    kind: Literal["layout", "position", "replay"]
    board_id: str | None = None


@dataclass(frozen=True, slots=True)
class ReadPosition:
    board: BoardView
    notes: tuple[Words, ...]
    """How it was read, where it could have been read in two ways. Worded as refusals are."""


def identify(request: Request) -> FileKind:
    """What a file or a text holds, so that the page can take it to the right screen."""
    reading = interpret(request.body, name=request.filename)
    if isinstance(reading.found, Layout):
        return FileKind("layout", encode_id(reading.board))
    return FileKind("replay" if isinstance(reading.found, Replay) else "position")


def read_position(request: Request) -> ReadPosition:
    """Pasted text, a link or a dropped file."""
    try:
        reading = interpret(request.body, Position, name=request.filename)
    except WrongKindError as error:
        if error.found is Replay:
            cause = Message("this is a replay, not a position: open it under Review")
            raise InputError(cause) from None
        raise
    check_fits(reading.found.grid)
    return ReadPosition(BoardView.of(reading.found), tuple(note.on_page for note in reading.notes))


def analyse(request: Request) -> AnalysisView:
    return AnalysisView.of(Solver(request.position()))


def best(request: Request) -> BestMoveView:
    return BestMoveView.of(Solver(request.position()))


def proof(request: Request) -> ProofView:
    solver = Solver(request.position())
    found = solver.prove(request.cell(solver.position.grid), bool(request.optional("full", bool)))
    if found is None:
        raise solver.shortfall or BudgetError(Message("this is too tangled to prove that cell"))
    return ProofView.of(found)


def line(request: Request) -> LineView:
    """The `tree` from a position, after one of: going `to` a place, a `number`, or the `engine`."""
    root, text = request.position(), request.optional("tree", str)
    tree = Tree.parse(root, text) if text else Tree(root)
    if (place := request.optional("to", int)) is not None:
        tree = tree.to(place)
    elif (number := request.optional("number", int)) is not None:
        tree = tree.opened(request.cell(root.grid), number)
    elif request.optional("engine", bool):
        tree = tree.played_on(Rng(fresh_seed()))
    return LineView.of(tree)


def numbers(request: Request) -> OutcomesView:
    position = request.position()
    return OutcomesView.of(Solver(position), request.cell(position.grid))


def deal(request: Request) -> str:
    """The ID of a board that fits the position."""
    return encode_id(deal_to_fit(Solver(request.position()), Rng(fresh_seed())))


def second_try(request: Request) -> SecondTryView:
    """The verdict on a `cell`, or with `give_up` the better move from there."""
    position = request.position()
    view = SecondTryView.answer if request.optional("give_up", bool) else SecondTryView.of
    return view(Solver(position, MOVE_BUDGET), request.cell(position.grid))


REQUESTS = {
    "kind": pure(identify, MAX_BYTES),
    "position": pure(read_position, MAX_BYTES),
    "analysis": pure(analyse),
    "best": pure(best),
    "proof": pure(proof),
    "line": pure(line),
    "line/numbers": pure(numbers),
    "line/deal": pure(deal),
    "second-try": pure(second_try),
}
