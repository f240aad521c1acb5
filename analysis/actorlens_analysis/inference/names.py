"""What a name or a member means: a variable, a type, or a set of overloads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from actorlens_analysis.inference import (
    building,
    checked,
    closures,
    coercion,
    expressions,
    faults,
    key_paths,
    overloads,
    spelled_types,
    subclassing,
    wrappers,
)
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Solution,
    has_holes,
    needs_context,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics import (
    associated_types,
    environment,
    extensions,
    generics,
    members,
    scopes,
    signatures,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    Module,
    NominalDecl,
    PropertyDecl,
    ancestors,
)
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.resolution import Resolver
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    Hole,
    MetatypeType,
    NominalType,
    TupleType,
    Type,
    UnknownType,
    is_generic,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

Name: TypeAlias = tree.NameExpr | tree.MemberExpr


@dataclass(slots=True)
class Overloads:
    name: str
    candidates: list[Candidate]


Meaning: TypeAlias = Solution | Overloads


def meanings(checker: Checker, node: Name, expected: Type) -> Iterator[Meaning]:
    """Each scope's reading of the name, innermost first."""
    if isinstance(node, tree.NameExpr):
        found = _unqualified(checker, node)
    elif node.base is None:
        found = _implicit_member(checker, node, expected)
    else:
        found = _qualified(checker, node, node.base)
    for meaning in found:
        if isinstance(meaning, Overloads) and node.labels is not None:
            labels = tuple(None if label == "_" else label for label in node.labels)
            kept = [c for c in meaning.candidates if getattr(c.decl, "labels", labels) == labels]
            meaning = Overloads(meaning.name, kept)
        if isinstance(meaning, Solution) or meaning.candidates:
            yield meaning


def missing(checker: Checker, node: Name) -> Solution:
    """For a name without a meaning. The library that we know is partial, so it may yet exist."""
    name = node.name.text
    if isinstance(node, tree.NameExpr):
        return wrappers.projection(checker, node) or unresolved(
            node, scopes.why_missing(checker.program, checker.context.file, name)
        )
    if node.base is None:
        raise needs_context(f"which type '.{name}' belongs to")
    if projected := wrappers.projection(checker, node):
        return projected
    base = expressions.check_in_chain(checker, node.base)
    owner = base.type.instance if isinstance(base.type, MetatypeType) else base.type
    reason = scopes.why_no_member(checker.program, checker.context.file, spell(owner), name)
    reason = owner.reason if isinstance(owner, UnknownType) else reason
    found = unresolved(node, reason, [base.expression])
    return faults.attached(found, faults.of_member(checker, node, base))


def value(checker: Checker, node: Name, expected: Type) -> Solution:
    """The name used without a call."""
    if isinstance(node, tree.NameExpr) and is_operator(node.name.text):
        return closures.operator_value(checker, node, expected)
    failure: MismatchError | None = None
    for meaning in meanings(checker, node, expected):
        try:
            if isinstance(meaning, Solution):
                return meaning
            if stored := [each for each in meaning.candidates if is_plain_value(each.decl)]:
                return overloads.resolve(
                    checker, meaning.name, stored, Arguments(node, name=node.name), expected
                )
            return closures.function_value(checker, node, meaning, expected)
        except MismatchError as error:
            failure = failure or error
            if isinstance(node, tree.NameExpr):
                break
    if failure:
        raise failure
    found = key_paths.dynamic_member(checker, node, expected)
    return found or closures.unapplied_method(checker, node, expected) or missing(checker, node)


def is_plain_value(decl: Decl) -> bool:
    return isinstance(decl, PropertyDecl) or (
        isinstance(decl, CaseDecl) and not decl.element.payload
    )


def _type_arguments(checker: Checker, node: Name) -> tuple[Type, ...]:
    return tuple(map(checker.resolve, node.generic_arguments))


def _resolver(checker: Checker) -> Resolver:
    return Resolver(checker.program, checker.context, in_header=False)


def _as_type(checker: Checker, node: tree.Node, named: Type) -> Solution:
    return Solution(building.type_value(node, checker.substitute(named, {})))


