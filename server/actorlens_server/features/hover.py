"""Hover anywhere on the header of a distributed method or property shows its accessor plan."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.semantics.targets import Target
from actorlens_server.features.session import Session
from actorlens_server.presentation.accessor import describe_accessor
from actorlens_server.presentation.markup import markdown, plain_text
from actorlens_server.workspace.targets import targets_of


def register(session: Session) -> None:
    @session.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return session.attempt(lambda: _hover(session, params), lambda _: None)


def _hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    analysed = session.analyse(params.text_document.uri)
    if analysed is None:
        return None
    offset = session.positions(analysed.file).offset(
        params.position.line, params.position.character
    )
    found = next(
        (each for each in targets_of([analysed]) if _is_in_header(each.target, offset)), None
    )
    if found is None:
        return None
    blocks = describe_accessor(found.plan, found.assumed_module)
    if types.MarkupKind.Markdown in (
        session.client_offers("text_document.hover.content_format") or ()
    ):
        contents = types.MarkupContent(kind=types.MarkupKind.Markdown, value=markdown(blocks))
    else:
        contents = types.MarkupContent(kind=types.MarkupKind.PlainText, value=plain_text(blocks))
    name = found.target.decl.location
    is_on_name = name.start <= offset <= name.end
    return types.Hover(contents=contents, range=session.range_of(name) if is_on_name else None)


def _is_in_header(target: Target, offset: int) -> bool:
    whole = target.decl.locate_node(target.decl.syntax)
    if not whole.start <= offset <= whole.end:
        return False
    body = target.function.body
    return body is None or offset < target.function.locate_node(body).start
