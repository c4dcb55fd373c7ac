"""One game at a time, on the same rules as the games that people play."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from mineproof.core.errors import InputError, MoveError
from mineproof.core.game import Game, Status
from mineproof.core.grid import COVERED, Cell, whole_number
from mineproof.core.position import Position
from mineproof.core.size import Size
from mineproof.env.grading import grade_move, probability_map
from mineproof.env.options import RENDER_MODES, Outcome, read_options
from mineproof.env.pictures import Frame, draw

Observation = NDArray[np.int8]
Info = dict[str, Any]

_OUTCOMES = {Status.PLAYING: Outcome.OPENED, Status.WON: Outcome.WON, Status.LOST: Outcome.MINE}


def observation_space(size: Size) -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, COVERED, (size.rows, size.cols), np.int8)


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def off_board(action: int, size: Size) -> InputError:
    return InputError(f"an action is row * cols + col, 0 to {size.grid.area - 1}, not {action}")


class MineproofEnv(gymnasium.Env[Observation, np.integer[Any] | int]):
    """An action opens cell `row * cols + col`. An observation holds the clues, with 9 for covered.

    Keywords: `level`, or `rows`, `cols` and `mines`; `first`, `no_guess`, `hardest`, `max_steps`,
    `grade`, `probabilities` and `render_mode`. docs/training.md describes them.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        self._options = read_options(**options)
        self._size = size = self._options.size
        self.render_mode = self._options.render_mode
        self.observation_space = observation_space(size)
        self.action_space = gymnasium.spaces.Discrete(size.grid.area)
        self._blank = self._position = Position.blank(size.rows, size.cols, size.mines)
        self._game: Game | None = None
        self._seed: int | None = None
        self._episode = self._steps = 0
        self._ended = True

    @property
    def position(self) -> Position:
        """What the agent sees, as `analyze`, `explain` and `next_moves` take it."""
        return self._position

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        seed = None if seed is None else whole_number(seed, "the seed")
        super().reset(seed=seed)
        self._episode += 1
        if seed is not None or self._seed is None:
            self._seed, self._episode = random_seed(self.np_random) if seed is None else seed, 0
        self._game, self._position, self._steps, self._ended = None, self._blank, 0, False
        return self._observe(Outcome.START)

    def step(self, action: np.integer[Any] | int) -> tuple[Observation, float, bool, bool, Info]:
        """:raises MoveError: once the episode has ended, so a loss can never be played on."""
        if self._ended:
            raise MoveError("no episode is in play: call reset() first")
        index = whole_number(action, "an action")  # type: ignore[arg-type]
        if not 0 <= index < len(self._position.cells):
            raise off_board(index, self._size)
        cell = self._position.grid.cell(index)
        grades = grade_move(self._position, cell) if self._options.grade else {}
        outcome = self._open(cell)
        self._steps += 1
        if self._steps >= self._options.max_steps and not outcome.terminated:
            outcome = Outcome.STEP_LIMIT
        self._ended = outcome.terminated or outcome.truncated
        observation, info = self._observe(outcome)
        return observation, outcome.reward, outcome.terminated, outcome.truncated, info | grades

    def render(self) -> Frame | None:
        if self.render_mode is None:
            return None
        exploded = self._game.exploded if self._game else []
        return draw(self._position, next(iter(exploded), None), self.render_mode)

    def _open(self, cell: Cell) -> Outcome:
        if self._game is None:
            assert self._seed is not None
            self._game = Game(self._options.deal(cell, self._seed, self._episode))
        if not self._game.reveal(cell):
            return Outcome.ILLEGAL
        self._position = self._game.position
        return _OUTCOMES[self._game.status]

    def _observe(self, outcome: Outcome) -> tuple[Observation, Info]:
        cells = np.frombuffer(self._position.cells, np.int8)
        info: Info = {"action_mask": (cells == COVERED).view(np.int8), "outcome": outcome.value}
        if self._options.probabilities:
            info["probabilities"] = probability_map(self._position)
        return cells.reshape(self._size.rows, self._size.cols).copy(), info
