"""Long work lets others go first, and never answers for an old text."""

import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support.editor import span, start_editor
from support.sources import actor, manifest

# Each step is a slice, so that the order of the answers owes nothing to the machine's speed.
SERVER = """
from actorlens_server.cli.main import main
from actorlens_server.features import slices
slices._SLICE_SECONDS = -1
raise SystemExit(main(["serve"]))
"""
SHOP = actor("distributed func place() {}")


async def test_searching_the_workspace(write, tmp_path):
    for number in range(200):
        write(
            f"Use{number}.swift", f"func f{number}(s: Shop) async throws {{ try await s.place() }}"
        )
    shop = write("Shop.swift", SHOP)
    async with start_editor(root=tmp_path, command=(sys.executable, "-c", SERVER)) as editor:
        uri = editor.open(shop, SHOP)
        asked = types.ReferenceParams(
            text_document=types.TextDocumentIdentifier(uri),
            position=types.Position(3, 22),
            context=types.ReferenceContext(include_declaration=False),
        )

        async def start_search():
            search = asyncio.wrap_future(editor.client.text_document_references(asked))
            for _ in range(2):
                assert await editor.codes(uri) == []
            assert not search.done()
            return search

        assert len(await (await start_search())) == 200
        overtaken = await start_search()
        editor.edit(uri, (span(0, 0, 0, 0), "\n"))
        with pytest.raises(JsonRpcException) as refusal:
            await overtaken
        assert refusal.value.code == types.LSPErrorCodes.ContentModified.value


def ask(editor, method, params):
    """Sends the request now, and returns its future answer."""
    return asyncio.wrap_future(editor.client.protocol.send_request(method, params))


def hover_on_place(uri):
    return types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(3, 22))


@pytest.fixture
async def sliced(tmp_path):
    async with start_editor(root=tmp_path, command=(sys.executable, "-c", SERVER)) as editor:
        yield editor


@pytest.fixture
def large_module(write):
    write("Package.swift", manifest('.target(name: "Large")', '.target(name: "Small")'))
    for number in range(300):
        write(f"Sources/Large/Type{number}.swift", f"struct Type{number} {{}}")
    return write("Sources/Large/Shop.swift", SHOP)


async def test_opening_a_large_module(sliced, large_module, write):
    small = sliced.open(write("Sources/Small/Shop.swift", SHOP), SHOP)
    assert await sliced.codes(small) == []
    waiting = ask(
        sliced, types.TEXT_DOCUMENT_HOVER, hover_on_place(sliced.open(large_module, SHOP))
    )
    passing = await ask(sliced, types.TEXT_DOCUMENT_HOVER, hover_on_place(small))
    assert "$s5Small" in passing.contents.value
    assert not waiting.done()
    assert "$s5Large" in (await waiting).contents.value


async def test_an_edit_does_not_overtake_a_request_that_waits(sliced, large_module):
    uri = sliced.open(large_module, SHOP)
    before = ask(sliced, types.TEXT_DOCUMENT_HOVER, hover_on_place(uri))
    sliced.edit(uri, SHOP.replace("place", "order"))
    symbols = ask(sliced, types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams("order"))
    after = ask(sliced, types.TEXT_DOCUMENT_HOVER, hover_on_place(uri))
    assert "place()" in (await before).contents.value
    assert "order()" in (await after).contents.value
    assert [each.name for each in await symbols] == ["Shop.order()"]


async def test_checking_a_large_file(sliced, tmp_path):
    others = (f"distributed func other{number}() {{}}" for number in range(200))
    uri = sliced.open(tmp_path / "Shop.swift", actor("distributed func place() {}", *others))
    asked = types.DocumentDiagnosticParams(types.TextDocumentIdentifier(uri))
    checking = ask(sliced, types.TEXT_DOCUMENT_DIAGNOSTIC, asked)
    for _ in range(2):
        assert await ask(sliced, types.TEXT_DOCUMENT_HOVER, hover_on_place(uri))
    assert not checking.done()
    sliced.edit(uri, (span(3, 27, 3, 27), "_ n: inout Int"), (span(0, 0, 0, 0), "\n"))
    [found] = (await checking).items
    assert (found.code, found.range.start.line) == ("inout-parameter", 4)
