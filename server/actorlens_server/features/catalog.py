"""The requests and commands that the server offers, each with the function that answers it.

A function takes the session and the parameters. It is named rather than imported, so that a
start loads only what diagnostics need.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from inspect import iscoroutinefunction
from pkgutil import resolve_name
from typing import Any

from lsprotocol import types

from actorlens_server.features.session import Session

RUN_COMMAND, RUN_AND_SHOW_COMMAND = "actorlens.run", "actorlens.runAndShow"
COMMANDS = {
    RUN_COMMAND: "run:run",
    "actorlens.reset": "run:reset",
    "actorlens.parameters": "run:parameters",
    "actorlens.replay": "replays:replay",
    RUN_AND_SHOW_COMMAND: "run_actions:run_and_show",
    "actorlens.layout": "layout:layout",
    "actorlens.emit": "listings:listing",
    "actorlens.actors": "actors:actors",
}
REQUESTS = {
    types.CALL_HIERARCHY_INCOMING_CALLS: "call_hierarchy:incoming",
    types.CALL_HIERARCHY_OUTGOING_CALLS: "call_hierarchy:outgoing",
    types.TEXT_DOCUMENT_CODE_ACTION: "fixes:code_actions",
    types.TEXT_DOCUMENT_CODE_LENS: "lenses:lenses",
    types.TEXT_DOCUMENT_HOVER: "hover:hover",
    types.TEXT_DOCUMENT_INLAY_HINT: "inlay_hints:inlay_hints",
    types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY: "call_hierarchy:prepare",
    types.WORKSPACE_SYMBOL: "symbols:symbols",
}
# These have no answer while the setting `editing` is off.
EDITING_REQUESTS = {
    types.TEXT_DOCUMENT_COMPLETION: "completion:complete",
    types.TEXT_DOCUMENT_DEFINITION: "definition:definition",
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: "highlights:highlight",
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: "document_symbols:outline",
    types.TEXT_DOCUMENT_FOLDING_RANGE: "folding:ranges",
    types.TEXT_DOCUMENT_IMPLEMENTATION: "definition:implementation",
    types.TEXT_DOCUMENT_PREPARE_RENAME: "rename:prepare",
    types.TEXT_DOCUMENT_REFERENCES: "references:find",
    types.TEXT_DOCUMENT_RENAME: "rename:rename",
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: "semantic_tokens:whole",
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: "semantic_tokens:part",
    types.TEXT_DOCUMENT_SIGNATURE_HELP: "signature_help:signature_help",
}

LEGEND = types.SemanticTokensLegend(
    [
        *("struct", "enum", "class", "interface", "type", "typeParameter", "enumMember"),
        *("function", "method", "property", "variable", "parameter"),
    ],
    ["declaration", "static", "readonly", "defaultLibrary", "distributed", "remote"],
)
_OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=["."]),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: LEGEND,
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: LEGEND,
    types.TEXT_DOCUMENT_SIGNATURE_HELP: types.SignatureHelpOptions(
        trigger_characters=["(", ","], retrigger_characters=[":"]
    ),
}


def register(session: Session) -> None:
    for command, name in COMMANDS.items():
        session.command(command)(_handler(session, name, is_switched=False))
    for method, name in (REQUESTS | EDITING_REQUESTS).items():
        handler = _handler(session, name, is_switched=method in EDITING_REQUESTS)
        session.feature(method, _OPTIONS.get(method))(handler)


def function_named(name: str) -> Callable[[Session, Any], Any]:
    function: Callable[[Session, Any], Any] = resolve_name(f"{__package__}.{name}")
    return function


def _handler(
    session: Session, name: str, *, is_switched: bool
) -> Callable[[object], Awaitable[object]]:
    # pygls would pass the server itself to a parameter annotated with `object`.
    async def handle(params: Any) -> object:
        if is_switched and not session.is_editing:
            return None
        answer = function_named(name)
        if iscoroutinefunction(answer):  # it attempts each piece of its work itself
            return await answer(session, params)
        return session.attempt(lambda: answer(session, params), lambda _: None)

    return handle
