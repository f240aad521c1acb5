"""A request about the whole workspace lets others go first, and never answers for an old text."""

import asyncio
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support.editor import span, start_editor
from support.sources import actor

# Each step is a slice, so that the order of the answers owes nothing to the machine's speed.
SERVER = """
from actorlens_server.cli.main import main
from actorlens_server.features import reading_ahead
reading_ahead._SLICE_SECONDS = -1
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
