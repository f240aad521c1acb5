import pytest
from lsprotocol import types
from support.editor import span, start_editor
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

REFILL = "distributed func refill(_ stock: Int) {}"
TYPE_COLUMN = 4 + REFILL.index("Int")


async def inout_lines(editor, uri):
    found = await editor.diagnostics(uri)
    assert {each.code for each in found} <= {"inout-parameter"}
    return [each.range.start.line for each in found]


async def test_sync_is_incremental(editor):
    sync = editor.greeting.capabilities.text_document_sync
    assert sync.change == types.TextDocumentSyncKind.Incremental


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
async def test_columns_count_in_the_encoding_that_was_agreed(tmp_path, encoding, width):
    async with start_editor(encoding=encoding) as editor:
        assert editor.greeting.capabilities.position_encoding == encoding
        ranges = []
        for folder, comment, columns in (("plain", "", 0), ("wide", "é😀", width)):
            uri = editor.open(tmp_path / folder / "Shop.swift", actor(f"/*{comment}*/{REFILL}"))
            column = TYPE_COLUMN + len("/**/") + columns
            editor.edit(uri, (span(3, column, 3, column), "inout "))
            [found] = await editor.diagnostics(uri)
            assert found.code == "inout-parameter"
            ranges.append((found.range.start.character, found.range.end.character))
        assert ranges[1] == (ranges[0][0] + width, ranges[0][1] + width)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
async def test_only_real_line_ends_count(editor, tmp_path, line_end):
    text = "/* \u2028 \x0c \x85 */ " + actor(REFILL).replace("\n", line_end)
    uri = editor.open(tmp_path / "Shop.swift", text)
    editor.edit(uri, (span(3, TYPE_COLUMN, 3, TYPE_COLUMN), "inout "))
    assert await inout_lines(editor, uri) == [3]


async def test_edits_in_one_message_apply_in_order(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", "")
    editor.edit(
        uri,
        actor(REFILL),
        (span(0, 0, 0, 0), "\n\n"),
        (span(5, TYPE_COLUMN, 5, TYPE_COLUMN + 3), "inout Int"),
    )
    assert await inout_lines(editor, uri) == [5]


async def test_a_position_past_the_end_is_the_end(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", actor() + "struct Ord")
    editor.edit(uri, (span(4, 99, 4, 99), "er {"), (span(99, 0, 99, 0), "}"))
    assert await editor.codes(uri) == []


async def test_a_buffer_without_a_file_is_checked(editor):
    uri = editor.open("untitled:Untitled-1", actor(REFILL.replace("Int", "inout Int")))
    assert await inout_lines(editor, uri) == [3]


async def test_a_path_in_any_script_is_found_on_disk(editor, write):
    write("größe 注文/Order.swift", "struct Order {}")
    path = write("größe 注文/Shop.swift", "")
    uri = editor.open(path, actor("distributed func place(_ order: Order) {}"))
    assert await editor.codes(uri) == ["unserializable-parameter"]
