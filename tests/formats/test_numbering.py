import json

import pytest

from mineproof.formats.numbering import number_clues

FIELDS = "Field #1:\n1*1\n111\n\nField #2:\n0\n"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("9 0 0 0 0 9 0 0 0", "9 2 1\n1 2 9\n0 1 1\n"),
        ("9 0 0\n0 0 9\n0 0 0\n", "9 2 1\n1 2 9\n0 1 1\n"),
        ("9,0\n0,0", "9 1\n1 1\n"),
        ("*..\n...", "*10\n110\n"),
        ("*  \n   ", "*1 \n11 \n"),
        ("2 3\n.*.\n...\n1 1\n.\n0 0\n", FIELDS),
        ("2 3\r\n.*.\r\n...\r\n\r\n\r\n1 1\r\n.", FIELDS),
        ("2 3\n.*.\n...\n1 1\n.\n0 0\n1 1\n*\n", FIELDS),
        ("0 0\n", ""),
        ("", ""),
        ("\n", "\n"),
        ("[]", "[]\n"),
        ('[""]', '[""]\n'),
        ('```json\n["*  "]\n```', '["*1 "]\n'),
        ("[[9, 0], [0, 0]]", "[[9, 1], [1, 1]]\n"),
    ],
)
def test_the_answer_is_in_the_style_of_the_input(text, answer):
    assert number_clues(text) == answer


def test_cols_makes_two_zeros_a_board():
    assert number_clues("0 0", cols=2) == "0 0\n"


def test_a_million_numbers_on_one_line_are_folded():
    rows = number_clues("9 " + "0 " * 999_999, cols=1000).splitlines()
    assert (len(rows), rows[0][:5], rows[1][:5]) == (1000, "9 1 0", "1 1 0")


@pytest.mark.parametrize("exercise", ["minesweeper", "flower-field"])
def test_exercism_cases_byte_for_byte(samples, exercise):
    cases = json.loads((samples / "clues" / f"{exercise}-canonical-data.json").read_text())["cases"]
    assert cases
    for case in cases:
        (rows,) = case["input"].values()
        text, answer = ("".join(f"{row}\n" for row in both) for both in (rows, case["expected"]))
        assert number_clues(text) == answer
        assert json.loads(number_clues(json.dumps(case["input"]))) == case["expected"]
