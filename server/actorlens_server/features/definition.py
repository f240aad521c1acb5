"""Go to definition and to implementation. The library has no file, so it leads nowhere."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.doubts import of_other_builds
from actorlens_analysis.cursor.search import implementations
from actorlens_server.features.cursors import cursor_at, finder, locations
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.session import Session


def definition(session: Session, params: types.DefinitionParams) -> list[types.Location]:
    cursor = cursor_at(session, params)
    if cursor is None:
        return []
    mentions = cursor.mentions()
    if elsewhere := [d for m in mentions for d in of_other_builds(cursor.source.program, m)]:
        return locations(session, (each.location for each in elsewhere))
    # `Order(...)` leads to the initializer if one is written, and otherwise to the type.
    called = [each.initializer.location for each in mentions if each.initializer]
    return locations(
        session, called if any(called) else (m.symbol.location for m in mentions if m.symbol)
    )


async def implementation(
    session: Session, params: types.ImplementationParams
) -> list[types.Location] | None:
    await read_uses(session, params)
    return session.attempt(lambda: _implementation(session, params), lambda _: None)


def _implementation(session: Session, params: types.ImplementationParams) -> list[types.Location]:
    cursor = cursor_at(session, params)
    if cursor is None:
        return []
    found = (implementations(cursor.source, each, finder(session)) for each in cursor.symbols())
    return locations(session, (each.location for symbols in found for each in symbols))
