"""Counting, proofs and the choice of move. Nothing here ever sees a layout."""
