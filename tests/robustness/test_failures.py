"""An error of actorlens's own costs one rule's or one body's result, and is told once."""

import sys

from support.editor import start_editor, until
from support.programs import Project
from support.sources import actor

from actorlens_analysis.inference import statements
from actorlens_analysis.rules.signatures import variadic_parameter
from actorlens_server.cli.main import main

SHOP = actor(
    "distributed func refill(_ stock: inout Int) {}",
    "distributed func first(other: Shop) async throws { other.second(other: other) }",
    "distributed func second(other: Shop) async throws { try other.first(other: other) }",
)
BROKEN_SERVER = """
from actorlens_analysis.rules.signatures import variadic_parameter
from actorlens_server.cli.main import main
variadic_parameter.check = lambda *_: (1 / 0 for _ in "a")
raise SystemExit(main(["serve"]))
"""


def findings():
    return [(each.location.line, each.code) for each in Project().open(SHOP).diagnostics()]


def test_a_failing_rule_costs_no_other_finding(monkeypatch, caplog):
    sound = findings()
    monkeypatch.setattr(variadic_parameter, "check", lambda *_: (1 / 0 for _ in "a"))
    assert findings() == [(4, "internal-error"), *sound]
    assert "ZeroDivisionError" in caplog.text


def test_a_failing_body_costs_no_other_body(monkeypatch):
    block = statements.block

    def failing(checker, *arguments, **keywords):
        assert checker.context.name != "first"
        return block(checker, *arguments, **keywords)

    monkeypatch.setattr(statements, "block", failing)
    assert findings() == [(4, "inout-parameter"), (5, "internal-error"), (6, "missing-await")]


def test_check_ends_with_status_2(monkeypatch, write, capsys):
    monkeypatch.setattr(variadic_parameter, "check", lambda *_: (1 / 0 for _ in "a"))
    assert main(["check", str(write("Shop.swift", SHOP))]) == 2
    printed = capsys.readouterr()
    assert "inout-parameter" in printed.out
    assert (printed.out.count("ZeroDivisionError"), "Traceback" in printed.err) == (1, False)


async def test_the_editor_is_told_once(tmp_path):
    async with start_editor(command=(sys.executable, "-c", BROKEN_SERVER)) as editor:
        uri = editor.open(tmp_path / "Shop.swift", SHOP)
        for _ in range(2):
            assert (await editor.codes(uri))[:2] == ["internal-error", "inout-parameter"]
        await until(lambda: editor.client.messages)
    (told,) = editor.client.messages
    assert "ZeroDivisionError" in told.message
