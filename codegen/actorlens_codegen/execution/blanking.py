"""Takes declarations out of a copy of the user's text, leaving every other position as it is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    ExtensionDecl,
    FunctionDecl,
    Location,
    NominalDecl,
)
from actorlens_analysis.semantics.extensions import extensions_of
from actorlens_analysis.semantics.program import Program

_COMMA = re.compile(r"(?:\s|//.*)*,")


def blanked(places: Iterable[Location]) -> dict[str, str]:
    """The new text of each file concerned, by path."""
    texts: dict[str, str] = {}
    for each in places:
        text = texts.get(each.file.path, each.file.text)
        spaces = re.sub(r"[^\r\n]", " ", each.text)
        texts[each.file.path] = text[: each.start] + spaces + text[each.end :]
    return texts


def all_but_types(
    program: Program, decl: NominalDecl, dropped: Collection[str]
) -> Iterator[Location]:
    """Its conformances, its members that hold code or state, and its types of these names."""
    holders: list[NominalDecl | ExtensionDecl] = [decl, *extensions_of(program, decl)]
    for holder in holders:
        if not holder.file.is_users:
            continue
        if inherited := holder.syntax.inherited:
            listed = holder.locate(inherited[0].start, inherited[-1].end)
            yield Location(holder.file, holder.file.text.rindex(":", 0, listed.start), listed.end)
        for member in holder.members:
            if not isinstance(member, NominalDecl | AliasDecl) or member.name in dropped:
                yield member.locate_node(member.syntax)


def parameters_at(function: FunctionDecl, positions: Collection[int]) -> Iterator[Location]:
    """With the commas that would be left over."""
    places = [function.locate_node(each) for each in function.parameters]
    for position, place in enumerate(places):
        comma = _COMMA.match(place.file.text, place.end)
        if position in positions:
            yield place
        is_last_kept = all(later in positions for later in range(position + 1, len(places)))
        if comma and (position in positions or is_last_kept):
            yield Location(place.file, comma.end() - 1, comma.end())
