"""Where pygls's own handling of messages would lose an edit, an answer or memory."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, lsp_method

_BEFORE_INITIALIZING = (types.INITIALIZE, types.EXIT)


class Refusal(JsonRpcException):
    """A request that cannot be carried out. The message is meant for the user."""

    def __init__(self, message: str) -> None:
        super().__init__(message, types.LSPErrorCodes.RequestFailed.value)


class ContentModified(Refusal):
    def __init__(self) -> None:
        super().__init__("the document was edited in the meantime")
        self.code = types.LSPErrorCodes.ContentModified.value


def is_worth_logging(record: logging.LogRecord) -> bool:
    """A refusal is an answer, and a cancellation often crosses the answer on its way."""
    is_refusal = isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], Refusal)
    return not is_refusal and not str(record.msg).startswith("Cancel notification for unknown")


class Protocol(LanguageServerProtocol):
    # Takes out those that will be registered later; pygls announces every feature at once.
    withhold: Callable[[types.ServerCapabilities], None]
    # Takes a message and its handling, which it may put off.
    admit: Callable[[Any, Callable[[], None]], None]

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        self.withhold(result.capabilities)
        return result

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """pygls calls this on every JSON object, even a run's argument with a key `jsonrpc`."""
        return data

    def handle_message(self, message: Any) -> None:
        """Answers a malformed or early request too, whose sender would otherwise wait for ever."""
        try:
            if self._workspace is None and message.get("method") not in _BEFORE_INITIALIZING:
                raise JsonRpcServerNotInitialized()
            structured = super().structure_message(message)
        except JsonRpcException as error:
            if "id" in message and "method" in message:
                self._send_response(message["id"], error=error.to_response_error())
            return
        self.admit(structured, partial(super().handle_message, structured))

    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls keeps a future for each notification, and so for each keystroke."""
        super()._handle_notification(method_name, params)
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(
        self, params: types.DidChangeTextDocumentParams
    ) -> Generator[Any, Any, None]:
        """Keeps edits from pygls's documents, which take U+2028 and form feeds for line ends."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """Awaits the command within its request, so that cancelling the request reaches it."""
        if params.command not in self.fm.commands:
            raise Refusal(f"there is no command {params.command!r}")
        return await self.fm.commands[params.command](params.arguments or ())
