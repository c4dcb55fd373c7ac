"""Puts the reason for a guess into words."""

from typing import TYPE_CHECKING

from mineproof.core.grid import Cell, cell_name
from mineproof.core.size import FirstClick
from mineproof.core.text import percent
from mineproof.solver.analysis import Analysis
from mineproof.solver.proofs.wording.phrases import named

if TYPE_CHECKING:
    from mineproof._kernel import Advice

_NOTICEABLE_RISK = 0.001


def first_click_reason(cell: Cell, first: FirstClick, win_chance: float | None) -> str:
    if win_chance == 1:
        why = "the best play from there always wins"
    elif win_chance is not None:
        why = (
            f"the best play from there wins {percent(win_chance)} of games, and no start wins more"
        )
    elif first == FirstClick.SAFE:
        why = "a corner has the fewest neighbours, so it is the likeliest to open an area"
    elif cell == (0, 0):
        why = "it is sure to open an area, and the board has little room for one elsewhere"
    else:
        why = "it is sure to open an area, and one near a corner leaves the fewest guesses"
    return f"Start at {cell_name(cell)}: {why}."


def guess_reason(advice: "Advice", analysis: Analysis) -> str:
    from mineproof._kernel import Reason

    grid = analysis.position.grid
    cell = grid.cell(advice.cell)
    safe = f"{cell_name(cell)} is {percent(1 - analysis.probability(cell))} safe"
    searched = percent(advice.search_win_rate)
    overall = (
        "" if advice.win_rate is None else f" Your chance to win is {percent(advice.win_rate)}."
    )
    match advice.reason:
        case Reason.TIE:
            cells = named([grid.cell(index) for index in advice.closed_cells])
            return (
                f"{cells} are a 50/50 that nothing can resolve, so guess {cell_name(cell)} now, "
                f"while what it shows can still help.{overall}"
            )
        case Reason.REGION:
            return (
                f"{safe}, and lies in a closed region that the rest of the board cannot help with; "
                f"the best play clears that region {searched} of the time.{overall}"
            )
        case Reason.ENDGAME:
            return f"{safe}, and the best play from it wins {searched} of games; no move wins more."
        case Reason.FREE_GUESS:
            return (
                f"{safe}, and is a mine only where it is half of a 50/50 that nothing could "
                "resolve, so guessing it now costs nothing extra."
            )
        case Reason.OUTLOOK:
            return _outlook_reason(safe, cell, advice.progress, analysis)
    return f"{safe}, and the position is too hard to look further ahead."


def _outlook_reason(safe: str, cell: Cell, progress: float, analysis: Analysis) -> str:
    if progress == 0:
        tells = "its number should leave the best next guess"
    else:
        often = (
            "is sure to prove"
            if progress > 1 - 1e-9
            else f"has a {percent(progress)} chance to prove"
        )
        tells = f"its number {often} another cell safe"
    least, safest = min(
        (risk, index) for index, risk in enumerate(analysis.probabilities) if risk is not None
    )
    if analysis.probability(cell) - least < _NOTICEABLE_RISK:
        return f"{safe}, as safe as any cell, and {tells}."
    rival = cell_name(analysis.position.grid.cell(safest))
    return (
        f"{safe} and {tells}; looking ahead, that is worth more than the extra safety of "
        f"{rival} at {percent(1 - least)}."
    )
