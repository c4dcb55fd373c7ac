import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from support.web import client, serving, wait_for_release

from mineproof.core.game import Action, Move
from mineproof.core.layout import Layout
from mineproof.core.message import Cells
from mineproof.core.position import Position
from mineproof.core.replay import Replay, TimedMove
from mineproof.formats.replays import write_rawvf
from mineproof.web.backend import REQUESTS
from mineproof.web.wire import encode, pure


def analyse(api, text):
    return api.post("analysis", json={"position": text}).json()


def test_odds_and_proven_cells(api):
    assert analyse(api, "3x2x2\n121\n.F.")["marks"] == {
        "safe": [[1, 1]],
        "mine": [[1, 0], [1, 2]],
        "wrong": [[1, 1]],
        "odds": [None, None, None, 1, 0, 1],
        "odds_text": [None, None, None, "100", "0", "100"],
    }


def test_what_the_best_reading_adds_is_kept_apart(api):
    def added(position, best, doubts=""):
        question = {"position": position, "best": best, "doubts": doubts}
        return api.post("screenshot/if-right", json=question).json()

    both = json.loads(encode(Cells([(0, 2), (1, 2)])))
    assert added("1..\n...", "3x2x1\n1..\n...") == both
    assert added("1.=\n...", "3x2x1\n1..\n...", "  ?") == both
    assert added("1..\n...", "3x2x6\n1..\n...") is None


def refusal(api, path, body):
    """The cause in English, as the page would put it together."""

    def said(words):
        if not isinstance(words, dict):
            return words
        return words["id"].format_map({name: said(one) for name, one in words["values"].items()})

    answer = api.post(path, content=body)
    assert answer.status_code == 400
    return said(answer.json()["error"])


def test_a_file_saved_by_windows_is_read(api):
    answer = api.post("position", content="3X2X2\r\n121\r\nHHF\r\n".encode("utf-16"))
    assert answer.json()["board"] == {"rows": 2, "cols": 3, "mines": 2, "cells": "121..F"}


def test_a_note_on_a_symbol_names_no_flag_of_the_command_line(api):
    (note,) = api.post("position", content=".1?\n.1?\n.1?").json()["notes"]
    assert "--" not in json.dumps(note)


@pytest.mark.parametrize("text", ["01-\n01?\n01_", "https://example.test/#play/daily"])
def test_a_refusal_names_no_option_of_the_command_line(api, text):
    assert "--" not in refusal(api, "position", text)


def test_jsminesweeper_links_are_read(api, samples):
    table = (samples / "positions" / "jsminesweeper-links.tsv").read_text()
    link = next(field for field in table.split() if "analysis=" in field)
    position = Position.parse(link)
    cells = api.post("position", content=link).json()["board"]["cells"]
    assert cells == "".join(str(position).splitlines()[1:])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("position", "121\n..", "line 2"),
        ("position", ("." * 200 + "\n") * 200, "too large for the page"),
        ("position?name=game.avf", "\x00\x01", "open it under Review"),
        ("review/file?name=game.rmv", "*rmv", "RMV"),
        ("analysis", "[" * 100_000, "not JSON"),
    ],
    ids=["ragged", "large", "replay", "cut off", "nested"],
)
def test_bad_input_names_its_cause(api, path, body, cause):
    assert cause in refusal(api, path, body)


def test_a_replay_in_text_is_not_read_as_a_position(api):
    replay = Replay(Layout.parse("...\n*.*\n..."), [TimedMove(0, Move(Action.REVEAL, (0, 0)))], 0)
    assert "open it under Review" in refusal(api, "position", write_rawvf(replay))


def eventually(condition):
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@pytest.fixture
def slow_api(tmp_path, monkeypatch):
    """A server on which the best move takes as long as the test likes."""
    monkeypatch.setitem(REQUESTS, "best", pure(wait_for_release))
    with serving(tmp_path / "h.db") as url, client(url) as api:
        api.key = urlsplit(url).query
        yield api


def test_a_hard_position_stalls_nothing(slow_api, tmp_path):
    note = tmp_path / "note"
    with ThreadPoolExecutor() as pool:
        hard = pool.submit(slow_api.post, "best", json={"note": str(note)})
        assert eventually(note.exists)
        assert slow_api.post("game/new", json={"level": "expert"}).is_success
        assert analyse(slow_api, "121\n...")["marks"]["safe"] == [[1, 1]]
        assert not hard.done()
        note.unlink()
        assert hard.result().json() == {"released": True}


def test_work_that_nobody_waits_for_is_stopped(slow_api, tmp_path):
    note = tmp_path / "note"
    connection = HTTPConnection(slow_api.base_url.host, slow_api.base_url.port)
    with closing(connection):
        connection.request(
            "POST", f"/api/best?{slow_api.key}", json.dumps({"note": str(note)}).encode()
        )
        assert eventually(note.exists)
    assert eventually(lambda: not psutil.pid_exists(int(note.read_text())))
