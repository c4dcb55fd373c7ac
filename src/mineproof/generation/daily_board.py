"""The board of the day. Everyone must get the same one, so nothing here may ever change."""

import datetime

from mineproof.core.errors import InputError
from mineproof.core.layout import Board
from mineproof.core.size import Size
from mineproof.core.technique import Technique
from mineproof.generation.dealing import Dealt, Method
from mineproof.generation.fair import Request, by_rejection

DAILY_SIZE = Size(16, 16, 40)
_START = (8, 8)
_STREAM = int.from_bytes(b"daily")
_UNTIL_FOUND = 2**62


def daily(date: datetime.date) -> Dealt:
    """The fair board for a date.

    It is the first deal from the seed YYYYMMDD whose hardest technique is `pair`. Judging that
    takes no counting, so no budget or tuning has a say in it.
    """
    if not isinstance(date, datetime.date):
        raise InputError(f"the daily board takes a datetime.date, not {date!r}")
    seed = date.year * 10_000 + date.month * 100 + date.day
    layout = by_rejection(Request(DAILY_SIZE, _START, Technique.PAIR, seed, _STREAM), _UNTIL_FOUND)
    assert layout is not None
    return Dealt(Board(layout, _START), Method.REJECTION)
