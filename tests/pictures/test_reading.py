"""Reading screenshots: drawn ones, and real ones where the samples are at hand."""

import json
import random
import re
import sys

import pytest
from support.screenshots import (
    LEFT,
    ROWS,
    SIDE,
    TOP,
    Image,
    ImageDraw,
    png_header,
    point_at,
    rescaled,
    saved,
    screenshot,
    widen_columns,
)

from mineproof import Layout, Position, read
from mineproof.core.errors import InputError, UnavailableError
from mineproof.core.grid import is_clue
from mineproof.pictures import read_picture, read_pixels
from mineproof.pictures.lattice import Side
from mineproof.pictures.margins import with_margins

pytestmark = pytest.mark.kernel
POSITION = Position.parse("\n".join(ROWS), mines=10)


def with_cell(rows, row, col, face):
    return [
        text[:col] + face + text[col + 1 :] if at == row else text for at, text in enumerate(rows)
    ]


@pytest.mark.parametrize("pitch", [13.4, 21.7, 32, 118.3])
@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_any_skin_at_any_scale(skin, pitch):
    seen = read_picture(saved(screenshot(skin=skin, pitch=pitch), "JPEG", quality=85))
    assert seen.position == POSITION
    assert not seen.cut_off


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP", "BMP", "TIFF"])
def test_each_kind_of_file_passes_the_one_door(kind):
    assert read(saved(screenshot(counter="008"), kind)) == POSITION


def test_a_large_board_is_not_taken_at_a_multiple_of_its_pitch():
    rows = [row + "." * 91 for row in ROWS] + ["." * 100] * 71
    assert read_picture(saved(screenshot(rows, pitch=12.5), "BMP")).position.text_rows() == rows


@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_a_board_that_fills_the_picture(skin):
    bare = screenshot(skin=skin).crop((LEFT, TOP, LEFT + 9 * SIDE, TOP + 9 * SIDE))
    assert read_picture(saved(bare)).position == POSITION


@pytest.mark.parametrize("columns", [9, 20])
def test_columns_of_two_widths(columns):
    rows = [row + "." * 12 + row[::-1] for row in ROWS] + ["." * 30] * 7
    seen = read_picture(saved(widen_columns(screenshot(rows, "dark"), columns, 1), "BMP"))
    assert seen.position.text_rows() == rows
    assert not seen.cut_off


def test_digits_that_are_tiny_in_their_cells():
    assert read_picture(saved(screenshot(skin="tiny", pitch=64))).position == POSITION


@pytest.mark.parametrize(
    "rows",
    [
        [*["....10000"] * 4, "111110000", "0" * 9, "0" * 9, "000000011", "00000001."],
        ["0" * 9, "1" * 9, *["." * 9] * 7],
    ],
    ids=["islands", "an outer line of zeros"],
)
def test_a_skin_that_draws_nothing_on_a_zero(rows):
    assert read_picture(saved(screenshot(rows, "bare"))).position.text_rows() == rows


def test_cover_that_is_one_shape_with_no_lines():
    rows = [*ROWS, "." * 9, "." * 9]
    assert read_picture(saved(screenshot(rows, "merged"))).position.text_rows() == rows


@pytest.mark.parametrize(("paper", "ink"), [("white", "gray"), ("#fdf8e8", "#99bbdd")])
def test_squared_paper_is_no_game(paper, ink):
    image = Image.new("RGB", (330, 330), paper)
    for at in range(30, 301, 30):
        ImageDraw.Draw(image).line((at, 30, at, 300), ink)
        ImageDraw.Draw(image).line((30, at, 300, at), ink)
    with pytest.raises(InputError, match="no Minesweeper board"):
        read_picture(saved(image))


@pytest.mark.parametrize("size", [(1, 1), (30_000, 3), (3, 30_000)])
def test_a_dot_or_a_long_strip_is_no_game(size):
    with pytest.raises(InputError, match="no Minesweeper board"):
        read_picture(saved(Image.new("RGB", size)))


