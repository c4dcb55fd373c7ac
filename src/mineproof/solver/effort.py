"""How hard the engine thinks about a guess."""

from enum import StrEnum


class Effort(StrEnum):
    FAST = "fast"
    STANDARD = "standard"
    STRONG = "strong"
