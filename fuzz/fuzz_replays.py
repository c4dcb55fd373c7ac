"""Fuzz one replay reader with atheris (`pip install atheris`), for example:

    python fuzz/fuzz_replays.py avf -max_total_time=60

It starts from the small files that the tests write. Further arguments go to libFuzzer, and a folder
among them adds seeds and keeps what is found. Any outcome but a `ReplayError`, or a replay that
comes back the same from RAWVF, stops the run and saves the input as `crash-*`.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mineproof.formats.replays"]):
    from mineproof.formats.replays import SUFFIXES, ReplayError, read_replay, write_rawvf

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.replay_files import WRITERS, replay_file

LIMITS = ("-max_len=4096", "-timeout=5", "-rss_limit_mb=500")


def check(data: bytes, name: str) -> None:
    try:
        replay = read_replay(data, name)
    except ReplayError as error:
        if not (str(error).isprintable() and 0 <= (error.offset or 0) <= len(data)):
            raise
        return
    copy = read_replay(write_rawvf(replay), "copy.rawvf")
    assert (copy.layout, copy.clicks) == (replay.layout, replay.clicks)
    assert [timed.move for timed in copy.moves] == [timed.move for timed in replay.moves]


def main() -> None:
    suffix = f".{sys.argv[1]}" if len(sys.argv) > 1 else ""
    if suffix not in SUFFIXES:
        sys.exit(
            f"usage: fuzz_replays.py {'|'.join(known[1:] for known in SUFFIXES)} [ARGUMENT...]"
        )
    # libFuzzer ends the process itself, so the folder is a fixed one that the next run reuses.
    seeds = Path(tempfile.gettempdir()) / f"mineproof-fuzz-{suffix[1:]}"
    seeds.mkdir(exist_ok=True)
    for name in WRITERS:
        if name.endswith(suffix):
            (seeds / name).write_bytes(replay_file(name))
    arguments = [sys.argv[0], *LIMITS, *sys.argv[2:], str(seeds)]
    atheris.Setup(arguments, lambda data: check(data, f"fuzzed{suffix}"))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
