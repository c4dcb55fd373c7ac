"""Board sizes, the three levels, and the rules for the first click."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from mineproof.core.errors import InputError
from mineproof.core.grid import Grid, whole_number

_Choice = TypeVar("_Choice", bound=StrEnum)


def choice(kind: type[_Choice], name: str, what: str) -> _Choice:
    """Look up an option by name, and list the known ones if it is not among them."""
    try:
        return kind(name)
    except ValueError:
        raise InputError(f"{what} must be one of {', '.join(kind)}, not {name!r}") from None


class FirstClick(StrEnum):
    SAFE = "safe"
    """Never a mine."""
    OPENING = "opening"
    """Its neighbours are safe too."""


@dataclass(frozen=True, slots=True)
class Size:
    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        area = self.grid.area
        if not 0 <= whole_number(self.mines, "mines") <= area:
            raise InputError(
                f"a {self.rows}×{self.cols} board holds 0 to {area:,} mines, not {self.mines:,}"
            )

    @classmethod
    def from_level(cls, name: str) -> "Size":
        try:
            return LEVELS[str(name).lower()]
        except KeyError:
            raise InputError(
                f"the level must be one of {', '.join(LEVELS)}, not {name!r}"
            ) from None

    @property
    def grid(self) -> Grid:
        return Grid(self.rows, self.cols)

    @property
    def level(self) -> str | None:
        """The name of the level that has this size, if any does."""
        return next((name for name, size in LEVELS.items() if size == self), None)

    def __str__(self) -> str:
        return f"{self.rows}×{self.cols} with {self.mines:,} mine{'' if self.mines == 1 else 's'}"


LEVELS = {
    "beginner": Size(9, 9, 10),
    "intermediate": Size(16, 16, 40),
    "expert": Size(16, 30, 99),
}
