"""What stands on a tile, drawn at random: digits, flags, mines, and the pointer above them."""

import math
import random
import sys
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Colour = tuple[int, int, int]
FONTS = Path("/usr/share/fonts")
SIDE = 64
"""Shapes are drawn this large, and then reduced."""

# Debian's packages, less `fonts-`, and how often a skin takes its digits from each.
FAMILIES = {
    "dejavu-core": ("truetype/dejavu/DejaVuS*", 5),
    "liberation2": ("truetype/liberation2/*", 6),
    "roboto-unhinted": ("truetype/roboto/unhinted/RobotoTTF/*", 4),
    "open-sans": ("truetype/open-sans/*", 3),
    "lato": ("truetype/lato/*", 1),
    "cantarell": ("opentype/cantarell/*", 2),
    "urw-base35": ("opentype/urw-base35/[CNPU]*", 4),
    "crosextra-carlito": ("truetype/crosextra/*", 1),
    "comic-neue": ("*/comic-neue/*", 1),
    "quicksand": ("*/quicksand/*", 1),
    "jura": ("*/jura/*", 1),
    "play": ("*/play/*", 1),
    "amiga": ("*/amiga/*", 3),
    "pc": ("pc/*", 7),
    "terminus": ("*/terminus/*", 1),
    "wine": ("../wine/fonts/tahoma*", 2),
    "hack": ("*/hack/*", 1),
    "jetbrains-mono": ("*/jetbrains-mono/*", 1),
    "league-spartan": ("*/league-spartan/*", 1),
    "b612": ("*/*b612/*", 1),
    "manrope": ("*/manrope/*", 1),
    "oxygen": ("*/oxygen/*", 1),
    "go": ("fonts-go/*", 1),
    "paratype": ("*/paratype/*", 1),
    "gemunu-libre": ("*/gemunu-libre/*", 1),
}
DEJAVU = "truetype/dejavu/DejaVuSans.ttf"
# From fonts-font-awesome, fonts-symbola and fonts-noto-color-emoji.
AWESOME = "truetype/font-awesome/fontawesome-webfont.ttf"
SYMBOLA = "truetype/ancient-scripts/Symbola_hint.ttf"
EMOJI = "truetype/noto/NotoColorEmoji.ttf"
FLAG_ICONS = [(AWESOME, "\uf024"), (AWESOME, "\uf11d"), (SYMBOLA, "⚑"), (SYMBOLA, "🚩")]
FLAG_ICONS += [(EMOJI, "🚩")] * 6 + [(SYMBOLA, "⚐"), (EMOJI, "⛳"), (AWESOME, "\uf024")]
FLAG_ICONS += [(DEJAVU, "⚑"), (DEJAVU, "⚐"), (AWESOME, "\uf11e")]
FLAG_ICONS += [(EMOJI, sign) for sign in "🏴🏳🏁📍"]
MINE_ICONS = [(AWESOME, "\uf1e2"), (AWESOME, "\uf013"), (AWESOME, "\uf069"), (SYMBOLA, "✹")]
MINE_ICONS += [(SYMBOLA, "💣"), *[(EMOJI, "💣")] * 4, (EMOJI, "💥"), (EMOJI, "🌼")]
MINE_ICONS += [(AWESOME, "\uf0a3"), (SYMBOLA, "✸"), (SYMBOLA, "✺"), (EMOJI, "💀"), (SYMBOLA, "☠")]
# What else stands beside a number round a board: clocks, bulbs, cups, stars and arrows.
OTHER_ICONS = [(AWESOME, sign) for sign in "\uf017\uf0eb\uf091\uf005\uf254\uf01e\uf060\uf004"]
OTHER_ICONS += [(font, sign) for font in (SYMBOLA, EMOJI) for sign in "⏱⏰🕑💡🙂"]
# The strokes of a digit that is built of bars: top, middle, bottom, and the four sides.
_BARS = ["tbqwas", "", "tmbwa", "tmbws", "mqws", "tmbqs", "tmbqas", "tws", "tmbqwas", "tmbqws"]


