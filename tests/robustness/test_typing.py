"""Whatever is typed, the analysis ends without an error, and as a fresh start would."""

import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import answers
from support.programs import Project, case_files, cases_of

from actorlens_analysis.semantics import program
from actorlens_analysis.syntax.parser import FileParser

CASES = [case for kind in ("check", "field", "abi") for case in cases_of(kind)]
TOKEN = re.compile(r"\w+|\S")
SNIPPETS = (
    *("{", "}", "(", '"', "/*", "*/", "\n", "#if os(macOS)\n", "\n#endif\n", "?", "<T>"),
    *("distributed ", "nonisolated ", "private ", "static ", "inout ", "try ", "await ", "async "),
    *(": Codable", "\nstruct Int {}\n", "\nimport Foundation\n", "\nimport Absent\n"),
)
cases = st.sampled_from(CASES).map(case_files)


def spans(text):
    return [each.span() for each in TOKEN.finditer(text)] or [(0, 0)]


def edited(draw, text):
    start, end = draw(st.sampled_from(spans(text)))
    lines = text.splitlines(keepends=True) or [""]
    line, other = (draw(st.integers(0, len(lines) - 1)) for _ in range(2))
    match draw(
        st.sampled_from(["delete", "insert", "swap", "drop line", "copy line", "copy type"])
    ):
        case "delete":
            return text[:start] + text[end:]
        case "insert":
            return text[:start] + draw(st.sampled_from(SNIPPETS)) + text[start:]
        case "swap":
            return text[:start] + text[slice(*draw(st.sampled_from(spans(text))))] + text[end:]
        case "drop line":
            return "".join(lines[:line] + lines[line + 1 :])
        case "copy line":
            return "".join([*lines[:line], lines[other], *lines[line:]])
    blocks = re.findall(r"^\S.*\{\n(?:.*\n)*?\}\n", text, re.MULTILINE) or [""]
    return draw(st.sampled_from(blocks)) + text


def everything(project):
    return answers.diagnostics(project), answers.plans(project)


@given(cases, st.data())
def test_any_edits_leave_the_answers_of_a_fresh_start(files, data):
    project, versions = Project().open_all(files), [dict(files)]
    for _ in range(data.draw(st.integers(1, 6))):
        everything(project)
        path = data.draw(st.sampled_from(sorted(files)))
        is_undone = data.draw(st.integers(0, 3)) == 0
        earlier = data.draw(st.sampled_from(versions))[path]
        files[path] = earlier if is_undone else edited(data.draw, files[path])
        versions.append(dict(files))
        project.open(files[path], path)
    with patch.object(program, "parser_for", lambda _: FileParser()):
        fresh = Project(fresh=True).open_all(files)
    assert everything(project) == everything(fresh)


def survives(project, path, text, offset):
    project.open(text, path)
    found, _ = everything(project)
    assert all(0 <= start <= len(text) for file, start, *_ in found if file == path)
    answers.at_cursor(project, path, offset)


@given(cases, st.data())
def test_a_prefix_and_a_deleted_token_are_analysed(files, data):
    project, path = Project().open_all(files), data.draw(st.sampled_from(sorted(files)))
    text = files[path]
    for start, end in data.draw(st.lists(st.sampled_from(spans(text)), min_size=4, max_size=4)):
        survives(project, path, text[:end], end)
        survives(project, path, text[:start] + text[end:], start)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_every_prefix_and_every_deleted_token_is_analysed(case):
    files = case_files(case)
    project = Project().open_all(files)
    for path, text in files.items():
        for _, end in spans(text):
            survives(project, path, text[:end], end)
        for start, end in spans(text):
            survives(project, path, text[:start] + text[end:], start)
        project.open(text, path)


def test_a_fix_is_offered_inside_a_block_that_lacks_its_opening_brace():
    project = Project().open("import Distributed\ndistributed actor A\n    var x = 0\n}\n")
    assert {each.code for each in project.diagnostics()} == {"missing-actor-system", "syntax-error"}
