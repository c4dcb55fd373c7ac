"""Skins that keep few of the classic game's habits."""

import pytest
from support.screenshots import (
    LEFT,
    ROWS,
    SIDE,
    TOP,
    Image,
    ImageDraw,
    saved,
    screenshot,
    with_button,
)

from mineproof import Position
from mineproof.core.errors import InputError
from mineproof.pictures import read_picture
from mineproof.solver import Solver

pytestmark = pytest.mark.kernel


def flagged_with(mark):
    return [row.replace("F", mark) for row in ROWS]


@pytest.mark.parametrize("skin", ["spaced", "chess", "dots"])
def test_wide_gaps_a_strong_chequer_and_coloured_dots(skin):
    assert read_picture(saved(screenshot(skin=skin))).position.text_rows() == ROWS


@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_a_colour_on_proven_mines_is_a_flag_in_doubt(skin):
    seen = read_picture(saved(screenshot(flagged_with("C"), skin, counter="012")))
    assert seen.position.text_rows() == ROWS
    assert set(seen.position.flags) <= seen.doubtful
    # It may be a solver's hint, which the counter has not counted.
    assert seen.sure.mines is None


def test_a_colour_on_safe_cells_is_no_flag():
    rows = [list(row) for row in flagged_with(".")]
    for row, col in Solver(Position.parse("\n".join(ROWS))).safe:
        rows[row][col] = "C"
    assert read_picture(saved(screenshot(rows))).position.text_rows() == flagged_with(".")


