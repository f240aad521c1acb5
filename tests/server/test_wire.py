"""The findings of `wire diff` while typing."""

import asyncio
import subprocess

import pytest
from lsprotocol import types
from support.editor import PATIENCE_SECONDS, span, start_editor, until
from support.sources import actor, manifest

from actorlens_server.cli.main import main

pytestmark = pytest.mark.asyncio(loop_scope="session")
SHOP = "import Catalog\n" + actor("distributed func place(_ order: Order, copies: Int) {}")
ORDER = "public struct Order: Codable { var id: Int }\n"


@pytest.fixture
def package(write, tmp_path):
    write("Package.swift", manifest('.target(name: "Shop")', '.target(name: "Catalog")'))
    return write("Sources/Shop/Shop.swift", SHOP), write("Sources/Catalog/Order.swift", ORDER)


async def fix_titles(editor, uri, line):
    document, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([])
    params = types.CodeActionParams(document, span(line, 0, line, 0), context)
    return [each.title for each in await editor.client.text_document_code_action_async(params)]


async def test_unsaved_text_is_compared_with_the_nearest_lock(editor, package, tmp_path, write):
    shop, order = package
    main(["wire", "lock", str(tmp_path)])
    # Only the payload is open, and its module does not import the actor's.
    uri = editor.open(order, ORDER)
    assert await editor.codes(uri) == []
    editor.edit(uri, ORDER.replace("id", "number"))
    assert await editor.codes(uri) == ["wire-missing-key"]
    assert await fix_titles(editor, uri, 0) == ["Keep the key \"id\" with 'CodingKeys'"]
    editor.close(uri)
    uri = editor.open(shop, SHOP.replace("copies", "times"))
    assert await editor.codes(uri) == ["wire-target-changed"]
    assert await fix_titles(editor, uri, 4) == ["Keep 'place(_:copies:)' as a forwarder"]
    write("wire.accepted", "Shop.place(_:copies:) wire-target-changed")
    assert await editor.codes(uri) == []
    editor.close(uri)


async def test_a_revision_is_read_aside_and_followed_as_it_moves(package, tmp_path):
    def commit():
        git = ["git", "-C", tmp_path, "-c", "user.name=T", "-c", "user.email=t@example.invalid"]
        for arguments in (["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "-m", "Edit"]):
            subprocess.run([*git, *arguments], check=True, capture_output=True)

    commit()
    added = SHOP.replace("{}", "{}\ndistributed func open() {}")
    options = {"wire": {"against": "HEAD", "rolling": True}}
    async with start_editor(root=tmp_path, options=options, pulls=False) as editor:
        uri = editor.open(package[0], added)
        await until(lambda: editor.pushed_codes(uri) == ["wire-target-added"])
        assert editor.client.diagnostics[uri][0].severity == types.DiagnosticSeverity.Error
        package[0].write_text(added)
        commit()
        await until(lambda: editor.pushed_codes(uri) == [])


async def test_a_baseline_that_cannot_be_used_is_named_once(package, tmp_path, write):
    write("wire.lock", '{"actorlens_wire_lock": 7}')
    async with start_editor(root=tmp_path, options={"trusted": False}) as editor:
        uri = editor.open(package[0], SHOP)
        assert await editor.codes(uri) == await editor.codes(uri) == []
        settings = {"actorlens": {"wire": {"against": "HEAD"}}}
        editor.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams(settings)
        )
        await asyncio.wait_for(editor.codes(uri), PATIENCE_SECONDS)
        await until(lambda: len(editor.client.messages) == 2)
        newer, untrusted = (each.message for each in editor.client.messages)
        assert "from a newer actorlens" in newer
        assert "until the workspace is trusted" in untrusted
