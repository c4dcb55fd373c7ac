import json
from itertools import combinations, product

import pytest

from mineproof import BudgetError, InputError, Position
from mineproof.core.technique import Technique
from mineproof.puzzles import make_puzzles, setting
from mineproof.solver.analysis import analyze


@pytest.fixture(scope="module")
def puzzles():
    return list(make_puzzles(6, 7, 8, count=24, seed=3))


def deduce(position, together):
    """What follows from taking clues this many at a time, by trying every way to meet them."""
    grid = position.grid
    clues = [
        ({other for other in grid.around(at) if position.cells[other] == 9}, code)
        for at, code in enumerate(position.cells)
        if code < 9
    ]
    known, before = {}, None
    while before != len(known):
        before = len(known)
        for group in combinations([clue for clue in clues if clue[0] - known.keys()], together):
            free = sorted(set().union(*(cells for cells, _ in group)) - known.keys())
            if not set.intersection(*(cells for cells, _ in group)):
                continue
            ways = (
                known | dict(zip(free, bits, strict=True))
                for bits in product(*[(0, 1)] * len(free))
            )
            fits = [way for way in ways if all(sum(map(way.get, at)) == n for at, n in group)]
            known |= {at: fits[0][at] for at in free if len({way[at] for way in fits}) == 1}
    return {grid.cell(at) for at, mine in known.items() if not mine}


def test_the_techniques_take_turns_and_each_is_the_hardest_step(puzzles):
    assert [puzzle.technique for puzzle in puzzles] == list(Technique) * 6
    for puzzle in puzzles:
        assert max(step.technique.rank for step in puzzle.steps) == puzzle.technique.rank


def test_the_cells_are_all_the_proven_ones(puzzles):
    for puzzle in puzzles:
        exact = analyze(puzzle.position, exact=True)
        assert puzzle.safe
        assert (puzzle.safe, puzzle.mines) == (exact.safe, exact.mines)


def test_nothing_easier_finds_a_safe_cell(puzzles):
    for puzzle in puzzles:
        position, rank = puzzle.position, puzzle.technique.rank
        without_total = analyze(Position(position.rows, position.cols, position.cells)).safe
        found = [deduce(position, 1), deduce(position, 2), without_total]
        assert not any(found[:rank])


def test_a_puzzle_depends_only_on_its_seed_and_number(puzzles):
    assert list(make_puzzles(6, 7, 8, hardest="pair", count=2, seed=3))[1] == puzzles[1]
    assert next(make_puzzles(6, 7, 8, seed=4)).position != puzzles[0].position
    assert len({puzzle.id for puzzle in puzzles}) == len({one.position for one in puzzles}) == 24


@pytest.mark.parametrize("size", [(1, 1, 0), (3, 3, 8), (9, 9, 0), (2, 2, 1)])
def test_a_size_with_no_such_puzzle_says_so(size, monkeypatch):
    monkeypatch.setattr(setting, "_CELLS_TO_TRY", 5000)
    with pytest.raises(BudgetError, match="no chain puzzle"):
        next(make_puzzles(*size, hardest="chain", seed=1))


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((3, 3, 9), {}, "at most 8"),
        ((1000, 1000, 9), {}, "at most 10,000 cells"),
        ((9, 9, 10), {"count": 0}, "at least 1"),
        ((9, 9, 10), {"hardest": "hard"}, "single, pair, chain, count"),
    ],
)
def test_a_bad_request_is_refused_at_once(size, options, cause):
    with pytest.raises(InputError, match=cause):
        make_puzzles(*size, **options)


def test_the_command_writes_them_as_json_lines(mineproof, puzzles):
    done = mineproof("puzzles", "--rows", 6, "--cols", 7, "--mines", 8, "--count", 2, "--seed", 3)
    written = [json.loads(line) for line in done.stdout.splitlines()]
    assert written == [puzzle.to_json() for puzzle in puzzles[:2]]
    assert Position.parse(written[1]["position"]) == puzzles[1].position