@cache
def _family(package: str) -> list[Path]:
    files = [file for file in FONTS.glob(FAMILIES[package][0]) if file.suffix in (".ttf", ".otf")]
    unlike_games = ("Ital", "Obli", "Thin", "Hair", "ExtraLight")
    upright = [file for file in files if not any(word in file.name for word in unlike_games)]
    if not upright:
        sys.exit(f"install Debian's fonts-{package}")
    return sorted(upright + [file for file in upright if "Bold" in file.name])


def any_font(rng: random.Random) -> Path:
    (package,) = rng.choices(list(FAMILIES), [share for _, share in FAMILIES.values()])
    return rng.choice(_family(package))


@cache
def typeface(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(20_000)
def letter(font: Path, text: str, bolder: int = 0) -> Image.Image:
    """The mask of a character, cut to its ink."""
    mask = Image.new("L", ((1 + len(text)) * SIDE, 2 * SIDE))
    ImageDraw.Draw(mask).text((SIDE // 3, SIDE // 4), text, 255, typeface(font, SIDE))
    if bolder:
        mask = mask.filter(ImageFilter.MaxFilter(2 * bolder + 1))
    return mask.crop(mask.getbbox())


def any_label(rng: random.Random) -> str:
    """What some games write on a covered cell: its place, or a sign that means nothing."""
    if rng.random() < 0.35:
        return rng.choice(["#", "+", "=", "<>", "[]", "[ ]", "::", "~", "%", "@", "??", "--"])
    row, col = rng.choice("ABCDEFGHIJKLMNOP"), rng.randint(1, rng.choice([9, 9, 30]))
    return rng.choice([f"{row}{col}"] * 3 + [f"{row.lower()}{col}", f"{col},{rng.randrange(10)}"])


def blocks(digit: int, rng: random.Random) -> Image.Image:
    """The mask of a digit built of heavy bars. An `rng` in the same state gives the same font."""
    wide, across, down = rng.uniform(46, 64), rng.uniform(12, 21), rng.uniform(9, 14)
    rounding, short, footed = rng.uniform(0, 16), rng.choice([0, 10, 16]), rng.random() < 0.7
    middle, right = (SIDE - down) / 2, wide - across
    boxes = {
        "t": (0, 0, wide, down),
        "m": (short * (digit == 3), middle, wide, middle + down),
        "b": (0, SIDE - down, wide, SIDE),
        "q": (0, 0, across, middle + down),
        "w": (right, 0, wide, middle + down),
        "a": (0, middle, across, SIDE),
        "s": (right, middle, wide, SIDE),
    }
    mask = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(mask)
    if digit == 6 and short:
        boxes["t"] = (0, 0, wide - short / 2, down)
    if digit == 4 and short:
        boxes["q"] = (short / 2, 0, across + short / 2, middle)
    if digit == 7 and short:
        boxes["s"] = (right - short, middle, wide - short, SIDE)
    for bar in _BARS[digit]:
        pen.rectangle(boxes[bar], 255)
    if digit == 1:
        stem = right / 2
        pen.rectangle((stem, 0, stem + across, SIDE), 255)
        pen.polygon([(stem, 0), (stem, 2 * down), (4, 2 * down)], 255)
        if footed:
            pen.rectangle((2, SIDE - down, wide - 2, SIDE), 255)
    # The corners at which the pen turns are rounded off.
    turns = {2: (0, 1, 0, 0), 3: (0, 1, 1, 0), 5: (0, 0, 1, 0), 6: (1, 0, 1, 1), 9: (1, 1, 1, 0)}
    corners = turns.get(digit, (digit in (0, 8),) * 4)
    outline = Image.new("L", mask.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, wide, SIDE), rounding, 255, corners=corners)
    mask = ImageChops.darker(mask, outline)
    return mask.crop(mask.getbbox())


def dots(count: int, radius: float, square: bool) -> Image.Image:
    """The mask of so many dots, set as on a die."""
    pairs = [(1, -1), (1, 1), (1, 0), (0, 1)][: count // 2]
    mask = Image.new("L", (SIDE, SIDE))
    for x, y in [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (count % 2)]:
        left, top = (SIDE / 2 + at * (SIDE / 2 - radius) - radius for at in (x, y))
        box = (left, top, left + 2 * radius - 1, top + 2 * radius - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, 2 if square else radius, 255)
    return mask


def on_a_button(shape: Image.Image, colour: Colour, rim: Colour) -> Image.Image:
    button = Image.new("RGBA", (SIDE, SIDE))
    ImageDraw.Draw(button).ellipse((0, 0, SIDE - 1, SIDE - 1), colour, rim, 3)
    button.alpha_composite(shape.resize((44, 44)), (10, 10))
    return button


def clock(rng: random.Random, ink: Colour, dial: Colour | None) -> Image.Image:
    shape = Image.new("RGBA", (SIDE, SIDE))
    pen, middle = ImageDraw.Draw(shape), SIDE / 2
    pen.ellipse((0, 0, SIDE - 1, SIDE - 1), dial, ink, rng.randint(2, 8))
    for reach in (15, 23):
        turn = rng.uniform(0, math.tau)
        tip = (middle + reach * math.cos(turn), middle + reach * math.sin(turn))
        pen.line([(middle, middle), tip], ink, rng.randint(2, 6))
    return shape


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    shape = Image.new("RGBA", mask.size, colour)
    shape.putalpha(mask)
    return shape


@cache
def _emoji(text: str) -> Image.Image:
    shape = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(shape).text((0, 0), text, font=typeface(FONTS / EMOJI, 109), embedded_color=True)
    return shape.crop(shape.getbbox()).reduce(2)


def icon(font: str, text: str, colour: Colour) -> Image.Image:
    return _emoji(text) if font == EMOJI else inked(letter(FONTS / font, text), colour)


def flag(rng: random.Random, cloth: Colour, pole: Colour) -> Image.Image:
    if rng.random() < 0.33:
        return icon(*rng.choice(FLAG_ICONS), cloth)
    if rng.random() < 0.07:
        return inked(letter(any_font(rng), rng.choice("FFP!")), cloth)
    between = rng.uniform
    shape = Image.new("RGBA", (SIDE * 2, SIDE))
    pen = ImageDraw.Draw(shape)
    x, thick, reach, drop = SIDE, between(1, 5), between(24, 50), between(24, 42)
    style = rng.choice(["pennant"] * 4 + ["square", "wavy", "wavy", "forked", "folded"])
    if rng.random() < 0.3:
        reach, drop = between(40, 62), between(38, 52)
    if style == "pennant":
        edge = [(x + reach, drop * rng.choice([0.5, 0.5, between(0.3, 1)]))]
    elif style == "wavy":
        wave = [(x + reach * at / 8, 4 + 4 * math.sin(at * 0.8)) for at in range(9)]
        edge = wave + [(across, down + drop - 6) for across, down in reversed(wave)]
    elif style == "folded":
        fold, sag = x + reach * 0.55, drop / 5
        edge = [(fold, 0), (fold + 2, sag), (x + reach, sag), (x + reach, drop + sag)]
        edge += [(fold - 3, drop + sag), (fold - 5, drop)]
    else:
        notch = 12 if style == "forked" else 0
        edge = [(x + reach, 0), (x + reach - notch, drop / 2), (x + reach, drop)]
    pen.rectangle((x - thick, rng.choice([0, 2, drop - 2]), x + thick, SIDE), pole)
    root = x + rng.choice([-thick, thick])
    outline = rng.choice([None, None, None, pole, tuple(part // 2 for part in cloth)])
    pen.polygon([(root, 0), *edge, (root, drop)], cloth, outline, rng.randint(2, 5))
    foot, rise, middle = between(10, 30), between(6, 19), x + rng.choice([0, 0, 4])
    match rng.choice(["none", "none", "steps", "steps", "slope", "bar", "mound", "ball"]):
        case "steps":
            pen.rectangle((middle - foot / 2, SIDE - rise, middle + foot / 2, SIDE), pole)
            pen.rectangle((middle - foot, SIDE - rise * 0.65, middle + foot, SIDE), pole)
        case "slope":
            pen.polygon([(middle - foot, SIDE), (x, SIDE - rise), (middle + foot, SIDE)], pole)
        case "bar":
            pen.rectangle((middle - foot * 0.7, SIDE - rise / 2, middle + foot * 0.7, SIDE), pole)
        case "ball":
            pen.circle((x + between(0, 36), SIDE - rise), rise, (rng.randrange(110),) * 3)
        case "mound":
            pen.ellipse((x - foot * 0.7, SIDE - rise, x + foot * 0.7, SIDE + rise), pole)
    if rng.random() < 0.45:
        shape = shape.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if rng.random() < 0.25:
        shape = shape.rotate(between(-22, 22), expand=True)
    return shape.crop(shape.getbbox())


def mine(rng: random.Random, body: Colour) -> Image.Image:
    if rng.random() < 0.04:
        return inked(letter(any_font(rng), "*", 1), body)
    if rng.random() < 0.35:
        return icon(*rng.choice(MINE_ICONS), body)
    shape = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(shape)
    middle, radius = SIDE / 2, rng.uniform(17, 26)
    spikes, thick = rng.choice([0, 0, 4, 6, 8, 8, 8, 8, 12]), rng.randint(3, 13)
    slanted = rng.uniform(0.85, 1)
    for spike in range(spikes):
        turn, reach = math.tau * spike / spikes, middle * (slanted if spike % 2 else 1)
        tip = (middle + reach * math.cos(turn), middle + reach * math.sin(turn))
        pen.line([(middle, middle), tip], body, thick)
    pen.circle((middle, middle), radius, body)
    if rng.random() < (0.1 if spikes else 0.7):
        neck, fuse = middle + rng.uniform(-14, 14), middle + rng.uniform(-28, 28)
        pen.line([(middle, middle), (neck, 7)], body, rng.randint(6, 14))
        pen.line([(neck, 7), (fuse, 0)], body, 3)
    if rng.random() < 0.15:
        pen.circle((middle, middle), rng.uniform(4, 10), (0, 0, 0, 0))
    elif rng.random() < 0.25:
        for _ in range(9):
            spot = (middle + rng.uniform(-14, 14), middle + rng.uniform(-14, 14))
            pen.circle(spot, rng.uniform(2, 5), tuple(min(255, part + 90) for part in body))
    elif rng.random() < 0.6:
        pen.circle((middle - 7, middle - 7), rng.uniform(3, 7), "white")
    return shape.crop(shape.getbbox())


def crossed(rng: random.Random, under: Image.Image | None, colour: Colour) -> Image.Image:
    """How a lost game shows a wrong flag."""
    shape = under.resize((SIDE, SIDE)) if under else Image.new("RGBA", (SIDE, SIDE))
    pen, thick = ImageDraw.Draw(shape), rng.randint(6, 12)
    pen.line((2, 2, SIDE - 2, SIDE - 2), colour, thick)
    pen.line((2, SIDE - 2, SIDE - 2, 2), colour, thick)
    return shape


def pointer(rng: random.Random) -> Image.Image:
    arrow = [(2, 2), (2, 52), (14, 41), (23, 61), (31, 57), (23, 38), (38, 38)]
    hand = [(14, 2), (22, 2), (23, 20), (48, 27), (48, 46), (42, 61), (18, 61), (2, 34), (6, 28)]
    fill, line = rng.choice([("white", "black"), ("white", "black"), ("black", "white")])
    shape = Image.new("RGBA", (SIDE, SIDE))
    outline = arrow if rng.random() < 0.75 else [*hand, (14, 36)]
    ImageDraw.Draw(shape).polygon(outline, fill, line, 3)
    return shape


def floating_button(rng: random.Random, ground: Colour, tint: Colour, ink: Colour) -> Image.Image:
    """What a phone game lays over the board to choose between digging and flagging."""
    places = rng.choice([1, 2, 2])
    shape = Image.new("RGBA", (places * SIDE, SIDE))
    pen, box = ImageDraw.Draw(shape), (0, 0, shape.width - 1, SIDE - 1)
    pen.rounded_rectangle(box, rng.choice([32, 32, 16]), ground, rng.choice([ink, tint, "gray"]))
    lit = rng.randrange(places)
    for place in range(places):
        if place == lit:
            pen.circle(((place + 0.5) * SIDE, SIDE / 2), rng.uniform(26, 32), tint)
        colour = rng.choice([ground, ink]) if place == lit else ink
        sign = rng.choice([mine(rng, colour), flag(rng, colour, colour)]).resize((28, 28))
        shape.alpha_composite(sign, (place * SIDE + 18, 18))
    return shape
