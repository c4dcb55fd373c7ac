"""The lines at the top and the bottom of a screen."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

Key = tuple[str, str, str]
"""The key, what it does, and the action that a click on it runs."""


class TitleBar(Widget):
    """Words on the left, which give way to those on the right when room is short."""

    def __init__(self, left: str = "", right: str = "") -> None:
        super().__init__()
        self._parts = (left, right)

    def show(self, left: str, right: str = "") -> None:
        if self._parts != (left, right):
            self._parts = (left, right)
            self.refresh()

    def render(self) -> Content:
        left, right = self._parts
        room = max(0, self.size.width - len(right) - 1)
        name = "mineproof  " if len(left) + 11 <= room else ""
        title = Content.assemble((name, "bold $accent"), left).truncate(
            room, ellipsis=True, pad=True
        )
        return Content.assemble(title, " ", (right, "bold"))


class KeyBar(Widget):
    """As many of the keys as fit, and always the last."""

    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self._keys = keys
        self.auto_links = False

    def show(self, *keys: Key) -> None:
        if self._keys != keys:
            self._keys = keys
            self.refresh()

    def render(self) -> Content:
        parts = [
            Content.assemble((key, "bold $accent"), f" {words}").stylize(
                Style.from_meta({"@click": action})
            )
            for key, words, action in self._keys
        ]
        while len(parts) > 1 and sum(len(part) + 2 for part in parts) - 2 > self.size.width:
            del parts[-2]
        return Content("  ").join(parts)