def _unqualified(checker: Checker, node: tree.NameExpr) -> Iterator[Meaning]:
    name, program = node.name.text, checker.program
    local = checker.local(name)
    if isinstance(local, checked.Variable) and local.is_wrapper:
        yield wrappers.wrapped_value(checker, building.read(node, local))
    elif isinstance(local, checked.Variable):
        yield Solution(building.read(node, local), is_unwrappable=local.is_implicitly_unwrapped)
    elif local is not None:
        outer = generics.parameters_in_scope(program, local[0].parent) if local[0].parent else ()
        bindings = {each: checker.substitute(each, {}) for each in outer}
        yield Overloads(name, [Candidate(function, bindings) for function in local])
    if name == "super":
        yield subclassing.super_value(checker, node)
    if name == "Self" and checker.own_class:
        yield Solution(building.read(node, checker.own_class))
        return
    resolver, arguments = _resolver(checker), _type_arguments(checker, node)
    is_innermost = True
    for scope in ancestors(checker.context):
        if isinstance(scope, NominalDecl | ExtensionDecl):
            yield from _in_type(checker, node, scope, is_innermost)
            is_innermost = False
        if named := resolver.lookup_in(scope, name, arguments):
            yield _as_type(checker, node, named)
    yield from _at_top_level(
        checker, node, list(scopes.top_level(program, checker.context.file, name))
    )
    if name in ("Any", "AnyObject") and (named := resolver.lookup(name)):
        yield _as_type(checker, node, named)


def _at_top_level(checker: Checker, node: Name, decls: list[Decl]) -> Iterator[Meaning]:
    if decls and isinstance(decls[0], NominalDecl | AliasDecl):
        if named := _resolver(checker).choose(decls, None, _type_arguments(checker, node)):
            yield _as_type(checker, node, named)
        return
    file = checker.context.file
    variables = [decl for decl in decls if isinstance(decl, PropertyDecl)]
    ranks = [scopes.shadowing_rank(decl, file) for decl in variables]
    if ranks[1:] and ranks[0] == ranks[1]:
        yield unresolved(node, f"'{node.name.text}' is declared more than once")
        return
    functions = [decl for decl in decls if isinstance(decl, FunctionDecl)]
    yield Overloads(node.name.text, [Candidate(decl) for decl in (*variables[:1], *functions)])


def _in_type(
    checker: Checker, node: tree.NameExpr, scope: Decl, is_innermost: bool
) -> Iterator[Meaning]:
    """Members of an enclosing type, reached through an implicit `self`."""
    own_type = signatures.enclosing_self(checker.program, scope)
    assert own_type is not None
    own_type, name = checker.substitute(own_type, {}), node.name.text
    receiver = checker.local("self") if is_innermost else None
    if name == "self":
        yield _as_type(checker, node, own_type)
    elif extensions.nominal_of(checker.program, scope) is None:
        # Any name may be a member of the unknown type, and would hide a global one.
        found = scopes.top_level(checker.program, scope.file, name)
        if all(isinstance(decl, PropertyDecl) for decl in found):
            yield unresolved(node, f"'{name}' may belong to '{scope.name}', which is not known")
    else:
        if isinstance(receiver, checked.Variable):
            own = Solution(building.read(node, receiver))
            if wrapped_type(own.type) and not wrapped_type(own_type):
                own = unresolved(node, "'self' is optional here", (), own_type)
            yield member_overloads(checker, own, name)
        yield member_overloads(checker, _as_type(checker, node, own_type), name)


def member_overloads(checker: Checker, base: Solution, name: str) -> Overloads:
    """Instance members of a value, or static ones of a metatype."""
    owner, wants_static = base.type, isinstance(base.type, MetatypeType)
    if isinstance(owner, MetatypeType):
        if isinstance(owner.instance, ExistentialType) and not owner.is_existential:
            return Overloads(name, _members_of_conformers(checker, owner.instance, name))
        owner = owner.instance
    program = checker.program
    return Overloads(
        name,
        [
            Candidate(member.decl, member.bindings(program), _as_owner(base, member))
            for member in members.lookup_members(program, owner, name, checker.context)
            if _is_static(member.decl) == wants_static
        ],
    )


def _members_of_conformers(
    checker: Checker, protocols: ExistentialType, name: str
) -> list[Candidate]:
    """`.plain` for a protocol, declared in `extension Style where Self == Plain`."""
    found = members.lookup_members(checker.program, protocols, name, checker.context)
    return [
        Candidate(each.decl)
        for each in found
        if each.decl.is_static
        and isinstance(each.decl.parent, ExtensionDecl)
        and any(
            r.is_same_type
            for r in (
                *each.decl.parent.syntax.requirements,
                *getattr(each.decl.syntax, "requirements", ()),
            )
        )
    ]


def _as_owner(base: Solution, member: members.Member) -> Solution:
    value, owner = base.expression, member.owner
    if isinstance(value.type, MetatypeType) or not isinstance(owner, NominalType):
        return base
    if owner == value.type:
        return base
    upcast = checked.Convert(value.start, value.end, owner, checked.Conversion.UPCAST, value)
    return replace(base, expression=upcast)


