"""The full-screen game's start-up and the cost of a key, on a real 80×24 terminal (POSIX only).

    python benchmarks/tui.py

Times are the CPU time of the game's process, so other work on the machine matters little.
"""

import os
import pty
import select
import signal
import statistics
import subprocess
import sys
import tempfile
import termios
from dataclasses import dataclass

STARTS = 9
PRESSES = 300
QUIET_SECONDS = 0.02
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("\\n" * 23 + "keys")  # On the last line, as in the game.

Empty().run()
"""
GAME = ["-m", "mineproof", "play", "--seed", "1"]
BOARDS = {
    "Expert": ["--level", "expert"],
    "100×100": ["--rows", "100", "--cols", "100", "--mines", "2000"],
}
# The first keys open a cell and step to a covered one. The rest are repeated.
KEYS = {"move": (" ", "hl"), "flag": (" K", "f"), "move and scroll": (" ", "H" * 12 + "L" * 12)}


@dataclass
class Run:
    cpu_seconds: float
    bytes_drawn: int


def run(args: list[str], keys: str = "") -> Run:
    """Start a program, wait for its first frame, press `keys` one by one, and kill it."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "MINEPROOF_HOME": home, "TERM": "xterm-256color"}
        command = [sys.executable, *args]
        with subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=env
        ) as child:
            os.close(theirs)
            drawn = b""
            while b"keys" not in drawn:
                drawn += os.read(ours, 1 << 16)
            for key in keys:
                os.write(ours, key.encode())
                wait = 10 * QUIET_SECONDS
                while select.select([ours], [], [], wait)[0]:
                    drawn += os.read(ours, 1 << 16)
                    wait = QUIET_SECONDS
            os.kill(child.pid, signal.SIGKILL)
            usage = os.wait4(child.pid, 0)[2]
    os.close(ours)
    return Run(usage.ru_utime + usage.ru_stime, len(drawn))


def first_frame() -> None:
    programs = {"empty Textual app": ["-c", EMPTY_APP]}
    programs |= {name: GAME + size for name, size in BOARDS.items()}
    rounds = [[run(args).cpu_seconds for args in programs.values()] for _ in range(STARTS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(programs, medians, strict=True):
        print(f"first frame, {name}: {median * 1000:.0f} ms ({median / medians[0]:.2f}×)")


def key_presses() -> None:
    for kind, (first, repeated) in KEYS.items():
        for name, size in BOARDS.items():
            before = run(GAME + size, first)
            after = run(GAME + size, first + (repeated * PRESSES)[:PRESSES])
            ms = 1000 * (after.cpu_seconds - before.cpu_seconds) / PRESSES
            drawn = (after.bytes_drawn - before.bytes_drawn) / PRESSES
            print(f"{kind}, {name}: {ms:.1f} ms and {drawn:.0f} bytes a key")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        # Both programs get compiled modules, as an install has, whatever the environment says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = cache
        run(["-c", EMPTY_APP])
        run(GAME, " ")
        first_frame()
        key_presses()
