"""Quick fixes, links and settings, on a server whose only rule is `support.staged_rule`."""

import asyncio
import sys

import pytest
import pytest_asyncio
from lsprotocol import types
from support import editor as editors
from support import staged_rule
from support.editor import span, start_editor, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

STAGED = (sys.executable, staged_rule.__file__)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def staged():
    async with start_editor(command=STAGED) as started:
        yield started


async def actions(editor, uri, line=0, only=None):
    context = types.CodeActionContext([], only=only)
    params = types.CodeActionParams(
        types.TextDocumentIdentifier(uri), span(line, 0, line, 0), context
    )
    return list(await editor.client.text_document_code_action_async(params))


async def test_a_fix_edits_another_file_with_its_line_ends(staged, write):
    other = write("B.swift", "\r\n/*😀*/ struct Even {}\r\n")
    uri = staged.open(write("A.swift", ""), "\n  let odd = 1")
    fix, silence = await actions(staged, uri, 1)
    assert (fix.title, fix.is_preferred, fix.diagnostics[0].code) == ("Level it", True, "strange")
    assert list(fix.edit.changes[other.as_uri()]) == [
        types.TextEdit(span(1, 14, 1, 18), "Level\r\n")
    ]
    assert await actions(staged, uri, 0) == []
    assert await actions(staged, uri, 1, only=["refactor"]) == []

    [edit] = silence.edit.changes[uri]
    assert edit.new_text == "  // actorlens:ignore strange\n"
    staged.edit(uri, (edit.range, edit.new_text))
    assert await staged.codes(uri) == []


async def test_edits_carry_versions_and_follow_a_file_that_changed_unannounced(
    write, tmp_path, monkeypatch
):
    offered = editors.capabilities(encoding="utf-8", watches=True)
    offered.workspace.workspace_edit = types.WorkspaceEditClientCapabilities(document_changes=True)
    monkeypatch.setattr(editors, "capabilities", lambda: offered)
    write("B.swift", "struct Even {}")
    async with start_editor(command=STAGED, root=tmp_path) as editor:
        await until(lambda: editor.registered)
        uri = editor.open(write("A.swift", ""), "")
        editor.edit(uri, "let odd = 1")
        assert await editor.codes(uri) == ["strange"]
        write("B.swift", "/*😀*/ struct Even {}")
        fix, silence = (each.edit.document_changes[0] for each in await actions(editor, uri))
    assert (fix.text_document.version, fix.edits[0].range) == (None, span(0, 16, 0, 20))
    assert silence.text_document.version == 1


async def test_settings_are_asked_for_where_a_change_does_not_bring_them(tmp_path, monkeypatch):
    offered = editors.capabilities()
    offered.workspace.configuration = True
    monkeypatch.setattr(editors, "capabilities", lambda: offered)
    async with start_editor(command=STAGED) as editor:
        uri = editor.open(tmp_path / "A.swift", "let odd = 1")
        editor.client.set_configuration({"ignore": ["strange"]}, section="actorlens")
        assert await editor.codes(uri) == ["strange"]
        editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
        async with asyncio.timeout(editors.PATIENCE_SECONDS):
            while await editor.codes(uri):
                pass


async def test_settings_apply_at_once_and_a_bad_one_is_named_once(staged, write):
    def configure(**section):
        params = types.DidChangeConfigurationParams({"actorlens": section})
        staged.client.workspace_did_change_configuration(params)

    uri = staged.open(write("A.swift", ""), "let odd = 1")
    refreshes = staged.client.diagnostic_refresh_count
    for _ in range(2):
        configure(ignore=["strange", "syntax-error"])
    assert await staged.codes(uri) == []
    await until(lambda: staged.client.diagnostic_refresh_count > refreshes)
    [warning] = staged.client.messages
    assert "'syntax-error' is an error" in warning.message
    configure()
    assert await staged.codes(uri) == ["strange"]
