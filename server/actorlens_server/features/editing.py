"""The general editing features, which the setting `editing` turns on and off, and what they share.

A client that can register a feature late is told of it only while it is on. Any other client gets
empty answers.
"""

from __future__ import annotations

import typing
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from lsprotocol import types

from actorlens_analysis.cursor.mentions import mentions_at
from actorlens_analysis.cursor.search import Finder, Source
from actorlens_analysis.cursor.symbols import Mention, Symbol
from actorlens_analysis.semantics.declarations import Location
from actorlens_server.features.protocol import Protocol
from actorlens_server.features.session import Session
from actorlens_server.presentation.declarations import documentation
from actorlens_server.presentation.markup import markdown, plain_text
from actorlens_server.workspace.workspace import Analysed

Params = TypeVar("Params")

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
        self.session = session
        self._late: list[types.Registration] = []
        self._is_on: bool | None = None
        assert isinstance(session.protocol, Protocol)
        session.protocol.withhold = self._withhold

    def feature(
        self,
        method: str,
        answer: Callable[[Session, Params], object],
        options: object = None,
        *,
        after: Callable[[Session, Params], Awaitable[None]] | None = None,
    ) -> None:
        session = self.session

        def handle(params: Params) -> object:
            if not session.is_editing:
                return None
            return session.attempt(lambda: answer(session, params), lambda _: None)

        async def handle_later(params: Params) -> object:
            if after and session.is_editing:
                await after(session, params)
            return handle(params)

        session.feature(method, options)(handle_later if after else handle)

    def _withhold(self, capabilities: types.ServerCapabilities) -> None:
        for method, name in _SWITCHED.items():
            if self.session.client_offers(f"text_document.{name}.dynamic_registration"):
                given = getattr(capabilities, f"{name}_provider")
                setattr(capabilities, f"{name}_provider", None)
                options = (
                    {} if given is True else self.session.protocol._converter.unstructure(given)
                )
                # With no selector of its own, it applies to the documents that the client chose.
                self._late.append(
                    types.Registration(method, method, options | {"documentSelector": None})
                )

    def follow_setting(self) -> None:
        session, was_on = self.session, self._is_on
        self._is_on = session.is_editing
        if self._late and self._is_on and not was_on:
            session.client_register_capability(types.RegistrationParams(self._late))
        elif self._late and was_on and not self._is_on:
            ended = [types.Unregistration(each.id, each.method) for each in self._late]
            session.client_unregister_capability(types.UnregistrationParams(ended))
        has_changed = was_on is not None and was_on != self._is_on
        if has_changed and session.client_offers("workspace.semantic_tokens.refresh_support"):
            session.workspace_semantic_tokens_refresh(None)


class Positioned(typing.Protocol):
    @property
    def text_document(self) -> types.TextDocumentIdentifier: ...

    @property
    def position(self) -> types.Position: ...


@dataclass(frozen=True, slots=True)
class Cursor:
    analysed: Analysed
    offset: int

    @property
    def source(self) -> Source:
        return Source(self.analysed.program, self.analysed.file)

    def mentions(self) -> list[Mention]:
        return mentions_at(self.analysed.program, self.analysed.file, self.offset)

    def symbols(self) -> list[Symbol]:
        """Two where one word declares a label and a parameter."""
        return [each.symbol for each in self.mentions() if each.symbol]


def cursor_at(session: Session, params: Positioned) -> Cursor | None:
    analysed = session.analyse(params.text_document.uri)
    if analysed is None:
        return None
    at = params.position
    return Cursor(analysed, session.positions(analysed.file).offset(at.line, at.character))


def finder(session: Session) -> Finder:
    return lambda word: [
        Source(each.program, each.file) for each in session.analyse_mentioning(word)
    ]


def locations(session: Session, places: Iterable[Location | None]) -> list[types.Location]:
    """Each once, in the order of their files."""
    distinct = {(each.file.path, each.start): each for each in places if each}
    return [
        types.Location(session.uri_of(path), session.range_of(each))
        for (path, _), each in sorted(distinct.items(), key=lambda item: item[0])
    ]


def reads_markdown(session: Session, formats: str = "hover.content_format") -> bool:
    return types.MarkupKind.Markdown in (session.client_offers(f"text_document.{formats}") or ())


def documented(session: Session, text: str, formats: str) -> str | types.MarkupContent | None:
    """`formats` is the capability that lists what the client reads in this place."""
    blocks = documentation(text)
    if blocks and reads_markdown(session, formats):
        return types.MarkupContent(types.MarkupKind.Markdown, markdown(blocks))
    return plain_text(blocks) or None
