"""Skins drawn at random, and screenshots of boards that wear them."""

import colorsys
import io
import math
import random
from dataclasses import dataclass

import glyphs
import numpy as np
from glyphs import Colour
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

# What a tile shows. 0 to 9 are digits, and the order is that of mineproof.pictures.tiles.Face.
OPEN, COVERED, FLAG, QUERY, MINE = range(10, 15)
FACES = 15
MARGIN = 2
"""Cells' worth of window round the board."""

_USUAL_INKS = [(128, 128, 128), (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0)]
_USUAL_INKS += [(0, 128, 128), (0, 0, 0), (128, 128, 128), (0, 0, 0)]
_LATER_INKS = {4: [(130, 30, 170), (200, 60, 220)], 5: [(240, 140, 0), (200, 170, 0)]}
"""What newer games have in place of navy and maroon."""
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def shade(colour: Colour, by: float) -> Colour:
    return tuple(min(255, max(0, round(part + by))) for part in colour)


def any_colour(rng: random.Random, low: float = 0.05, high: float = 1) -> Colour:
    saturation = rng.choice([0, rng.uniform(0, 0.25), rng.uniform(0.1, 0.9)])
    parts = colorsys.hsv_to_rgb(rng.random(), saturation, rng.uniform(low, high))
    return tuple(round(255 * part) for part in parts)


