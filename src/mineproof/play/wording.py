"""Words that all three games use."""

from mineproof.core.grid import cell_name
from mineproof.core.text import plain
from mineproof.play.session import Session


def title(session: Session) -> str:
    """As in "Expert, no-guess", "Custom, practice" and "Daily board 2026-03-14"."""
    settings = session.settings
    if settings.daily:
        name, usual = f"Daily board {settings.daily}", "daily"
    else:
        name, usual = (settings.size.level or "custom").capitalize(), "classic"
    return name if session.mode == usual else f"{name}, {session.mode}"


def first_click_advice(session: Session) -> str:
    """What the player may count on at the first click. Empty once it is made."""
    if session.opened:
        return ""
    if session.start:
        return f"Start at {cell_name(session.start)}."
    if session.dealt:
        return "This board is played as it is: the first click can be a mine."
    fair = session.settings.no_guess
    promise = "logic alone will do the rest" if fair else "the first is never a mine"
    return f"Open any cell: {promise}."


def sentence(message: object) -> str:
    """A refusal, which is worded to follow "mineproof:", as a sentence of its own."""
    text = "\n".join(map(plain, str(message).split("\n")))
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
