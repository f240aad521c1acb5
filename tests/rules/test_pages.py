"""Each rule has a page, whose examples are true and whose quick fixes work.

A line that ends in `// error`, `// warning` or `// hint` gets the page's diagnostic, and no other
line gets any. An example that imports nothing is given `Distributed` and a default actor system.
"""

import re

import pytest
from support.programs import SYSTEM, Project, texts_after
from support.sources import REPOSITORY
from support.swiftc import compiler_errors, needs_swiftc

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules import RULES

PAGES = REPOSITORY / "docs/rules"
each_rule = pytest.mark.parametrize("code", RULES)


def examples(code):
    page = (PAGES / f"{code}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```swift\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    return [
        text if re.search(r"^import ", text, re.MULTILINE) else SYSTEM + text for text in blocks
    ]


def marks(text):
    found = (re.search(r"// (error|warning|hint)\b", line) for line in text.split("\n"))
    return {(number, mark[1]) for number, mark in enumerate(found, 1) if mark}


def fixed_examples(code):
    """Each quick fix of the examples that have one fault."""
    for text in examples(code):
        project = Project().open(text)
        if len(found := project.diagnostics()) == 1:
            yield from [texts_after(project, fix) for fix in found[0].fixes]


def test_each_page_has_a_rule():
    assert sorted(page.stem for page in PAGES.iterdir()) == sorted(RULES)


def test_the_index_links_to_each_page():
    index = (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"\(rules/(.+)\.md\)", index)) == sorted(RULES)


@each_rule
def test_the_examples_get_what_they_say(code):
    assert {bool(marks(text)) for text in examples(code)} == {True, False}
    for text in examples(code):
        found = Project().open(text).diagnostics()
        assert {(each.location.line, each.severity.value, each.code) for each in found} == {
            (*mark, code) for mark in marks(text)
        }


@each_rule
def test_the_fixes_leave_nothing_to_report(code):
    for texts in fixed_examples(code):
        assert Project().open_all(texts).codes() == [], texts


@needs_swiftc
@each_rule
def test_swiftc_agrees_with_the_examples_and_builds_the_fixes(code):
    for text in examples(code):
        if not marks(text):
            assert compiler_errors({"Main.swift": text}) == ""
        elif RULES[code].severity is Severity.ERROR:
            assert compiler_errors({"Main.swift": text})
    for texts in fixed_examples(code):
        assert compiler_errors(texts) == "", texts
