"""Comments and settings silence warnings. Here each name that starts with `odd` gets one."""

import re

import pytest
from support.programs import Project, texts_after

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules import RULES
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.silencing import silencing_fix, unsilenced
from actorlens_analysis.semantics.declarations import Location

WARNING = Rule("strange", Severity.WARNING)


@pytest.fixture(autouse=True)
def rules(monkeypatch):
    monkeypatch.setitem(RULES, "strange", WARNING)
    monkeypatch.setitem(RULES, "other", Rule("other", Severity.HINT))


def left(text, ignored=(), rule=WARNING):
    file = Project().open(text).program.files["Main.swift"]
    places = (Location(file, *each.span()) for each in re.finditer(r"odd\w*", text))
    return unsilenced(file, [rule.report(Finding("", at)) for at in places], ignored)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("let odd1 = 1 // actorlens:ignore strange\nlet odd2 = 2", ["odd2"]),
        ("// actorlens:ignore other, strange (a reason)\nlet odd1 = 1\nlet odd2 = 2", ["odd2"]),
        ("// actorlens:ignore strange\r\n/// Documented.\r\nlet odd1 = 1", []),
        ("// actorlens:ignore strange\n\nlet odd1 = 1", ["odd1"]),
        ("// actorlens:ignore other\nlet odd1 = 1", ["odd1"]),
        ("let odd1 = 1\n// actorlens:ignore-file strange", []),
        (
            "struct S {\n// actorlens:ignore strange\n@A\n@B(\n1)\n"
            "func odd1(\nodd2: Int\n) {\nodd3()\n}\n}",
            ["odd3"],
        ),
        ("// actorlens:ignore strange\nstruct S {\nfunc odd1() {}\n}", ["odd1"]),
        ('let odd1 = "// actorlens:ignore strange"', ["odd1"]),
        ('let odd1 = #"""\n// actorlens:ignore-file strange\n"""#', ["odd1"]),
        ("/*\n// actorlens:ignore-file strange\n*/ let odd1 = 1", ["odd1"]),
    ],
)
def test_a_comment_silences_what_it_stands_by(text, kept):
    assert [each.location.text for each in left(text)] == kept


def test_a_setting_silences_everywhere():
    assert left("let odd = 1", ignored=["strange"]) == []


def test_an_error_is_never_silenced():
    text = "let odd = 1 // actorlens:ignore inout-parameter"
    error, complaint = left(text, ["inout-parameter"], RULES["inout-parameter"])
    assert (error.code, silencing_fix(error)) == ("inout-parameter", None)
    assert "only warnings and hints can be silenced" in complaint.message


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("ignore strnge", "there is no rule 'strnge'; the nearest is 'strange'"),
        ("ignore", "write 'actorlens:ignore CODE'"),
        ("ignore-next strange", "write 'actorlens:ignore CODE'"),
    ],
)
def test_a_comment_that_silences_nothing_says_so(comment, message):
    [found] = left(f"// actorlens:{comment}")
    assert (found.code, found.severity) == ("invalid-ignore", Severity.WARNING)
    assert message in found.message


def test_the_offered_comment_works():
    text = "struct S {\n\tvar odd = 1\n}"
    fix = silencing_fix(left(text)[0])
    silenced = texts_after(Project().open(text), fix)["Main.swift"]
    assert silenced == "struct S {\n\t// actorlens:ignore strange\n\tvar odd = 1\n}"
    assert left(silenced) == []
