import subprocess
import sys

import pytest
from support.sources import BANK

from actorlens_server import __version__


def test_version(actorlens):
    done = actorlens("--version")
    assert (done.status, done.out) == (0, f"actorlens {__version__}\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "COMMAND"),
        ("check Missing.swift", "Missing.swift: no such file"),
        ("check notes.txt", "notes.txt is not a Swift file"),
        ("check empty", "there is no Swift file in"),
        ("check --module my-app", "'my-app' is not a module name"),
        ("check --module Swift", "the standard library's name"),
        ("describe --format sarif", "invalid choice: 'sarif'"),
        ("emit --target share --stage sil", "invalid choice: 'sil'"),
        ("describe --target=", "single quotes"),
        ("describe --target steal", "steal"),
        ("describe --target $s3App", "no distributed method has the identifier"),
        ("run", "--target"),
        ("run --target balance --system x", "--system goes with --engine swiftc"),
        ("run --target balance --accessor stack", "invalid choice: 'stack'"),
        ("run --target balance --timeout 0", "must be a positive number"),
        ("run --target share --args [1", "--args is not valid JSON"),
        ("run --target share --args 1", "--args must be an array"),
        ("run --target share --init []", "--init must be an object"),
        ("run --target share --type T", "as in 'T=[Int]'"),
        ("run --calls missing.json", "missing.json: it cannot be read"),
        ("run --calls notes.txt", "notes.txt is not valid JSON"),
        ("run --calls notes.txt --args []", "go with --target"),
    ],
)
def test_a_command_that_cannot_work_says_why(actorlens, write, command, message):
    write("Bank.swift", BANK)
    write("notes.txt", "notes")
    write("empty/.build/Hidden.swift", "")
    done = actorlens(*command.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert "internal error" not in done.err


def test_an_internal_error_is_one_line(actorlens, write, monkeypatch):
    write("Bank.swift", BANK)
    monkeypatch.setattr("actorlens_server.workspace.targets.targets_in", lambda *_: 1 / 0)
    done = actorlens("describe")
    assert done.status == 2
    assert done.err.startswith("actorlens: internal error (ZeroDivisionError")
    assert done.err.count("\n") == 1


def test_check_loads_neither_the_server_nor_llvm(write):
    script = (
        "import sys; from actorlens_server.cli.main import main; main(sys.argv[1:]);"
        "print(sorted({'pygls', 'llvmlite', 'actorlens_analysis'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "check", write("Bank.swift", BANK)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == "Checked 1 file: no errors.\n['actorlens_analysis']\n"


def test_a_reader_that_leaves_early_causes_no_traceback(write):
    command = [sys.executable, "-m", "actorlens_server", "describe", write("Bank.swift", BANK)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 2
