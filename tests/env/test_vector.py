import gymnasium
import numpy as np
import pytest

from mineproof import InputError, MoveError
from mineproof.env import MineproofVectorEnv

pytestmark = pytest.mark.kernel

BOARDS = 6
SMALL = {"rows": 3, "cols": 5, "mines": 2}


def both(**options):
    fast = gymnasium.make_vec("Mineproof-v0", BOARDS, **options)
    assert isinstance(fast, MineproofVectorEnv)
    return fast, gymnasium.make_vec("Mineproof-v0", BOARDS, "sync", **options)


def assert_same(ours, theirs):
    *arrays, info = ours
    *expected, expected_info = theirs
    assert info.keys() == expected_info.keys()
    pairs = [*zip(arrays, expected, strict=True), *((info[k], expected_info[k]) for k in info)]
    for one, other in pairs:
        np.testing.assert_array_equal(one, other, strict=True)


def play(fast, slow, steps):
    """Step both with the same random actions, and give the outcomes that came up."""
    fast.action_space.seed(0)
    outcomes = set()
    for _ in range(steps):
        actions = fast.action_space.sample()
        assert_same(result := fast.step(actions), slow.step(actions))
        if fast.render_mode:
            np.testing.assert_equal(fast.render(), slow.render())
        outcomes.update(result[-1]["outcome"])
    return outcomes


@pytest.mark.parametrize(
    "options",
    [
        {"level": "expert"},
        {"level": "intermediate", "first": "opening"},
        {"rows": 1, "cols": 9, "mines": 2, "render_mode": "ansi"},
        {"rows": 7, "cols": 1, "mines": 4, "first": "opening", "render_mode": "rgb_array"},
        {"rows": 6, "cols": 6, "mines": 7, "no_guess": True},
        {"level": "beginner", "hardest": "pair"},
        {**SMALL, "grade": True, "probabilities": True},
    ],
)
def test_both_play_the_same_games(options):
    fast, slow = both(**options)
    assert (fast.observation_space, fast.action_space) == (
        slow.observation_space,
        slow.action_space,
    )
    assert_same(fast.reset(seed=5), slow.reset(seed=5))
    assert {"start", "opened", "mine"} <= play(fast, slow, 80)


def test_they_agree_on_every_outcome():
    fast, slow = both(**SMALL, max_steps=4)
    seeds = [2**70, 2**64 - 1, 0, 3, 3, 9]
    assert_same(fast.reset(seed=seeds), slow.reset(seed=seeds))
    assert play(fast, slow, 150) == {"start", "opened", "illegal", "won", "mine", "step_limit"}


def test_they_agree_after_resets_of_all_boards_or_some():
    fast, slow = both(**SMALL)
    assert_same(fast.reset(seed=1), slow.reset(seed=1))
    play(fast, slow, 7)
    assert_same(fast.reset(), slow.reset())
    play(fast, slow, 7)
    ours, theirs = (envs.reset(options={"reset_mask": np.arange(6) < 3}) for envs in (fast, slow))
    np.testing.assert_equal(ours[0], theirs[0])
    np.testing.assert_equal(ours[1]["_action_mask"], theirs[1]["_action_mask"])
    play(fast, slow, 20)


def test_results_are_not_overwritten_by_later_steps():
    envs = MineproofVectorEnv(2)
    boards, info = envs.reset(seed=0)
    envs.step([0, 0])
    assert (boards == 9).all()
    assert info["action_mask"].all()
    assert info["outcome"].tolist() == ["start", "start"]


def test_unseeded_boards_differ():
    envs = MineproofVectorEnv(4, level="expert", first="opening")
    envs.reset()
    envs.step([255] * 4)
    assert len(set(envs.positions)) == 4


def test_the_flood_fill_finishes_on_the_largest_board():
    envs = MineproofVectorEnv(1, rows=1000, cols=1000, mines=1)
    envs.reset(seed=0)
    boards, rewards, *_ = envs.step([0])
    assert (np.count_nonzero(boards == 9), rewards[0]) == (1, 1)


@pytest.mark.parametrize(
    "actions", [[0], [0, 81], [-1, 0], [0.0, 1.0], [[0, 1]], None, np.full(2, 2**63, np.uint64)]
)
def test_a_refused_step_changes_no_board(actions):
    envs = MineproofVectorEnv(2)
    envs.reset(seed=0)
    with pytest.raises(InputError):
        envs.step(actions)
    assert all(len(position.covered) == 81 for position in envs.positions)


def test_misuse_is_named():
    with pytest.raises(InputError, match="num_envs"):
        MineproofVectorEnv(0)
    with pytest.raises(MoveError, match="reset"):
        MineproofVectorEnv(1).step([0])
    with pytest.raises(InputError, match="one seed or 2"):
        MineproofVectorEnv(2).reset(seed=[1])


@pytest.mark.parametrize(
    "misuse",
    [
        lambda batch: type(batch)(1, 2, 2, 1, True, 9),
        lambda batch: type(batch)(0, 2, 2, 1, False, 9),
        lambda batch: batch.restart(1, 0),
        lambda batch: batch.advance(-1),
        lambda batch: batch.lay(0, bytes([9, 1, 1])),
        lambda batch: batch.lay(0, bytes([9, 0, 1, 1])),
        lambda batch: batch.step(np.array([4]), np.zeros(1, np.uint8)),
        lambda batch: batch.step(np.array([0]), np.zeros(0, np.uint8)),
        lambda batch: batch.observe(np.zeros(4, np.int8), np.zeros(3, np.int8)),
    ],
)
def test_the_kernel_checks_its_arguments(kernel, misuse):
    with pytest.raises(ValueError, match=r"board|layout|clue"):
        misuse(kernel.Batch(1, 2, 2, 1, False, 9))
