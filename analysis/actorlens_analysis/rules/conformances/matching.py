"""Pairs the requirements of a protocol with a type's members, and says where a near miss differs.

Invariant: a difference is named only where it is certain. An associated type that is not written
out, like a type that is not known, fits anything.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.semantics import extensions, generics, inheritance, members, scopes
from actorlens_analysis.semantics.conformance import Lacks, conforms
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    Location,
    NominalDecl,
    PropertyDecl,
    StorageDecl,
    SubscriptDecl,
)
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import Signature, property_type, signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    HOLE,
    GenericParameter,
    Hole,
    MemberType,
    OpaqueType,
    Substitution,
    Type,
    contains,
    map_parts,
    walk,
)
from actorlens_analysis.syntax import tree


@dataclass(frozen=True, slots=True)
class Conformance:
    nominal: NominalDecl
    protocol: NominalDecl
    holder: NominalDecl | ExtensionDecl  # which declares it


@dataclass(frozen=True, slots=True)
class Difference:
    """Its span counts from its member's origin, so it outlasts edits elsewhere."""

    member: Decl
    start: int
    end: int
    reason: str
    is_label: bool = False  # all else fits

    @property
    def location(self) -> Location:
        return self.member.locate(self.start, self.end)

    @property
    def note(self) -> Note:
        return Note(self.reason, self.location)


def difference_at(member: Decl, node: tree.Node | None, reason: str) -> Difference:
    node = node or member.name_node
    return Difference(member, node.start, node.end, reason)


@dataclass(frozen=True, slots=True)
class Pairing:
    requirement: Decl
    witnesses: tuple[Decl, ...]  # the type's own if any fits, otherwise the defaults
    near_misses: tuple[Difference, ...]


def pairings(
    program: Program, nominal: NominalDecl, protocol: NominalDecl, within: Decl | None = None
) -> list[Pairing]:
    """With `within`, only for the requirements that have a namesake among its members."""
    names = {each.name for each in extensions.own_members(program, within or protocol)}
    return [
        _pairing(program, nominal, each)
        for each in extensions.own_members(program, protocol)
        if each.name in names
        and isinstance(each, FunctionDecl | StorageDecl)
        and "optional" not in each.modifiers
    ]


@query
def _pairing(program: Program, nominal: NominalDecl, requirement: Decl) -> Pairing:
    declared = generics.declared_type(program, nominal)
    assert isinstance(requirement.parent, NominalDecl)
    holders = inheritance.adoptions(program, nominal).protocols.get(requirement.parent, [nominal])
    fitting, near_misses = [], []
    for member in members.all_members(program, declared, requirement.name, nominal):
        is_loaded = any(scopes.loads(program, each.module, member.decl) for each in holders)
        if is_loaded and not member.decl.is_requirement:
            if found := _difference(program, nominal, requirement, member):
                near_misses.append(found)
            else:
                fitting.append(member.decl)
    own = [each for each in fitting if not extensions.owning_protocol(program, each)]
    written = (each for each in near_misses if each.member.file.is_users)
    return Pairing(requirement, tuple(own or fitting), tuple(written))


def value_signature(program: Program, decl: Decl) -> Signature:
    """A property's is that of its getter."""
    if isinstance(decl, FunctionDecl | CaseDecl):
        return signature(program, decl)
    assert isinstance(decl, PropertyDecl | SubscriptDecl)
    if getter := decl.accessor(FunctionKind.GETTER):
        return signature(program, getter)
    if isinstance(decl, SubscriptDecl):
        return signature(program, decl)
    return Signature((), property_type(program, decl))


def result_node(decl: Decl) -> tree.Node | None:
    return (
        decl.annotation if isinstance(decl, PropertyDecl) else getattr(decl.syntax, "result", None)
    )


def _difference(
    program: Program, nominal: NominalDecl, requirement: Decl, member: members.Member
) -> Difference | None:
    decl = member.decl
    if isinstance(decl, CaseDecl):
        return None if requirement.is_static else difference_at(decl, None, "this is a case")
    if isinstance(decl, StorageDecl) != isinstance(requirement, StorageDecl):
        kind = "property" if isinstance(requirement, StorageDecl) else "method"
        return difference_at(decl, None, f"this is no {kind}")
    if decl.is_static != requirement.is_static:
        return difference_at(decl, None, f"this is {'not ' * requirement.is_static}static")
    wanted, offered = value_signature(program, requirement), value_signature(program, decl)
    if len(wanted.parameters) != len(offered.parameters):
        counts = f"{len(offered.parameters)} parameters, not {len(wanted.parameters)}"
        return difference_at(decl, None, f"this takes {counts}")
    bindings = member.bindings(program)
    return (
        _in_types(program, nominal, requirement, decl, bindings)
        or _in_effects(decl, wanted, offered)
        or _in_setter(requirement, decl)
        or _in_constraints(program, requirement, decl, bindings)
        or label_difference(decl, wanted, offered)
    )