def test_a_chessboard_is_no_game():
    board = Image.frombytes("L", (9, 8), bytes([230, 140] * 36)).crop((0, 0, 8, 8))
    with pytest.raises(InputError, match="no Minesweeper board"):
        read_picture(saved(board.resize((320, 320), Image.Resampling.NEAREST)))


@pytest.mark.parametrize(("left", "mines", "sure"), [("8", 10, 10), ("12", 14, None)])
def test_a_number_beside_a_mine_is_sure_only_if_the_size_bears_it_out(left, mines, sure):
    image = screenshot()
    image.paste(screenshot(["*"], "bare").crop((LEFT, TOP, LEFT + SIDE, TOP + SIDE)), (60, 34))
    pen = ImageDraw.Draw(image)
    pen.text((96, 50), left, "black", anchor="lm", font_size=22)
    pen.text((240, 50), "37", "black", anchor="lm", font_size=22)
    seen = read_picture(saved(image))
    assert (seen.total_from, seen.position.mines, seen.sure.mines) == ("counter", mines, sure)


def test_clues_that_are_no_digits_are_found_by_the_rules():
    rows = [
        "00" + row
        for row in ["0001.....", "0012.....", "001F.....", "0012.....", "0001F....", "00011...."]
    ]
    rows += ["000001.....", "111111.....", "." * 11]
    assert read_picture(saved(screenshot(rows, "pips"))).position.text_rows() == rows
    seen = read_picture(saved(screenshot(rows, "ornate")))
    assert seen.position.text_rows() == rows
    # The rules would let the 2s be 3s, and nothing shows that a flag is one.
    assert seen.doubtful == {(1, 5), (3, 5), *seen.position.flags}


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    on_its_side = screenshot().transpose(Image.Transpose.ROTATE_90)
    assert read_picture(saved(on_its_side, "JPEG", exif=exif)).position == POSITION


def test_a_board_on_a_desktop_beside_a_table():
    desktop = Image.frombytes("RGB", (8, 5), random.Random(1).randbytes(120)).resize((1920, 1080))
    pen = ImageDraw.Draw(desktop)
    for x in range(50, 800, 24):
        for y in range(50, 600, 24):
            pen.rectangle((x, y, x + 24, y + 24), "white", "gray")
    desktop.paste(screenshot(pitch=18.5), (1300, 600))
    assert read_picture(saved(desktop, "BMP")).position == POSITION


@pytest.mark.parametrize(
    "rows",
    [
        ["." * 9] * 9,
        with_cell(["." * 9] * 9, 7, 1, "1"),
        ["0" * 9] * 6 + ["000000122", "0000001..", "0000001.."],
        # Each clue touches both stretches, so that neither is plainly needed.
        ["." * 9] * 3 + ["111111111"] + ["0" * 9] * 5,
    ],
    ids=["untouched", "one open", "nearly all open", "a straight front"],
)
@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_blanks_are_told_apart(rows, skin):
    assert read_picture(saved(screenshot(rows, skin))).position.text_rows() == rows


@pytest.mark.parametrize(
    ("rows", "counter", "mines", "source"),
    [
        (ROWS, "012", 14, "counter"),
        (ROWS, "", 10, "level"),
        (ROWS, "500", 10, "level"),
        ([row + "." for row in ROWS], "", None, "none"),
        ([*ROWS[:-1], "F" * 9], "-01", 10, "counter"),
    ],
)
def test_where_the_total_comes_from(rows, counter, mines, source):
    seen = read_picture(saved(screenshot(rows, counter=counter)))
    assert (seen.position.mines, seen.total_from) == (mines, source)
    assert seen.sure.mines == (mines if source == "counter" else None)


@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_a_zero_that_has_not_opened_its_neighbours(skin):
    rows = with_cell(ROWS, 0, 0, ".")
    seen = read_picture(saved(screenshot(rows, skin)))
    assert seen.position.text_rows() == rows
    assert (1, 1) in seen.doubtful


@pytest.mark.parametrize("skin", ["bevel", "dark"])
def test_a_cell_that_is_held_down_is_covered(skin):
    assert read_picture(saved(screenshot(with_cell(ROWS, 1, 7, "0"), skin))).position == POSITION


