"""The kernel's two searches for a fair layout, and how much work each is given."""

from dataclasses import dataclass

from mineproof.core.grid import Cell
from mineproof.core.kernel import require_kernel
from mineproof.core.layout import Layout
from mineproof.core.rng import seed_bits
from mineproof.core.size import Size
from mineproof.core.technique import Technique


@dataclass(frozen=True, slots=True)
class Request:
    """A fair board to look for. With no `hardest`, any will do."""

    size: Size
    start: Cell
    hardest: Technique | None
    seed: int
    stream: int


def rejection_tries(size: Size, hardest: Technique | None) -> int:
    return 100_000_000 // max(size.grid.area, 100)


def by_rejection(request: Request, tries: int) -> Layout | None:
    """The first fair layout among the next `tries` that `core.deal` would deal."""
    require_kernel("a no-guess board")
    from mineproof import _kernel

    return _layout(request.size, _kernel.deal_by_rejection(*_arguments(request), tries))


def by_repair(request: Request) -> Layout | None:
    require_kernel("a no-guess board")
    from mineproof import _kernel

    return _layout(request.size, _kernel.deal_by_repair(*_arguments(request), 10**8))


def _arguments(request: Request) -> tuple[int, int, int, int, int | None, int, int]:
    size = request.size
    start = size.grid.index(request.start)
    rank = None if request.hardest is None else request.hardest.rank
    seeds = seed_bits(request.seed), seed_bits(request.stream)
    return size.rows, size.cols, size.mines, start, rank, *seeds


def _layout(size: Size, mine_cells: list[Cell] | None) -> Layout | None:
    return None if mine_cells is None else Layout(size.rows, size.cols, mine_cells)