def _in_types(
    program: Program, nominal: NominalDecl, requirement: Decl, decl: Decl, bindings: Substitution
) -> Difference | None:
    wanted, offered = value_signature(program, requirement), value_signature(program, decl)

    def fits(given: Type, needed: Type) -> bool:
        return match(_loosened(given), _for_conformer(program, nominal, needed), bindings)

    for needed, given in zip(wanted.parameters, offered.parameters, strict=True):
        if needed.is_inout != given.is_inout or not fits(given.type, needed.type):
            spelled = "inout " * needed.is_inout + spell(needed.type).replace("Self.", "")
            node = given.syntax.type if given.syntax else None
            return difference_at(decl, node, f"this should be '{spelled}'")
    if decl.name != "init" and not fits(offered.result, wanted.result):
        spelled = spell(wanted.result).replace("Self.", "")
        return difference_at(decl, result_node(decl), f"the result should be '{spelled}'")
    return None


def _loosened(given: Type) -> Type:
    return HOLE if isinstance(given, OpaqueType) else map_parts(given, _loosened)


def _for_conformer(program: Program, nominal: NominalDecl, needed: Type) -> Type:
    declared = generics.declared_type(program, nominal)
    match needed:
        case GenericParameter(name="Self"):
            return declared
        case MemberType(GenericParameter(name="Self") as own, name) if is_written_type(
            program, nominal, name
        ):
            return substitute(program, needed, {own: declared})
        case MemberType():
            return HOLE
    return map_parts(needed, lambda part: _for_conformer(program, nominal, part))


def is_written_type(program: Program, nominal: NominalDecl, name: str) -> bool:
    """Whether an associated type is stated, and so owes nothing to inference."""
    written = extensions.written_members(program, nominal, name)
    return len(written) == 1 and not isinstance(written[0], FunctionDecl | StorageDecl | CaseDecl)


def _in_effects(decl: Decl, wanted: Signature, offered: Signature) -> Difference | None:
    if offered.is_async > wanted.is_async:
        return word_difference(decl, "async", "the requirement is not 'async'")
    # A generic thrown type may turn out to be Never.
    if offered.throws > wanted.throws and offered.thrown is None:
        return word_difference(decl, "throws", "the requirement does not throw")
    if isinstance(decl, FunctionDecl) and offered.mutates_self > wanted.mutates_self:
        return word_difference(decl, "mutating", "the requirement is not 'mutating'")
    return None


def _in_setter(requirement: Decl, decl: Decl) -> Difference | None:
    if not isinstance(requirement, StorageDecl) or not requirement.accessor(FunctionKind.SETTER):
        return None
    if isinstance(decl, PropertyDecl) and decl.is_stored:
        is_constant = decl.is_let
    else:
        kinds = {each.kind for each in decl.members if isinstance(each, FunctionDecl)}
        is_constant = kinds == {FunctionKind.GETTER}
    return difference_at(decl, None, "this cannot be set") if is_constant else None


def word_difference(decl: Decl, word: str, reason: str) -> Difference:
    """At the last place where the header has the keyword, which is past any parameter's."""
    index = decl.header.partition("\0")[0].rfind(word)
    if index < 0:
        return difference_at(decl, None, reason)
    start = decl.syntax.start + index
    return Difference(decl, start, start + len(word), reason)


def _in_constraints(
    program: Program, requirement: Decl, decl: Decl, bindings: Substitution
) -> Difference | None:
    """The last parameter of an ad-hoc requirement has constraints that no protocol can state."""
    for condition in generics.own_requirements(program, decl):
        subject, protocol = condition.subject, condition.protocol
        if not isinstance(subject, GenericParameter) or subject.owner is not decl:
            continue
        bound = bindings.get(subject)
        if protocol is None or bound is None or contains(bound, Hole):
            continue
        if requirement.attribute("_adHoc") and subject is decl.generic_parameters[-1]:
            continue
        # The conformer's own parameters are bound outside the requirement's scope.
        if any(isinstance(p, GenericParameter) and p.owner is not requirement for p in walk(bound)):
            continue
        if isinstance(conforms(program, bound, protocol, requirement), Lacks):
            reason = f"the requirement passes '{spell(bound)}', which may not be '{protocol.name}'"
            return difference_at(decl, constraint_node(decl, subject), reason)
    return None


def constraint_node(decl: Decl, parameter: GenericParameter) -> tree.Node | None:
    """Where the header constrains a generic parameter, or else declares it."""
    if not isinstance(decl.syntax, tree.FunctionDecl):
        return None
    declared = [n for n in decl.syntax.generic_parameters if n.name.text == parameter.name]
    stated = [
        n for n in decl.syntax.requirements if decl.locate_node(n.left).text == parameter.name
    ]
    nodes: list[tree.Node] = [*(n for n in declared if n.constraint), *stated, *declared]
    return nodes[0] if nodes else None


def label_difference(decl: Decl, wanted: Signature, offered: Signature) -> Difference | None:
    for needed, given in zip(wanted.parameters, offered.parameters, strict=True):
        if needed.label != given.label:
            node = (given.syntax.label or given.syntax.name) if given.syntax else decl.name_node
            reason = f"this label should be '{needed.label or '_'}'"
            return Difference(decl, node.start, node.end, reason, is_label=True)
    return None
