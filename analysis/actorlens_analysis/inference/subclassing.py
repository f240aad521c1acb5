"""`super`, and the `Self` of a class, which is known only when the code runs."""

from __future__ import annotations

from actorlens_analysis.inference import building, checked, traversal
from actorlens_analysis.inference.checker import Candidate, Checker, Solution, has_holes, unresolved
from actorlens_analysis.semantics import classes, generics, inheritance, signatures
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.types import (
    ExistentialType,
    MetatypeType,
    NominalType,
    Substitution,
    Type,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


def super_value(checker: Checker, at: tree.Node) -> Solution:
    own = checker.local("self")
    subclass = classes.class_of(own.type) if isinstance(own, checked.Variable) else None
    chain = inheritance.class_chain(checker.program, subclass) if subclass else []
    if not isinstance(own, checked.Variable) or len(chain) < 2:
        return unresolved(at, "the superclass is not known")
    parent = MetatypeType(chain[1]) if isinstance(own.type, MetatypeType) else chain[1]
    return Solution(building.converted(building.read(at, own), checked.Conversion.SUPER, parent))


def is_super(value: checked.Expression | None) -> bool:
    while isinstance(value, checked.Convert) and value.conversion is checked.Conversion.UPCAST:
        value = value.operand
    return isinstance(value, checked.Convert) and value.conversion is checked.Conversion.SUPER


def class_variable(received: checked.Variable | None) -> checked.Variable | None:
    """What holds `Self` in a member that receives this. Closures capture it without the object."""
    if received is None or not classes.may_be_subclass(received.type):
        return None
    if isinstance(received.type, MetatypeType):
        return received
    return checked.Variable("<Self>", MetatypeType(received.type))


def with_class(
    checker: Checker, received: checked.Variable | None, body: checked.Block
) -> checked.Block:
    """The body, after it has asked the object for its class if it needs that."""
    variable, at = checker.own_class, checker.function.name_node
    if (
        received is None
        or variable is None
        or variable is received
        or not traversal.mentions(body, variable)
    ):
        return body
    asked = building.library_call(
        checker, at, "type", (received.type,), building.read(at, received)
    )
    return building.block(checked.Declare(checked.Bind(variable), asked), *body.statements)


def named_class(checker: Checker, candidate: Candidate, bindings: Substitution) -> Type | None:
    """The type that a class's member is used on, with the generic arguments that the use tells."""
    if candidate.receiver is None or not classes.is_in_hierarchy(checker.program, candidate.decl):
        return None
    value = candidate.receiver.expression
    while isinstance(value, checked.Convert) and value.conversion in _UPWARD:
        value = value.operand
    named = value.type.instance if isinstance(value.type, MetatypeType) else value.type
    owner = signatures.enclosing_self(checker.program, candidate.decl)
    assert isinstance(owner, NominalType)
    if isinstance(named, ExistentialType):
        return checker.substitute(owner, bindings)
    if not isinstance(named, NominalType) or not has_holes(named):
        return named
    found = generics.bindings_of(checker.program, named)
    declared = generics.declared_type(checker.program, named.decl)
    for each in inheritance.class_chain(checker.program, declared):
        if each.decl is owner.decl:
            match(each, checker.substitute(owner, bindings), found)
    return NominalType(named.decl, tuple(found.values()))


_UPWARD = checked.Conversion.UPCAST, checked.Conversion.SUPER


def as_self(checker: Checker, declared: Type, named: Type) -> Type:
    """A result of `Self` or `Self?`, as a caller on this class sees it."""
    return checker.named("Optional", named) if wrapped_type(declared) else named
