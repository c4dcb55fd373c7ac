"""The result of a run of games."""

from dataclasses import dataclass

from mineproof.bench.interval import wilson


@dataclass(frozen=True, slots=True)
class Tally:
    games: int = 0
    wins: int = 0
    move_hash: int = 0
    """The sum of a hash of each game's moves, so that it does not depend on how they were split."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        return wilson(self.wins, self.games)

    @property
    def signature(self) -> str:
        return f"{self.move_hash:016x}"

    def __add__(self, other: "Tally") -> "Tally":
        move_hash = (self.move_hash + other.move_hash) % 2**64
        return Tally(self.games + other.games, self.wins + other.wins, move_hash)
