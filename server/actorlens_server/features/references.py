"""The uses of a name in the whole workspace. One that is not certain is left out."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.search import references
from actorlens_server.features.editing import Editing, cursor_at, finder, locations
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.session import Session


def register(editing: Editing) -> None:
    editing.feature(types.TEXT_DOCUMENT_REFERENCES, _references, after=read_uses)


def _references(session: Session, params: types.ReferenceParams) -> list[types.Location]:
    cursor = cursor_at(session, params)
    if cursor is None:
        return []
    found = (
        m for each in cursor.symbols() for m in references(cursor.source, each, finder(session))
    )
    wanted = (m for m in found if params.context.include_declaration or not m.is_declaration)
    return locations(session, (each.location for each in wanted))