def _light(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def legible(ink: Colour, ground: Colour) -> Colour:
    """The ink, moved until its light or its hue can be seen on the ground."""
    away = _WHITE if _light(ground) < 120 else _BLACK
    while abs(_light(ink) - _light(ground)) < (14 if math.dist(ink, ground) > 130 else 44):
        ink = mix(ink, away, 0.2)
    return ink


@dataclass
class Surface:
    """A tile with nothing on it."""

    colour: Colour
    gap: float
    line: Colour
    rounding: float = 0
    bevel: float = 0
    relief: float = 0
    slope: float = 0
    outline: Colour | None = None
    stroke: float = 0.04
    """The outline's width, in cells."""
    lip: float = 0
    """How much of the foot is darker, as a key's is."""
    shadow: tuple[float, ...] = ()
    """How far it falls across and down and how it is blurred, in cells, and how dark it is."""
    gloss: tuple[float, ...] = ()
    """The box of an oval highlight, in cells."""
    glow: tuple[float, ...] = ()
    """How much red, green and blue the middle has over the corners, and how late it fades."""
    grain: np.ndarray | None = None
    """A few levels of light, which are stretched over the tile."""

    def draw(self, side: int, colour: Colour, centred: bool) -> Image.Image:
        gap = max(1, round(self.gap * side)) if self.gap else 0
        inner = side - gap
        face = Image.new("RGB", (inner, inner), colour)
        if self.grain is not None:
            grain = Image.fromarray(self.grain).resize(face.size, Image.Resampling.BICUBIC)
            lit = np.asarray(face) + np.asarray(grain)[..., None]
            face = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
        if self.glow:
            ramp = np.linspace(-1, 1, inner, dtype=np.float32) ** 2
            far = ((ramp[:, None] + ramp) / 2) ** self.glow[3]
            lit = np.asarray(face) + (0.3 - far[..., None]) * self.glow[:3]
            face = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
        if self.slope:
            ramp = np.linspace(1, -1, inner, dtype=np.float32)
            ramp = ramp[:, None] + (ramp if self.gloss else 0)
            lit = np.asarray(face) + self.slope * ramp[..., None]
            face = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
        pen, last = ImageDraw.Draw(face), inner - 1
        if self.gloss:
            pen.ellipse([inner * at for at in self.gloss], shade(colour, 12 + self.slope))
        for at in range(max(1, round(self.bevel * side)) if self.bevel else 0):
            far = last - at
            pen.line([(at, far), (at, at), (far, at)], shade(colour, self.relief))
            pen.line([(at + 1, far), (far, far), (far, at + 1)], shade(colour, -self.relief))
        box, radius = (0, 0, last, last), self.rounding * inner
        if self.lip:
            pen.rectangle((0, last - self.lip * side, last, last), shade(colour, -45))
        if self.outline:
            width = max(1, int(self.stroke * side))
            pen.rounded_rectangle(box, radius, outline=self.outline, width=width)
        mask = Image.new("L", face.size)
        ImageDraw.Draw(mask).rounded_rectangle(box, radius, 255)
        tile = Image.new("RGB", (side, side), self.line)
        corner = gap // 2 if centred else gap
        if self.shadow:
            across, down, blur, dark = self.shadow
            cast = Image.new("L", tile.size)
            cast.paste(mask, (corner + round(across * side), corner + round(down * side)))
            cast = cast.filter(ImageFilter.GaussianBlur(blur * side))
            tile.paste(shade(self.line, -dark), mask=cast)
        tile.paste(face, (corner, corner), mask)
        return tile


class Skin:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.side = rng.choice([16, 16, 20, 24, 24, 32, 32, 40])
        (self.style,) = rng.choices(
            ["bevel", "lined", "spaced", "checked", "merged"], [8, 7, 10, 3, 5]
        )
        self._choose_surfaces()
        self._choose_inks()
        self._tiles: dict[tuple[int, int], Image.Image] = {}

    def _choose_surfaces(self) -> None:
        rng, between = self.rng, self.rng.uniform
        ground = any_colour(rng, 0.08, 0.4) if rng.random() < 0.3 else any_colour(rng, 0.65)
        if rng.random() < 0.12:
            ground = rng.choice([_WHITE, _WHITE, (238,) * 3, (211,) * 3, _BLACK, any_colour(rng)])
        cover = any_colour(rng, 0.25)
        if rng.random() < 0.4:
            cover = shade(ground, between(14, 80) * (1 if _light(ground) < 120 else -1))
        line = shade(ground, rng.choice([-1, -1, -1, 1]) * between(10, 90))
        self.window = rng.choice([ground, any_colour(rng), _WHITE, shade(ground, 25)])
        self.checks, self.centred = 0.0, self.style == "spaced" or rng.random() < 0.3
        if self.style == "bevel":
            if rng.random() < 0.4:
                ground = (rng.randint(180, 225),) * 3
                line = shade(ground, -between(40, 75))
            if rng.random() < 0.7:
                cover = self.window = shade(ground, rng.choice([0, 0, between(0, 25)]))
            self.open = Surface(ground, between(0.02, 0.075), line)
            self.cover = Surface(cover, rng.choice([0, 0, 0, 0.04]), line)
            self.cover.bevel, self.cover.relief = between(0.04, 0.17), between(25, 110)
            if rng.random() < 0.3:
                self.open.gap, self.open.outline = rng.choice([0, self.cover.gap]), line
        elif self.style == "merged":
            self.window, self.checks = ground, rng.choice([0, between(-22, 22)])
            self.open = Surface(ground, between(0.06, 0.2), ground, between(0, 0.25))
            self.cover = Surface(legible(cover, ground), 0, line)
            self.centred = True
        elif self.style == "checked":
            self.checks = rng.triangular(4, 50, 10)
            self.open, self.cover = Surface(ground, 0, line), Surface(cover, 0, line)
            if rng.random() < 0.2:
                self.cover.bevel, self.cover.relief = between(0.05, 0.14), between(25, 70)
        else:
            spaced = self.style == "spaced"
            gap = rng.triangular(0.03, 0.3, 0.07) if spaced else between(0.02, 0.08)
            if rng.random() < (0.7 if spaced else 0.3):
                line = rng.choice([self.window, self.window, self.window, _BLACK, _WHITE, cover])
            rounding = rng.choice([0, 0.08, 0.15, rng.triangular(0, 0.6, 0.2)]) if spaced else 0
            self.open = Surface(ground, gap, line, rounding)
            self.cover = Surface(cover, gap, line, rounding)
            if rng.random() < 0.25:
                self.cover.bevel, self.cover.relief = between(0.03, 0.12), between(15, 90)
            if spaced and rng.random() < 0.07:
                self.open.gap = self.cover.gap = 0
                self.open.rounding = self.cover.rounding = between(0.1, 0.3)
            if not spaced and rng.random() < 0.06:
                self.open.gap = 0
            if rng.random() < 0.06:
                self.checks = between(5, 25)
            self._trim()
            if spaced and rng.random() < 0.22:
                self.open.colour = self.open.line = self.cover.line = self.window = ground
        if self.style == "merged":
            return
        if self.style != "checked":
            for surface in (self.cover, self.open):
                if rng.random() < (0.3 if self.style == "spaced" else 0.08):
                    depth = between(-20, 90)
                    surface.glow = (*(depth * between(0.2, 1) for _ in range(3)), between(0.6, 2.5))
            if rng.random() < 0.35:
                self.cover.slope = between(-20, 35)
                if rng.random() < 0.45:
                    corner = [rng.choice([between(-1, 0), between(0, 0.2)]) for _ in range(2)]
                    self.cover.gloss = (*corner, between(0.6, 1.5), between(0.35, 0.8))
                self.open.slope = rng.choice([0, between(-10, 10)])
            if rng.random() < 0.12:
                self.open.bevel, self.open.relief = between(0.03, 0.08), -between(10, 50)
        for surface, share in ((self.cover, 0.25), (self.open, 0.08)):
            if rng.random() < share:
                blots, depth = rng.choice([3, 4, 5, 8, 16]), between(2, 13)
                levels = [rng.gauss(0, depth) for _ in range(blots * blots)]
                surface.grain = np.reshape(levels, (blots, blots)).astype(np.float32)

    def _trim(self) -> None:
        """Borders, lips and shadows, as style sheets and phones draw them."""
        rng, between = self.rng, self.rng.uniform
        both = [self.cover, self.open][: rng.choice([1, 2, 2])]
        if rng.random() < 0.35:
            stroke = rng.choice([0.04, 0.04, between(0.04, 0.14)])
            shared = rng.choice([None, None, _BLACK, _WHITE, any_colour(rng)])
            for surface in both:
                surface.outline = shared or shade(surface.colour, between(-90, 50))
                surface.stroke = stroke
        if rng.random() < 0.08:
            self.cover.lip = between(0.03, 0.14)
        if self.style == "spaced" and rng.random() < 0.3:
            down = between(0, 0.07)
            shadow = (rng.choice([0, down]), down, between(0, 0.06), between(20, 110))
            for surface in both:
                surface.shadow = shadow
        if self.cover.bevel and rng.random() < 0.3:
            self.open.bevel = self.cover.bevel
            self.open.relief = rng.choice([-1, 1]) * self.cover.relief

    def _choose_inks(self) -> None:
        rng, ground = self.rng, self.open.colour
        self.font, self.bolder = glyphs.any_font(rng), rng.choice([0, 0, 0, 0, 1, 1, 2])
        self.height = rng.triangular(0.3, 0.85, 0.52)
        if self.side >= 24 and rng.random() < 0.35:
            self.height = rng.uniform(0.22, 0.42)
        self.stretch = rng.choice([1, 1, rng.uniform(0.72, 1.2), rng.uniform(1, 1.5)])
        self.jagged = self.height * self.side >= 8 and rng.random() < 0.25
        if self.style == "bevel" and rng.random() < 0.3:
            self.height, self.bolder = rng.uniform(0.58, 0.7), rng.choice([1, 2, 2])
            eight = glyphs.letter(self.font, "8", self.bolder)
            self.stretch = rng.uniform(0.85, 1.05) * eight.height / eight.width
        self.shift = (rng.gauss(0, 0.025), rng.gauss(0, 0.035))
        if rng.random() < 0.2:
            # Text in a box of a page is often left where the line puts it.
            free = max(0, 0.42 - self.height / 2 - self.open.gap / 2)
            self.shift = (rng.choice([0, 0, 0, -rng.random()]) * free, rng.uniform(-1, 0.6) * free)
        self.shadow = rng.choice([_BLACK, _WHITE]) if rng.random() < 0.12 else None
        self.blocks = rng.random() if rng.random() < (0.3 if self.style == "bevel" else 0.04) else 0
        # A lone dot tells its number by the usual colours, and several by their count.
        (self.dots,) = rng.choices(["", "one", "many"], [91, 7, 2])
        self.dot = (32 if self.dots == "one" else rng.uniform(6, 10), rng.random() < 0.3)
        scheme = 0 if self.dots == "one" else rng.random()
        if scheme < 0.5:
            usual = _USUAL_INKS.copy()
            for digit, later in _LATER_INKS.items():
                usual[digit] = rng.choice(
                    [*later, *[usual[digit]] * (1 + 3 * (_light(ground) > 120))]
                )
            paler = rng.uniform(0.3, 0.6) if _light(ground) < 120 else rng.choice([0, 0, 0.15])
            blend = rng.choice([0, rng.uniform(0, 0.3)])
            if _light(ground) < 120 and rng.random() < 0.6:
                usual[1], usual[2], usual[6] = (0, 130, 255), (0, 170, 0), (0, 170, 170)
                paler = rng.uniform(0.1, 0.45)
            inks = [mix(mix(ink, any_colour(rng), blend), _WHITE, paler) for ink in usual]
        elif scheme < 0.75:
            inks = [tuple(rng.randrange(256) for _ in range(3)) for _ in range(10)]
        else:
            inks = [shade(ground, rng.uniform(70, 250) * (1 if _light(ground) < 120 else -1))] * 10
            if rng.random() < 0.2 and _light(ground) < 215:
                inks = [_WHITE] * 10
        tinted = rng.random() < (0.4 if scheme >= 0.75 else 0.04)
        self.grounds = [mix(ground, any_colour(rng, 0.6), 0.6 * tinted) for _ in range(10)]
        self.inks = [legible(*pair) for pair in zip(inks, self.grounds, strict=True)]
        self.dims = rng.random() < 0.1 and not self.dots

    def _mark(self, face: int, ground: Colour) -> tuple[Image.Image, float, float]:
        """What stands on the tile, its height in cells, and how it is stretched."""
        rng = self.rng
        plain = legible(rng.choice([_BLACK, _BLACK, _WHITE, any_colour(rng)]), ground)
        red = (rng.randint(200, 255), rng.randint(0, 70), rng.randint(0, 50))
        if face == FLAG:
            cloth = rng.choice([red, red, red, plain, legible(any_colour(rng), ground)])
            if max(abs(a - b) for a, b in zip(cloth, ground, strict=True)) < 70:
                cloth = plain
            if self.style == "merged" and rng.random() < 0.5:
                cloth = plain = legible(self.window, ground)
            shape = glyphs.flag(rng, cloth, rng.choice([plain, plain, cloth]))
            return shape, min(0.85, self.height * rng.uniform(0.9, 1.6)), rng.uniform(0.85, 1.15)
        if face == MINE:
            shape = glyphs.mine(
                rng, rng.choice([plain] * 4 + [legible(any_colour(rng), ground)] * 2)
            )
            if rng.random() < 0.12:
                shape = glyphs.on_a_button(shape, shade(ground, rng.uniform(-30, 50)), plain)
            elif rng.random() < 0.2:
                under = rng.choice([shape, shape, None, glyphs.flag(rng, red, plain)])
                shape = glyphs.crossed(rng, under, legible(red, ground))
            return shape, min(0.9, self.height * rng.uniform(1, 1.6)), 1
        if face == QUERY and rng.random() < 0.4:
            mask = glyphs.letter(self.font, glyphs.any_label(rng))
            tall = min(self.height, rng.uniform(0.45, 0.8) * mask.height / mask.width)
            return glyphs.inked(mask, plain), tall * rng.uniform(0.6, 1), 1
        if face == QUERY and rng.random() < 0.55:
            shape = glyphs.clock(rng, plain, rng.choice([None, None, any_colour(rng)]))
            if rng.random() < 0.6:
                shape = glyphs.icon(*rng.choice(glyphs.OTHER_ICONS), plain)
            if rng.random() < 0.15:
                shape = glyphs.on_a_button(shape, shade(ground, rng.uniform(-30, 50)), plain)
            return shape, rng.uniform(0.5, 0.85), 1
        ink = plain if face == QUERY else self.inks[face]
        if self.dots and 0 < face < 9:
            mask = glyphs.dots(1 if self.dots == "one" else face, *self.dot)
            return glyphs.inked(mask, ink), self.height * (0.8 if self.dots == "one" else 1.1), 1
        if self.dims and rng.random() < 0.5:
            ink = shade(ground, rng.uniform(18, 50) * (1 if _light(ground) < 120 else -1))
        if self.blocks and face != QUERY:
            return (
                glyphs.inked(glyphs.blocks(face, random.Random(self.blocks)), ink),
                self.height,
                1,
            )
        mask = glyphs.letter(self.font, "?" if face == QUERY else str(face), self.bolder)
        return glyphs.inked(mask, ink), self.height, self.stretch

    def tile(self, face: int, parity: int) -> Image.Image:
        key = (face, parity if self.checks else 0)
        if key not in self._tiles:
            self._tiles[key] = self._draw_tile(*key)
        return self._tiles[key]

    def _draw_tile(self, face: int, parity: int) -> Image.Image:
        rng, side = self.rng, self.side
        raised = face in (COVERED, FLAG, QUERY) or (face == MINE and rng.random() < 0.3)
        surface = self.cover if raised else self.open
        ground = self.grounds[face] if face < OPEN else surface.colour
        if face in (FLAG, MINE) and rng.random() < (0.25 if self.style != "merged" else 0.5):
            ground = rng.choice([(240, 30, 30), any_colour(rng), any_colour(rng)])
            if face == FLAG and self.style == "merged":
                dimmed = mix(self.window, legible(self.window, self.window), rng.uniform(0.7, 1.5))
                ground = rng.choice([ground, shade(dimmed, 0), shade(self.cover.colour, -50)])
        checks = 0 if raised and self.style == "merged" else self.checks
        tile = surface.draw(side, shade(ground, -checks * parity), self.centred)
        if face in (OPEN, COVERED):
            return tile
        shape, height, stretch = self._mark(face, ground)
        tall = max(4, round(min(height, 0.92 - surface.gap) * side))
        wide = round(min(tall * stretch * shape.width / shape.height, 0.8 * side))
        shape = shape.resize((max(2, wide), tall), Image.Resampling.BILINEAR)
        mask = shape.getchannel("A")
        if self.jagged and np.asarray(mask).mean() > 90:
            mask = mask.point([0] * 110 + [255] * 146)
        x = round((side - shape.width) / 2 + side * (self.shift[0] + rng.gauss(0, 0.015)))
        y = round((side - shape.height) / 2 + side * self.shift[1])
        x, y = max(0, x), max(0, y)
        if self.shadow and side >= 24:
            tile.paste(mix(ground, self.shadow, 0.6), (x + 1, y + 1), mask)
        tile.paste(shape.convert("RGB"), (x, y), mask)
        return tile


@dataclass
class Shot:
    """A picture, and the board's place in it."""

    image: Image.Image
    left: float
    top: float
    pitch: float
    hidden: np.ndarray
    """For each cell, the share of its middle that the pointer or a button hides."""


def _window(skin: Skin, rows: int, cols: int) -> Image.Image:
    """What lies round a board: frames, panels, writing, or wallpaper."""
    rng, side = skin.rng, skin.side
    size = ((cols + 2 * MARGIN) * side, (rows + 2 * MARGIN) * side)
    if skin.style == "merged":
        return Image.new("RGB", size, skin.window)
    image = Image.new("RGB", size, skin.window if rng.random() < 0.7 else any_colour(rng))
    if rng.random() < 0.25:
        blots = rng.choice([2, 3, 8, 30])
        paper = Image.frombytes("RGB", (blots, blots), rng.randbytes(3 * blots * blots))
        image = Image.blend(image, paper.resize(size, Image.Resampling.BILINEAR), rng.random())
    pen = ImageDraw.Draw(image)
    for _ in range(rng.choice([0, 0, 2, 5, 9])):
        x, y = rng.randrange(size[0]), rng.randrange(size[1])
        box = (x, y, x + rng.uniform(0.5, 5) * side, y + rng.uniform(0.5, 2) * side)
        pen.rectangle(box, rng.choice([None, any_colour(rng)]), any_colour(rng))
    bands = [rng.uniform(0.03, 0.45) for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 4]))]
    near, right, low = MARGIN * side, size[0] - MARGIN * side - 1, size[1] - MARGIN * side - 1
    _buttons(pen, skin, size)
    for at in reversed(range(len(bands))):
        out = max(1, round(sum(bands[: at + 1]) * side))
        colour = rng.choice([skin.window, skin.window, skin.open.line, any_colour(rng)])
        relief = rng.choice([0, -60, 60, -60]) if skin.style == "bevel" else 0
        corners = [(near - out, low + out), (near - out, near - out), (right + out, near - out)]
        pen.rectangle((*corners[1], right + out, low + out), shade(colour, -relief))
        if relief:
            pen.polygon([*corners, (right, near), (near, low)], shade(colour, relief))
    if rng.random() < 0.12:
        font, ink = glyphs.typeface(skin.font, side // 2), legible(any_colour(rng), skin.window)
        first, out = rng.choice([0, 1, 1, 8]), near - rng.uniform(0.35, 0.7) * side
        for at in range(max(rows, cols)):
            for place in ((near + (at + 0.5) * side, out), (out, near + (at + 0.5) * side)):
                pen.text(place, str(first + at), ink, font, "mm")
    for _ in range(rng.choice([0, 1, 2, 4])):
        words = "".join(rng.choices("0123456789 :/ Mines Time Game Help", k=rng.randint(2, 12)))
        font = glyphs.typeface(skin.font, rng.choice([10, 13, 18, 24]))
        y = rng.choice(
            [near - font.size * rng.uniform(1.1, 1.8), low + rng.uniform(0.1, 0.6) * side]
        )
        pen.text((rng.randrange(size[0]), y), words, legible(any_colour(rng), skin.window), font)
    return image


def _buttons(pen: ImageDraw.ImageDraw, skin: Skin, size: tuple[int, int]) -> None:
    """Wide ones with writing, just above or below the board."""
    rng, side = skin.rng, skin.side
    for _ in range(rng.choice([0, 0, 1, 3])):
        wide, tall = rng.uniform(1.6, 5) * side, rng.uniform(0.6, 1.3) * side
        x, y = rng.uniform(0, size[0] - wide), (MARGIN - rng.uniform(0.05, 0.6)) * side - tall
        y = rng.choice([y, size[1] - y - tall])
        colour = rng.choice([skin.cover.colour, skin.open.colour, any_colour(rng)])
        pen.rounded_rectangle((x, y, x + wide, y + tall), rng.choice([0, tall / 5]), colour)
        word = rng.choice(["New Game", "Reset", "Easy", "Mines: 10", "00:47", "Flags 23"])
        font = glyphs.typeface(skin.font, round(tall / 2))
        pen.text((x + wide / 2, y + tall / 2), word, legible(any_colour(rng), colour), font, "mm")


def _edge_the_cover(image: Image.Image, skin: Skin, faces: np.ndarray) -> None:
    """Some skins draw a border, or let a shadow fall, where open cells meet covered ones."""
    rng, side = skin.rng, skin.side
    closed = np.isin(faces, (COVERED, FLAG, QUERY))
    inside = np.kron(closed, np.ones((side, side), bool))
    thick, shadow = max(1, round(side * rng.uniform(0.04, 0.13))), skin.style != "checked"
    padded = np.pad(inside, thick)
    near = np.zeros_like(inside)
    for down, across in [(0, 1), (1, 0), (0, 0)] + [(2, 1), (1, 2), (2, 2)] * (not shadow):
        near |= padded[down * thick :, across * thick :][: inside.shape[0], : inside.shape[1]]
    mask = Image.fromarray((near & ~inside) * np.uint8(110 if shadow else 255))
    image.paste(_BLACK if shadow else shade(skin.cover.colour, -35), (MARGIN * side,) * 2, mask)


def _merge_the_cover(image: Image.Image, skin: Skin, faces: np.ndarray) -> None:
    """Covered cells that touch are one rounded shape, perhaps with dashes between the cells."""
    rng, side = skin.rng, skin.side
    blur, level = side * rng.uniform(0.06, 0.14), rng.randint(170, 215)
    for kinds in ((COVERED, QUERY), (FLAG,)):
        cells = np.pad(np.isin(faces, kinds), MARGIN)
        shape = Image.fromarray(np.kron(cells, np.full((side, side), 255, np.uint8)))
        rim = shape.filter(ImageFilter.GaussianBlur(blur)).point(lambda at: 255 * (at < level))
        image.paste(skin.window, mask=ImageChops.darker(shape, rim))
    if rng.random() < 0.5:
        pen, short = ImageDraw.Draw(image, "RGBA"), side * rng.uniform(0, 0.35)
        ink = (128, 128, 128, rng.randint(30, 130))
        for row, col in np.ndindex(faces.shape):
            x, y = (MARGIN + col) * side, (MARGIN + row) * side
            if row:
                pen.line((x + short, y, x + side - short, y), ink)
            if col:
                pen.line((x, y + short, x, y + side - short), ink)


def _hint(image: Image.Image, skin: Skin, faces: np.ndarray) -> None:
    """A solver's coloured square on a covered cell."""
    rng, side = skin.rng, skin.side
    for row, col in np.argwhere(faces == COVERED)[:2] + MARGIN:
        for inset in rng.choice([[0], [rng.uniform(0.1, 0.2)], [0, rng.uniform(0.2, 0.3)]]):
            box = [side * at for at in (col + inset, row + inset, col + 1 - inset, row + 1 - inset)]
            colour = rng.choice([(0, 255, 0), (255, 0, 0), (255, 170, 0), (255, 255, 0)])
            ImageDraw.Draw(image, "RGBA").rectangle(box, (*colour, rng.randint(60, 160)))


def spoil(image: Image.Image, rng: random.Random) -> Image.Image:
    """What saving and sending does to a picture."""
    harm = rng.random()
    if harm < 0.4:
        saved = io.BytesIO()
        image.save(saved, "JPEG", quality=rng.randint(35, 92))
        return Image.open(saved).convert("RGB")
    if harm < 0.45:
        return image.convert("P", dither=Image.Dither.FLOYDSTEINBERG).convert("RGB")
    if harm < 0.5:
        order = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
        screen = np.tile(order, (image.height // 4 + 1, image.width // 4 + 1))
        steps = np.array(rng.choice([(36, 36, 85), (51, 51, 51), (17, 17, 17)]))
        levels = np.asarray(image) / steps + screen[: image.height, : image.width, None]
        return Image.fromarray((levels.astype(int) * steps).clip(0, 255).astype(np.uint8))
    if harm < 0.55:
        return image.quantize(rng.choice([24, 64]), Image.Quantize.FASTOCTREE).convert("RGB")
    if harm < 0.6:
        return image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.8)))
    return image


