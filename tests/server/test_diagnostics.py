import asyncio
import sys

import pytest
from lsprotocol import types
from support.editor import start_editor, until
from support.sources import (
    CODABLE_ORDER,
    CODING_EXTENSION,
    ORDER,
    PLACE,
    REPOSITORY,
    actor,
    manifest,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNSERIALIZABLE = ["unserializable-parameter"]


async def test_inout_is_an_error_that_says_why_and_offers_help(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", actor("distributed func add(_ n: inout Int) {}"))
    [found] = await editor.diagnostics(uri)
    assert (found.code, found.source) == ("inout-parameter", "actorlens")
    assert found.severity == types.DiagnosticSeverity.Error
    assert found.range.start.line == 3
    assert "'inout'" in found.message
    assert "\nhelp: " in found.message
    assert found.code_description.href == (REPOSITORY / "docs/rules/inout-parameter.md").as_uri()


async def test_a_client_that_pulls_is_pushed_nothing(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", ORDER + actor(PLACE))
    refreshes = editor.client.diagnostic_refresh_count
    editor.close(editor.open(tmp_path / "Other.swift", ""))
    await until(lambda: editor.client.diagnostic_refresh_count > refreshes)
    assert await editor.codes(uri) == UNSERIALIZABLE
    assert editor.pushed_codes(uri) is None


async def test_related_information_leads_into_another_file(editor, write):
    order = write("Order.swift", ORDER)
    [found] = await editor.diagnostics(editor.open(write("Shop.swift", ""), actor(PLACE)))
    assert order.as_uri() in [each.location.uri for each in found.related_information]


async def test_unsaved_text_counts_until_its_file_is_closed(editor, write):
    shop = editor.open(write("Shop.swift", ""), actor(PLACE))
    order = editor.open(write("Order.swift", ORDER), CODABLE_ORDER)
    assert await editor.codes(shop) == []
    editor.close(order)
    assert await editor.codes(shop) == UNSERIALIZABLE


async def test_the_disk_is_followed_without_a_watcher(editor, write):
    shop = editor.open(write("Shop.swift", ""), ORDER + actor(PLACE))
    assert await editor.codes(shop) == UNSERIALIZABLE
    coding = write("Coding.swift", CODING_EXTENSION)
    assert await codes_become(editor, shop, [])
    coding.unlink()
    assert await codes_become(editor, shop, UNSERIALIZABLE)


async def codes_become(editor, uri, wanted):
    """On a slow disk the server does not look for changes at every request."""
    for _ in range(2000):
        if await editor.codes(uri) == wanted:
            return True
    return False


async def test_a_sibling_that_is_not_utf8_is_named(editor, write):
    write("Latin.swift", "// café".encode("latin-1"))
    [found] = await editor.diagnostics(editor.open(write("Shop.swift", ""), actor()))
    assert found.severity == types.DiagnosticSeverity.Warning
    assert "Latin.swift" in found.message
    assert "not UTF-8" in found.message


async def test_pushing_follows_edits_other_files_and_the_disk(tmp_path, write):
    order_path = write("Models/Order.swift", ORDER)
    async with start_editor(root=tmp_path, pulls=False, watches=True) as editor:
        await until(lambda: editor.registered == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES])
        shop = editor.open(write("Actors/Shop.swift", ""), actor(PLACE))
        await until(lambda: editor.pushed_codes(shop) == UNSERIALIZABLE)

        order = editor.open(order_path, ORDER)
        editor.edit(order, CODABLE_ORDER)
        await until(lambda: editor.pushed_codes(shop) == [])
        editor.close(order)
        await until(lambda: editor.pushed_codes(shop) == UNSERIALIZABLE)

        write("Models/Order.swift", CODABLE_ORDER)
        change = types.FileEvent(order, types.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(
            types.DidChangeWatchedFilesParams([change])
        )
        await until(lambda: editor.pushed_codes(shop) == [])

        editor.edit(shop, actor("distributed func add(_ n: inout Int) {}"))
        await until(lambda: editor.pushed_codes(shop) == ["inout-parameter"])
        editor.close(shop)
        await until(lambda: editor.pushed_codes(shop) == [])


async def test_a_dependency_that_no_watcher_reaches_is_followed(tmp_path, write):
    write("app/Package.swift", 'let all: [Package.Dependency] = [.package(path: "../models")]')
    write("models/Package.swift", manifest())
    order = write("models/Sources/Models/Order.swift", f"public {ORDER}")
    async with start_editor(root=tmp_path / "app", pulls=False, watches=True) as editor:
        shop = editor.open(
            write("app/Sources/App/Shop.swift", ""), "import Models\n" + actor(PLACE)
        )
        await until(lambda: editor.pushed_codes(shop) == UNSERIALIZABLE)
        write(order, f"public {CODABLE_ORDER}")
        await until(lambda: editor.pushed_codes(shop) == [])


async def test_the_platform_and_defines_come_from_options_and_then_from_settings(tmp_path):
    text = ORDER + actor("#if os(iOS) && A", PLACE, "#endif")
    async with start_editor(options={"platform": "ios", "defines": ["A"]}) as editor:
        uri = editor.open(tmp_path / "Shop.swift", text)
        for section, wanted in (({"platform": "linux"}, []), ({}, UNSERIALIZABLE)):
            assert await editor.codes(uri) != wanted
            params = types.DidChangeConfigurationParams({"actorlens": section})
            editor.client.workspace_did_change_configuration(params)
            assert await editor.codes(uri) == wanted


FAULTY_SERVER = """
from actorlens_server.cli.main import main
from actorlens_analysis import rules

check_in_steps = rules.check_in_steps
rules.check_in_steps = lambda program, file: (
    1 / 0 if "fault" in file.text else print("stray") or check_in_steps(program, file)
)
raise SystemExit(main(["serve"]))
"""


async def test_an_internal_error_costs_one_answer_and_is_announced_once(tmp_path):
    async with start_editor(command=(sys.executable, "-c", FAULTY_SERVER)) as editor:
        uri = editor.open(tmp_path / "Shop.swift", "// fault")
        for _ in range(2):
            [found] = await editor.diagnostics(uri)
            assert found.severity == types.DiagnosticSeverity.Warning
            assert "unchecked: internal error (ZeroDivisionError" in found.message
        editor.edit(uri, ORDER + actor(PLACE))
        assert await editor.codes(uri) == UNSERIALIZABLE
        assert len(editor.client.messages) == 1


async def test_a_burst_of_edits_and_cancelled_requests_yields_nothing_stale(editor, tmp_path):
    def text(version):
        return "\n" * version + actor("distributed func add(_ n: inout Int) {}")

    uri = editor.open(tmp_path / "Shop.swift", text(0))
    asked = types.DocumentDiagnosticParams(types.TextDocumentIdentifier(uri))
    protocol, kept = editor.client.protocol, {}
    for version in range(1, 31):
        editor.edit(uri, text(version))
        name = f"burst {version}"
        sent = protocol.send_request(types.TEXT_DOCUMENT_DIAGNOSTIC, asked, msg_id=name)
        if version % 3:
            protocol.notify(types.CANCEL_REQUEST, types.CancelParams(name))
        else:
            kept[version] = asyncio.wrap_future(sent)
    for version, answer in kept.items():
        assert [each.range.start.line for each in (await answer).items] == [version + 3]
    editor.close(uri)
