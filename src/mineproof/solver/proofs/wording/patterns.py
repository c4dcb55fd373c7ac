"""The words for one clue and for two."""

from mineproof.solver.proofs.clue import Clue
from mineproof.solver.proofs.wording.phrases import (
    agree,
    amount,
    capital,
    named,
    needs,
    spelt,
    the_clue,
    verdict,
)


def single_line(clue: Clue) -> str:
    subject, result = capital(the_clue(clue)), verdict(clue.cells, clue.need > 0)
    if clue.number == 0:
        return f"{subject} touches no mine, so {result}."
    if clue.need == 0:
        return f"{subject} already touches {amount(clue.found, 'mine')}, so {result}."
    if not clue.found and not clue.cleared:
        return f"{subject} has only {amount(clue.need, 'covered neighbour')}, so {result}."
    room = f"only {amount(clue.need, 'neighbour')} {agree(clue.need, 'is', 'are')} still undecided"
    if clue.found:
        return f"{capital(needs(clue))}. {capital(room)}, so {result}."
    return f"{capital(needs(clue))}, and {room}. So {result}."


def pair_lines(heavy: Clue, light: Clue) -> list[str]:
    """Why the cells that only `heavy` touches are mines, and those of `light` alone are safe."""
    shared = heavy.cells & light.cells
    mines, safe = heavy.cells - shared, light.cells - shared
    if not mines:
        return [
            f"{capital(needs(heavy))}, {within(heavy)}.",
            f"{capital(needs(light))}{'' if light.found else ' too'}, and it touches "
            f"{'both of' if len(shared) == 2 else 'all'} those cells.",
            f"So its {agree(light.need, 'mine is', 'mines are')} there, and {verdict(safe, False)}.",
        ]
    limit = f"only {spelt(light.need)}{' more' if light.found else ''} in {named(shared)}"
    if light.found:
        allows = f"{the_clue(light)} already touches {amount(light.found, 'mine')}, so it allows"
    else:
        allows = f"{the_clue(light)} allows"
    if heavy.found or light.found:
        lines = [f"{capital(needs(heavy))}.", f"{capital(allows)} {limit}."]
    else:
        lines = [f"{capital(needs(heavy))}, and {allows} {limit}."]
    if heavy.found or light.found or heavy.need > 2:
        room = f"just {amount(len(mines), 'other cell')}"
        short = f"{heavy.need} − {light.need} = {len(mines)}"
        lines.append(f"That leaves {_short_name(heavy, light)} {short} short, with {room}.")
    lines.append(f"So {verdict(mines, True)}.")
    if safe:
        other = f"{agree(light.need, 'Its other mine', f'Its other {spelt(light.need)}')}"
        lines.append(
            f"{other.replace('Its', 'The')} must be in the shared cells. "
            f"That fills {_short_name(light, heavy)}, so {verdict(safe, False)}."
        )
    return lines


def pattern_name(heavy: Clue, light: Clue, run: str) -> list[str]:
    """The name that players know this pair by, if it has one."""
    if light.need != 1 or heavy.need > 2:
        return []
    name = f"the 1-{heavy.need} pattern" + (f", at one end of a {run}" if run else "")
    if heavy.found or light.found:
        return [f"With the known mines taken off, this is {name}."]
    return [f"This is {name}."]


def within(clue: Clue) -> str:
    """Where the mines that a clue needs must be."""
    return f"in {named(clue.cells, 'or')}" if clue.need == 1 else f"among {named(clue.cells)}"


def _short_name(clue: Clue, other: Clue) -> str:
    return the_clue(clue) if clue.number == other.number else f"the {clue.number}"
