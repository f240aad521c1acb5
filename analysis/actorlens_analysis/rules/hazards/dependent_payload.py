"""A remote call cannot resolve `Self`, or an associated type of a generic parameter."""

from __future__ import annotations

import re
from collections.abc import Iterator

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.hazards.payloads import SEEN_ON, named_types
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import environment, inheritance
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import GenericParameter, MemberType

RULE = Rule("dependent-payload", Severity.WARNING)

_SELF = re.compile(r"\bSelf\b(?!\s*\.)")
_OWN_ID = re.compile(r"(?<![\w.])ID\b")


def check(program: Program, target: Target) -> Iterator[Finding]:
    is_actor = target.actor.is_distributed_actor and not target.is_actor_unread
    for part, place in named_types(program, target):
        if is_actor and _SELF.search(place.text):
            name, way_out = "Self", f"write '{target.actor.name}'"
        elif isinstance(part, MemberType) and _lacks_protocol(program, target, part):
            # For a bare `ID`, the compiler takes that of the module's default system.
            if is_actor and _OWN_ID.search(place.text):
                continue
            name = spell(part)
            way_out = "give that type a generic parameter of its own, or make it concrete"
        else:
            continue
        yield Finding(
            f"a remote call of '{target.decl.full_name}' will throw: the receiver cannot work out "
            f"what '{name}' is ({SEEN_ON})",
            at=place,
            help=way_out,
        )
        return


def _lacks_protocol(program: Program, target: Target, member: MemberType) -> bool:
    """An identifier names an associated type's protocol only where the base has several."""
    if not isinstance(member.base, GenericParameter):
        return False
    bounds = environment.bounds(program, member.base, target.decl)
    protocols = inheritance.most_refined(program, bounds.protocols)
    return not bounds.unknown and sum(not is_marker(each) for each in protocols) == 1
