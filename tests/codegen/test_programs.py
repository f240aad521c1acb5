"""Each program's `main` prints what it printed when swiftc 6.0.3 built it, and leaks nothing."""

from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.swift"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_swift_prints(swift, path):
    swift.load(path.read_text("utf-8")).instances()
    run = swift.run()
    assert (run.cause, run.message, run.line) == (None, None, None)
    assert run.output == path.with_suffix(".txt").read_text("utf-8")


def test_the_optimizer_changes_nothing(swift):
    path = Path(__file__).with_name("programs") / "enums.swift"
    run = swift.load(path.read_text("utf-8")).run(optimize=True)
    assert run.output == path.with_suffix(".txt").read_text("utf-8")
