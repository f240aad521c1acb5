"""A real `actorlens serve`, spoken to over stdio as an editor would."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

SERVE = (sys.executable, "-m", "actorlens_server", "serve", "--stdio")
CURSOR = "‸"
VIEWS = ["actorlens.showLayout", "actorlens.showCode", "actorlens.copy"]
PATIENCE_SECONDS = 60


def capabilities(
    *, pulls=True, markdown=True, encoding="utf-16", watches=False, views=False, adjust=None
):
    formats = [types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText]
    offered = types.ClientCapabilities(
        experimental={"actorlensCommands": VIEWS} if views else None,
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        text_document=types.TextDocumentClientCapabilities(
            diagnostic=types.DiagnosticClientCapabilities() if pulls else None,
            publish_diagnostics=types.PublishDiagnosticsClientCapabilities(
                related_information=True
            ),
            hover=types.HoverClientCapabilities(content_format=formats),
        ),
        workspace=types.WorkspaceClientCapabilities(
            did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(
                dynamic_registration=watches
            ),
            inlay_hint=types.InlayHintWorkspaceClientCapabilities(refresh_support=True),
            diagnostics=types.DiagnosticWorkspaceClientCapabilities(refresh_support=True),
        ),
    )
    if adjust:
        adjust(offered)
    return offered


@asynccontextmanager
async def start_editor(*, root=None, options=None, command=SERVE, **offered):
    client = pytest_lsp.make_test_lsp_client()
    editor = Editor(client)

    @client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        editor.registered += [each.method for each in params.registrations]

    @client.feature(types.CLIENT_UNREGISTER_CAPABILITY)
    def unregister(params):
        for each in params.unregisterations:
            editor.registered.remove(each.method)

    @client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
    def answer(params):
        editor.questions.append(params.message)
        return next((each for each in params.actions if each.title == editor.choice), None)

    @client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)
    def refresh_hints(_):
        editor.hint_refreshes += 1

    await client.start_io(*command)
    try:
        editor.greeting = await client.initialize_session(
            types.InitializeParams(
                capabilities=capabilities(**offered),
                root_uri=root and root.as_uri(),
                initialization_options=options,
            )
        )
        yield editor
        await asyncio.wait_for(client.shutdown_session(), PATIENCE_SECONDS)
        assert client._server.returncode == 0
    finally:
        if client._server.returncode is None:
            client._server.kill()
        await client.stop()


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)


def span(start_line, start_column, end_line, end_column):
    return types.Range(
        types.Position(start_line, start_column), types.Position(end_line, end_column)
    )


class Editor:
    def __init__(self, client):
        self.client = client
        self.registered = []
        self.hint_refreshes = 0
        self.questions = []
        self.choice = None  # the button that answers them
        self._version = 0

    def open(self, path, text):
        uri = path if isinstance(path, str) else path.as_uri()
        item = types.TextDocumentItem(uri=uri, language_id="swift", version=0, text=text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def close(self, uri):
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def edit(self, uri, *edits):
        """Each edit is a range and its new text, or the whole new text."""
        self._version += 1
        changes = [
            types.TextDocumentContentChangeWholeDocument(text=edit)
            if isinstance(edit, str)
            else types.TextDocumentContentChangePartial(range=edit[0], text=edit[1])
            for edit in edits
        ]
        document = types.VersionedTextDocumentIdentifier(version=self._version, uri=uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    async def diagnostics(self, uri):
        params = types.DocumentDiagnosticParams(types.TextDocumentIdentifier(uri))
        return list((await self.client.text_document_diagnostic_async(params)).items)

    async def codes(self, uri):
        return [each.code for each in await self.diagnostics(uri)]

    def pushed_codes(self, uri):
        pushed = self.client.diagnostics.get(uri)
        return None if pushed is None else [each.code for each in pushed]

    async def hover(self, path, text):
        """Opens `text` and returns what is shown at its cursor."""
        *above, before = text.partition(CURSOR)[0].split("\n")
        document = types.TextDocumentIdentifier(self.open(path, text.replace(CURSOR, "")))
        position = types.Position(len(above), len(before))
        shown = await self.client.text_document_hover_async(types.HoverParams(document, position))
        return shown and shown.contents

    async def lenses(self, uri):
        params = types.CodeLensParams(types.TextDocumentIdentifier(uri))
        return list(await self.client.text_document_code_lens_async(params))

    async def symbols(self, query):
        return list(await self.client.workspace_symbol_async(types.WorkspaceSymbolParams(query)))

    async def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command=command, arguments=list(arguments))
        return await self.client.workspace_execute_command_async(params)

    async def run(self, uri, target, *args):
        call = {"target": target, "args": list(args)}
        [outcome] = (await self.execute("actorlens.run", {"uri": uri, "calls": [call]}))["outcomes"]
        return outcome

    def start_run(self, uri, target, request_id=None):
        """Sends the request now, before any later message, and returns its future answer."""
        calls = {"uri": uri, "calls": [{"target": target}]}
        params = types.ExecuteCommandParams("actorlens.run", [calls])
        method = types.WORKSPACE_EXECUTE_COMMAND
        sent = self.client.protocol.send_request(method, params, msg_id=request_id)
        return asyncio.wrap_future(sent)
