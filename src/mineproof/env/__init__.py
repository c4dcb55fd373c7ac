"""Minesweeper for learning agents. Importing this registers Gymnasium's `Mineproof-v0`."""

from importlib.util import find_spec

from mineproof.core.errors import UnavailableError

if find_spec("gymnasium") is None:

    class _MissingExtraError(UnavailableError, ModuleNotFoundError):
        """Code that probes for optional parts expects an ImportError."""

    raise _MissingExtraError("mineproof.env needs Gymnasium: install mineproof with its env extra")

import gymnasium

from mineproof.env.single import MineproofEnv
from mineproof.env.vector import MineproofVectorEnv

__all__ = ["MineproofEnv", "MineproofVectorEnv"]

gymnasium.register(
    "Mineproof-v0",
    entry_point="mineproof.env:MineproofEnv",
    vector_entry_point="mineproof.env:MineproofVectorEnv",
)
