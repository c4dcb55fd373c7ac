"""Boards, rules, text and pictures: what every other part builds on."""
