"""How a review writes its numbers."""

from mineproof.core.text import percent


def risk(chance: float | None) -> str:
    """In a review, a chance is exactly 0 or 1 only where that is proven."""
    if chance is None:
        return "unknown"
    return f"{chance:.0%}" if chance in (0, 1) else percent(chance)


def long_odds(chance: float) -> str:
    """As `risk`, but a very small chance is not lost: 1 in 12,000."""
    if not 0 < chance < 0.001:
        return risk(chance)
    return f"1 in {float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-9 else "under 1 in a billion"


def seconds(time_ms: int) -> str:
    """Cut to hundredths, as Minesweeper timers do."""
    return f"{time_ms // 1000}.{time_ms % 1000 // 10:02} s"


def rate(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
