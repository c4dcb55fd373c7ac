"""A game's timeline as SVG: how the board was cleared, with its guesses and pauses."""

from collections.abc import Iterator
from html import escape

from mineproof.review.findings import ReviewedMove
from mineproof.review.moments import move_title
from mineproof.review.result import Review
from mineproof.review.verdict import Verdict
from mineproof.review.wording import risk, seconds

_WIDTH, _HEIGHT = 900, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 876, 20, 200
_MOST_TICKS = 8

# Each verdict has a shape as well as a colour. The paths start at the middle.
MARKS = {
    Verdict.FORCED: "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
    Verdict.NEEDLESS: "m0-7.5l7.5 13h-15z",
    Verdict.BLUNDER: "m-6-6h12v12h-12z",
    Verdict.UNKNOWN: "m0-7l7 7l-7 7l-7-7z",
}


def timeline_svg(review: Review, anchor: str) -> str:
    """Each guess stands as high as its risk, and links to the id `anchor` plus its `played`."""
    span_ms = max([1, review.replay.time_ms, *(move.time_ms for move in review.moves)])

    def x(time_ms: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * max(0, min(time_ms / span_ms, 1)), 1)

    parts = [
        f'<rect class="pause" x="{x(pause.time_ms)}" y="{_TOP}" height="{_BOTTOM - _TOP}" '
        f'width="{x(pause.time_ms + pause.length_ms) - x(pause.time_ms):.1f}">'
        f"<title>A pause of {seconds(pause.length_ms)}</title></rect>"
        for pause in review.pauses
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path class="rule" d="M{_LEFT} {_y(share)}H{_RIGHT}"/>')
        parts.append(
            f'<text x="{_LEFT - 8}" y="{_y(share) + 4}" text-anchor="end">{share:.0%}</text>'
        )
    parts += [
        f'<text x="{x(tick)}" y="{_BOTTOM + 20}" text-anchor="middle">{tick / 1000:g} s</text>'
        for tick in _ticks(span_ms)
    ]
    layout = review.replay.layout
    safe_cells = max(1, layout.grid.area - layout.mines)
    climb = "".join(f"H{x(move.time_ms)}V{_y(move.cleared / safe_cells)}" for move in review.moves)
    parts.append(f'<path class="area" d="M{_LEFT} {_BOTTOM}{climb}H{_RIGHT}V{_BOTTOM}z"/>')
    parts.append(f'<path class="climb" d="M{_LEFT} {_BOTTOM}{climb}H{_RIGHT}"/>')
    parts += [_pin(move, x(move.time_ms), anchor) for move in review.moves if move.verdict in MARKS]
    return (
        f'<svg class="timeline" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="group" '
        f'aria-label="Timeline of the game">{"".join(parts)}</svg>'
    )


def _y(share: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)


def _ticks(span_ms: int) -> Iterator[int]:
    steps = (digit * 10**power for power in range(2, 20) for digit in (1, 2, 5))
    yield from range(0, span_ms + 1, next(s for s in steps if span_ms <= s * _MOST_TICKS))


def _pin(move: ReviewedMove, x: float, anchor: str) -> str:
    y = _y(move.risk or 0)
    label = escape(f"{move_title(move)} at {seconds(move.time_ms)}: risk {risk(move.risk)}")
    ring = f'<circle class="stem" cx="{x}" cy="{y}" r="12"/>' if move.exploded else ""
    return (
        f'<a class="{move.verdict}" href="#{anchor}{move.played}"><title>{label}</title>'
        f'<path class="stem" d="M{x} {_BOTTOM}V{y}"/>{ring}'
        f'<path class="mark" d="M{x} {y}{MARKS[move.verdict]}"/></a>'
    )
