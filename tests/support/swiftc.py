"""The real compiler, for the tests that let it judge."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

needs_swiftc = pytest.mark.skipif(shutil.which("swiftc") is None, reason="swiftc is not on PATH")


def compiler_errors(files):
    """What swiftc prints if it rejects the module `App`, given as texts by file name."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8", newline="")
        flags = ["-emit-sil", "-o", "App.sil", "-wmo", "-parse-as-library", "-module-name", "App"]
        done = subprocess.run(
            ["swiftc", *flags, *files], cwd=folder, capture_output=True, text=True, check=False
        )
    return done.stderr if done.returncode else ""
