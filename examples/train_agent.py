"""Train a small agent on Mineproof-v0, then see how much of its play is reasoning.

The agent is a network that looks at the 5×5 patch around a cell. It learns from the exact
probability map, which says far more than a reward at the end of a game.

    python examples/train_agent.py
"""

from collections import Counter

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import mineproof.env  # noqa: F401
from mineproof.bench.interval import wilson

STEPS, BOARDS, GAMES, HIDDEN, RATE = 2000, 8, 200, 64, 0.03
OFF_BOARD = 10
CODES = np.eye(OFF_BOARD + 1, dtype=np.float32)

random = np.random.default_rng(0)
inner = random.normal(0, 0.1, (25 * len(CODES), HIDDEN)).astype(np.float32)
outer = random.normal(0, 0.1, HIDDEN).astype(np.float32)
squares = np.zeros_like(inner), np.zeros_like(outer)


def look(boards):
    """Each cell's patch, the hidden layer, and the chance of a mine that the agent sees there."""
    padded = np.pad(boards, [(0, 0), (2, 2), (2, 2)], constant_values=OFF_BOARD)
    patches = CODES[sliding_window_view(padded, (5, 5), (1, 2))].reshape(boards.size, -1)
    hidden = np.maximum(patches @ inner, 0)
    return patches, hidden, 1 / (1 + np.exp(-hidden @ outer))


def safest(chances, mask):
    return np.where(mask, chances.reshape(mask.shape), 2).argmin(axis=-1)


envs = gymnasium.make_vec("Mineproof-v0", BOARDS, level="beginner", probabilities=True)
boards, info = envs.reset(seed=0)
for step in range(STEPS):
    patches, hidden, chances = look(boards)
    covered = info["action_mask"].ravel()
    error = ((chances - info["probabilities"].ravel()) * covered / covered.sum()).astype("f")
    slopes = patches.T @ (np.outer(error, outer) * (hidden > 0)), hidden.T @ error
    for weights, slope, square in zip((inner, outer), slopes, squares, strict=True):
        square += (slope**2 - square) / min(step + 1, 100)  # RMSProp.
        weights -= RATE * (1 - step / STEPS) * slope / (np.sqrt(square) + 1e-8)
    boards, _, _, _, info = envs.step(safest(chances, info["action_mask"]))

env = gymnasium.make("Mineproof-v0", level="beginner", grade=True)
verdicts, wins = Counter(), 0
for game in range(GAMES):
    board, info = env.reset(seed=1_000_000 + game)  # Seeds that training never saw.
    over = False
    while not over:
        action = safest(look(board[None])[2], info["action_mask"])
        board, reward, over, _, info = env.step(action)
        verdicts[info["verdict"]] += 1
    wins += int(reward)

low, high = wilson(wins, GAMES)
print(f"Won {wins} of {GAMES}, first click safe (95% interval {low:.0%} to {high:.0%}).")
for verdict, moves in verdicts.most_common():
    print(f"{moves:>6} {verdict} moves")
