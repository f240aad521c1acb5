"""The small changes of text that quick fixes are made of."""

from __future__ import annotations

import re
from collections.abc import Iterable

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    Location,
    NominalDecl,
)

_SPACE = re.compile(r"\s*")
_BLANKS = re.compile(r"[ \t]*")
_STEP = "    "


def insert_before(place: Location, text: str) -> Edit:
    return Edit(Location(place.file, place.start, place.start), text)


def insert_after(place: Location, text: str) -> Edit:
    return Edit(Location(place.file, place.end, place.end), text)


def remove_word(word: Location) -> Edit:
    """With the space that follows it."""
    return Edit(Location(word.file, word.start, _end_of(_SPACE, word.file.text, word.end)), "")


def removal(word: Location) -> Fix:
    return Fix(f"Remove '{word.text}'", (remove_word(word),))


def indentation(place: Location) -> str:
    text, start = place.file.text, place.start - place.column + 1
    return text[start : _end_of(_BLANKS, text, start)]


def add_inherited(decl: NominalDecl | ExtensionDecl, names: str) -> Edit:
    if decl.syntax.inherited:
        return insert_after(decl.locate_node(decl.syntax.inherited[-1]), f", {names}")
    end = decl.location
    if isinstance(decl, NominalDecl) and decl.syntax.generic_parameters:
        last = decl.locate_node(decl.syntax.generic_parameters[-1])
        end = Location(decl.file, last.start, decl.file.text.index(">", last.end) + 1)
    return insert_after(end, f": {names}")


def add_members(decl: NominalDecl | ExtensionDecl, members: Iterable[str]) -> Edit:
    return _at_start(decl, decl.locate(decl.syntax.brace, decl.syntax.end), members)


def add_statement(function: FunctionDecl, statement: str) -> Edit:
    assert function.body is not None
    return _at_start(function, function.locate_node(function.body), [statement])


def add_parameter(function: FunctionDecl, parameter: str) -> Edit:
    if function.parameters:
        return insert_after(function.locate_node(function.parameters[-1]), f", {parameter}")
    inside = function.file.text.index("(", function.location.end) + 1
    return Edit(Location(function.file, inside, inside), parameter)


def _at_start(owner: Decl, braces: Location, lines: Iterable[str]) -> Edit:
    """Puts each on a line of its own, indented like what is there."""
    file, outer = owner.file, indentation(owner.location)
    inside = braces.start + file.text.startswith("{", braces.start)  # it may be yet to be typed
    first = _end_of(_SPACE, file.text, inside)
    is_empty = first >= braces.end - 1
    next_place = Location(file, first, first)
    is_on_own_line = next_place.line > Location(file, inside, inside).line
    inner = indentation(next_place) if is_on_own_line and not is_empty else outer + _STEP
    added = "".join(f"\n{inner}{line}" for line in lines)
    if is_on_own_line:
        return Edit(Location(file, inside, inside), added)
    return Edit(Location(file, inside, first), f"{added}\n{outer if is_empty else inner}")


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
