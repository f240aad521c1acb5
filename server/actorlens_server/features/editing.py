"""Tells the client of the general editing features, which the setting `editing` turns on and off.

A client that can register a feature late is told of it only while it is on. Any other client gets
empty answers.
"""

from __future__ import annotations

from lsprotocol import types

from actorlens_server.features.protocol import Protocol
from actorlens_server.features.session import Session

# Each with its name among the client's capabilities and, before `_provider`, among the server's.
_SWITCHED = {
    types.TEXT_DOCUMENT_COMPLETION: "completion",
    types.TEXT_DOCUMENT_DEFINITION: "definition",
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: "document_highlight",
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: "document_symbol",
    types.TEXT_DOCUMENT_FOLDING_RANGE: "folding_range",
    types.TEXT_DOCUMENT_IMPLEMENTATION: "implementation",
    types.TEXT_DOCUMENT_REFERENCES: "references",
    types.TEXT_DOCUMENT_RENAME: "rename",
    types.TEXT_DOCUMENT_SIGNATURE_HELP: "signature_help",
    "textDocument/semanticTokens": "semantic_tokens",
}


class Editing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._late: list[types.Registration] = []
        self._is_on: bool | None = None
        assert isinstance(session.protocol, Protocol)
        session.protocol.withhold = self._withhold

    def _withhold(self, capabilities: types.ServerCapabilities) -> None:
        for method, name in _SWITCHED.items():
            if self._session.client_offers(f"text_document.{name}.dynamic_registration"):
                given = getattr(capabilities, f"{name}_provider")
                setattr(capabilities, f"{name}_provider", None)
                options = (
                    {} if given is True else self._session.protocol._converter.unstructure(given)
                )
                # With no selector of its own, it applies to the documents that the client chose.
                self._late.append(
                    types.Registration(method, method, options | {"documentSelector": None})
                )

    def follow_setting(self) -> None:
        session, was_on = self._session, self._is_on
        self._is_on = session.is_editing
        if self._late and self._is_on and not was_on:
            session.client_register_capability(types.RegistrationParams(self._late))
        elif self._late and was_on and not self._is_on:
            ended = [types.Unregistration(each.id, each.method) for each in self._late]
            session.client_unregister_capability(types.UnregistrationParams(ended))
        has_changed = was_on is not None and was_on != self._is_on
        if has_changed and session.client_offers("workspace.semantic_tokens.refresh_support"):
            session.workspace_semantic_tokens_refresh(None)
