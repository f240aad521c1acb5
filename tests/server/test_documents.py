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


async def columns_of_two_characters(editor, folder, width):
    """Edits after `é😀`, taking it for `width` columns, and returns how far it moves the error."""
    ranges = []
    for name, comment, columns in (("plain", "", 0), ("wide", "é😀", width)):
        uri = editor.open(folder / name / "Shop.swift", actor(f"/*{comment}*/{REFILL}"))
        column = TYPE_COLUMN + len("/**/") + columns
        editor.edit(uri, (span(3, column, 3, column), "inout "))
        [found] = await editor.diagnostics(uri)
        assert found.code == "inout-parameter"
        ranges.append(found.range)
    plain, wide = ranges
    return {wide.start.character - plain.start.character, wide.end.character - plain.end.character}


async def test_columns_count_in_the_encoding_that_was_agreed(editor, plain_editor, tmp_path):
    async with start_editor(encoding="utf-32") as third:
        for client, encoding, width in (
            (plain_editor, "utf-8", 6),
            (editor, "utf-16", 3),
            (third, "utf-32", 2),
        ):
            assert client.greeting.capabilities.position_encoding == encoding
            assert await columns_of_two_characters(client, tmp_path, width) == {width}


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
