"""Skill or luck, move by move: verdicts on a replay, and the moments that mattered."""

from mineproof.review.findings import Moment, MomentKind, Pause, ReviewedMove, WrongFlag
from mineproof.review.result import Review
from mineproof.review.reviewer import review
from mineproof.review.verdict import Judgement, Verdict, judge

__all__ = [
    "Judgement",
    "Moment",
    "MomentKind",
    "Pause",
    "Review",
    "ReviewedMove",
    "Verdict",
    "WrongFlag",
    "judge",
    "review",
]
