"""Deals boards: at random, or fair, so that logic alone clears them."""

from mineproof.generation.daily_board import DAILY_SIZE, daily
from mineproof.generation.dealing import Dealt, Method, centre, deal_board, generate

__all__ = ["DAILY_SIZE", "Dealt", "Method", "centre", "daily", "deal_board", "generate"]
