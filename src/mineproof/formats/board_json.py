"""A board as the JSON object that `generate` writes."""

import re

from mineproof.core.errors import InputError
from mineproof.core.layout import Board, Layout
from mineproof.core.parsing.lines import parse_json, unfenced
from mineproof.core.text import counted

PATTERN = re.compile(r'"mine_cells"\s*:')


def read_board_json(text: str) -> Board:
    record = parse_json(unfenced(text))
    if not isinstance(record, dict) or not isinstance(record.get("mine_cells"), list):
        raise InputError("a board in JSON is one object with rows, cols and a list of mine_cells")
    if missing := [key for key in ("rows", "cols") if key not in record]:
        raise InputError(f"this JSON board lacks {' and '.join(missing)}")
    layout = Layout(record["rows"], record["cols"], record["mine_cells"])
    if record.get("mines", layout.mines) != layout.mines:
        raise InputError(
            f"the mines of this JSON board disagree with its {counted(layout.mines, 'mine cell')}"
        )
    return Board(layout, record.get("start"))
