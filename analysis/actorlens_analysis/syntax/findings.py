"""The faults of a member, kept so that they stay right wherever an edit moves the member."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from actorlens_analysis.syntax.tree import Statement, SyntaxFault


@dataclass(slots=True, eq=False)
class Findings:
    """What was found in a file, a member or a body. Positions count from its origin."""

    faults: list[SyntaxFault] = field(default_factory=list)
    members: list[tuple[int, ParsedMember]] = field(default_factory=list)
    bodies: list[Callable[[], Findings]] = field(default_factory=list)
    unread: list[tuple[int, int]] = field(default_factory=list)  # branches a compiler may skip

    def all_faults(self) -> tuple[SyntaxFault, ...]:
        """Those of its members and bodies too, in source order. Parses the bodies."""
        faults = []
        unread = []
        pending = [(0, self)]
        while pending:
            origin, findings = pending.pop()
            for fault in findings.faults:
                faults.append(SyntaxFault(origin + fault.start, origin + fault.end, fault.message))
            for start, end in findings.unread:
                unread.append((origin + start, origin + end))
            for offset, member in findings.members:
                pending.append((origin + offset, member.findings))
            for body in findings.bodies:
                pending.append((origin, body()))
        faults.sort(key=lambda fault: fault.start)
        return tuple(
            fault
            for fault in faults
            if not any(start <= fault.start < end for start, end in unread)
        )

    def all_members(self) -> Iterator[ParsedMember]:
        """At every depth, but not inside the bodies of functions."""
        pending = [self]
        while pending:
            for _, member in pending.pop().members:
                yield member
                pending.append(member.findings)


class MemberKey(NamedTuple):
    """All that a member's tree depends on."""

    start_symbol: str
    text: str
    repairs: tuple[tuple[int, int], ...]  # the blocks in it that lack a brace
    unfinished: tuple[tuple[int, int, str], ...]  # its unclosed literals, which later text decides
    fault: tuple[int, str] | None  # why it is broken, which can depend on what follows it


@dataclass(slots=True, eq=False)
class ParsedMember:
    key: MemberKey
    node: Statement
    findings: Findings
