"""What a set of generic requirements implies: which types are equal, and what each conforms to.

Type parameters (`T`, `T.Element`) are the nodes of a graph, and equal ones are merged. Protocols
can imply requirements without end, so theirs are followed only as deep as a question needs.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from actorlens_analysis.abi.protocols import protocol_order, unread_reason
from actorlens_analysis.semantics.conformance import Conforms, conforms
from actorlens_analysis.semantics.declarations import NominalDecl
from actorlens_analysis.semantics.generics import Requirement, RequirementKind, own_requirements
from actorlens_analysis.semantics.inheritance import inherited_protocols, superclass
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    GenericParameter,
    MemberType,
    NominalType,
    Type,
    UnknownType,
    map_parts,
    member_path,
    parts,
    walk,
)


def is_type_parameter(subject: Type) -> bool:
    return isinstance(member_path(subject)[0], GenericParameter)


def member_depth(types: Iterable[Type | None]) -> int:
    found = (part for each in types if each is not None for part in walk(each))
    return max((len(member_path(part)[1]) for part in found), default=0)


@dataclass(eq=False)
class _Node:
    term: Type  # any of its spellings
    depth: int
    merged_into: _Node | None = None
    members: dict[str, _Node] = field(default_factory=dict)
    protocols: set[NominalDecl] = field(default_factory=set)
    followed: set[NominalDecl] = field(default_factory=set)
    concrete: Type | None = None
    superclass: NominalType | None = None
    is_class: bool = False
    doubt: str | None = None

    @property
    def root(self) -> _Node:
        return self if self.merged_into is None else self.merged_into.root


class Constraints:
    def __init__(
        self,
        program: Program,
        parameters: Sequence[GenericParameter],
        requirements: Iterable[Requirement],
        depth: int,
    ) -> None:
        self._program = program
        self._parameters = {parameter: _Node(parameter, 0) for parameter in parameters}
        self._nodes = list(self._parameters.values())
        self._depth = depth
        for requirement in requirements:
            self._add(requirement)
        self._saturate()

    def reduce(self, subject: Type, _open: frozenset[_Node] = frozenset()) -> Type:
        """With each type parameter replaced by its concrete type or its first spelling."""
        if not is_type_parameter(subject):
            return map_parts(subject, lambda part: self.reduce(part, _open))
        node = self._ask(subject)
        if node in _open:
            return UnknownType(spell(subject), "it is required to equal a type that contains it")
        if node.concrete is not None:
            return self.reduce(node.concrete, _open | {node})
        return self.spellings(subject)[0]

    def spellings(self, subject: Type) -> list[Type]:
        """The type parameters equal to `subject`, in Swift's order; each has a reduced base."""
        wanted = self._ask(subject)
        queue: list[tuple[Type, _Node]] = [(p, node.root) for p, node in self._parameters.items()]
        seen = set()
        for term, node in queue:
            if node not in seen:
                seen.add(node)
                members = sorted(node.members.items())
                queue.extend((MemberType(term, name), member.root) for name, member in members)
        return [term for term, node in queue if node is wanted]

    def protocols(self, subject: Type) -> frozenset[NominalDecl]:
        return frozenset(self._ask(subject).protocols)

    def protocols_beyond_superclass(self, subject: Type) -> list[NominalDecl]:
        node = self._ask(subject)
        return [each for each in node.protocols if not self._superclass_conforms(node, each)]

    def superclass(self, subject: Type) -> NominalType | None:
        return self._ask(subject).superclass

    def is_class(self, subject: Type) -> bool:
        return self._ask(subject).is_class

    def doubt(self, subject: Type) -> str | None:
        """Why more may be required of `subject` than is known."""
        base_doubt = self.doubt(subject.base) if isinstance(subject, MemberType) else None
        return self._ask(subject).doubt or base_doubt

    def implies(self, requirement: Requirement) -> bool:
        subject, other = self.reduce(requirement.subject), requirement.other
        if requirement.kind is RequirementKind.SAME:
            return other is not None and subject == self.reduce(other)
        if not is_type_parameter(subject):
            return requirement.kind is not RequirementKind.UNKNOWN
        node = self._ask(subject)
        if requirement.protocol is not None:
            protocol = requirement.protocol
            return protocol in node.protocols or self._superclass_conforms(node, protocol)
        if requirement.kind is RequirementKind.SUPERCLASS:
            return isinstance(other, NominalType) and self._descends(node.superclass, other)
        return requirement.kind is RequirementKind.CLASS and node.is_class

    def _superclass_conforms(self, node: _Node, protocol: NominalDecl) -> bool:
        base = node.superclass
        return base is not None and isinstance(conforms(self._program, base, protocol), Conforms)

    def _ask(self, subject: Type) -> _Node:
        node = self._node(subject)
        self._depth = max(self._depth, node.depth)
        self._saturate()
        return node.root

    def _node(self, subject: Type) -> _Node:
        if isinstance(subject, MemberType):
            base = self._node(subject.base)
            if subject.name not in base.members:
                member = _Node(MemberType(base.term, subject.name), base.depth + 1)
                base.members[subject.name] = member
                self._nodes.append(member)
            return base.members[subject.name].root
        assert isinstance(subject, GenericParameter)
        if subject not in self._parameters:
            self._parameters[subject] = _Node(subject, 0)
            self._nodes.append(self._parameters[subject])
        return self._parameters[subject].root

    def _add(self, requirement: Requirement) -> None:
        if requirement.kind is RequirementKind.SAME and requirement.other is not None:
            self._equate(requirement.subject, requirement.other)
        elif is_type_parameter(requirement.subject):
            node = self._node(requirement.subject)
            if requirement.protocol is not None:
                if requirement.protocol.is_library("SIMDScalar"):
                    node.doubt = "the requirements of 'SIMDScalar' are not all declared"
                node.protocols |= inherited_protocols(self._program, requirement.protocol)
            elif requirement.kind is RequirementKind.UNKNOWN:
                node.doubt = unread_reason(requirement.other)
            else:
                node.is_class = True
                self._bound(node, requirement.other)

    def _bound(self, node: _Node, base: Type | None) -> None:
        if isinstance(base, NominalType) and not self._descends(node.superclass, base):
            node.superclass = base

    def _descends(self, subject: Type | None, base: NominalType) -> bool:
        seen = set()
        while isinstance(subject, NominalType) and subject.decl not in seen:
            seen.add(subject.decl)
            subject = superclass(self._program, subject.decl)
        return base.decl in seen

    def _equate(self, left: Type, right: Type) -> None:
        if is_type_parameter(left) and is_type_parameter(right):
            self._merge(self._node(left), self._node(right))
        elif is_type_parameter(right):
            self._equate(right, left)
        elif is_type_parameter(left):
            node = self._node(left)
            if node.concrete is None or isinstance(node.concrete, UnknownType):
                node.concrete = right
            elif not is_type_parameter(node.concrete):
                self._equate_parts(node.concrete, right)
        else:
            self._equate_parts(left, right)

    def _equate_parts(self, left: Type, right: Type) -> None:
        for left_part, right_part in zip(parts(left), parts(right), strict=False):
            if left_part != right_part:
                self._equate(left_part, right_part)

    def _merge(self, first: _Node, second: _Node) -> None:
        kept, gone = sorted((first.root, second.root), key=lambda node: node.depth)
        if kept is gone:
            return
        gone.merged_into = kept
        kept.protocols |= gone.protocols
        kept.followed |= gone.followed
        kept.is_class |= gone.is_class
        kept.doubt = kept.doubt or gone.doubt
        self._bound(kept, gone.superclass)
        if gone.concrete is not None:
            self._equate(kept.term, gone.concrete)
        for name, member in gone.members.items():
            self._merge(kept.root.members.setdefault(name, member), member)

    def _saturate(self) -> None:
        changed = True
        while changed:
            changed = False
            for node in self._nodes:
                if node.merged_into is None:
                    changed |= self._follow_protocols(node) | self._follow_concrete(node)

    def _follow_protocols(self, node: _Node) -> bool:
        if node.depth > self._depth or node.protocols == node.followed:
            return False
        pending = sorted(node.protocols - node.followed, key=protocol_order)
        node.followed.update(pending)
        for protocol in pending:
            for requirement in own_requirements(self._program, protocol):
                subject = _rebased(requirement.subject, node.term)
                other = requirement.other and _rebased(requirement.other, node.term)
                self._add(Requirement(subject, requirement.kind, requirement.protocol, other))
        return True

    def _follow_concrete(self, node: _Node) -> bool:
        """The members of a concrete type are concrete too."""
        if node.concrete is None:
            return False
        changed = False
        for name, member in list(node.members.items()):
            if member.root.concrete is None and member.root.depth <= self._depth + 1:
                witness = substitute(self._program, MemberType(node.concrete, name), {})
                if not is_type_parameter(witness):
                    member.root.concrete = witness
                    changed = True
                elif self._node(witness) is not member.root:
                    self._merge(self._node(witness), member)
                    changed = True
        return changed


def _rebased(subject: Type, conforming: Type) -> Type:
    """A protocol's only generic parameter is `Self`."""
    if isinstance(subject, GenericParameter):
        return conforming
    return map_parts(subject, lambda part: _rebased(part, conforming))
