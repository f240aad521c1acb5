"""The README's commands work, and print what it shows. A line `…` stands for any lines."""

import re
import shlex
import subprocess
import sys

import pytest
from support.sources import REPOSITORY

README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
SHOWN = re.findall(r"^\$ actorlens (.*)\n((?:(?!\$ |```).*\n)*)", README, re.MULTILINE)


def test_every_command_is_found():
    assert len(SHOWN) == README.count("\n$ ") > 0


@pytest.mark.parametrize(("arguments", "shown"), SHOWN, ids=[each[0] for each in SHOWN])
def test_a_command_prints_what_is_shown(arguments, shown):
    command = [sys.executable, "-X", "utf8", "-m", "actorlens_server", *shlex.split(arguments)]
    printed = subprocess.check_output(command, cwd=REPOSITORY, encoding="utf-8")
    pattern = r"(?:.*\n)*".join(map(re.escape, re.split(r"^ *…\n", shown, flags=re.MULTILINE)))
    assert re.fullmatch(pattern, printed), printed


def test_each_task_exists():
    listed = subprocess.check_output([sys.executable, "tasks.py"], cwd=REPOSITORY, text=True)
    named = set(re.findall(r"(?:^|`)make ([\w-]+)", README, re.MULTILINE))
    assert {"demo", "test"} <= named <= set(re.findall(r"^  (\S+)", listed, re.MULTILINE))
