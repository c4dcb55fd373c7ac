"""How far a measured rate can be trusted."""

from math import sqrt

_Z_95 = 1.959963984540054


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% score interval for the rate. With no games, it is all of 0 to 1."""
    if games == 0:
        return 0.0, 1.0
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return (
        (centre - spread) / scale if wins else 0.0,
        (centre + spread) / scale if wins < games else 1.0,
    )
