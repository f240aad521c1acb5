"""The formats of `check`, its colours and its progress, and the flags that steer it."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from support import staged_rule
from support.sources import REPOSITORY, actor

from actorlens_analysis import rules

PAGE = REPOSITORY / "docs/checking.md"
INOUT = "distributed func add(_ n: inout Int) {}"


@pytest.fixture
def staged(monkeypatch, write):
    monkeypatch.setitem(rules.RULES, "strange", staged_rule.RULE)
    monkeypatch.setattr(rules, "check_in_steps", staged_rule.check_in_steps)
    write("a, b%.swift", "let 😀odd = 1\n")
    write("B.swift", "\r\nstruct Even {}\r\n")


def test_text_shows_the_line_of_a_note_too(actorlens, staged):
    done = actorlens("check")
    assert done.status == 0
    assert done.out.split("\n") == [
        "a, b%.swift:1:6: warning[strange]: 100% odd, {0} [red]",
        "really",
        "  1 | let 😀odd = 1",
        "    |       ^^^",
        "  note: it is even (B.swift:2:8)",
        "  2 | struct Even {}",
        "    |        ----",
        "  help: mend it",
        f"  docs: {PAGE}",
        "",
        "Checked 2 files: 1 warning.",
        "",
    ]


def test_json_lists_fixes_with_the_line_ends_of_their_file(actorlens, staged):
    [found] = actorlens("check", "--format", "json").json["diagnostics"]
    place = {"file": "B.swift", "line": 2, "column": 8, "end_line": 2, "end_column": 12}
    assert found["fixes"] == [{"title": "Level it", "edits": [{**place, "text": "Level\r\n"}]}]
    assert found["url"] == PAGE.as_uri()


def test_github_escapes_properties_and_messages(actorlens, staged):
    assert actorlens("check", "--format", "github").out == (
        "::warning file=a%2C b%25.swift,line=1,endLine=1,col=6,endColumn=8,"
        "title=actorlens%3A strange::100%25 odd, {0} [red]%0Areally"
        "%0Anote: it is even (B.swift:2:8)%0Ahelp: mend it\n"
    )


def test_sarif_escapes_addresses_and_braces(actorlens, staged, tmp_path):
    [run] = actorlens("check", "--format", "sarif").json["runs"]
    [result] = run["results"]
    assert run["originalUriBaseIds"]["%SRCROOT%"]["uri"] == tmp_path.as_uri() + "/"
    assert run["tool"]["driver"]["rules"][0]["helpUri"] == PAGE.as_uri()
    assert result["message"]["text"] == "100% odd, {{0}} [red]\nreally\nhelp: mend it"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b%25.swift", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 9},
    }
    [change] = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == "B.swift"
    assert change["replacements"][0]["insertedContent"] == {"text": "Level\r\n"}


def test_ignore_leaves_a_warning_out(actorlens, staged):
    assert actorlens("check", "--ignore", "strange").out == "Checked 2 files: no errors.\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ignore inout-parameter", "only warnings and hints"),
        ("--ignore nothing", "there is no rule 'nothing'"),
        ("--platform plan9", "choose from linux, macos"),
        ("-D A=1", "has no value"),
    ],
)
def test_a_bad_flag_is_refused(actorlens, staged, flags, message):
    done = actorlens("check", *flags.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_checking_and_running_take_the_same_branch(actorlens, write):
    body = "distributed func f() -> Int {\n#if os(macOS) && A\n1\n#else\n2\n#endif\n}"
    write("Shop.swift", actor(body, "#if os(macOS) && B", INOUT, "#endif"))
    assert actorlens("check", "-DB").status == 0
    assert actorlens("check", "-DB", "--platform", "macOS").status == 1
    done = actorlens("run", "--target", "f", "--platform", "macos", "-D", "A", "--format", "json")
    assert done.json["outcomes"][0]["result"] == 1


def test_text_says_where_errors_may_be_left_out(actorlens, write):
    write("Shop.swift", actor())
    write("more/B.swift", "extension Shop {}")
    assert "more/B.swift may belong to it too" in actorlens("check", "Shop.swift").out


def on_terminal(folder, stream, **variables):
    """What `check` writes to the stream that is a terminal, and to the other, which is a pipe."""
    pty = pytest.importorskip("pty")
    reader, writer = pty.openpty()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writer}
    environment = {k: v for k, v in os.environ.items() if "COLOR" not in k}
    command = (sys.executable, "-m", "actorlens_server", "check")
    environment |= {"TERM": "xterm", **variables}
    with subprocess.Popen(command, cwd=folder, env=environment, **streams) as process:
        os.close(writer)
        shown = b""
        with os.fdopen(reader, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
        return shown.decode(), (process.stdout or process.stderr).read().decode()


def test_colour_and_progress_go_to_terminals_only(write, tmp_path):
    write("Shop.swift", actor(INOUT))
    for number in range(49):
        write(f"{number}.swift", "")
    red = "\x1b[1;31m"
    shown, piped = on_terminal(tmp_path, "stdout")
    assert (f"{red}error[inout-parameter]" in shown, piped) == (True, "")
    assert red not in on_terminal(tmp_path, "stdout", NO_COLOR="1")[0]
    shown, piped = on_terminal(tmp_path, "stderr")
    assert "50/50" in shown
    assert piped.startswith("Shop.swift:4:")
    assert "\x1b" not in piped
