"""The words for one clue and for two."""

from collections.abc import Sequence

from mineproof.solver.proofs.clue import Clue
from mineproof.solver.proofs.wording.phrases import (
    agree,
    amount,
    capital,
    named,
    needs,
    spelt,
    the_clue,
    touches,
    verdict,
)


def single_line(clue: Clue) -> str:
    subject, result = capital(the_clue(clue)), verdict(clue.cells, clue.need > 0)
    if clue.number == 0:
        return f"{subject} touches no mine, so {result}."
    if clue.need == 0:
        return f"{capital(touches(clue))}, so {result}."
    if not clue.found and not clue.cleared:
        return f"{subject} has only {amount(clue.need, 'covered neighbour')}, so {result}."
    room = f"only {amount(clue.need, 'neighbour')} {agree(clue.need, 'is', 'are')} still undecided"
    if clue.found:
        return f"{capital(needs(clue))}. {capital(room)}, so {result}."
    return f"{capital(needs(clue))}, and {room}. So {result}."


def pair_lines(heavy: Clue, light: Clue, safe_too: bool = True) -> list[str]:
    """Why the cells that only `heavy` touches are mines, and those of `light` alone are safe."""
    shared = heavy.cells & light.cells
    mines, safe = heavy.cells - shared, light.cells - shared
    if not mines:
        those = "both of those cells" if len(shared) == 2 else "all of those cells"
        theirs = agree(light.need, "That mine fills", "Those mines fill")
        return [
            f"{capital(needs(heavy))}, {within(heavy)}.",
            f"{capital(needs(light))}, and it touches {those}.",
            f"{theirs} {_short_name(light, heavy)}, so {verdict(safe, False)}.",
        ]
    limit = f"allows only {spelt(light.need)}{' more' if light.found else ''} in {named(shared)}"
    if heavy.found or light.found or heavy.need > 2:
        subject = f"{touches(light)}, so it" if light.found else the_clue(light)
        lines = [
            f"{capital(needs(heavy))}.",
            f"{capital(subject)} {limit}.",
            f"{capital(_short_name(heavy, light))} has just {amount(len(mines), 'other cell')} for "
            f"the remaining {heavy.need} − {light.need} = {len(mines)}, so {verdict(mines, True)}.",
        ]
    else:
        lines = [
            f"{capital(needs(heavy))}, and {the_clue(light)} {limit}.",
            f"So {verdict(mines, True)}.",
        ]
    if safe and safe_too:
        rest = agree(light.need, "mine", f"{spelt(light.need)} mines")
        lines.append(
            f"{capital(_short_name(heavy, light))} needs its last {rest} in the shared cells. "
            f"That fills {_short_name(light, heavy)}, so {verdict(safe, False)}."
        )
    return lines


def pattern_name(heavy: Clue, light: Clue, run: Sequence[Clue]) -> list[str]:
    """The name that players know two touching clues by. `run` has the clues that carry it on."""
    apart = max(abs(heavy.at[0] - light.at[0]), abs(heavy.at[1] - light.at[1]))
    if light.need != 1 or heavy.need > 2 or apart > 1:
        return []
    name = f"the 1-{heavy.need} pattern"
    clues = (light, heavy, *run)
    if run:
        name += f", at one end of a {'-'.join(str(clue.need) for clue in clues)}"
    if any(clue.found for clue in clues):
        return [f"With the known mines taken off, this is {name}."]
    return [f"This is {name}."]


def within(clue: Clue) -> str:
    """Where the mines that a clue needs must be."""
    return f"in {named(clue.cells, 'or')}" if clue.need == 1 else f"among {named(clue.cells)}"


def _short_name(clue: Clue, other: Clue) -> str:
    return the_clue(clue) if clue.number == other.number else f"the {clue.number}"
