"""Positions that need a chosen technique, with their proofs, and scores for answers to them."""

from mineproof.puzzles.puzzle import Puzzle
from mineproof.puzzles.scoring import Score, grade_answers
from mineproof.puzzles.setting import make_puzzles

__all__ = ["Puzzle", "Score", "grade_answers", "make_puzzles"]
