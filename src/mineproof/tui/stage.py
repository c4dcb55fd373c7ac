"""A board with words beside it or under it, as large as the window allows."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from mineproof.core.grid import Grid
from mineproof.tui.board import CELL_SIZES, BoardView, board_size
from mineproof.tui.tiles import Picture

_BAR_LINES = 2
_GAP = 2
# The room that the words get, beside the board or under it.
_BESIDE_LEAST = Size(27, 14)
_BESIDE_MOST_WIDTH = 42
_UNDER_LEAST_HEIGHT = 5
_UNDER_MOST = Size(80, 8)


class Stage(Widget):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self.board = BoardView(picture)
        self._text = Static()
        self.words = VerticalScroll(self._text, id="words", can_focus=False)
        self._arranged: tuple[Size, Grid] | None = None
        self._cramped = False
        self._said: tuple[str, str, str] | None = None

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.words

    def say(self, title: str, text: str = "", tone: str = "accent") -> None:
        """Show plain text under a title. `tone` names one of the theme's colours."""
        if self._said == (title, text, tone):
            return
        self._said = (title, text, tone)
        self.words.set_classes(tone)
        if self._cramped:
            text = text.replace(".\n", ". ")
        gap = ("\n\n" if self.has_class("beside") else "  ") if title else ""
        self._text.update(Content.assemble((title, f"bold ${tone}"), gap, text))
        self.words.scroll_home(animate=False, immediate=True)

    def turn_page(self, pages: int) -> None:
        lines = pages * max(1, self.words.size.height - 1)
        self.words.scroll_relative(y=lines, animate=False)

    @property
    def _space(self) -> Size:
        """The window less its bars. Unlike `size`, it is known before the first frame."""
        return self.app.size - (0, _BAR_LINES)

    def on_mount(self) -> None:
        self.arrange_parts()

    def on_resize(self) -> None:
        self.arrange_parts()

    def arrange_parts(self) -> None:
        """Fit the board and the words to the window, if it or the board has a new size."""
        if self._arranged == (sizes := (self._space, self.board.picture.grid)):
            return
        self._arranged = sizes
        cell_size, beside = self._best_fit()
        board = self.board.fit(cell_size, self._room(beside))
        (self._place_beside if beside else self._place_under)(board)
        self._cramped = not beside and self._space.height - board.height < _UNDER_MOST.height
        self.set_class(beside, "beside")
        if said := self._said:
            self._said = None
            self.say(*said)
        if cursor := self.board.cursor:
            self.board.call_after_refresh(self.board.bring_into_view, cursor)

    def _room(self, beside: bool) -> Size:
        """What is left for the board, with the words beside it or under it."""
        width, height = self._space
        if beside:
            return Size(width - _GAP - _BESIDE_LEAST.width, height)
        return Size(width, height - min(_UNDER_LEAST_HEIGHT, height // 3))

    def _best_fit(self) -> tuple[Size, bool]:
        """The largest cells that need no scrolling, and whether the words go beside them."""
        for cell_size in CELL_SIZES:
            needed = board_size(self.board.picture.grid, cell_size)
            for beside in (True, False):
                if self._room(beside).region.contains_region(needed.region):
                    return cell_size, beside
        return cell_size, needed.width < self._room(beside=True).width

    def _place_beside(self, board: Size) -> None:
        width = min(self._space.width - board.width - _GAP, _BESIDE_MOST_WIDTH)
        height = min(self._space.height, max(board.height, _BESIDE_LEAST.height))
        left = (self._space.width - board.width - _GAP - width) // 2
        top = (self._space.height - height) // 2
        self.board.styles.offset = left, top
        # The words start level with the first row, below the ruler, and grow as they need.
        self._place_words(left + board.width + _GAP, top + 1, width, self._space.height - top - 1)
        self.words.styles.min_height = min(board.height, height) - 1

    def _place_under(self, board: Size) -> None:
        spare = self._space.height - board.height
        gap = int(spare > _UNDER_LEAST_HEIGHT)
        width = min(self._space.width, max(board.width, _UNDER_MOST.width))
        top = max(0, spare - gap - _UNDER_MOST.height) // 2
        self.board.styles.offset = (self._space.width - board.width) // 2, top
        left = (self._space.width - width) // 2
        self._place_words(left, top + board.height + gap, width, spare - gap - top)
        self.words.styles.min_height = 0

    def _place_words(self, left: int, top: int, width: int, most_height: int) -> None:
        styles = self.words.styles
        styles.offset, styles.width, styles.max_height = (left, top), width, most_height
