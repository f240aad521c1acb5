"""What the features about a name share: the cursor, the search, and documentation."""

from __future__ import annotations

import typing
from collections.abc import Iterable
from dataclasses import dataclass

from lsprotocol import types

from actorlens_analysis.cursor.mentions import mentions_at
from actorlens_analysis.cursor.search import Finder, Source
from actorlens_analysis.cursor.symbols import Mention, Symbol
from actorlens_analysis.semantics.declarations import Location
from actorlens_server.features.session import Session
from actorlens_server.presentation.declarations import documentation
from actorlens_server.presentation.markup import markdown, plain_text
from actorlens_server.workspace.workspace import Analysed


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
