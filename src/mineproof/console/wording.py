"""What the console game prints. All that a mark shows is also said in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from mineproof.core import board_text
from mineproof.core.game import Action, Change, Move
from mineproof.core.grid import COVERED, FLAG, Cell, cell_name
from mineproof.core.text import counted
from mineproof.play.coach import HintStep, Odds, whole_percent
from mineproof.play.ending import Aftermath, Ending
from mineproof.play.session import Session
from mineproof.play.wording import first_click_advice, title

_MOST_CELLS = 12
_MOST_CHANCES = 6


def board(session: Session, marks: Mapping[Cell, str] | None = None) -> list[str]:
    position = session.position
    lines = ["", *board_text.board_lines(position, marks), board_text.status_line(position)]
    return [*lines, *filter(None, [first_click_advice(session)])]


def welcome(session: Session) -> str:
    how = "Type ROW COL to reveal, ROW COL f to flag, h for a hint, ? for help."
    return f"{title(session)}: {session.settings.size}.\n{how}"


def move_made(session: Session, move: Move, change: Change) -> str:
    name = cell_name(move.cell)
    if move.action == Action.FLAG:
        return f"{'Flagged' if session.shown(move.cell) == FLAG else 'Unflagged'} {name}."
    if len(change.opened) == 1:
        cell = session.grid.cell(change.opened[0])
        return f"Opened {cell_name(cell)}: {_shown(session, cell)}."
    return f"Opened {counted(len(change.opened), 'cell')} around {name}."


def look(session: Session, cell: Cell) -> str:
    around = (f"{cell_name(at)} {_shown(session, at)}" for at in session.grid.neighbours(cell))
    return f"{cell_name(cell)} is {_shown(session, cell)}. Around it: {', '.join(around)}."


def hint(session: Session, step: HintStep) -> list[str]:
    stage = step.stage
    marks = dict.fromkeys(stage.mines, board_text.MINE_MARK)
    marks |= dict.fromkeys(stage.safe, board_text.SAFE_MARK)
    # A flag stays a flag, or the board would no longer paste back with the right total.
    marks = {cell: mark for cell, mark in marks.items() if session.shown(cell) != FLAG}
    marks |= dict.fromkeys(stage.wrong_flags, board_text.WRONG_FLAG_MARK)
    marks |= {cell: f"[{session.shown(cell)}]" for cell in stage.clues}
    if stage.guess:
        marks[stage.guess] = board_text.GUESS_MARK
    more = ["Type h for more."] if step.number < step.count else []
    words = f"Hint {step.number} of {step.count}: {stage.text}"
    return [*(board(session, marks) if marks else []), words, *more]


def odds(session: Session, found: Odds) -> list[str]:
    lines = [found.note] if found.note else []
    if found.safe:
        lines.append(f"Proven safe: {_cells(found.safe)}.")
    if found.mines:
        lines.append(f"Proven mines: {_cells(found.mines)}.")
    groups: dict[int, list[Cell]] = defaultdict(list)
    for index, chance in enumerate(found.probabilities):
        cell = session.grid.cell(index)
        if chance is not None and cell not in found.safe and cell not in found.mines:
            groups[whole_percent(chance)].append(cell)
    if groups:
        lines.append("Chance of a mine, lowest first:")
    lines += [f"  {at}%: {_cells(groups[at])}" for at in sorted(groups)[:_MOST_CHANCES]]
    if riskier := sum(len(groups[at]) for at in sorted(groups)[_MOST_CHANCES:]):
        lines.append(f"  higher: {counted(riskier, 'cell')}")
    return lines


def ending(session: Session, uncovered: Aftermath, end: Ending) -> list[str]:
    legend = [f"{board_text.MINE_MARK} is a mine"]
    if uncovered.exploded:
        legend.append(f"{board_text.EXPLODED_MARK} is one that went off")
    if uncovered.wrong_flags:
        legend.append(f"{board_text.WRONG_FLAG_MARK} is a wrong flag")
    lines = board_text.board_lines(session.position, uncovered.marks)
    reason, *rest = end.paragraphs
    return ["", *lines, f"Key: {'; '.join(legend)}.", f"{end.headline}. {reason}", *rest]


def _shown(session: Session, cell: Cell) -> str:
    code = session.shown(cell)
    return {COVERED: "covered", FLAG: "flagged"}.get(code, str(code))


def _cells(cells: Iterable[Cell]) -> str:
    ordered = sorted(cells)
    rest = f" and {len(ordered) - _MOST_CELLS:,} more" if len(ordered) > _MOST_CELLS else ""
    return " ".join(map(cell_name, ordered[:_MOST_CELLS])) + rest
