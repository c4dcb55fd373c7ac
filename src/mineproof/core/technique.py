"""The kinds of deduction, which proofs, ratings and fair boards all speak of."""

from enum import StrEnum


class Technique(StrEnum):
    """Easiest first."""

    SINGLE = "single"
    """One clue."""
    PAIR = "pair"
    """Two overlapping clues."""
    CHAIN = "chain"
    """Three or more clues."""
    COUNT = "count"
    """Any step that uses the mine total."""

    @property
    def rank(self) -> int:
        """0 for the easiest. The kernel numbers techniques the same way."""
        return list(Technique).index(self)