def shoot(skin: Skin, faces: np.ndarray, pitch: float) -> Shot:
    """A screenshot of the board, with cells of about `pitch` pixels."""
    rng, side = skin.rng, skin.side
    rows, cols = faces.shape
    image = _window(skin, rows, cols)
    for (row, col), face in np.ndenumerate(faces):
        corner = ((MARGIN + col) * side, (MARGIN + row) * side)
        image.paste(skin.tile(int(face), (row + col) % 2), corner)
    if skin.style == "merged":
        _merge_the_cover(image, skin, faces)
    elif rng.random() < (0.5 if skin.style == "checked" else 0.1):
        _edge_the_cover(image, skin, faces)
    if skin.style == "bevel" and rng.random() < 0.2:
        _hint(image, skin, faces)
    if rng.random() < 0.08:
        image = Image.blend(image, Image.new("RGB", image.size), rng.uniform(0.2, 0.55))
    if rng.random() < 0.15:
        light = Image.frombytes("L", (2, 2), bytes(rng.randrange(90) for _ in range(4)))
        light = light.resize(image.size, Image.Resampling.BILINEAR)
        image.paste(rng.choice([_WHITE, _BLACK]), mask=light)
    hidden = np.zeros(faces.shape)
    if rng.random() < 0.5:
        arrow = glyphs.pointer(rng).resize((round(side * rng.uniform(0.5, 1.4)),) * 2)
        if rng.random() < (0.7 if skin.style == "merged" else 0.1):
            ground = rng.choice([skin.window, skin.window, any_colour(rng)])
            tint = rng.choice([skin.cover.colour, any_colour(rng)])
            arrow = glyphs.floating_button(rng, ground, tint, legible(ground, ground))
            arrow = ImageOps.scale(arrow, rng.uniform(0.6, 2.2) * side / arrow.height)
        x, y = rng.randrange(-side // 2, cols * side), rng.randrange(-side // 2, rows * side)
        image.paste(arrow, (x + MARGIN * side, y + MARGIN * side), arrow)
        mask = Image.new("L", (cols * side, rows * side))
        mask.paste(arrow.getchannel("A"), (x, y))
        middle = slice(side // 5, -side // 5)
        cells = np.asarray(mask).reshape(rows, side, cols, side)
        hidden = cells[:, middle, :, middle].mean((1, 3)) / 255
    pitch = max(pitch, 6 / skin.height)  # Smaller digits cannot be read at all.
    size = (round(image.width * pitch / side), round(image.height * pitch / side))
    kinds = Image.Resampling
    smooth = [kinds.BILINEAR, kinds.BICUBIC, kinds.LANCZOS, kinds.BOX]
    kind = rng.choice(smooth + [kinds.NEAREST] * (pitch > 0.9 * side))
    pitch = size[0] / (cols + 2 * MARGIN)
    image = spoil(image.resize(size, kind), rng)
    return Shot(image, MARGIN * pitch, MARGIN * pitch, pitch, hidden)
