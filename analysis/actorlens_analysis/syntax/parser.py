"""Swift text in, a syntax tree out.

Any text yields a tree, and a mistake costs at most the member or statement that it is in.
"""

from __future__ import annotations

from functools import cache
from typing import cast
from weakref import WeakValueDictionary

from actorlens_analysis.syntax.enclosed import read_enclosed
from actorlens_analysis.syntax.findings import Findings, MemberKey, ParsedMember
from actorlens_analysis.syntax.lexer import LOOKAHEAD, lex
from actorlens_analysis.syntax.scanner import scan
from actorlens_analysis.syntax.sequences import Place, Reading, SequenceReader
from actorlens_analysis.syntax.tree import Member, SourceTree, TypeNode


class FileParser:
    """Parses the successive versions of one file.

    A member whose text is as in the previous version comes back as the same node. Only the
    members of the latest version are remembered.
    """

    def __init__(self) -> None:
        self._members: dict[MemberKey, ParsedMember] = {}
        self._latest: tuple[str, SourceTree] | None = None

    def parse(self, text: str) -> SourceTree:
        if self._latest and self._latest[0] == text:
            return self._latest[1]
        findings = Findings()
        members = _read_members(Reading(scan(text), self._members), "statement", findings)
        self._members = {member.key: member for member in findings.all_members()}
        self._latest = text, SourceTree(members, cache(findings.all_faults))
        return self._latest[1]


_PARSERS: WeakValueDictionary[str, FileParser] = WeakValueDictionary()


def parser_for(path: str) -> FileParser:
    """Shared by all who hold it, as two packages often read the same files."""
    return _PARSERS.setdefault(path, FileParser())


def parse_file(text: str) -> SourceTree:
    return FileParser().parse(text)


def parse_members(text: str, start_symbol: str) -> tuple[Member, ...]:
    """For text that is known to have no fault."""
    return _read_members(Reading(scan(text)), start_symbol, Findings())


def _read_members(reading: Reading, start_symbol: str, findings: Findings) -> tuple[Member, ...]:
    source = reading.source
    tokens = lex(source, source.start, len(source.text))
    members = SequenceReader(reading, tokens, Place(0, findings)).members(start_symbol)
    read_enclosed(reading)
    return members


def parse_type(text: str) -> TypeNode | None:
    """None unless the text is exactly one type."""
    source = scan(text)
    tokens = lex(source, 0, len(text))
    if len(tokens) == LOOKAHEAD:
        return None
    reading, findings = Reading(source), Findings()
    reader = SequenceReader(reading, tokens, Place(0, findings))
    parsed = reader.unit("type", len(tokens) - LOOKAHEAD)
    read_enclosed(reading)
    return None if findings.all_faults() else cast(TypeNode, parsed)
