"""Arguments that weigh the sum of some clues against the sum of the others."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from mineproof.core.grid import Cell
from mineproof.solver.proofs.clue import Cells, Clue
from mineproof.solver.proofs.wording.argument import Argument, Method
from mineproof.solver.proofs.wording.patterns import within
from mineproof.solver.proofs.wording.phrases import (
    addition,
    amount,
    capital,
    named,
    needs,
    verdict,
)

_MOST_CLUES = 6


def argue_by_balance(premises: Sequence[Clue], cells: Cells, mine: bool) -> Argument | None:
    """This covers rings of clues, which no tree of limits does."""
    if len(premises) > _MOST_CLUES or any(clue.is_total for clue in premises):
        return None
    clues = sorted(premises)
    for size in range(1, len(clues)):
        for heavy in combinations(clues, size):
            light = [clue for clue in clues if clue not in heavy]
            first, second = _tally(heavy), _tally(light)
            mines, safe = first - second, second - first
            gap = sum(clue.need for clue in heavy) - sum(clue.need for clue in light)
            plain = max((mines + safe).values(), default=0) == 1
            if plain and gap == len(mines) and cells <= (mines if mine else safe).keys():
                groups = {"A": tuple(sorted(mines)), "B": tuple(sorted(safe))}
                lines = (
                    *_sum(heavy, "first"),
                    *_sum(light, "second"),
                    *_difference(heavy, light, frozenset(mines), frozenset(safe)),
                    f"That means {verdict(cells, mine)}.",
                )
                return Argument(Method.SUMS, lines, {k: v for k, v in groups.items() if v})
    return None


def _tally(clues: Sequence[Clue]) -> Counter[Cell]:
    return Counter(cell for clue in clues for cell in clue.cells)


def _sum(clues: Sequence[Clue], ordinal: str) -> list[str]:
    total = f"Those cells make the {ordinal} sum: {addition([clue.need for clue in clues])}."
    if shared := [cell for cell, times in _tally(clues).items() if times > 1]:
        total += f" It counts {named(shared)} more than once."
    return [*(f"{capital(needs(clue))}, {within(clue)}." for clue in clues), total]


def _difference(
    heavy: Sequence[Clue], light: Sequence[Clue], mines: Cells, safe: Cells
) -> tuple[str, ...]:
    first, second = (sum(clue.need for clue in side) for side in (heavy, light))
    gap = f"{first} − {second} = {first - second}"
    cancel = "Cross out the cells that the two sums share, one for one."
    ours = f"The first keeps {named(mines)}: call that group A." if mines else ""
    theirs = f"The second keeps {named(safe)}: call that group B." if safe else ""
    if not mines:
        return f"{cancel} The first keeps none. {theirs}", "The sums are equal, so B has no mine."
    full = f"A has just {amount(len(mines), 'cell')}"
    if not safe:
        return f"{cancel} The second keeps none. {ours}", f"So A holds {gap}, and {full}."
    return (
        f"{cancel} {ours} {theirs}",
        f"So A holds {gap} more than B. {full}, so A must be all mines and B all safe.",
    )
