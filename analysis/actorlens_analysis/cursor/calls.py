"""The distributed method or property that a name in a body stands for.

Never a guess: where the call cannot be typed, the receiver's type must leave just one candidate.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.cursor.enclosing import code_around
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics import generics, members, signatures
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    Location,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target, target_of
from actorlens_analysis.semantics.types import (
    GenericParameter,
    Hole,
    MemberType,
    OpaqueType,
    OpenedType,
    Substitution,
    Type,
    UnknownType,
    contains,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_NOT_CONCRETE = (GenericParameter, Hole, MemberType, OpaqueType, OpenedType, UnknownType)
_Name = tree.NameExpr | tree.MemberExpr


@dataclass(frozen=True, slots=True)
class Called:
    target: Target
    bindings: Substitution  # the call's own generic arguments, as far as they are concrete
    location: Location


def called_at(program: Program, function: FunctionDecl, offset: int) -> Called | None:
    around = code_around(function, offset)
    if any(isinstance(each, tree.TypeDecl) for each in around):
        return None  # its members have bodies of their own
    names = (n for n in around if isinstance(n, _Name) and n.name in around)
    name = next((each for each in names if program.has_distributed(each.name.text)), None)
    body = checked_body(program, function) if name else None
    if name is None or body is None:
        return None
    call = next((n for n in around if isinstance(n, tree.CallExpr) and n.callee is name), None)
    use = _checked_use(program, body, name, call) or _only_candidate(program, body, name, call)
    decl, bindings = use or (None, {})
    if not isinstance(decl, FunctionDecl | PropertyDecl) or not decl.is_distributed:
        return None
    target = target_of(program, decl)
    if target is None:
        return None
    # A protocol's `Self` is no generic argument of the accessor.
    own_self = target.actor.generic_parameters if target.actor.is_protocol else ()
    concrete = {
        parameter: bound
        for parameter, bound in bindings.items()
        if parameter not in own_self and not contains(bound, _NOT_CONCRETE)
    }
    return Called(target, concrete, function.locate_node(name.name))


def _checked_use(
    program: Program, body: checked.CheckedBody, name: _Name, call: tree.CallExpr | None
) -> tuple[Decl, Substitution] | None:
    for node in traversal.descendants(body):
        if isinstance(node, checked.Call):
            decl: Decl = node.callee.function
            arguments = node.callee.arguments
        elif isinstance(node, checked.Access):
            decl, arguments = node.storage, node.type_arguments
        else:
            continue
        is_here = node.start <= name.name.start and node.end in (name.end, (call or name).end)
        if is_here and decl.name == name.name.text:
            parameters = generics.parameters_in_scope(program, decl)
            return decl, dict(zip(parameters, arguments, strict=False))
    return None


def _only_candidate(
    program: Program, body: checked.CheckedBody, name: _Name, call: tree.CallExpr | None
) -> tuple[Decl, Substitution] | None:
    receiver = _receiver_type(program, body, name)
    found = members.lookup_members(program, receiver, name.name.text, body.decl) if receiver else []
    if len(found) > 1 and call is not None:
        labels = tuple(each.label.text if each.label else None for each in call.arguments)
        found = [each for each in found if _may_take(program, each.decl, labels)]
    return (found[0].decl, found[0].bindings(program)) if len(found) == 1 else None


def _receiver_type(program: Program, body: checked.CheckedBody, name: _Name) -> Type | None:
    nodes = traversal.descendants(body)
    if isinstance(name, tree.NameExpr):
        is_shadowed = any(name.name.text in _declared_names(each) for each in nodes)
        return None if is_shadowed else signatures.enclosing_self(program, body.decl)
    span = name.base and (name.base.start, name.base.end)
    held = (e.type for e in nodes if isinstance(e, checked.Expression) and (e.start, e.end) == span)
    return next((without_optionals(t) for t in held if not isinstance(t, UnknownType)), None)


def _declared_names(node: object) -> list[str]:
    match node:
        case checked.Bind(variable=variable):
            return [variable.name]
        case checked.Closure() | checked.CheckedBody():
            return [each.name for each in node.parameters]
        case checked.LocalFunction(body=local):
            return [local.decl.name]
    return []


def _may_take(program: Program, decl: Decl, labels: tuple[str | None, ...]) -> bool:
    if not isinstance(decl, FunctionDecl):
        return True
    remaining = list(labels)
    for parameter in signatures.signature(program, decl).parameters:
        if remaining[:1] == [parameter.label]:
            del remaining[0]
        elif parameter.default is None:
            return False
    return not remaining
