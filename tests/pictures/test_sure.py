"""A proof from a screenshot rests only on what was surely seen."""

import json
import random

import pytest
from support.screenshots import LEFT, ROWS, SIDE, TOP, Image, point_at, saved, screenshot

from mineproof import Game, Position, generate, read
from mineproof.pictures import read_picture, read_pixels
from mineproof.pictures.lattice import Side
from mineproof.pictures.margins import left_open
from mineproof.solver import Solver

pytestmark = pytest.mark.kernel
# The ends of this row of 1s prove cells only if the board ends there.
FRONT = ["0" * 9] * 3 + ["1" * 9] + ["." * 9] * 5
BARE = (LEFT, TOP, LEFT + 9 * SIDE, TOP + 9 * SIDE)


def test_a_framed_board_with_a_counter_is_wholly_sure():
    seen = read_picture(saved(screenshot(counter="008")))
    assert seen.sure == seen.position == Position.parse("\n".join(ROWS), mines=10)
    assert seen.condition is None


def test_a_guessed_total_is_left_out():
    data = saved(screenshot())
    seen = read_picture(data)
    assert (seen.position.mines, seen.sure.mines) == (10, None)
    assert seen.with_total(12).sure.mines == 12
    assert read(data) == seen.sure


def test_a_counter_that_may_not_count_down_is_not_sure():
    seen = read_picture(saved(screenshot(counter="010")))
    assert (seen.position.mines, seen.sure.mines) == (12, None)


def test_a_cell_in_doubt_has_no_number_and_may_be_a_flag_that_the_counter_left_out():
    seen = read_picture(saved(point_at(screenshot(counter="012"), 4, 4)))
    assert seen.sure.clue((4, 4)) is None
    assert (seen.position.mines, seen.sure.mines) == (14, None)


def test_a_cell_that_may_be_open_is_not_listed_as_safe():
    seen = read_picture(saved(point_at(screenshot(), 4, 4)))
    safe = Solver(seen.sure).safe
    assert (4, 4) in seen.doubtful
    assert safe
    assert (4, 4) not in safe | seen.safe_if_right(safe)


def test_on_plain_ground_a_counter_must_bear_out_the_size():
    assert read_picture(saved(screenshot(skin="dark"))).unseen == set(Side)
    assert not read_picture(saved(screenshot(skin="dark", counter="008"))).unseen


def test_a_counter_bears_out_a_board_with_no_lines_too():
    assert read_picture(saved(screenshot(skin="merged"))).unseen == set(Side)
    assert not read_picture(saved(screenshot(skin="merged", counter="008"))).unseen


@pytest.mark.parametrize("seed", range(20))
def test_a_part_pasted_on_plain_ground_or_under_a_toolbar_has_no_frame(seed):
    """The cuts lie on a line or just past it, and leave a usual size."""
    rng = random.Random(seed)
    game = Game(generate(16, 9, 22, start=(7, 4), seed=seed, no_guess=True))
    game.reveal((7, 4))
    rows = game.position.text_rows()
    image = screenshot(rows, ["bevel", "dark", "checked", "merged", "bare"][seed % 5])
    ground = rng.choice(["white", "gray", "#0c0e12", "#e4e4e4"])
    cut = TOP + 9 * SIDE + rng.choice([0, 0, 2, 5])
    image.paste(ground, (0, cut, *image.size))
    if seed % 2:
        part, image = image.crop((*BARE[:3], cut)), Image.new("RGB", image.size, ground)
        image.paste(part, BARE[:2])
    else:
        image.paste("#404040", (0, cut, image.width, cut + rng.randrange(5)))
    seen = read_picture(saved(image, "BMP"))
    assert seen.unseen >= (set(Side) if seed % 2 else {Side.BOTTOM})
    assert Solver(seen.sure).safe <= Solver(Position.parse("\n".join(rows))).safe


def test_with_no_frame_even_a_given_total_waits_to_be_confirmed():
    seen = read_picture(saved(screenshot(FRONT).crop(BARE))).with_total(10)
    assert seen.unseen == set(Side)
    assert seen.sure.mines is None
    assert seen.sure.text_rows()[3] == "=1111111="
    assert seen.confirmed().sure == seen.position


@pytest.mark.parametrize("hidden", [0, 0.2, 0.8])
def test_a_toolbar_over_a_scrolled_board_is_no_frame(hidden):
    image = screenshot([row + ".." for row in ROWS])
    image.paste("#3050c0", (0, round(TOP + (7 - hidden) * SIDE), *image.size))
    assert Side.BOTTOM in read_picture(saved(image)).unseen


def test_what_is_left_open_is_true_of_the_whole_board():
    rng, proven = random.Random(1), 0
    for seed in range(150):
        game = Game(generate(16, 16, 40, start=(8, 8), seed=seed))
        game.reveal((8, 8))
        top, left = rng.randrange(9), rng.randrange(9)
        rows = [row[left : left + 8] for row in game.position.text_rows()[top : top + 8]]
        solver = Solver(left_open(Position.parse("\n".join(rows)), set(), set(Side)))
        whole = Solver(Position.parse("\n".join(game.position.text_rows())))
        assert {(row + top, col + left) for row, col in solver.safe} <= whole.safe
        assert {(row + top, col + left) for row, col in solver.mines} <= whole.mines
        proven += len(solver.safe)
    assert proven > 100


def test_solve_keeps_what_the_best_reading_adds_apart(mineproof, tmp_path):
    file = tmp_path / "shot.png"
    file.write_bytes(saved(screenshot(FRONT).crop(BARE)))
    plain, trusting = (
        json.loads(mineproof("solve", file, "--json", *more).stdout) for more in ([], ["--trust"])
    )
    assert (plain["mines"], trusting["mines"]) == (None, 10)
    assert plain["picture"]["safe_if_right"]
    assert sorted(plain["safe"] + plain["picture"]["safe_if_right"]) == trusting["safe"]
    assert "Also safe if this is the whole board, with 10 mines" in mineproof("solve", file).stdout


def test_no_part_of_a_real_screenshot_proves_what_the_whole_does_not(samples):
    folder, proven = samples / "pictures", 0
    for name, facts in json.loads((folder / "facts.json").read_text()).items():
        for part in facts.get("parts", ()):
            whole = Solver(Position.parse((folder / f"{name}.txt").read_text()))
            image = Image.open(folder / f"{name}.png").convert("RGBA").crop(part["box"])
            seen = read_pixels(image.tobytes(), *image.size)
            # The reading may begin with a margin, or with a line that the picture shows in part.
            left, top, width, height = seen.box
            down = part["at"][0] - max(0, round(-top * seen.position.rows / height + 0.45))
            across = part["at"][1] - max(0, round(-left * seen.position.cols / width + 0.45))
            for row, col in Solver(seen.sure).safe:
                cell = (row + down, col + across)
                assert cell in whole.safe or not whole.position.is_covered(cell), (name, part)
                proven += 1
    assert proven > 100
