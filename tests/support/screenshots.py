"""Screenshots of a position, in plain skins of the tests' own that training has never seen."""

import io
import struct
import zlib

import pytest

pytest.importorskip("PIL", reason="these need Pillow")
from PIL import Image, ImageDraw, ImageFont

# A Beginner game: 10 mines, of which two are flagged.
ROWS = [
    "0001.....",
    "0012.....",
    "001F.....",
    "11112....",
    ".1001F...",
    ".21011...",
    "..1001...",
    "..2212...",
    ".........",
]
_INKS = ["", "#1133dd", "#117722", "#dd1111", "#111177", "#771111", "#117777", "black", "gray"]
_SEGMENTS = [
    "abcdef",
    "bc",
    "abdeg",
    "abcdg",
    "bcfg",
    "acdfg",
    "acdefg",
    "abc",
    "abcdefg",
    "abcdfg",
]
_BARS = {"a": (3, 1, 9, 3), "b": (9, 3, 11, 10), "c": (9, 12, 11, 19), "d": (3, 19, 9, 21)}
_BARS |= {"e": (1, 12, 3, 19), "f": (1, 3, 3, 10), "g": (3, 10, 9, 12)}
_PIPS = [(8, 8), (20, 20), (20, 8), (8, 20), (14, 14), (8, 14), (20, 14), (14, 8)]
_DOTS = ["#70b8ff", "#60c060", "#ff7080", "#e080ff", "#e0b020"]
SIDE = 32
LEFT, TOP = 40, 100


def _tile(face, skin, odd):
    raised = face in ".FEC"
    ground = {
        "bevel": "#c0c0c0",
        "checked": [["#e0c8a8", "#d2b898"], ["#98d060", "#8cc456"]][raised][odd],
        "dark": "#56647c" if raised else "#20242c",
        "pips": "#70a060" if raised else "#e0d8c0",
        "ornate": "#70a060" if raised else "#e0d8c0",
        "bare": "#e4e4e4",
        "merged": "#4080d0" if raised else ["#f0f0f0", "#e4e4e4"][odd],
        "tiny": "#a0a0a0" if raised else "white",
        "dots": "#56647c" if raised else "#20242c",
        "spaced": "#e4e4e4",
        "panel": "#405060" if raised else "#c8d8e0",
        "chess": [["#201060", "#281868"], ["#8050c0", "#482088"]][raised][odd],
    }[skin]
    if face == "C":
        ground = "#f0c020"
    tile = Image.new("RGB", (SIDE, SIDE), ground)
    pen, last = ImageDraw.Draw(tile), SIDE - 1
    if skin == "bevel":
        pen.line([(0, last), (0, 0), (last, 0)], *(("white", 7) if raised else ("gray", 3)))
        if raised:
            pen.line([(2, last), (last, last), (last, 2)], "gray", 7)
    elif skin == "spaced":
        pen.rounded_rectangle((4, 4, last - 4, last - 4), 3, "#506888" if raised else "white")
    elif skin == "panel" and not raised:
        pen.rectangle((0, 0, last, last), outline="#405060")
    elif skin in ("dark", "dots"):
        pen.rectangle((0, 0, last, last), outline="#0c0e12", width=2)
    elif skin in ("tiny", "pips", "ornate"):
        pen.line([(0, last), (0, 0), (last, 0)], "black")
    elif skin == "bare" and raised:
        pen.rounded_rectangle((2, 2, last - 2, last - 2), 4, "#7090a8")
    ink = "white" if skin in ("dark", "chess") else "black"
    if face == "F":
        pen.line([(12, 7), (12, 25)], ink, 2)
        pen.polygon([(13, 6), (25, 12), (13, 18)], "#e02010")
    elif face == "E":
        pen.circle((16, 16), 7, ink)
    elif face in "*!":
        if face == "!":
            pen.rectangle((1, 1, last, last), "red")
        pen.circle((16, 16), 8, ink)
        for ends in [(5, 16, 27, 16), (16, 5, 16, 27), (8, 8, 24, 24), (8, 24, 24, 8)]:
            pen.line(ends, ink, 2)
    elif face in "12345678" and skin == "pips":
        for x, y in _PIPS[: int(face)]:
            pen.rectangle((x, y, x + 4, y + 4), ink)
    elif face in "12345678" and skin == "ornate":
        pen.regular_polygon((16, 16, 12), 2 + int(face), outline="#604020", width=3)
    elif face in "12345" and skin == "dots":
        pen.circle((16, 16), 8, _DOTS[int(face) - 1])
    elif face in "12345678" and skin == "tiny":
        pen.text((16, 16), face, _INKS[int(face)], ImageFont.load_default(7), "mm")
    elif face in "12345678":
        ink = ink if skin in ("dark", "chess") else _INKS[int(face)]
        pen.text((16, 16), face, ink, ImageFont.load_default(24), "mm", stroke_width=1)
    return tile


