import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


@pytest.fixture(scope="session")
def samples():
    """The folder of other programs' files, which is not part of the project."""
    if not SAMPLES.is_dir():
        pytest.skip("the sample files are not beside the project, in ../shared/samples")
    return SAMPLES


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the player's real history."""
    monkeypatch.setenv("MINEPROOF_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def mineproof():
    """Runs the real command line, as in `mineproof("solve", "--json", stdin=text)`."""

    def run(*args, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "mineproof", *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env={**os.environ, **(env or {})},
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
