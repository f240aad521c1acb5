"""Several processes give the answers of one, and none is left behind."""

import os
import signal
import subprocess
import sys

import pytest
from support.sources import actor, manifest

from actorlens_server.cli import check, file_checks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
STUCK = """
import os, time
from actorlens_server.cli import check, file_checks, main
check.usable_cores = lambda: 2
def stick(*_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)
file_checks.FileChecks._check = stick
raise SystemExit(main.main(["check"]))
"""


@pytest.fixture(autouse=True)
def packages(write, monkeypatch):
    monkeypatch.setattr(check, "usable_cores", lambda: 2)
    for folder, count in (("big", 45), ("big/Examples", 3), ("small", 3)):
        write(f"{folder}/Package.swift", manifest('.target(name: "App")'))
        for n in range(count):
            member = f"distributed func add(_ n: {'inout ' * (n % 3 == 0)}Int) {{}}"
            write(f"{folder}/Sources/App/Shop{n}.swift", actor(member, name=f"Shop{n}"))


def test_the_report_is_that_of_one_process(actorlens):
    alone, shared = (actorlens("check", "--format", "json", "--jobs", n) for n in (1, 2))
    assert len(alone.json["diagnostics"]) == 17
    assert shared == alone


def test_a_killed_copy_is_no_clean_result(actorlens, monkeypatch):
    parent = os.getpid()

    def die(*_):
        assert os.getpid() != parent
        os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(file_checks.FileChecks, "_check", die)
    done = actorlens("check")
    assert done.status == 2
    assert "was killed; try --jobs 1" in done.err


def test_no_copy_outlives_a_killed_command(tmp_path):
    command = subprocess.Popen([sys.executable, "-c", STUCK], cwd=tmp_path, stdout=subprocess.PIPE)
    copies = {int(command.stdout.readline()) for _ in range(2)}
    assert len(copies - {command.pid}) == 2
    command.kill()
    # The output ends only when all who hold it have.
    assert command.communicate(timeout=60)[0] == b""


def test_a_count_below_one_is_refused(actorlens):
    done = actorlens("check", "--jobs", "0")
    assert done.status == 2
    assert "1 or more" in done.err
