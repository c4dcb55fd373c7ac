"""Check that _kernel.pyi describes the compiled module. With --write, make it so."""

import difflib
import subprocess
import sys
from pathlib import Path

from nanobind.stubgen import StubGen

from mineproof import _kernel

STUB = Path(__file__).resolve().parents[1] / "src" / "mineproof" / "_kernel.pyi"


def fresh_stub() -> str:
    generator = StubGen(_kernel)
    generator.put(_kernel)
    text = generator.get()
    for job in (["check", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *job, "--quiet", "--stdin-filename", str(STUB)]
        text = subprocess.check_output(command, input=text, encoding="utf-8")
    return text


if __name__ == "__main__":
    kept, fresh = STUB.read_text("utf-8"), fresh_stub()
    if sys.argv[1:] == ["--write"]:
        STUB.write_text(fresh, "utf-8")
    elif kept != fresh:
        print(*difflib.unified_diff(kept.splitlines(), fresh.splitlines(), lineterm=""), sep="\n")
        sys.exit(f"{STUB.name} is out of date: run .ci/stub.py --write")
