"""Text as numbered lines, freed from what terminals, editors and JSON wrap around them."""

import json
import re
from typing import NamedTuple

from mineproof.core.errors import InputError, ParseError
from mineproof.core.grid import MAX_SIDE, Grid
from mineproof.core.text import quoted

MAX_LINES = 500_000

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LINE_BREAKS = ("\r\r\n", "\r\n", "\r", "\f", "\x85", "\u2028", "\u2029")
_QUOTED_LINE = re.compile(r'(\s*")([^"]*)"[\s,;]*')
# A code fence, or the line in which a spreadsheet names its separator.
_PACKAGING = re.compile(r"```\w*\s*|sep=.")
_JSON_KEYS = ("position", "minefield", "garden")
# What word processors and web pages put in, and the end-of-file mark of DOS.
_RESPELLED = {"\xa0": " ", "\u2026": "...", "\u200b": "", "\ufeff": "", "\x1a": ""}


class Line(NamedTuple):
    number: int
    text: str
    shift: int = 0
    """How many characters stood before `text` on the line."""

    def error(self, cause: str, at: int | None = None) -> ParseError:
        """An error at offset `at` of the text, or else at its first mark."""
        if at is None:
            at = len(self.text) - len(self.text.lstrip()) if self.text.strip() else 0
        return ParseError(cause, self.number, self.shift + at + 1)

    def whole_number(self, digits: str) -> int:
        """A number from a header, which may be too long for `int`."""
        significant = digits.lstrip("0")
        if len(significant) > 9:
            raise self.error(f"{quoted(digits)} is too large", self.text.find(digits))
        return int(significant or "0")

    def grid(self, rows: int, cols: int) -> Grid:
        """A grid of the size that this line states or reaches."""
        try:
            return Grid(rows, cols)
        except InputError as error:
            raise self.error(str(error)) from None


def read_lines(text: str) -> list[Line]:
    """Every line that is not empty. In a JSON list, each row counts as a line."""
    rows = json_rows(text)
    if rows is not None:
        text = "\n".join(rows)
    elif "\n" not in text.strip():
        # As left by `echo` with no `-e`, or copied out of a JSON string.
        text = text.replace("\\r", "\r").replace("\\n", "\n")
    text = _COLOUR_CODE.sub("", text)
    for spelling, meaning in _RESPELLED.items():
        text = text.replace(spelling, meaning)
    if is_binary(text):
        raise ParseError("this is binary data, not the text of a board")
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    if text.count("\n") > MAX_LINES:
        raise ParseError(f"the text is over the limit of {MAX_LINES:,} lines")
    return [
        _unquoted(number, line) if '"' in line else Line(number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line and not (line[0] in "`s" and _PACKAGING.fullmatch(line))
    ]


def is_binary(text: str) -> bool:
    return any(chr(code) in text for code in range(ord("\t")))


def _unquoted(number: int, text: str) -> Line:
    found = _QUOTED_LINE.fullmatch(text)
    return Line(number, found[2], len(found[1])) if found else Line(number, text)


def unfenced(text: str) -> str:
    """The text less the white space and the Markdown code fence around it."""
    text = text.strip()
    fence = re.match(r"```\w*", text)
    return text[fence.end() :].removesuffix("```").strip() if fence else text


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ParseError(
            f"this is not valid JSON: {error.msg}", error.lineno, error.colno
        ) from None
    except (ValueError, RecursionError):
        raise ParseError("this JSON nests too deeply, or holds too long a number") from None


def json_rows(text: str) -> list[str] | None:
    """The rows of a board written as a JSON or Python value, or None if `text` is not one."""
    text = unfenced(text)
    if not text.startswith(("[", "{", '"', "'")):
        return None
    if text.count(",") > MAX_SIDE * (MAX_SIDE + 2):
        raise ParseError(f"the board is over the limit of {MAX_SIDE:,} × {MAX_SIDE:,} cells")
    try:
        value = parse_json(text if '"' in text else text.replace("'", '"'))
    except ParseError:
        # Rows in brackets or quotes are no JSON, but can be read line by line.
        if re.match(r'\{\s*"', text):
            raise
        return None
    if isinstance(value, dict):
        value = next((value[key] for key in _JSON_KEYS if key in value), None)
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list):
        raise ParseError(f"a JSON object holds its board under {' or '.join(_JSON_KEYS)}")
    if not all(isinstance(row, str | list) for row in value):
        value = [value]
    rows = [row if isinstance(row, str) else ",".join(map(str, row)) for row in value]
    if any(rows) and not all(rows):
        raise ParseError(f"row {rows.index('') + 1} of the list is empty")
    return rows