def test_light_that_fades_across_the_cover_is_no_flag():
    image = screenshot(flagged_with("."), "dark")
    image.paste(
        "white", mask=Image.linear_gradient("L").resize(image.size).point(lambda at: at // 2)
    )
    assert not read_picture(saved(image)).position.flags


def test_a_mine_as_an_emblem_is_a_flag_unless_one_went_off():
    assert read_picture(saved(screenshot(flagged_with("*")))).position.text_rows() == ROWS
    lost = flagged_with("*")[:3] + flagged_with("!")[3:]
    with pytest.raises(InputError, match="game in this picture is over"):
        read_picture(saved(screenshot(lost)))


def test_cover_with_its_place_written_on_it():
    image = screenshot()
    for row, col in Position.parse("\n".join(ROWS)).covered:
        if ROWS[row][col] == ".":
            middle = (LEFT + SIDE * (col + 0.5), TOP + SIDE * (row + 0.5))
            label = f"{'ABCDEFGHI'[row]}{col + 1}"
            ImageDraw.Draw(image).text(middle, label, "black", anchor="mm", font_size=13)
    assert read_picture(saved(image)).position.text_rows() == ROWS


def test_cover_that_is_only_the_panel_runs_to_its_rim():
    rows = [row + "...." for row in ROWS] + ["." * 13] * 3
    assert read_picture(saved(screenshot(rows, "panel"))).position.text_rows() == rows


@pytest.mark.parametrize("gap", [0.2, 0.7, 1.2])
def test_merged_cover_is_followed_far_from_the_clues_but_not_to_a_button(gap):
    rows = ROWS + ["." * 9] * 17
    board = screenshot(rows, "merged")
    image = Image.new("RGB", (board.width, board.height + 60), "#e4e4e4")
    image.paste(board)
    assert read_picture(saved(with_button(image, 26 + gap, 3))).position.text_rows() == rows


def called_safe(seen):
    """As cells of the board that was drawn."""
    down, across = (round((seen.box[at] - start) / SIDE) for at, start in ((1, TOP), (0, LEFT)))
    return {(row + down, col + across) for row, col in Solver(seen.sure).safe}


@pytest.mark.parametrize("row", [0.3, 1.5, 2.8, 4.2, 5.6])
@pytest.mark.parametrize("col", [0.4, 2.2])
def test_a_button_over_the_board_proves_nothing_false(row, col):
    rows = [*ROWS, "." * 9, "." * 9]
    seen = read_picture(saved(with_button(screenshot(rows, "merged"), row, col)))
    whole = Solver(Position.parse("\n".join(rows)))
    safe = called_safe(seen)
    assert safe.intersection(whole.position.covered) <= whole.safe
    assert seen.doubtful


def written(size, place, side=SIDE, cover=""):
    """A table with plain digits, at this place in their cells."""
    image = Image.new("RGB", (11 * side, 11 * side), "white")
    pen = ImageDraw.Draw(image)
    for row, faces in enumerate(flagged_with("."), 1):
        for col, face in enumerate(faces, 1):
            box = [side * at for at in (col, row, col + 1, row + 1)]
            pen.rectangle(box, "#8899aa" if face == "." else "#f0f0f0", "black")
            middle = (side * (col + place[0]), side * (row + place[1]))
            pen.text(
                middle,
                cover if face == "." else face.strip("0"),
                "black",
                anchor="mm",
                font_size=size,
            )
    return saved(image)


@pytest.mark.parametrize("place", [(0.15, 0.5), (0.85, 0.5), (0.5, 0.2), (0.17, 0.22)])
def test_digits_at_the_side_of_their_cells(place):
    assert read_picture(written(20, place, 48)).position.text_rows() == flagged_with(".")


@pytest.mark.parametrize("side", [110, 160])
def test_digits_of_ordinary_text_in_huge_cells(side):
    assert read_picture(written(20, (0.5, 0.5), side)).position.text_rows() == flagged_with(".")


@pytest.mark.parametrize("side", [36, 40])
def test_a_speck_on_cover_is_no_clue(side):
    seen = read_picture(written(18, (0.5, 0.5), side, cover="."))
    assert (seen.position.text_rows(), seen.doubtful) == (flagged_with("."), set())


def test_a_number_that_may_count_the_flags_is_no_sure_total():
    rows = [
        "0001F....",
        "0012.....",
        "001F.....",
        "11112....",
        "F1001F...",
        *ROWS[5:8],
        "..F......",
    ]
    image = screenshot(rows)
    image.paste(screenshot(["*"], "bare").crop((LEFT, TOP, LEFT + SIDE, TOP + SIDE)), (60, 34))
    ImageDraw.Draw(image).text((96, 50), "5", "black", anchor="lm", font_size=22)
    seen = read_picture(saved(image))
    assert (seen.total_from, seen.position.mines, seen.sure.mines) == ("counter", 10, None)


@pytest.mark.parametrize("skin", ["bare", "merged"])
def test_cells_a_little_wider_than_tall(skin):
    rows = [row + "." * 5 for row in ROWS] + ["." * 14] * 2
    image = screenshot(rows, skin)
    wide = image.resize((round(image.width * 1.04), image.height))
    assert read_picture(saved(wide)).position.text_rows() == rows


def test_bare_zeros_run_to_the_panels_rim():
    rows = [*["." * 10] * 3, "2333333332", *["0" * 10] * 6]
    board = screenshot(rows, "bare").crop((LEFT, TOP, LEFT + 10 * SIDE, TOP + 10 * SIDE))
    image = Image.new("RGB", (12 * SIDE, 13 * SIDE), "white")
    image.paste(board, (SIDE, SIDE))
    assert read_picture(saved(image)).position.text_rows() == rows


def test_a_wall_of_cells_round_the_board_is_not_called_safe():
    rows = ["." * 11, *(f".{row}." for row in ROWS), "." * 11]
    image = screenshot(rows, "dark")
    for row, col in Position.parse("\n".join(rows)).covered:
        if {row, col} & {0, 10}:
            x, y = LEFT + SIDE * col, TOP + SIDE * row
            ImageDraw.Draw(image).rectangle((x + 2, y + 2, x + 29, y + 29), "#a06030")
    seen = read_picture(saved(image))
    safe = called_safe(seen)
    assert safe
    assert all(0 < row < 10 and 0 < col < 10 for row, col in safe)
