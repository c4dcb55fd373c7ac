"""How a review writes its numbers."""

from collections.abc import Iterable

from mineproof.core.grid import Cell, cell_name


def percent(chance: float) -> str:
    """0% and 100% are kept for what is certain."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def seconds(time_ms: int) -> str:
    """Cut to hundredths, as Minesweeper timers do."""
    return f"{time_ms // 1000}.{time_ms % 1000 // 10:02} s"


def rate(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def cell_list(cells: Iterable[Cell]) -> str:
    *others, last = map(cell_name, sorted(cells))
    return f"{', '.join(others)} and {last}" if others else last
