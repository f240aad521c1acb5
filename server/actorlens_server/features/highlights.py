"""The uses of the name at the cursor, in its own file."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.search import highlights
from actorlens_server.features.cursors import cursor_at
from actorlens_server.features.session import Session


def highlight(
    session: Session, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight]:
    cursor, kinds = cursor_at(session, params), types.DocumentHighlightKind
    if cursor is None:
        return []
    return [
        types.DocumentHighlight(
            session.range_of(each.location),
            kinds.Text if each.is_declaration else kinds.Write if each.is_write else kinds.Read,
        )
        for symbol in cursor.symbols()[-1:]
        for each in highlights(cursor.source, symbol)
    ]
