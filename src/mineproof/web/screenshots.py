"""Reading a screenshot for the page, whose canvas has decoded it."""

import struct
import zlib

from mineproof.core.errors import InputError
from mineproof.core.grid import Cell, Grid
from mineproof.core.message import Cells, Words
from mineproof.core.size import choice
from mineproof.core.source import MAX_BYTES
from mineproof.pictures import Seen, read_pixels
from mineproof.pictures.files import check_size
from mineproof.pictures.lattice import Side
from mineproof.pictures.seen import also_safe
from mineproof.pictures.total import Source
from mineproof.solver import Solver
from mineproof.views.screenshot import ReadingView, ScreenshotView
from mineproof.web.wire import Request, check_fits, pure

_HEADER = struct.Struct(">II")


def read_screenshot(request: Request) -> ScreenshotView:
    """The body is the width and the height, and then the RGBA pixels as zlib packs them."""
    try:
        width, height = _HEADER.unpack_from(request.body)
        check_size(width, height)
        packed = request.body[_HEADER.size :]
        rgba = zlib.decompressobj().decompress(packed, 4 * width * height + 1)
    except (struct.error, zlib.error):
        raise InputError("the request holds no picture") from None
    seen = read_pixels(rgba, width, height)
    check_fits(seen.position.grid)
    return ScreenshotView.of(seen)


def correct(request: Request) -> ReadingView:
    """The reading as the player has corrected it."""
    position = request.position()
    doubtful = _doubtful(request, position.grid)
    cut_off, unseen = (
        frozenset(side for side in Side if side.name in request.required(name, str))
        for name in ("cut_off", "unseen")
    )
    source = choice(Source, request.required("total_from", str), "total_from")
    sure = request.required("total_is_sure", bool)
    seen = Seen(position, doubtful, source, sure, cut_off, unseen | cut_off)
    return ReadingView.of(seen, request.required("confirmed", bool))


def safe_if_right(request: Request) -> Words | None:
    """The cells that a picture's `best` reading would add to those that its sure one proves."""
    sure = request.position()
    more = also_safe(Solver(request.position("best")), sure, _doubtful(request, sure.grid))
    added = more and more - Solver(sure).safe
    return Cells(added) if added else None


def _doubtful(request: Request, grid: Grid) -> frozenset[Cell]:
    """A cell that is still in doubt is `?` in `doubts`."""
    marks = zip(range(grid.area), request.required("doubts", str), strict=False)
    return frozenset(grid.cell(at) for at, mark in marks if mark == "?")


REQUESTS = {
    "screenshot": pure(read_screenshot, MAX_BYTES),
    "screenshot/correct": pure(correct),
    "screenshot/if-right": pure(safe_if_right),
}