def _counter(text):
    panel = Image.new("RGB", (13 * len(text), 23))
    for at, digit in enumerate(text):
        for name, (left, top, right, bottom) in _BARS.items():
            lit = name in ("g" if digit == "-" else _SEGMENTS[int(digit)])
            box = (13 * at + left, top, 13 * at + right, bottom)
            ImageDraw.Draw(panel).rectangle(box, "red" if lit else "#400000")
    return panel.resize((2 * panel.width, 2 * panel.height))


def screenshot(rows=ROWS, skin="bevel", pitch=SIDE, counter=""):
    """`*` is a mine and `!` the one that went off. `E` flags with an emblem, and `C` by colour.

    The skin `bare` draws nothing on a zero, `tiny` has digits a sixth of a cell tall, `pips`,
    `dots` and `ornate` have no digits, and `merged` and `panel` no lines between covered cells.
    `spaced` has wide gaps, and `chess` a strong chequer. Only `bevel` has a frame.
    """
    size = (2 * LEFT + SIDE * len(rows[0]), TOP + LEFT + SIDE * len(rows))
    image = Image.new("RGB", size, "#101010" if skin == "dark" else "#e4e4e4")
    if skin == "bevel":
        frame = (LEFT - 6, TOP - 6, size[0] - LEFT + 5, size[1] - LEFT + 5)
        ImageDraw.Draw(image).rectangle(frame, "#505050")
    for row, faces in enumerate(rows):
        for col, face in enumerate(faces):
            image.paste(_tile(face, skin, (row + col) % 2), (LEFT + SIDE * col, TOP + SIDE * row))
    if counter:
        image.paste(_counter(counter), (LEFT + 8, 30))
    return rescaled(image, pitch / SIDE)


def rescaled(image, by):
    size = (round(image.width * by), round(image.height * by))
    return image.convert("RGB").resize(size, Image.Resampling.LANCZOS)


def widen_columns(image, columns, by):
    """The first so many columns each gain some pixels, as when a toolkit shares out spare ones."""
    sources = list(range(image.width))
    for col in range(columns):
        sources += [LEFT + SIDE * col + SIDE // 2] * by
    wider = Image.new("RGB", (len(sources), image.height))
    for x, source in enumerate(sorted(sources)):
        wider.paste(image.crop((source, 0, source + 1, image.height)), (x, 0))
    return wider


def point_at(image, row, col):
    x, y = LEFT + SIDE * col + 12, TOP + SIDE * row + 6
    arrow = [(0, 0), (0, 21), (5, 17), (9, 25), (12, 23), (9, 16), (15, 16)]
    ImageDraw.Draw(image).polygon([(x + u, y + v) for u, v in arrow], "white", "black")
    return image


def with_button(image, row, col):
    """The switch between digging and flagging that a phone game floats over its board."""
    x, y = LEFT + SIDE * col, TOP + SIDE * row
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((x, y, x + 96, y + 48), 24, "#e4e4e4", "gray")
    pen.circle((x + 24, y + 24), 21, "#4080d0")
    pen.circle((x + 24, y + 24), 9, "white")
    pen.line([(x + 64, y + 12), (x + 64, y + 36)], "black", 2)
    pen.polygon([(x + 65, y + 12), (x + 80, y + 18), (x + 65, y + 24)], "black")
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png_header(width, height):
    """A PNG that claims a size, and has hardly any pixels."""
    small = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
