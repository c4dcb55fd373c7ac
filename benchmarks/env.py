"""Steps per CPU second of the vector environment, beside SyncVectorEnv over the single one.

Both replay the same recorded actions on 256 Expert boards, resets included, so the policy's own
time is left out and the games are the same.
"""

import time

import gymnasium
import numpy as np

import mineproof.env  # noqa: F401
from mineproof.generation import generate

BOARDS, SEED = 256, 1
ROWS, COLS, MINES = 16, 30, 99


def make(mode, **options):
    return gymnasium.make_vec("Mineproof-v0", BOARDS, mode, level="expert", **options)


def record(steps, lucky):
    """Random covered cells. A lucky player never picks a mine in its first, long, episode."""
    envs, random = make("vector_entry_point"), np.random.default_rng(SEED)
    _, info = envs.reset(seed=SEED)
    mines = np.zeros((BOARDS, ROWS * COLS), bool)
    actions = []
    for step in range(steps):
        actions.append((random.random(mines.shape) * info["action_mask"] * ~mines).argmax(axis=1))
        *_, info = envs.step(actions[-1])
        if lucky and step == 0:
            for board, action in enumerate(actions[0].tolist()):
                layout = generate(ROWS, COLS, MINES, divmod(action, COLS), SEED + board)
                mines[board, [row * COLS + col for row, col in layout.mine_cells]] = True
    return actions


def replay(envs, actions, rounds):
    """Steps a second, and how the games went."""
    started = time.process_time()
    for _ in range(rounds):
        envs.reset(seed=SEED)
        ended = 0
        for step in actions:
            boards, _, terminated, _, _ = envs.step(step)
            ended += np.count_nonzero(terminated)
    speed = rounds * len(actions) * BOARDS / (time.process_time() - started)
    return speed, ended, boards.tobytes()


if __name__ == "__main__":
    print("| Player | Episodes ended | `SyncVectorEnv` | Kernel | Ratio |\n|---|---|---|---|---|")
    for player, lucky in (("random", False), ("lucky", True)):
        actions = record(200, lucky)
        slow, *slow_games = replay(make("sync"), actions, 1)
        fast, *fast_games = replay(make("vector_entry_point"), actions, 30)
        assert slow_games == fast_games, "the two played different games"
        print(f"| {player} | {fast_games[0]:,} | {slow:,.0f} | {fast:,.0f} | {fast / slow:.0f}× |")
