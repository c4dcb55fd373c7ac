"""Users' text, made fit for a message."""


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


def percentage(chance: float) -> str:
    """Three characters at most, and never 0 or 100, which would pass for a proof."""
    percent = round(100 * chance)
    return "<1%" if percent < 1 else ">99" if percent > 99 else f"{percent}%"
