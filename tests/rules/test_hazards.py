"""A warning is given exactly where a real remote call goes wrong: `remote_calls.txt`."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support.programs import Project
from support.swiftc import needs_swiftc

FOLDER = Path(__file__).parent


def experiments():
    for entry in (FOLDER / "remote_calls.txt").read_text(encoding="utf-8").split("\n== ")[1:]:
        heading, *declarations, last = entry.strip().split("\n")
        name, _, code = heading.partition(": ")
        call, answer = last.split(" => ")
        experiment = f"func experiment() async throws -> Any {{ try await {call} }}"
        files = {
            "Loopback.swift": (FOLDER / "Loopback.swift").read_text(encoding="utf-8"),
            "Main.swift": "\n".join(["import Distributed", *declarations, experiment]),
        }
        yield pytest.param(files, code, answer, id=name)


each_experiment = pytest.mark.parametrize(("files", "code", "answer"), list(experiments()))


@each_experiment
def test_the_warning_is_given(files, code, answer):
    found = Project().open_all(files).diagnostics()
    assert [each.code for each in found] == [code] * bool(code)
    assert all("Swift 6.0.3" in each.message for each in found)


@pytest.mark.slow
@needs_swiftc
@each_experiment
def test_the_call_fails_where_there_is_a_warning(files, code, answer, write, tmp_path):
    for name, text in files.items():
        write(name, text)
    build = ["swiftc", "-parse-as-library", "-module-name", "App", "-o", "app", *files]
    # Where the toolchain lives in a root of its own, so do the programs that it builds.
    start = ["swift-exec", "./app"] if shutil.which("swift-exec") else ["./app"]
    for command in (build, start):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        if done.returncode:
            break
    assert (done.stdout == f"{answer}\n".encode()) == (not code), done.stderr
