"""The counter of mines left to flag: red seven-segment digits above the board's left corner."""

from statistics import median

from mineproof.core.grid import Grid
from mineproof.core.loading import kernel
from mineproof.pictures.lattice import Lattice, Steps, spread

_PER_CELL = 12
# A digit is sampled as 13 by 23 pixels. Each segment crosses these columns of these rows.
_WIDE, _TALL = 13, 23
_LEFT, _RIGHT, _CENTRE = range(1, 5), range(8, 12), range(6, 7)
_UPPER, _LOWER = range(6, 8), range(15, 17)
_SEGMENTS = {
    "a": (_CENTRE, range(0, 5)),
    "b": (_RIGHT, _UPPER),
    "c": (_RIGHT, _LOWER),
    "d": (_CENTRE, range(18, 23)),
    "e": (_LEFT, _LOWER),
    "f": (_LEFT, _UPPER),
    "g": (_CENTRE, range(10, 13)),
}
_LIT = {
    **{"abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "bcfg": "4", "acdfg": "5"},
    **{"acdefg": "6", "abc": "7", "abcdefg": "8", "abcdfg": "9", "g": "-", "": " "},
}


def read_counter(picture: "kernel.Picture", board: Lattice) -> int | None:
    panel = _find_panel(picture, board)
    if panel is None:
        return None
    left, top, width, height = panel
    # A digit is about 0.62 times as wide as it is tall.
    digits = round(width / height / 0.62)
    if not 2 <= digits <= 4:
        return None
    cols = digits * _WIDE
    red = picture.sample((Steps(left, width / cols, cols), Steps(top, height / _TALL, _TALL)))[::3]
    glows = [
        {
            name: max(red[y * cols + digit * _WIDE + x] for x in across for y in down)
            for name, (across, down) in _SEGMENTS.items()
        }
        for digit in range(digits)
    ]
    # Segments that are off still glow a little. One that is neither on nor off spoils the reading.
    full = max(max(glow.values()) for glow in glows)
    if any(0.58 < level / full < 0.68 for glow in glows for level in glow.values()):
        return None
    lit = ("".join(name for name in glow if glow[name] > 0.63 * full) for glow in glows)
    try:
        return int("".join(_LIT.get(segments, "?") for segments in lit))
    except ValueError:
        return None


def _find_panel(
    picture: "kernel.Picture", board: Lattice
) -> tuple[float, float, float, float] | None:
    """The leftmost patch of black and red that is of a counter's size: its corner and its sides."""
    step = board.across.pitch / _PER_CELL
    # The clock, which looks the same, is in the right half.
    cells_across = min(7, board.across.cells / 2 + 1)
    grid = Grid(6 * _PER_CELL, round(cells_across * _PER_CELL))
    left, top = board.across.start - _PER_CELL * step, board.down.start - grid.rows * step
    rgb = picture.sample((Steps(left, step, grid.cols), Steps(top, step, grid.rows)))
    red, green = rgb[::3], rgb[1::3]
    black = min(55, 0.7 * median(green))  # A dark theme's frame is dark too.
    dark = {at for at, level in enumerate(green) if max(level, rgb[3 * at + 2] - 10) < black}
    glowing = sorted((at for at in dark if red[at] > 2 * black + 20), key=lambda at: at % grid.cols)
    for start in glowing:
        if start not in dark:
            continue
        patch = spread(grid, [start], dark)
        dark -= patch
        rows, cols = zip(*map(grid.cell, patch), strict=True)
        tall, wide = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        whole = max(cols) < grid.cols - 1 and len(patch) > 0.7 * tall * wide
        if whole and tall > 0.6 * _PER_CELL:
            return left + min(cols) * step, top + min(rows) * step, wide * step, tall * step
    return None
