"""The game clock."""

import time
from collections.abc import Callable


class Clock:
    """A stopwatch. `now` gives seconds, and never goes back."""

    def __init__(self, elapsed_ms: int = 0, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self._banked_ms = elapsed_ms
        self._since: float | None = None

    @property
    def elapsed_ms(self) -> int:
        running = 0 if self._since is None else round((self.now() - self._since) * 1000)
        return self._banked_ms + running

    def start(self) -> None:
        if self._since is None:
            self._since = self.now()

    def stop(self, at_ms: int | None = None) -> None:
        self._banked_ms = self.elapsed_ms if at_ms is None else at_ms
        self._since = None


def time_text(ms: int) -> str:
    """A time as players quote it: `8.42 s`, or `2:05.3` from 100 seconds on."""
    if ms < 100_000:
        return f"{ms // 1000}.{ms % 1000 // 10:02} s"
    minutes, rest = divmod(ms, 60_000)
    return f"{minutes}:{rest // 1000:02}.{rest % 1000 // 100}"
