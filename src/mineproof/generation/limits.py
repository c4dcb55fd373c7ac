"""How much work each search for a fair board is given. Work is counted, never timed."""

from mineproof.core.size import Size
from mineproof.core.technique import Technique

# For boards of up to so many cells, the percentage of mines past which fair deals are too rare to
# wait for. `benchmarks/generation.py --limits` measures the wait at each.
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
    (1_000_000, 9),
)

# A step is the work of settling one cell, about 40 ns.
_REJECTION_STEPS = 15_000_000
_REPAIR_STEPS = 10_000_000
_REPAIR_STEPS_PER_CELL = 400


def rejection_steps(size: Size, hardest: Technique | None) -> int:
    """No steps at all, where a fair deal would hardly ever come up."""
    area = size.grid.area
    percent = next(percent for cells, percent in DENSEST_BY_AREA if area <= cells)
    if hardest == Technique.SINGLE and percent < 100:
        percent = percent * 5 // 6
    return _REJECTION_STEPS if size.mines * 100 <= area * percent else 0


def repair_steps(size: Size) -> int:
    return _REPAIR_STEPS + _REPAIR_STEPS_PER_CELL * size.grid.area
