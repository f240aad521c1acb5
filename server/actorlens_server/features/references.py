"""The uses of a name in the whole workspace. One that is not certain is left out, and named."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.doubts import possible_uses
from actorlens_analysis.cursor.search import Search, references
from actorlens_server.features.cursors import cursor_at, finder, locations
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.session import Session

_MOST_NAMED = 3


async def find(session: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    await read_uses(session, params)
    return session.attempt(lambda: _references(session, params), lambda _: None)


def _references(session: Session, params: types.ReferenceParams) -> list[types.Location]:
    cursor = cursor_at(session, params)
    if cursor is None:
        return []
    searches = [Search(cursor.source, each, finder(session)) for each in cursor.symbols()]
    for search in searches:
        tell_possible_uses(session, search)
    found = (mention for each in searches for mention in references(each))
    wanted = (m for m in found if params.context.include_declaration or not m.is_declaration)
    return locations(session, (each.location for each in wanted))


def tell_possible_uses(session: Session, search: Search) -> None:
    """A list of places cannot say that it may be short, and would pass for all that there are."""
    places = [each.location.short_place for each in possible_uses(search)]
    if places:
        rest = len(places) - _MOST_NAMED
        listed = ", ".join(places[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)
        message = (
            f"Not listed, since it is not known which '{search.symbol.name}' is meant: {listed}."
        )
        session.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))
