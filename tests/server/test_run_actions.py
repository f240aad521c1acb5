from lsprotocol import types
from support.editor import span, start_editor, until
from support.sources import BANK


async def test_a_method_runs_from_a_code_action_and_the_outcome_is_shown(tmp_path):
    async with start_editor(options={"runActions": True}) as editor:
        uri = editor.open(tmp_path / "Bank.swift", BANK)

        async def actions(line, only=None):
            context = types.CodeActionContext([], only=only)
            document = types.TextDocumentIdentifier(uri)
            params = types.CodeActionParams(document, span(line, 0, line, 0), context)
            return list(await editor.client.text_document_code_action_async(params))

        assert await actions(0) == []
        assert await actions(22, [types.CodeActionKind.QuickFix]) == []
        [action] = await actions(22)
        assert action.title == "Run Bank.deposit(_:note:)"
        await editor.execute(action.command, *action.arguments)
        calls = [{"target": "withdraw", "args": [11]}, {"target": "share", "args": [0]}]
        await editor.execute(action.command, {"uri": uri, "calls": calls})
        await until(lambda: len(editor.client.messages) == 2)
        assert [each.message for each in editor.client.messages] == [
            'Returned {"balance":11,"note":"note"}\n | deposited 1 for note',
            "Threw insufficient(needed: 1)\nTrapped at Bank.swift:37: division by zero",
        ]
