"""A witness is seen as widely as its conformance."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.conformances.access import (
    ACCESS_KEYWORDS,
    Access,
    effective_access,
    stated_access,
)
from actorlens_analysis.rules.conformances.matching import Conformance, pairings
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import AliasDecl, Decl, NominalDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("inaccessible-witness")


def check(program: Program, conformance: Conformance, decl: Decl) -> Iterator[Finding]:
    nominal, protocol = conformance.nominal, conformance.protocol
    needed = min(effective_access(program, nominal), effective_access(program, protocol))
    for witnesses in _witnesses(program, conformance, decl):
        if witnesses and all(stated_access(each) < needed for each in witnesses):
            witness = witnesses[0]
            if witness.parent is decl and witness.file.is_users:
                yield Finding(
                    f"'{witness.full_name}' fulfils a requirement of '{protocol.name}', so it must "
                    f"be as visible as that conformance: {needed.keyword}",
                    at=witness.location,
                    fixes=(_widen(witness, needed),),
                )


def _witnesses(
    program: Program, conformance: Conformance, decl: Decl
) -> Iterator[tuple[Decl, ...]]:
    nominal, protocol = conformance.nominal, conformance.protocol
    for pairing in pairings(program, nominal, protocol, decl):
        # The compiler has its own `id`, whatever else is so named.
        if pairing.requirement.name not in ("id", "actorSystem"):
            yield pairing.witnesses
    for member in extensions.own_members(program, protocol):
        if isinstance(member, AliasDecl) and member.is_associated_type:
            written = extensions.written_members(program, nominal, member.name)
            yield tuple(each for each in written if isinstance(each, AliasDecl | NominalDecl))


def _widen(witness: Decl, needed: Access) -> Fix:
    syntax, title = witness.syntax, f"Make '{witness.full_name}' {needed.keyword}"
    written = next(
        (m for m in syntax.modifiers if m.name in ACCESS_KEYWORDS and not m.detail), None
    )
    if written is not None:
        return Fix(title, (Edit(witness.locate_node(written), needed.keyword),))
    first = (
        syntax.modifiers[0] if syntax.modifiers else getattr(syntax, "keyword", witness.name_node)
    )
    return Fix(title, (edits.insert_before(witness.locate_node(first), f"{needed.keyword} "),))
