"""`mineproof review`"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mineproof.cli.files import write_bytes
from mineproof.cli.options import Json
from mineproof.core.errors import InputError
from mineproof.core.replay import Replay
from mineproof.core.source import is_standard_input, read_source
from mineproof.core.text import counted, plain

if TYPE_CHECKING:
    from mineproof.review import Review

_LAST_GAME = "Your last game"

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE",
        help="AVF, EVF, MVF, RAWVF or RMV replays, folders of them, or - for standard input.",
    ),
]
Html = Annotated[str | None, typer.Option(metavar="OUT", help="Write a report with a timeline.")]
Csv = Annotated[str | None, typer.Option(metavar="OUT", help="Write a line of figures a game.")]
Rawvf = Annotated[str | None, typer.Option(metavar="OUT", help="Save the game as a RAWVF replay.")]
Moves = Annotated[bool, typer.Option("--moves", help="List every move, and every proof in full.")]


def review(
    files: Files = None,
    html: Html = None,
    csv: Csv = None,
    rawvf: Rawvf = None,
    moves: Moves = False,
    as_json: Json = False,
) -> None:
    """Judge each move of a replay, or of your last game: was it skill or luck?

    Several files or a folder give a table. An OUT of - is standard output.

    Example: mineproof review game.avf --html report.html

    Example: mineproof review --rawvf my-last-game.rawvf
    """
    from mineproof.cli.review_text import print_games, print_review
    from mineproof.formats.replays import write_rawvf
    from mineproof.review.html_report import html_report
    from mineproof.review.table import Row, csv_text

    paths = [path for given in files or () for path in _replays_at(given)]
    several = len(paths) > 1 or any(map(os.path.isdir, files or ()))
    _check_outputs({"--html": html, "--csv": csv, "--rawvf": rawvf}, paths, several, as_json)
    as_text = not as_json and "-" not in (html, csv, rawvf)

    folder = _shared_folder(paths)
    rows, kept = [], []
    for name, game in _reviews_of_several(paths) if several else [_review_of_one(paths)]:
        rows.append(Row.of(name, game))
        if html is not None or not several:
            kept.append((name.removeprefix(folder), game))
        if as_json:
            print(json.dumps({"file": name if paths else None, **game.to_json()}))
        elif as_text and (moves or not several):
            print_review(name, game, moves)
            print(end="\n" if several else "")
    if as_text and several and rows:
        print_games([replace(row, name=row.name.removeprefix(folder)) for row in rows])

    if rawvf is not None:
        _save(rawvf, write_rawvf(kept[0][1].replay))
    if csv is not None and rows:
        text = csv_text(rows)
        # Excel reads UTF-8 only after a byte-order mark, which other tools do without.
        _save(csv, text.encode("utf-8" if text.isascii() or csv == "-" else "utf-8-sig"))
    if html is not None and rows:
        _save(html, html_report(kept).encode())
    if len(rows) < len(paths):
        raise InputError(
            f"{len(paths) - len(rows)} of {counted(len(paths), 'file')} could not be read"
        )


def _replays_at(path: str) -> list[str]:
    """The path itself, or the replays in that folder and in those below it."""
    from mineproof.formats.replays import SUFFIXES

    if is_standard_input(path) or not os.path.isdir(path):
        return [path]
    found = sorted(
        str(Path(folder, name))
        for folder, _, names in os.walk(path, onerror=_warn_of_folder)
        for name in names
        # macOS leaves a `._` twin of each file on other systems' disks.
        if name.lower().endswith(SUFFIXES) and not name.startswith("._")
    )
    if not found:
        raise InputError(f"the folder '{path}' holds no replay ({', '.join(SUFFIXES)})")
    return found


def _shared_folder(paths: list[str]) -> str:
    """The start that tables and reports leave out of every name."""
    try:
        return os.path.join(os.path.commonpath(list(map(os.path.dirname, paths))), "")
    except ValueError:  # No path, or both absolute and relative ones.
        return ""


def _warn_of_folder(error: OSError) -> None:
    _warn(f"cannot look in '{error.filename}': {error.strerror}")


def _warn(message: str) -> None:
    print(f"mineproof: {plain(message)}", file=sys.stderr)


def _check_outputs(
    outputs: dict[str, str | None], paths: list[str], several: bool, as_json: bool
) -> None:
    from mineproof.formats.replays import SUFFIXES

    given = {option: out for option, out in outputs.items() if out is not None}
    if several and "--rawvf" in given:
        raise InputError("--rawvf saves one game, so it takes one file or none")
    places = [out if out == "-" else os.path.realpath(out) for out in given.values()]
    if len(set(places)) < len(places) or (as_json and "-" in places):
        raise InputError("two outputs cannot go to the same place")
    inputs = set(map(os.path.realpath, paths)) if given else set()
    for (option, out), place in zip(given.items(), places, strict=True):
        # `--csv *.avf` would otherwise put the table in the first replay.
        suffixes = tuple(suffix for suffix in SUFFIXES if suffix[1:] != option[2:])
        if place in inputs or (out.lower().endswith(suffixes) and os.path.exists(out)):
            raise InputError(f"{option} would overwrite the replay '{out}': name another file")


def _review_of_one(paths: list[str]) -> tuple[str, "Review"]:
    from mineproof.review import review as review_replay

    if not paths:
        return _LAST_GAME, review_replay(_last_game())
    name = "standard input" if is_standard_input(paths[0]) else paths[0]
    return name, review_replay(_read(paths[0], name))


def _reviews_of_several(paths: list[str]) -> Iterator[tuple[str, "Review"]]:
    for path in paths:
        try:
            yield _review_of_one([path])
        except InputError as error:
            _warn(str(error))


def _read(path: str, name: str) -> Replay:
    from mineproof.formats.replays import read_replay

    data = read_source(path)
    try:
        return read_replay(data, path)
    except InputError as error:
        raise InputError(f"{plain(name)}: {error}") from error


def _last_game() -> Replay:
    from mineproof.play.history import History

    with History() as history:
        replay = history.last_game()
    if replay is None:
        raise InputError("the history has no game yet: play one, or name a replay file")
    return replay


def _save(out: str, data: bytes) -> None:
    if out == "-":
        write_bytes(data)
        return
    try:
        Path(out).write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write '{plain(out)}': {error.strerror}") from None
    print(f"Wrote {plain(out)}", file=sys.stderr)
