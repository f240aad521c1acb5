"""Finds the method that a text pasted from a log names, or else the nearest one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum

from actorlens_analysis.abi.comparison import Difference, Name, differences, is_named, name_of
from actorlens_analysis.abi.demangler import Decoded, demangle
from actorlens_analysis.abi.symbol_reader import UndecodableError
from actorlens_server.workspace.targets import Found

# With `$s`, or with as much of it as a shell or a hurried selection has left.
_MANGLED = re.compile(r"\$s([\w$]+)|(?<![\w$])s?(\d[\w$]*FTE[\w$]*)", re.ASCII)
_WORD = r"""[^\s.,:;()\[\]{}<>"'=]+"""
# `App.Bank.deposit(_:note:)`, as `RemoteCallTarget.description` prints it, or its start or end.
_DESCRIBED = re.compile(rf"(?<![^\s,:;(\[{{<\"'=])((?:{_WORD}\.)*{_WORD})(?:\(((?:{_WORD}:)*)\))?")
# In the search for the nearest method, a wrong name counts for more than a wrong type.
_WEIGHTS = {"name": 4, "actor": 3, "labels": 2}


class Spelling(Enum):
    IDENTIFIER = "identifier"
    APPLE_IDENTIFIER = "apple_identifier"
    NAME = "name"


@dataclass(frozen=True, slots=True)
class Match:
    found: Found
    spelling: Spelling  # what of it the text holds


@dataclass(frozen=True, slots=True)
class Nearest:
    found: Found
    differences: tuple[Difference, ...]
    # Why its own identifier is unknown. Only names and labels have been compared then.
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Lookup:
    sought: str | None  # the identifier or name within the text; None if it holds neither
    matches: tuple[Match, ...] = ()  # a name matches each of its overloads
    decoded: Decoded | None = None  # of an identifier
    fault: str | None = None  # why an identifier could not be decoded
    nearest: Nearest | None = None  # where nothing matches


def look_up(text: str, candidates: Sequence[Found]) -> Lookup:
    """Of several identifiers or names in `text`, the first that matches counts."""
    identifiers = [f"$s{each[1] or each[2]}" for each in _MANGLED.finditer(text)]
    lookups = [_by_identifier(each, candidates) for each in dict.fromkeys(identifiers)]
    if not any(each.decoded for each in lookups):
        named = [_by_name(each, candidates) for each in _names_in(text)]
        lookups += [each for each in named if each.matches or not identifiers]
    return min(lookups, key=lambda each: (not each.matches, bool(each.fault)), default=Lookup(None))


def _by_identifier(identifier: str, candidates: Sequence[Found]) -> Lookup:
    # A backtrace names the parts of a thunk, and its accessor, by adding to the identifier.
    matches = tuple(
        Match(each, spelling)
        for each in candidates
        for spelling, known in _identifiers_of(each)
        if identifier.startswith(known)
    )
    try:
        decoded = demangle(identifier)
    except UndecodableError as error:
        nearest = None if matches else _completion(identifier, candidates)
        return Lookup(identifier, matches, fault=str(error), nearest=nearest)
    return Lookup(
        identifier, matches, decoded, nearest=None if matches else _nearest(decoded, candidates)
    )


def _identifiers_of(found: Found) -> Iterator[tuple[Spelling, str]]:
    if found.plan.identifier:
        yield Spelling.IDENTIFIER, found.plan.identifier
    if found.plan.apple_identifier:
        yield Spelling.APPLE_IDENTIFIER, found.plan.apple_identifier


def _decoded_identifiers(found: Found) -> Iterator[Decoded]:
    for _, identifier in _identifiers_of(found):
        with suppress(UndecodableError):  # its types may be too large to spell
            yield demangle(identifier)


def _completion(start: str, candidates: Sequence[Found]) -> Nearest | None:
    """Logs cut long lines short."""
    longer = [(each, known) for each in candidates for _, known in _identifiers_of(each)]
    longer = [(each, known) for each, known in longer if known.startswith(start)]
    if len({each.place for each, _ in longer}) != 1:
        return None
    found, known = longer[0]
    return Nearest(found, (Difference("ending", "nothing", known.removeprefix(start)),))


def _names_in(text: str) -> list[Name]:
    """Those with labels come first. A lone word counts only where it is all of the text."""
    text = text.replace("`", "").strip()
    names = (
        Name(tuple(each[1].split(".")), None if each[2] is None else _labels(each[2]))
        for each in _DESCRIBED.finditer(text)
        if each[2] is not None or "." in each[1] or each[1] == text.strip("'\"")
    )
    return sorted(dict.fromkeys(names), key=lambda name: name.labels is None)


def _labels(text: str) -> tuple[str | None, ...]:
    return tuple(None if each == "_" else each for each in text.split(":")[:-1])


def _by_name(name: Name, candidates: Sequence[Found]) -> Lookup:
    named = [each for each in candidates if is_named(each.analysed.program, each.target, name)]
    if matches := tuple(Match(each, Spelling.NAME) for each in _callable_first(named)):
        return Lookup(str(name), matches)
    return Lookup(str(name), nearest=_nearest(name, candidates))


def _callable_first(candidates: Sequence[Found]) -> Sequence[Found]:
    """No call carries the name of a requirement that has no stub."""
    return [each for each in candidates if each.has_thunk] or candidates


def _nearest(sought: Decoded | Name, candidates: Sequence[Found]) -> Nearest | None:
    def compared(found: Found) -> Iterator[Nearest]:
        known = list(_decoded_identifiers(found)) if isinstance(sought, Decoded) else []
        yield from (Nearest(found, differences(sought, each)) for each in known)
        if not known:
            doubt = found.plan.identifier_reason if isinstance(sought, Decoded) else None
            yield Nearest(found, differences(sought, name_of(found.target)), doubt)

    def distance(nearest: Nearest) -> float:
        return 0.5 * bool(nearest.doubt) + sum(
            _WEIGHTS.get(each.aspect, 1)
            * (2 - SequenceMatcher(None, each.given, each.actual).ratio())
            for each in nearest.differences
        )

    compared_all = (each for found in _callable_first(candidates) for each in compared(found))
    return min(compared_all, key=distance, default=None)
