import pytest
from lsprotocol import types
from support.editor import start_editor, until
from support.navigation import Marked
from support.sources import actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHOP = actor("distributed func place() { ‸restock() }", "func restock() {}")
GENERAL = (
    types.TEXT_DOCUMENT_COMPLETION,
    types.TEXT_DOCUMENT_DEFINITION,
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL,
    types.TEXT_DOCUMENT_FOLDING_RANGE,
    types.TEXT_DOCUMENT_HOVER,
    types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY,
    types.TEXT_DOCUMENT_PREPARE_RENAME,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
)


def configure(editor, is_on):
    params = types.DidChangeConfigurationParams({"actorlens": {"editing": is_on}})
    editor.client.workspace_did_change_configuration(params)


async def test_it_silences_the_general_features_and_leaves_the_distributed_ones(tmp_path):
    async with start_editor(options={"editing": False}) as editor:
        file = Marked(editor, {tmp_path / "Shop.swift": SHOP})
        assert [each for each in GENERAL if await file.ask(each)] == []
        assert await editor.symbols("restock") == await editor.symbols("plac") == []
        assert await editor.symbols("$s4main4ShopC5placeyyYaKFTE")
        assert await editor.lenses(file.document.uri)
        configure(editor, True)
        assert [each for each in GENERAL if not await file.ask(each)] == []
        assert [each.name for each in await editor.symbols("restock")] == ["Shop.restock()"]
        configure(editor, False)
        file = Marked(
            editor, {tmp_path / "Shop.swift": SHOP.replace("‸", "").replace("place", "‸place")}
        )
        assert await file.ask(types.TEXT_DOCUMENT_HOVER)
        assert await file.ask(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
        configure(editor, "no")
        await until(lambda: editor.client.messages)
        assert "'editing'" in editor.client.messages[0].message


async def test_a_client_that_can_is_told_of_a_feature_only_while_it_is_on():
    def registering(offered):
        offered.text_document.rename = types.RenameClientCapabilities(dynamic_registration=True)

    async with start_editor(adjust=registering) as editor:
        announced = editor.greeting.capabilities
        assert (announced.rename_provider, announced.definition_provider) == (None, True)
        for is_on in (True, False, True):
            configure(editor, is_on)
            await until(lambda: editor.registered == [types.TEXT_DOCUMENT_RENAME] * is_on)  # noqa: B023
