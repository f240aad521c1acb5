"""Who calls a distributed method, and what it calls. Other functions are the steps in between."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from lsprotocol import types

from actorlens_analysis.cursor.callers import Calls, callable_at, callees, callers
from actorlens_analysis.cursor.descriptions import container_of
from actorlens_analysis.cursor.search import Search
from actorlens_analysis.cursor.symbols import declared
from actorlens_analysis.semantics.declarations import Decl
from actorlens_server.features.cursors import Cursor, cursor_at, finder
from actorlens_server.features.document_symbols import symbol_kind
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.references import tell_possible_uses
from actorlens_server.features.session import Session

Call = TypeVar("Call", types.CallHierarchyIncomingCall, types.CallHierarchyOutgoingCall)


def prepare(
    session: Session, params: types.CallHierarchyPrepareParams
) -> list[types.CallHierarchyItem] | None:
    cursor = cursor_at(session, params)
    decl = callable_at(cursor.source, cursor.offset) if cursor else None
    is_ours = decl and decl.name and (decl.is_distributed or session.is_editing)
    return [_item(session, decl)] if decl and is_ours else None


async def incoming(
    session: Session, params: types.CallHierarchyIncomingCallsParams
) -> list[types.CallHierarchyIncomingCall] | None:
    await read_uses(session, _place_of(params.item))
    return session.attempt(lambda: _incoming(session, params.item), lambda _: None)


def _incoming(
    session: Session, item: types.CallHierarchyItem
) -> list[types.CallHierarchyIncomingCall]:
    cursor, decl = _found_again(session, item)
    if cursor is None or decl is None:
        return []
    search = Search(cursor.source, declared(decl), finder(session))
    tell_possible_uses(session, search)
    return _listed(session, callers(search), types.CallHierarchyIncomingCall)


def outgoing(
    session: Session, params: types.CallHierarchyOutgoingCallsParams
) -> list[types.CallHierarchyOutgoingCall]:
    cursor, decl = _found_again(session, params.item)
    found = callees(cursor.source, decl) if cursor and decl else ()
    return _listed(session, found, types.CallHierarchyOutgoingCall)


def _place_of(item: types.CallHierarchyItem) -> types.TextDocumentPositionParams:
    document = types.TextDocumentIdentifier(item.uri)
    return types.TextDocumentPositionParams(document, item.selection_range.start)


def _found_again(
    session: Session, item: types.CallHierarchyItem
) -> tuple[Cursor | None, Decl | None]:
    """After an edit, something else may stand in its place."""
    cursor = cursor_at(session, _place_of(item))
    decl = callable_at(cursor.source, cursor.offset, or_variable=True) if cursor else None
    return cursor, decl if decl and decl.full_name == item.name else None


def _listed(session: Session, found: Iterable[Calls], make: type[Call]) -> list[Call]:
    return [
        make(
            _item(session, each.decl, is_remote=any(m.is_remote for m in each.mentions)),
            [session.range_of(m.location) for m in each.mentions],
        )
        for each in found
    ]


def _item(session: Session, decl: Decl, *, is_remote: bool = False) -> types.CallHierarchyItem:
    remarks = (container_of(decl), "remote call" if is_remote else None)
    return types.CallHierarchyItem(
        name=decl.full_name or "top-level code",
        kind=symbol_kind(decl),
        uri=session.uri_of(decl.file.path),
        range=session.range_of(decl.locate_node(decl.syntax)),
        selection_range=session.range_of(decl.location),
        detail=" · ".join(filter(None, remarks)) or None,
    )
