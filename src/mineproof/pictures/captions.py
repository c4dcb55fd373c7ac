"""Counters that are written as text. A bare number may be the clock, so only two forms count:
flags and total, as in `16/40`, and a number beside a mine or a flag."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Steps
from mineproof.pictures.tiles import Face

_SURE = math.log(0.9)
_MOST_NUMBERS = 10
_VOTES = {Face.MINE: 2, Face.FLAG: 8}
"""How many of the looks beside a number must show an icon. Much passes for a flag."""
_PARTINGS = (0.5, 0.35)
"""Between dark and light. Thin light strokes hold together only at the second."""


class _Character(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    light: bool
    text: str
    """A digit, a slash, or `?`."""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def distance_to(self, board: Lattice) -> float:
        places = zip((self.left, self.top), board, strict=True)
        return math.hypot(*(max(0, steps.start - at, at - steps.end) for at, steps in places))

    def gap_to(self, other: "_Character") -> float:
        """In heights. It is infinite unless the other comes later on the same line."""
        if self.bottom < other.top or other.bottom < self.top:
            return math.inf
        height = max(self.height, other.height)
        level = abs(self.top + self.bottom - other.top - other.bottom) < 0.5 * height
        later = self.left < other.left and self.right < other.right
        least = 0.6 if "/" in self.text + other.text else 0.8
        alike = self.light == other.light and min(self.height, other.height) > least * height
        return (other.left - self.right) / height if level and later and alike else math.inf


def read_captions(
    picture: "kernel.Picture", board: Lattice, flags: int
) -> tuple[int | None, set[int]]:
    """The total if it is written out, and the numbers that may be the mines left."""
    for parting in _PARTINGS:
        written = characters(picture, board, parting)
        words = [("".join(one.text for one in word), word) for word in _words(written.copy())]
        shares = (re.fullmatch(rf"0*{flags}/(\d+)", text) for text, _ in words)
        totals = {int(found[1]) for found in shares if found}
        numbers = [(int(text), word) for text, word in words if text.isdigit() and len(text) < 5]
        near = sorted(numbers, key=lambda one: one[1][0].distance_to(board))[:_MOST_NUMBERS]
        # An icon between two numbers belongs to the one after it.
        for way, end in ((-1, 0), (1, -1)):
            lefts = {n for n, word in near if _has_icon(picture, word[end], way, written)}
            if totals or lefts:
                return totals.pop() if len(totals) == 1 else None, lefts
    return None, set()


def characters(picture: "kernel.Picture", board: Lattice, parting: float = 0.5) -> list[_Character]:
    """Those round the board, from left to right."""
    return sorted(
        _Character(x, y, end, foot, light, _text((end - x) / (foot - y), slant, faces))
        for (x, y, end, foot), light, slant, faces in picture.writing(board, parting)
    )


def _words(left: list[_Character]) -> Iterator[list[_Character]]:
    while left:
        word = [left.pop(0)]
        for character in left.copy():
            if character.left > word[-1].right + 2 * word[-1].height:
                break
            # Some games set the slash between spaces.
            if word[-1].gap_to(character) < (
                0.9 if "/" in word[-1].text + character.text else 0.55
            ):
                word.append(character)
                left.remove(character)
        yield word


def _text(width: float, slant: float, faces: list[float]) -> str:
    if slant < -0.75:
        return "/"
    digit = max(range(10), key=faces.__getitem__)
    return str(digit) if faces[digit] > _SURE and 0.15 < width < 1 else "?"


def _has_icon(
    picture: "kernel.Picture", digit: _Character, way: int, written: list[_Character]
) -> bool:
    """Whether a mine or a flag stands beside it, more plainly than a clock or the like does."""
    # A letter can pass for a flag, but it is no taller than a digit.
    pairs = ((digit, one)[::way] for one in written if one.height < 1.1 * digit.height)
    if digit.height < 9 or any(first.gap_to(second) < 1 for first, second in pairs):
        return False
    votes, centred = Counter[int](), set()
    for size, gap in product((2, 2.8, 3.8), (0.8, 1.1, 1.4, 1.8, 2.2, 2.5, 2.8)):
        pitch = size * digit.height
        middle = (digit.right if way > 0 else digit.left) + way * gap * digit.height
        down = Steps((digit.top + digit.bottom - pitch) / 2, pitch, 1)
        ((faces, tile, _),) = picture.read((Steps(middle - pitch / 2, pitch, 1), down))
        sure = {face for face, log in enumerate(faces) if log > _SURE}
        votes.update(sure)
        centred |= sure if tile > 0 else set()
    return any(
        face in centred and votes[face] >= least + votes[Face.QUERY]
        for face, least in _VOTES.items()
    )
