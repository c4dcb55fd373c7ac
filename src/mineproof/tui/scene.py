"""What the game screen shows at one moment: the marks on the board, the words and the keys."""

from dataclasses import dataclass

from mineproof.core.game import Status
from mineproof.core.grid import FLAG, Cell, cell_name
from mineproof.core.text import percent
from mineproof.play.coach import HintStep, Odds, whole_percent
from mineproof.play.ending import Aftermath, Ending
from mineproof.play.session import Session
from mineproof.play.wording import first_click_advice, sentence, title
from mineproof.tui.bars import Key
from mineproof.tui.tiles import SYMBOLS, Look, Marks, Picture

_NEW: Key = ("n", "new", "app.new_game")
_UNDO: Key = ("u", "undo", "screen.undo")
_RETRY: Key = ("r", "retry", "screen.retry")
_STATISTICS: Key = ("s", "stats", "app.statistics")
_LAST: tuple[Key, ...] = (("q", "quit", "app.quit"), ("?", "keys", "app.keys"))
_PLAYING: tuple[Key, ...] = (
    ("space", "open", "screen.play('reveal')"),
    ("f", "flag", "screen.play('flag')"),
    ("i", "hint", "screen.hint"),
    ("o", "odds", "screen.odds"),
    _UNDO,
    ("p", "pause", "screen.pause"),
    _NEW,
)


@dataclass
class Scene:
    session: Session
    note: str = ""
    hint: HintStep | None = None
    wants_odds: bool = False
    odds: Odds | None = None
    aftermath: Aftermath | None = None
    ending: Ending | None = None
    _start: Cell | None = None

    @property
    def has_marks(self) -> bool:
        return bool(self._marks() or self.odds)

    def board_changed(self) -> None:
        """Drop what spoke of the board as it was. The odds stay until new ones replace them."""
        self.note, self.hint, self.ending = "", None, None
        self.aftermath, self._start = self.session.aftermath(), self.session.start
        if self.aftermath:
            self.odds = None

    def picture(self) -> Picture:
        groups = self.hint.stage.groups if self.hint else {}
        letters = {cell: letter for letter, cells in groups.items() for cell in cells}
        return Picture(self.session.grid, self.session.shown, self._marks(), self.odds, letters)

    def title_bar(self, cursor: Cell) -> tuple[str, str]:
        session = self.session
        name = title(session) + (" · assisted" if session.assisted else "")
        minutes, seconds = divmod(session.elapsed_ms // 1000, 60)
        flags = f"{SYMBOLS[Look.FLAG]} {session.mines_left} left"
        return name, f"{self._about(cursor)}   {flags}   {minutes}:{seconds:02}"

    def words(self) -> tuple[str, str, str]:
        """The coach's title, text and tone."""
        session = self.session
        if session.paused:
            return "Paused", self.note or "The clock has stopped. Press p to go on.", "accent"
        if self.aftermath:
            won = session.status == Status.WON
            parts = [self.note, *(self.ending.paragraphs if self.ending else ())]
            text = "\n".join(filter(None, parts))
            return ("You won", text, "success") if won else ("You lost", text, "error")
        if self.note:
            return "", self.note, "accent"
        if hint := self.hint:
            more = "\nPress i for more." if hint.number < hint.count else ""
            return f"Hint {hint.number} of {hint.count}", hint.stage.text + more, "warning"
        if self.odds:
            return "Odds", self.odds.note or _odds_legend(self.odds), "warning"
        if session.opened:
            return "Coach", "Stuck? Press i for a hint, or o for the odds.", "muted"
        return title(session), f"{sentence(session.settings.size)}\n{self._first_click()}", "accent"

    def keys(self) -> tuple[Key, ...]:
        if not self.aftermath:
            return (*_PLAYING, *_LAST)
        undo = [_UNDO] if self.session.can_undo else []
        return (_NEW, ("v", "review", "app.review"), _RETRY, *undo, _STATISTICS, *_LAST)

    def _about(self, cell: Cell) -> str:
        """In narrow cells the odds run together, so the cursor's are spelled out."""
        odds = None if self.session.paused else self.odds
        chance = odds.probabilities[self.session.grid.index(cell)] if odds else None
        return cell_name(cell) + (f" {percent(chance)}" if chance and chance < 1 else "")

    def _first_click(self) -> str:
        advice = first_click_advice(self.session)
        if self._start:
            return f"{advice} It is marked {SYMBOLS[Look.START]}."
        return advice if self.session.dealt else f"{advice}\nPress n for another kind of game."

    def _marks(self) -> Marks:
        if self.aftermath:
            return self._final_marks(self.aftermath)
        marks: Marks = ((Look.START, [self._start]),) if self._start else ()
        if self.hint is None:
            return marks
        stage, shown = self.hint.stage, self.session.shown
        wrong = {*stage.wrong_flags, *(cell for cell in stage.safe if shown(cell) == FLAG)}
        return (
            *marks,
            (Look.CITED, {*stage.clues, *stage.chords}),
            (Look.WRONG_FLAG, wrong),
            (Look.GUESS, {stage.guess} if stage.guess else ()),
            (Look.SAFE, set(stage.safe)),
            (Look.PROVEN_MINE, set(stage.mines)),
        )

    def _final_marks(self, uncovered: Aftermath) -> Marks:
        return (
            *aftermath_marks(uncovered),
            (Look.CITED, self.ending.clues if self.ending else ()),
            (Look.SAFE, self.ending.safe if self.ending else ()),
        )


def aftermath_marks(uncovered: Aftermath) -> Marks:
    """A win flags every mine. A loss shows the mines that had no flag."""
    return (
        (Look.EXPLODED, uncovered.exploded),
        (Look.WRONG_FLAG, uncovered.wrong_flags),
        (Look.FLAG, uncovered.right_flags if uncovered.exploded else uncovered.mines),
        (Look.MINE, uncovered.mines),
    )


def _odds_legend(odds: Odds) -> str:
    lines = [
        "The chance of a mine, in percent.",
        f"{SYMBOLS[Look.SAFE]} is proven safe; {SYMBOLS[Look.PROVEN_MINE]} is a proven mine.",
    ]
    if odds.usual is not None:
        lines.append(f"Every other cell has {whole_percent(odds.usual)}%.")
    return "\n".join(lines)
