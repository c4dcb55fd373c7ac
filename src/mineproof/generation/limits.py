"""How much work each search for a fair board is given. Work is counted, never timed."""

from mineproof.core.size import Size
from mineproof.core.technique import Technique

# For boards of up to so many cells, the percentage of mines past which fair deals are too rare to
# wait for: about one in a fifth of the tries. `benchmarks/generation.py --limits` checks them.
DENSEST_BY_AREA = (
    (50, 100),
    (100, 40),
    (150, 35),
    (300, 30),
    (500, 28),
    (1_000, 26),
    (2_500, 24),
    (10_000, 20),
    (100_000, 14),
    (1_000_000, 10),
)

_REJECTION_CELLS = 100_000_000  # Dealt in all, in about half a second.
_SMALLEST_DEAL = 200  # A deal costs as much as this many cells, however few it has.
_REPAIR_STEPS = 10_000_000  # A step takes about 50 ns.
_REPAIR_STEPS_PER_CELL = 300


def rejection_tries(size: Size, hardest: Technique | None) -> int:
    """How many deals to try before repairing one: none, where they would hardly ever succeed."""
    area = size.grid.area
    percent = next(percent for cells, percent in DENSEST_BY_AREA if area <= cells)
    if hardest == Technique.SINGLE and percent < 100:
        percent = percent * 5 // 6
    if size.mines * 100 > area * percent:
        return 0
    return _REJECTION_CELLS // max(area, _SMALLEST_DEAL)


def repair_steps(size: Size) -> int:
    return _REPAIR_STEPS + _REPAIR_STEPS_PER_CELL * size.grid.area
