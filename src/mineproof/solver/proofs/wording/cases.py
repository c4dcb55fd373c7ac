"""Arguments that suppose the opposite, and follow it until a clue or the total breaks."""

from collections.abc import Iterator, Sequence

from mineproof.core.grid import cell_name
from mineproof.solver.proofs.clue import Cells, Clue
from mineproof.solver.proofs.wording.argument import Argument, Method
from mineproof.solver.proofs.wording.patterns import pair_lines
from mineproof.solver.proofs.wording.phrases import agree, amount, named, spelt, the_clue, verdict
from mineproof.solver.proofs.wording.refutation import (
    Broken,
    Forced,
    Overdrawn,
    Refutation,
    Split,
    refute,
)
from mineproof.solver.proofs.wording.sums import SumTeller

# Past these, nobody would follow the argument, and looking for it would be slow.
_MOST_CLUES_BY_SPLITS = (40, 16, 10)
_MOST_LINES = 40


def argue_by_cases(premises: Sequence[Clue], cells: Cells, mine: bool) -> Argument | None:
    cell = min(cells)
    for splits, most_clues in enumerate(_MOST_CLUES_BY_SPLITS):
        found = len(premises) <= most_clues and refute(premises, {cell: not mine}, splits)
        if found and found.length <= _MOST_LINES:
            break
    else:
        return None
    teller = SumTeller()
    lines = [
        f"Suppose {verdict([cell], not mine)}.",
        *_tell(found, teller, case=""),
        f"That cannot be, so {verdict([cell], mine)}.",
    ]
    if len(cells) > 1:
        lines.append(f"In the same way, {verdict(cells - {cell}, mine)}.")
    return Argument(Method.CASES if splits else Method.SUPPOSE, tuple(lines), teller.groups)


def _tell(refutation: Refutation, teller: SumTeller, case: str) -> Iterator[str]:
    for move in refutation.moves:
        yield _forced(move)
    ending = refutation.ending
    if isinstance(ending, Broken):
        yield _broken(ending)
    elif isinstance(ending, Overdrawn):
        yield from teller.contradiction(ending.bound)
    else:
        yield from _split(ending, teller, case)


def _split(split: Split, teller: SumTeller, case: str) -> Iterator[str]:
    yield f"Now try both ways for {cell_name(split.cell)}."
    for number, branch in enumerate((split.if_mine, split.if_safe), 1):
        yield f"Case {case}{number}: {verdict([split.cell], branch is split.if_mine)}."
        yield from _tell(branch, teller, f"{case}{number}.")
    yield f"Cases {case}1 and {case}2 both fail."


def _forced(move: Forced) -> str:
    if len(move.clues) == 2:
        return " ".join(pair_lines(*move.clues))
    clue, mine = move.clues[0], any(move.decides.values())
    result = verdict(move.decides, mine)
    if mine:
        return f"Then {_room(clue, move.uses)}, so {result}."
    return f"Then {the_clue(clue)} is full, with {_mines(clue, move.uses)}. So {result}."


def _broken(ending: Broken) -> str:
    clue = ending.clue
    if not ending.overfull:
        return f"But then {_room(clue, ending.uses)}."
    touches = amount(clue.found + len(ending.uses), "mine")
    return f"But then {the_clue(clue)} touches {touches}: {_mines(clue, ending.uses)}."


def _mines(clue: Clue, supposed: Cells) -> str:
    known = [amount(clue.found, "known mine")] if clue.found else []
    return " plus ".join(([named(supposed)] if supposed else []) + known) or "no mines"


def _room(clue: Clue, safe: Cells) -> str:
    left = clue.cells - safe
    wanted = agree(clue.need, "mine", f"{spelt(clue.need)} mines")
    room = f"only {named(left)}" if left else "no cell"
    return f"{the_clue(clue)} has {room} left for its {'last ' if clue.found else ''}{wanted}"
