"""Seeded random numbers that are the same on every machine. `kernel/rng.hpp` is the twin."""

import os
from typing import TypeVar

from mineproof.core.grid import whole_number

_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15

_Item = TypeVar("_Item")


def _mix(value: int) -> int:
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
    return value ^ (value >> 31)


def fresh_seed() -> int:
    """An unpredictable seed, short enough to retype and exact in JavaScript."""
    return int.from_bytes(os.urandom(5))


def seed_bits(seed: int) -> int:
    """The 64 bits of a seed that count, as the kernel takes them."""
    return whole_number(seed, "the seed") & _MASK


class Rng:
    """SplitMix64 (Steele, Lea and Flood). One seed has many streams: game k uses stream k."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = _mix(_mix((seed_bits(seed) + _GOLDEN) & _MASK) ^ seed_bits(stream))

    def next(self) -> int:
        """64 random bits."""
        self._state = (self._state + _GOLDEN) & _MASK
        return _mix(self._state)

    def below(self, bound: int) -> int:
        """A uniform number in `range(bound)`, for a bound under 2**32 (Lemire's method)."""
        while True:
            product = (self.next() >> 32) * bound
            if product & 0xFFFFFFFF >= (1 << 32) % bound:
                return product >> 32

    def draw(self, pool: list[_Item], count: int) -> list[_Item]:
        """`count` items, each taken once. `pool` is left partly shuffled."""
        for drawn in range(count):
            pick = drawn + self.below(len(pool) - drawn)
            pool[drawn], pool[pick] = pool[pick], pool[drawn]
        return pool[:count]