@pytest.mark.parametrize(
    ("caption", "mines"), [("2 / 13", 13), ("2/13", 13), ("5/13", 10), ("13", 10)]
)
def test_a_caption_counts_only_if_it_agrees_with_the_flags(caption, mines):
    image = screenshot()
    ImageDraw.Draw(image).text((LEFT, 50), f"Flags:  {caption}", "black", font_size=22)
    assert read_picture(saved(image)).position.mines == mines


def test_rulers_are_no_part_of_the_board():
    ruled = [".12345678"] + [f"{at}{row[:8]}" for at, row in enumerate(ROWS[:8], 1)]
    seen = read_picture(saved(screenshot([*ruled, "." * 9])))
    assert seen.position.text_rows()[:8] == [row[:8] for row in ROWS[:8]]


def test_a_cell_under_the_pointer_is_in_doubt():
    seen = read_picture(saved(point_at(screenshot(), 4, 4)))
    assert (4, 4) in seen.doubtful
    assert seen.position == POSITION
    assert "(5,5)" in seen.notes()[-1]


@pytest.mark.parametrize("cell", [(0, 1), (1, 3), (2, 3), (5, 3), (7, 7)])
def test_what_shows_round_the_pointer_is_read(cell):
    assert read_picture(saved(point_at(screenshot(), *cell))).position == POSITION


def test_a_strange_flag_is_a_flag_or_in_doubt():
    seen = read_picture(saved(screenshot([row.replace("F", "E") for row in ROWS])))
    assert set(POSITION.flags) <= {*seen.position.flags, *seen.doubtful}


@pytest.mark.parametrize("skin", ["bevel", "checked", "dark"])
def test_a_wrong_flag_in_an_opening_does_not_swap_zeros_and_cover(skin):
    rows = ["0" * 9] * 3 + ["F" + "0" * 8] + ["0" * 9, "2" + "3" * 7 + "2"] + ["." * 9] * 3
    assert read_picture(saved(screenshot(rows, skin))).position.text_rows() == rows


def test_clues_too_faint_to_see_leave_their_opening_in_doubt():
    rows = [re.sub("[1-8]", "0", row) for row in ROWS[:4]] + ROWS[4:]
    seen = read_picture(saved(screenshot(rows, "dark")))
    assert {(0, 0), (0, 3), (1, 2), (3, 4)} <= seen.doubtful


def test_what_a_dialog_hides_is_covered_and_in_doubt():
    image = screenshot([row + "....." for row in ROWS], "dark")
    box = (LEFT + 3 * SIDE - 4, TOP + 4 * SIDE - 4, LEFT + 6 * SIDE + 4, TOP + 7 * SIDE + 4)
    ImageDraw.Draw(image).rectangle(box, "white")
    seen = read_picture(saved(image))
    hidden = {(row, col) for row in range(4, 7) for col in range(3, 6)}
    assert hidden <= seen.doubtful
    assert hidden <= set(seen.position.covered)


def test_a_clue_that_cannot_be_is_never_read_in_silence():
    seen = read_picture(saved(screenshot(with_cell(ROWS, 3, 1, "5"))))
    assert (3, 1) in seen.doubtful


def test_a_cut_off_board_gains_a_covered_line_and_has_no_total():
    image = screenshot()
    seen = read_picture(saved(image.crop((0, 0, image.width, TOP + 6 * SIDE + 14))))
    assert seen.position.text_rows() == [*ROWS[:6], "." * 9]
    assert seen.position.mines is None
    assert seen.to_json()["cut_off"] == ["bottom"]


def test_a_cut_through_a_line_of_digits_is_seen():
    rows = ["." * 12, "." * 12, *(["2" + "3" * 10 + "2"] * 2 + ["." * 12]) * 2]
    image = screenshot(rows)
    seen = read_picture(saved(image.crop((0, 0, image.width, TOP + 6 * SIDE + 18))))
    assert seen.position.text_rows() == [*rows[:6], "." * 12]