def _is_static(decl: Decl) -> bool:
    return decl.is_static or isinstance(decl, CaseDecl) or decl.name == "init"


def _implicit_member(checker: Checker, node: tree.MemberExpr, expected: Type) -> Iterator[Meaning]:
    owner: Type | None = expected
    while owner is not None and not isinstance(owner, Hole):
        if isinstance(owner, UnknownType):
            yield unresolved(node, owner.reason)
            return
        # On an optional, `.init` means the wrapped type's.
        if not (node.name.text == "init" and wrapped_type(owner)):
            base = Solution(building.type_value(node, owner))
            found = member_overloads(checker, base, node.name.text)
            for candidate in found.candidates if has_holes(owner) else ():
                _bind_by_result(checker, candidate)
            yield found
        owner = wrapped_type(owner)


def with_implied_root(node: tree.Expr, expected: Type) -> tree.Expr | None:
    """`.a.b()` with the expected type written before it. None for any other expression."""
    owner = without_optionals(expected)
    first = node.callee if isinstance(node, tree.CallExpr) else node
    if not isinstance(owner, NominalType | ExistentialType) or (
        isinstance(first, tree.MemberExpr) and first.base is None
    ):
        return None

    def rooted(part: tree.Expr) -> tree.Expr | None:
        match part:
            case tree.MemberExpr(base=None):
                return replace(part, base=prechecked(building.type_value(part, owner)))
            case tree.MemberExpr() | tree.SubscriptExpr() if part.base and (
                base := rooted(part.base)
            ):
                return replace(part, base=base)
            case tree.CallExpr() if callee := rooted(part.callee):
                return replace(part, callee=callee)
            case tree.PostfixExpr() if operand := rooted(part.operand):
                return replace(part, operand=operand)
        return None

    return rooted(node)


def _bind_by_result(checker: Checker, candidate: Candidate) -> None:
    """`.name` has the type that it is a member of, which may tell that type's arguments."""
    result = overloads.signature_of(checker, candidate.decl).result
    owner = extensions.owning_nominal(checker.program, candidate.decl)
    if isinstance(result, NominalType) and result.decl is owner and not is_generic(result):
        candidate.bindings = generics.bindings_of(checker.program, result)


def _as_module(checker: Checker, node: tree.Expr) -> Module | None:
    """A module's name means the module only where it means nothing else."""
    if not isinstance(node, tree.NameExpr):
        return None
    module = scopes.module_named(checker.program, checker.context.file, node.name.text)
    return module if module and not any(meanings(checker, node, HOLE)) else None


def _qualified(checker: Checker, node: tree.MemberExpr, base_node: tree.Expr) -> Iterator[Meaning]:
    name, program, file = node.name.text, checker.program, checker.context.file
    if module := _as_module(checker, base_node):
        yield from _at_top_level(checker, node, scopes.in_module(program, module, name, file))
        return
    is_tuple = name == "self" and isinstance(base_node, tree.TupleExpr)
    if is_tuple and (named := spelled_types.spelled_type(checker, base_node)):
        yield _as_type(checker, node, named)
        return
    base = expressions.check_in_chain(checker, base_node)
    if name == "self" and node.name.end - node.name.start == len(name):  # with no backticks
        yield base
        return
    yield from members_of(checker, node, base)
    if base.is_unwrappable:
        yield from members_of(checker, node, coercion.force_unwrap(base))
    for other in base.runners_up:
        yield from members_of(checker, node, other)


def members_of(checker: Checker, node: tree.MemberExpr, base: Solution) -> Iterator[Meaning]:
    name, held = node.name.text, base.type
    if isinstance(held, TupleType):
        index = (
            int(name)
            if name.isdecimal()
            else held.labels.index(name)
            if name in held.labels
            else -1
        )
        if 0 <= index < len(held.elements):
            element = checked.TupleElement(
                node.start, node.end, held.elements[index], base.expression, index
            )
            yield Solution(element, base.cost)
        return
    yield member_overloads(checker, base, name)
    if isinstance(held, MetatypeType) and _names_type(checker, held.instance, name):
        nested = _resolver(checker).member(held.instance, name, _type_arguments(checker, node))
        if nested is not None:
            yield _as_type(checker, node, nested)


def _names_type(checker: Checker, base: Type, name: str) -> bool:
    if name == "Type" or not isinstance(base, environment.ABSTRACT_TYPES):
        return not isinstance(base, UnknownType | Hole)
    protocols = environment.bounds(checker.program, base, checker.generic_scope).protocols
    return any(associated_types.protocol_aliases(checker.program, p, name) for p in protocols)
