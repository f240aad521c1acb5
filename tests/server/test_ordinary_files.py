"""However a file is saved, it has the same findings, at the same words, and runs the same."""

import json
import re

import pytest
from lsprotocol import types
from support.editor import span

from actorlens_server.workspace.texts import LARGEST_FILE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHOP = '''import Distributed
distributed actor Laden {
    typealias ActorSystem = LocalTestingDistributedActorSystem
    /* 😀 */ distributed func füllen(_ 在庫: inout Int) {}
    distributed func gruß() -> String {
        """
        é😀
        \\(#line)
        """
    }
    distributed func 失敗() { let _ = "😀"; fatalError() }
}
'''
SAVINGS = {
    "as written": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "no final newline": str.rstrip,
    "U+2028 and form feeds": lambda text: text.replace("/* ", "\f/*\u2028\f "),
}
each_saving = pytest.mark.parametrize("saving", SAVINGS)


def covered(text, where, codec, width):
    line = re.split(r"\r\n|\r|\n", text)[where.start.line].encode(codec)
    return line[where.start.character * width : where.end.character * width].decode(codec)


@each_saving
async def test_findings_and_hovers_stand_at_their_words(editor, plain_editor, tmp_path, saving):
    text = SAVINGS[saving](SHOP)
    for client, *unit in ((editor, "utf-16-le", 2), (plain_editor, "utf-8", 1)):
        uri = client.open(tmp_path / "лавка.swift", text)
        (found,) = await client.diagnostics(uri)
        assert (found.code, found.range.start.line) == ("inout-parameter", 3)
        assert covered(text, found.range, *unit) == "inout"
        lens = (await client.lenses(uri))[0]
        asked = types.HoverParams(types.TextDocumentIdentifier(uri), lens.range.start)
        shown = await client.client.text_document_hover_async(asked)
        assert covered(text, shown.range, *unit) == "füllen"
        client.edit(uri, (found.range, ""))
        assert await client.codes(uri) == []
        client.close(uri)


@each_saving
async def test_a_saved_file_and_its_calls_file_run_the_same(editor, write, saving):
    uri = write("лавка/Laden.swift", SAVINGS[saving](SHOP)).as_uri()
    assert (await editor.run(uri, "gruß"))["result"] == "é😀\n8"
    assert (await editor.run(uri, "失敗"))["line"] == 11
    calls = {
        "sources": "Laden.swift",
        "calls": [{"target": "gruß", "expect": {"result": "é😀\n8"}}],
    }
    text = json.dumps(calls, indent=4, ensure_ascii=False) + "\n"
    replayed = {"uri": uri.replace(".swift", ".calls.json"), "text": SAVINGS[saving](text)}
    editor.open(uri, SAVINGS[saving](SHOP))
    assert (await editor.execute("actorlens.replay", replayed))["as_expected"]
    editor.close(uri)


async def test_a_file_past_the_limit_says_so_until_it_shrinks(editor, tmp_path):
    uri = editor.open(tmp_path / "Large.swift", SHOP)
    assert await editor.codes(uri) == ["inout-parameter"]
    editor.edit(uri, (span(0, 0, 0, 0), " " * LARGEST_FILE))
    (found,) = await editor.diagnostics(uri)
    assert "past the limit of 8 MiB" in found.message
    editor.edit(uri, SHOP)
    assert await editor.codes(uri) == ["inout-parameter"]
    editor.close(uri)
