"""Proofs that a person can follow.

`prover` finds the steps, `relevance` keeps those that one cell depends on, and `wording` turns a
step into sentences when someone asks to read it.
"""

from mineproof.solver.proofs.cell import CellProof, explain_cell
from mineproof.solver.proofs.prover import Prover, explain, iter_steps
from mineproof.solver.proofs.relevance import first_safe
from mineproof.solver.proofs.step import Step

__all__ = ["CellProof", "Prover", "Step", "explain", "explain_cell", "first_safe", "iter_steps"]
