"""The Unicode facts behind `String` and `Character`."""

from __future__ import annotations

import functools
import itertools
import unicodedata
from enum import IntEnum

import regex

_GRAPHEME = regex.compile(r"\X")
# Unicode's rule for conjunct consonants keeps changing, so Swift 6.0's own takes its place.
_CONSONANT = regex.compile(r"(?<=\P{GCB=Prepend})[\p{InCB=Consonant}\p{InSC=Consonant}]")
_MARKS = r"[\u200d[\p{GCB=Extend}--\p{ccc=0}]]*"
_VIRAMA = r"[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]"
_CONJUNCT = regex.compile(
    rf"(?V1)(?<=\p{{InSC=Consonant}}{_MARKS}{_VIRAMA}{_MARKS})\p{{InSC=Consonant}}"
)
_WORD = regex.compile(r"\p{Cased}[\p{Cased}\p{Mn}'\u2019]*")
# In the order of the bits that `_Host.scalarProperties` documents.
_PROPERTIES = (
    r"\p{Alphabetic}",
    r"\p{Uppercase}",
    r"\p{Lowercase}",
    r"\p{White_Space}",
    r"\P{Numeric_Type=None}",
    r"\p{P}",
    r"\p{S}",
    r"\p{Cased}",
)


class Transform(IntEnum):
    COMPOSE = 0
    UPPER_CASE = 1
    LOWER_CASE = 2
    DECOMPOSE = 3
    TITLE_CASE = 4
    COMPOSE_COMPATIBLY = 5
    DECOMPOSE_COMPATIBLY = 6


def grapheme_ends(text: str) -> list[int]:
    """The UTF-8 offset at which each grapheme cluster ends."""
    ends = set(itertools.accumulate(map(len, _GRAPHEME.findall(text))))
    for consonant in _CONSONANT.finditer(text):
        if _CONJUNCT.match(text, consonant.start()):
            ends.discard(consonant.start())
        else:
            ends.add(consonant.start())
    clusters = (text[start:end] for start, end in itertools.pairwise([0, *sorted(ends)]))
    return list(itertools.accumulate(len(cluster.encode()) for cluster in clusters))


def transform_text(transform: Transform, text: str) -> str:
    match transform:
        case Transform.COMPOSE:
            return unicodedata.normalize("NFC", text)
        case Transform.UPPER_CASE:
            return text.upper()
        case Transform.LOWER_CASE:
            # Scalar by scalar, because Swift has no rule for a sigma that ends a word.
            return "".join(map(str.lower, text))
        case Transform.DECOMPOSE:
            return unicodedata.normalize("NFD", text)
        case Transform.TITLE_CASE:
            return _WORD.sub(lambda word: word[0].capitalize(), text)
        case Transform.COMPOSE_COMPATIBLY:
            return unicodedata.normalize("NFKC", text)
        case Transform.DECOMPOSE_COMPATIBLY:
            return unicodedata.normalize("NFKD", text)


@functools.lru_cache(maxsize=4096)
def scalar_properties(scalar: int) -> int:
    character = chr(scalar)
    return sum(1 << bit for bit, test in enumerate(_PROPERTIES) if regex.match(test, character))


def has_property(name: str, scalar: int) -> bool:
    return regex.match(rf"\p{{{name}}}", chr(scalar)) is not None


def pattern_matches(pattern: str, text: str) -> list[int] | None:
    """The count of groups, with the whole; then where each starts and ends in each match.

    Offsets are in UTF-8, and -1 for a group that took no part. None if the pattern is not read.
    """
    try:
        compiled = regex.compile(pattern, regex.V1)
    except regex.error:
        return None
    offsets = [0, *itertools.accumulate(len(each.encode()) for each in text), -1]
    groups = range(compiled.groups + 1)
    spans = (match.span(group) for match in compiled.finditer(text) for group in groups)
    return [len(groups), *(offsets[end] for span in spans for end in span)]
