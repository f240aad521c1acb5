"""Several processes give the answers of one, and none is left behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.sources import actor, manifest

from actorlens_analysis.rules import syntax_error
from actorlens_server.cli import check, file_checks, forking

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
BROKEN_BODY = "func plain() {\n  let n = (1 +)\n}\n"
STUCK = """
import os, time
from actorlens_server.cli import check, file_checks, main
check.usable_cores = lambda: 2
def stick(*_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)
{} = stick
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


def wait_for_copies():
    for copy in multiprocessing.active_children():
        copy.join()


@pytest.fixture
def slow_load(monkeypatch):
    """It lasts until the search for syntax errors is over."""
    load = file_checks.FileChecks._load
    monkeypatch.setattr(file_checks.FileChecks, "_load", lambda *a: (wait_for_copies(), load(*a)))


@pytest.mark.usefixtures("slow_load")
def test_only_a_faulty_file_is_searched_for_syntax_errors_again(actorlens, write, monkeypatch):
    write("big/Sources/App/Plain.swift", BROKEN_BODY)
    alone = actorlens("check", "big/Sources", "--format", "json", "--jobs", 1)
    search = syntax_error.check

    def search_plain_alone(program, file):
        assert Path(file.path).name == "Plain.swift"
        return search(program, file)

    monkeypatch.setattr(syntax_error, "check", search_plain_alone)
    assert [each["code"] for each in alone.json["diagnostics"]].count("syntax-error") == 1
    assert actorlens("check", "big/Sources", "--format", "json", "--jobs", 2) == alone


@pytest.mark.usefixtures("slow_load")
@pytest.mark.parametrize("fail", [lambda _: 1 / 0, lambda _: os.kill(os.getpid(), signal.SIGKILL)])
def test_a_failed_early_search_hides_no_syntax_error(actorlens, write, monkeypatch, fail):
    write("big/Sources/App/Plain.swift", BROKEN_BODY)
    alone = actorlens("check", "--format", "json", "--jobs", 1)
    monkeypatch.setattr(file_checks, "parse_file", fail)
    assert actorlens("check", "--format", "json", "--jobs", 2) == alone


def test_copies_share_out_the_sifting():
    with forking.sifted_meanwhile(lambda n: n % 5 != 0, range(11), 3) as passed:
        wait_for_copies()
    assert passed == {1, 2, 3, 4, 6, 7, 8, 9}


def test_unfinished_sifting_is_ended_and_passes_nothing():
    with forking.sifted_meanwhile(lambda _: time.sleep(600) or True, ["text"], 1) as passed:
        (copy,) = multiprocessing.active_children()
    assert (passed, copy.exitcode) == (set(), -signal.SIGKILL)


def test_a_killed_copy_is_no_clean_result(actorlens, monkeypatch):
    parent = os.getpid()

    def die(*_):
        assert os.getpid() != parent
        os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(file_checks.FileChecks, "_check", die)
    done = actorlens("check")
    assert done.status == 2
    assert "was killed; try --jobs 1" in done.err


@pytest.mark.parametrize(
    ("stuck", "count"),
    [
        ("file_checks.FileChecks._check", 2),
        ("file_checks.FileChecks._load = file_checks._is_well_formed", 1),
    ],
)
def test_no_copy_outlives_a_killed_command(tmp_path, stuck, count):
    program = [sys.executable, "-c", STUCK.format(stuck)]
    command = subprocess.Popen(program, cwd=tmp_path, stdout=subprocess.PIPE)
    processes = {int(command.stdout.readline()) for _ in range(2)}
    assert len(processes - {command.pid}) == count
    command.kill()
    # The output ends only when all who hold it have.
    assert command.communicate(timeout=60)[0] == b""


def test_a_count_below_one_is_refused(actorlens):
    done = actorlens("check", "--jobs", "0")
    assert done.status == 2
    assert "1 or more" in done.err
