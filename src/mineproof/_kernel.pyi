"""Bulk search for mineproof. Private: use it through the package."""

from typing import Annotated

import numpy
from numpy.typing import NDArray

def count(
    rows: int, cols: int, cells: bytes, mines: int, budget: int
) -> tuple[int, list[tuple[int, int]], list[tuple[int, int]], list[float | None]]:
    """
    The status (0 counted, 1 impossible, 2 over budget), the cells proven safe, those
    proven mines, and once counted each cell's risk. `mines` is -1 for no total.
    """

def deal_by_rejection(
    rows: int,
    cols: int,
    mines: int,
    start: int,
    hardest: int | None,
    seed: int,
    stream: int,
    budget: int,
) -> bytes | None:
    """The mask of the first fair deal within `budget` steps, or None."""

def deal_by_repair(
    rows: int,
    cols: int,
    mines: int,
    start: int,
    hardest: int | None,
    seed: int,
    stream: int,
    budget: int,
) -> bytes | None:
    """The mask of a deal that was made fair within `budget` steps, or None."""

class Batch:
    """Many games side by side, one move each a step."""

    def __init__(
        self, boards: int, rows: int, cols: int, mines: int, opening: bool, max_steps: int
    ) -> None: ...
    def restart(self, board: int, seed: int) -> None: ...
    def advance(self, board: int) -> None: ...
    def episode(self, board: int) -> int: ...
    def lay(self, board: int, numbers: bytes) -> None: ...
    def step(
        self,
        actions: Annotated[NDArray[numpy.int64], dict(order="C", device="cpu", writable=False)],
        outcomes: Annotated[NDArray[numpy.uint8], dict(order="C", device="cpu")],
    ) -> None: ...
    def observe(
        self,
        shown: Annotated[NDArray[numpy.int8], dict(order="C", device="cpu")],
        covered: Annotated[NDArray[numpy.int8], dict(order="C", device="cpu")],
    ) -> None: ...
