"""Click-to-paint on Expert: real clicks in Chromium, on a real `mineproof web` with its history.

A time runs from the release of the button until the browser has drawn the frame that shows the
opened cells. The floor is the same measure for pressing the button, which the page answers by
itself: no page could do better in this browser on this machine. These are wall-clock times, so
run it on an idle machine.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Page

from mineproof.core.game import Game
from mineproof.core.grid import COVERED
from mineproof.core.layout import Board
from mineproof.formats.board_id import encode_id
from mineproof.generation import generate

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.web import browsing

FRAME_MS = 1000 / 60
START = (8, 15)

# A message posted from an animation frame arrives just after that frame is painted.
STOPWATCH = """() => {
    const board = document.getElementById("play-board");
    const time = (type, attribute) => {
        let began = null;
        addEventListener(type, (event) => (began = event.timeStamp), true);
        new MutationObserver(() => {
            if (began === null) return;
            const [from, changed] = [began, performance.now()];
            began = null;
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => laps[type]([changed - from, performance.now() - from]);
                port2.postMessage(null);
            });
        }).observe(board, { subtree: true, attributeFilter: [attribute] });
    };
    window.laps = {};
    window.arm = (type) => void (window.lap = new Promise((done) => (laps[type] = done)));
    time("mousedown", "class");
    time("mouseup", "data-face");
}"""


def play(
    page: Page, url: str, seed: int, server: psutil.Process, times: dict[str, list[float]]
) -> float:
    """Win a game by clicks in a random order, and return the server's CPU seconds for them."""
    layout = generate(16, 30, 99, start=START, seed=seed)
    page.request.post(f"{url}api/game/new", data={"board": encode_id(Board(layout, START))})
    page.goto(url)
    page.wait_for_selector('[data-index="479"]')
    page.evaluate(STOPWATCH)
    box = page.locator('[data-index="0"]').bounding_box()
    game, rng = Game(layout), random.Random(seed)
    safe = [cell for cell in game.position.covered if cell not in layout.mine_cells]
    before = sum(server.cpu_times()[:2])
    for row, col in [START, *rng.sample(safe, len(safe))]:
        if game.shown((row, col)) != COVERED:
            continue
        game.reveal((row, col))
        side = box["width"]
        page.mouse.move(box["x"] + (col + 0.5) * side, box["y"] + (row + 0.5) * side)
        laps = []
        for event, act in (("mousedown", page.mouse.down), ("mouseup", page.mouse.up)):
            page.evaluate("(type) => arm(type)", event)
            # A player's clicks fall anywhere within a frame.
            page.wait_for_timeout(FRAME_MS * (1 + rng.random()))
            act()
            laps.append(page.evaluate("lap"))
        (_, floor), (changed, painted) = laps
        for name, value in zip(times, (painted, changed, floor), strict=True):
            times[name].append(value)
    return sum(server.cpu_times()[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    games = parser.parse_args().games
    chromium = shutil.which("chromium") or sys.exit("this benchmark needs chromium on PATH")
    names = ("click to paint", "of which, until the cells change", "floor: press to paint")
    times: dict[str, list[float]] = {name: [] for name in names}
    command = [sys.executable, "-m", "mineproof", "web", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home, browsing(chromium) as browser:
        environment = {**os.environ, "MINEPROOF_HOME": home}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                url = server.stdout.readline().strip()
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                process = psutil.Process(server.pid)
                seconds = sum(play(page, url, seed, process, times) for seed in range(games))
                server_ms = 1000 * seconds / len(times[names[0]])
            finally:
                server.terminate()

    print(f"{len(times[names[0]])} clicks in {games} Expert games; a frame is {FRAME_MS:.1f} ms")
    print(f"server CPU a click: {server_ms:.1f} ms; load average: {psutil.getloadavg()[0]:.1f}")
    print(f"{'ms':<34}{'median':>8}{'99th':>8}{'in a frame':>12}")
    for name, values in times.items():
        median, p99 = statistics.median(values), statistics.quantiles(values, n=100)[98]
        within = sum(value <= FRAME_MS for value in values) / len(values)
        print(f"{name:<34}{median:>8.1f}{p99:>8.1f}{within:>12.0%}")


if __name__ == "__main__":
    main()
