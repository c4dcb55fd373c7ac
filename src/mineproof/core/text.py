"""Small pieces of messages: users' text made safe, lists, counts and chances."""

import re
from collections.abc import Sequence

PERCENT_LABEL = re.compile(r"<1%|>99|[0-9]{1,2}%")
"""Finds what `percent_label` writes."""


def plain(text: str) -> str:
    """`text` on one line, with whatever could steer a terminal spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, most: int = 24) -> str:
    """The start of `text`, plain and in quotes."""
    return f"'{plain(text[:most])}{'...' if len(text) > most else ''}'"


def counted(number: int, noun: str) -> str:
    """As in "1 row" and "1,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def percent(chance: float) -> str:
    """An unproven chance, for a sentence. It is never 0 or 100, which would pass for a proof."""
    share = float(chance) * 100
    if share < 0.1:
        return "under 0.1%"
    if share > 99.9:
        return "over 99.9%"
    return f"{share:.1f}".removesuffix(".0") + "%"


def percent_label(chance: float) -> str:
    """The same in the three characters that fit on a cell."""
    whole = round(100 * chance)
    return "<1%" if whole < 1 else ">99" if whole > 99 else f"{whole}%"