def test_a_board_cropped_along_a_line_is_not_trusted():
    seen = read_picture(saved(screenshot().crop((0, 0, LEFT + 7 * SIDE, 400))))
    assert Side.RIGHT in seen.unseen


def test_finished_games():
    lost = with_cell(with_cell(ROWS, 0, 4, "!"), 8, 8, "*")
    with pytest.raises(InputError, match="game in this picture is over"):
        read_picture(saved(screenshot(lost)))
    won = ["0" * 9] * 7 + ["000000011", "00000001."]
    assert "won" in read_picture(saved(screenshot(won, counter="001"))).notes()[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(Image.new("RGB", (300, 200), "teal")), "no Minesweeper board"),
        (saved(Image.new("RGB", (1, 1))), "no Minesweeper board"),
        (saved(Image.effect_noise((300, 200), 60)), "no Minesweeper board"),
        (saved(screenshot(["123456781", "8.6.4.2.7"] * 4)), "no Minesweeper board"),
        (saved(screenshot())[:900], "PNG picture is damaged"),
        (b"\xff\xd8\xff" + bytes(50), "JPEG picture is damaged"),
        (png_header(10_000, 5001), "10,000×5,001 pixels, which is over 50 megapixels"),
        (png_header(100_000, 100_000), "far too many pixels"),
        (b"\0\0\0\x18ftypheic" + bytes(50), "HEIC pictures cannot be read"),
        (b"121\n...", "not a picture"),
        ("shot.png", "expected the bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_picture(data)


def test_pixels_must_fill_the_picture():
    with pytest.raises(InputError, match="not a picture of 2×2"):
        read_pixels(bytes(15), 2, 2)


def test_a_picture_is_no_layout():
    with pytest.raises(InputError, match="this is a position"):
        read(saved(screenshot()), Layout)


def test_without_pillow_only_files_are_refused(monkeypatch):
    image = screenshot().convert("RGBA")
    data, rgba = saved(image), image.tobytes()
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert read_pixels(rgba, *image.size).position == POSITION
    with pytest.raises(UnavailableError, match="extra `pictures`"):
        read_picture(data)


def test_the_commands_say_what_they_read(mineproof, tmp_path):
    file = tmp_path / "shot.png"
    file.write_bytes(saved(point_at(screenshot(), 4, 4)))
    solved = mineproof("solve", file, "--json")
    picture = json.loads(solved.stdout)["picture"]
    assert picture["position"] == str(POSITION)
    assert [4, 4] in picture["doubtful"]
    assert "[1]" in solved.stderr
    assert "total of 10 is usual" in solved.stderr
    converted = mineproof("convert", file, "--format", "text", "--mines", "12", "--trust")
    assert Position.parse(converted.stdout) == Position.parse("\n".join(ROWS), mines=12)
    assert "usual" not in converted.stderr


@pytest.mark.slow
@pytest.mark.parametrize("spoilt", [False, True])
def test_real_screenshots(samples, spoilt):
    """Nine in ten are read exactly, and no sure cell of any is wrong."""
    files = sorted((samples / "pictures").glob("*.[pj][np]g"))
    missed = []
    for file in files:
        answer = file.with_suffix(".txt")
        image = rescaled(Image.open(file).convert("RGBA"), 1.27)
        data = saved(image, "JPEG", quality=75) if spoilt else file.read_bytes()
        try:
            seen = read_picture(data)
        except InputError:
            missed += [file.name] * answer.exists()
            continue
        assert answer.exists(), file.name
        true = with_margins(Position.parse(answer.read_text()), seen.cut_off)
        missed += [file.name] * (seen.position.text_rows() != true.text_rows())
        if true.grid == seen.position.grid:
            pairs = zip(seen.sure.cells, true.cells, strict=True)
            assert all(own == right for own, right in pairs if is_clue(own)), file.name
    assert len(missed) < len(files) / 10, missed


def test_each_colour_of_dot_is_a_number_of_its_own(samples):
    file = samples / "pictures" / "dark-02.png"
    rows = read_picture(file.read_bytes()).position.text_rows()
    assert rows == file.with_suffix(".txt").read_text().split()
