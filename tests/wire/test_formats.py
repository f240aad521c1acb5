"""A lock file of each released format still opens whole. Those files are never written again."""

from pathlib import Path

import pytest

from actorlens_analysis.wire.lock import FORMAT, lock_text, read_lock
from actorlens_server.cli.main import main

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_it_is_read_whole_and_still_matches_its_source(version, capsys):
    folder = FORMATS / str(version)
    text = (folder / "wire.lock").read_text(encoding="utf-8")
    assert lock_text(read_lock(text)) == text
    assert main(["wire", "diff", str(folder), "--rolling"]) == 0
    assert "Compared 5 targets" in capsys.readouterr().out
