import pytest
from lsprotocol import types
from support.editor import span, start_editor, until
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

HINTED = [
    "distributed func a(x: Int8‹@0›, y: Int‹@8› = (1))‹async throws› -> Int { y }",
    "distributed func b(/* ) /* ) */ ) */)‹async› throws {}",
    "distributed func c() /* async */ async‹throws› {}",
    "distributed func d<T: Codable>(_ é😀: T‹@0›, n: Int‹@varies›) async throws {}",
    "distributed func e(to: Address‹@0›, n: Int‹@?›) async throws {}",
    "distributed func f(n: inout Int) async throws {}",
    "distributed var g: Int‹async throws› { 1 }",
    "func local(n: Int) {}",
]


def without_hints(line):
    return "".join(part.rpartition("›")[2] for part in line.split("‹"))


async def shown(editor, uri, whole=None):
    """The members with their hints written in."""
    params = types.InlayHintParams(types.TextDocumentIdentifier(uri), whole or span(0, 0, 99, 0))
    lines = [*map(without_hints, HINTED)]
    hints = await editor.client.text_document_inlay_hint_async(params)
    for hint in sorted(hints, key=lambda each: each.position, reverse=True):
        row, column = hint.position.line - 3, hint.position.character - 4
        lines[row] = f"{lines[row][:column]}‹{hint.label}›{lines[row][column:]}"
    return lines


async def test_hints_are_off_at_first_and_follow_the_settings(tmp_path):
    plain = [*map(without_hints, HINTED)]
    async with start_editor(encoding="utf-32") as editor:
        uri = editor.open(tmp_path / "Shop.swift", actor(*plain))
        assert await shown(editor, uri) == plain

        def configure(**hints):
            params = types.DidChangeConfigurationParams({"actorlens": {"inlayHints": hints}})
            editor.client.workspace_did_change_configuration(params)

        configure(effects=True, offsets=True)
        assert await shown(editor, uri) == HINTED
        assert await shown(editor, uri, span(4, 0, 5, 0)) == [plain[0], HINTED[1], *plain[2:]]
        await until(lambda: editor.hint_refreshes == 1)
        configure(effects=True)
        assert "@" not in "".join(await shown(editor, uri))
        configure(effects="yes")
        assert await shown(editor, uri) == plain
        assert "'inlayHints'" in editor.client.messages[0].message


async def test_an_initialization_option_turns_hints_on(tmp_path):
    async with start_editor(options={"inlayHints": {"offsets": True}}) as editor:
        uri = editor.open(tmp_path / "Shop.swift", actor(*map(without_hints, HINTED)))
        assert (await shown(editor, uri))[0] == HINTED[0].replace("‹async throws›", "")
