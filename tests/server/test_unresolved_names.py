"""A name that cannot be resolved says why, and no list of uses passes over one in silence."""

import pytest
from lsprotocol import types
from support.editor import start_editor
from support.navigation import Marked, like_vscode

pytestmark = pytest.mark.asyncio(loop_scope="session")

ELSEWHERE = "#if os(iOS)\nclass «Model» {}\nextension Model {}\n#endif\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("import Mail\nvar a: Let‸ter?", "the source of 'Mail' is not available"),
        ("struct P: Letter { func f() { self.se‸nd() } }", "'P' has no such member"),
        (f"{ELSEWHERE}var a: Mo‸del?", "in a branch of `#if` that this build leaves out"),
        (f"{ELSEWHERE}var a: Other.Mo‸del?", "Its declaration is unknown"),
        ("import Mail\nlet a = Ma‸il.post()", None),
        ("let a = post(t‸o: 1)", None),
    ],
)
async def test_a_hover_gives_the_reason(marked, text, told):
    found = await marked(text).ask(types.TEXT_DOCUMENT_HOVER)
    assert told in found.contents.value if told else found is None


@pytest.mark.parametrize("use", ["var a: Mo‸del?", "let a = Mo‸del()"])
async def test_a_definition_may_be_in_another_builds_branch(marked, use):
    file = marked(ELSEWHERE + use)
    found = await file.ask(types.TEXT_DOCUMENT_DEFINITION)
    assert file.marking((each.uri, each.range) for each in found) == file.expected


async def test_uses_that_may_be_meant_are_named_beside_the_list(tmp_path):
    text = """struct P { func «se‸nd»(to: Int) {} }
func f(p: P, m: Mystery) {
  p.«send»(to: 1)
  m.post.send(to: 1)
  m.post.send(from: 1)
}"""
    async with start_editor(adjust=like_vscode) as editor:
        file = Marked(editor, {tmp_path / "Shop.swift": text})
        found = await file.ask(types.TEXT_DOCUMENT_REFERENCES, context=types.ReferenceContext(True))
        [item] = await file.ask(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
        callers = types.CallHierarchyIncomingCallsParams(item)
        assert len(await editor.client.call_hierarchy_incoming_calls_async(callers)) == 1
    assert file.marking((each.uri, each.range) for each in found) == file.expected
    told = "Not listed, since it is not known which 'send' is meant: Shop.swift:4:16."
    assert [each.message for each in editor.client.messages] == [told, told]
