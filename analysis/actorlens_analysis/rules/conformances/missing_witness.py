"""A distributed actor, an actor system and its parts have all that their protocols require."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix, Note
from actorlens_analysis.rules.conformances.ad_hoc_requirement import is_ad_hoc
from actorlens_analysis.rules.conformances.inventory import is_of_system
from actorlens_analysis.rules.conformances.matching import (
    Conformance,
    Difference,
    Pairing,
    pairings,
)
from actorlens_analysis.rules.conformances.stubs import stubs_fix
from actorlens_analysis.rules.places import heading_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import scopes, unseen
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, NominalDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("missing-witness")


def check(program: Program, conformance: Conformance, decl: Decl) -> Iterator[Finding]:
    nominal, protocol = conformance.nominal, conformance.protocol
    if not is_known_whole(protocol):
        return
    paired = pairings(program, nominal, protocol)
    taken = {witness for each in paired for witness in each.witnesses}
    unmet = []
    for pairing in paired:
        if pairing.witnesses or is_ad_hoc(pairing.requirement):
            continue
        if may_be_supplied(program, conformance, pairing.requirement.name):
            continue
        misses = tuple(each for each in pairing.near_misses if each.member not in taken)
        relabelled = [each for each in pairing.near_misses if each.is_label]
        if len(relabelled) != 1 or relabelled[0] not in misses:
            unmet.append(Pairing(pairing.requirement, (), misses))
        elif relabelled[0].member.parent is decl:
            yield _wrong_labels(conformance, pairing.requirement, relabelled[0])
    if unmet and decl is conformance.holder:
        yield _unmet(program, conformance, unmet)


def is_known_whole(protocol: NominalDecl) -> bool:
    """The library's other protocols may have defaults that the prelude leaves out."""
    is_plain = protocol.name in ("CustomStringConvertible", "CustomDebugStringConvertible")
    return not protocol.module.is_library or is_of_system(protocol) or is_plain


def may_be_supplied(program: Program, conformance: Conformance, name: str) -> bool:
    nominal, protocol = conformance.nominal, conformance.protocol
    # An unread module may give defaults to any protocol that is not ours.
    is_open = protocol.module is not nominal.module or protocol.module.is_library
    return (
        unseen.may_have_member(program, nominal, name)
        or (is_open and bool(scopes.module_imports(program, nominal.module).unread))
        or not name.isidentifier()  # an operator may be global
    )


def _wrong_labels(conformance: Conformance, requirement: Decl, found: Difference) -> Finding:
    member, changes = found.member, []
    if isinstance(member, FunctionDecl) and isinstance(requirement, FunctionDecl):
        for node, label in zip(member.parameters, requirement.labels, strict=True):
            names = dict.fromkeys((label or "_", member.locate_node(node.name).text))
            place = member.locate((node.label or node.name).start, node.name.end)
            changes.append(Edit(place, " ".join(names)))
    return Finding(
        f"'{member.full_name}' does not fulfil '{requirement.full_name}' of "
        f"'{conformance.protocol.name}': the labels differ",
        at=member.location,
        notes=(found.note,),
        fixes=(Fix(f"Rename it to '{requirement.full_name}'", tuple(changes)),) * bool(changes),
    )


def _unmet(program: Program, conformance: Conformance, unmet: list[Pairing]) -> Finding:
    names = ", ".join(f"'{each.requirement.full_name}'" for each in unmet)
    notes = [each.note for pairing in unmet for each in pairing.near_misses]
    absent = [each.requirement for each in unmet if not each.near_misses]
    notes += (
        Note(f"'{each.full_name}' is required here", each.location)
        for each in absent
        if each.file.is_users
    )
    return Finding(
        f"'{conformance.nominal.name}' does not conform to '{conformance.protocol.name}': nothing "
        f"fulfils {names}",
        at=heading_of(conformance.holder),
        notes=tuple(notes),
        fixes=(stubs_fix(program, conformance, absent),) if absent else (),
    )
