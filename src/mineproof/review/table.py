"""Many games side by side: a row each, their totals, and CSV."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mineproof.core.text import counted, plain
from mineproof.review.result import Review
from mineproof.review.verdict import Verdict
from mineproof.review.wording import rate, risk, seconds

_COUNTED = (Verdict.FORCED, Verdict.NEEDLESS, Verdict.BLUNDER)
HEADINGS = ("File", "Result", "Time", "3BV", "3BV/s", "IOE", *(v.title() for v in _COUNTED), "Luck")

_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True, slots=True)
class Row:
    """All that a table keeps of a review, so that thousands of games take little memory."""

    name: str
    statistics: dict[str, Any]
    verdicts: Counter[Verdict]
    wrong_flags: int

    @classmethod
    def of(cls, name: str, review: Review) -> "Row":
        return cls(name, review.statistics(), review.verdicts, len(review.wrong_flags))

    def cells(self) -> list[str]:
        """The texts under `HEADINGS`."""
        luck = self.statistics["luck"]
        luck_text = "-" if luck is None else risk(luck)
        return [plain(self.name), self.statistics["result"], *_figures([self]), luck_text]


def totals(rows: Sequence[Row]) -> list[str]:
    """The texts under `HEADINGS` for all the games as one."""
    wins = sum(row.statistics["won"] for row in rows)
    return [f"Total of {counted(len(rows), 'game')}", f"{wins:,} won", *_figures(rows), ""]


def _figures(rows: Sequence[Row]) -> list[str]:
    def total(*keys: str) -> int:
        return sum(row.statistics[key] for row in rows for key in keys)

    time_ms, solved = total("time_ms"), total("solved_bbbv")
    clicks = total("left", "right", "double")
    return [
        seconds(time_ms).removesuffix(" s"),
        str(solved),
        rate(1000 * solved / time_ms if time_ms else None),
        rate(solved / clicks if clicks else None),
        *(str(sum(row.verdicts[verdict] for row in rows)) for verdict in _COUNTED),
    ]


def csv_text(rows: Sequence[Row]) -> str:
    """A heading and a line a game. There is no line of totals, so that rows can be sorted."""
    text = io.StringIO()
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        record = {
            "file": row.name,
            **row.statistics,
            **{kind.value: row.verdicts[kind] for kind in Verdict if kind != Verdict.FIRST},
            "wrong_flags": row.wrong_flags,
        }
        if number == 0:
            writer.writerow(record)
        writer.writerow(map(_csv_value, record.values()))
    return text.getvalue()


def _csv_value(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula, and some also split cells at a `;`.
    parts = plain(value).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
