"""The checked call, access or case that one declaration makes of its solved arguments."""

from __future__ import annotations

from dataclasses import replace

from actorlens_analysis.inference import (
    building,
    checked,
    coercion,
    macros,
    overloads,
    places,
    solving,
    subclassing,
)
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    Cost,
    Solution,
    has_holes,
    needs_context,
    unresolved,
)
from actorlens_analysis.semantics import (
    classes,
    extensions,
    generics,
    signatures,
    unset,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionDecl,
    FunctionKind,
    StorageDecl,
)
from actorlens_analysis.semantics.environment import ABSTRACT_TYPES
from actorlens_analysis.semantics.signatures import Parameter, Signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    MetatypeType,
    OpenedType,
    Type,
    first_unknown,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


def build(
    checker: Checker,
    candidate: Candidate,
    signature: Signature,
    arguments: Arguments,
    solved: solving.Solved,
) -> Solution:
    decl, bindings, at, name = candidate.decl, solved.bindings, arguments.at, arguments.name
    types = tuple(bindings[each] for each in generics.parameters_in_scope(checker.program, decl))
    result = coercion.upper_bound(checker, checker.substitute(signature.result, bindings))
    values = tuple(
        _argument(checker, parameter, found, at, solved, types)
        for parameter, found in zip(signature.parameters, solved.values, strict=True)
    )
    named = subclassing.named_class(checker, candidate, bindings)
    if named is not None and classes.returns_self(decl):
        result = subclassing.as_self(checker, result, named)
    receiver = _receiver(checker, candidate, named)
    is_exact = subclassing.is_super(receiver)
    value: checked.Expression
    if isinstance(decl, CaseDecl):
        value = checked.MakeCase(at.start, at.end, result, decl, values)
    elif isinstance(decl, StorageDecl):
        is_direct = places.is_direct(checker, decl, receiver)
        is_exact |= places.is_own_storage(checker, decl, receiver)
        value = checked.Access(
            at.start, at.end, result, decl, types, receiver, values, is_direct, name, is_exact
        )
    else:
        assert isinstance(decl, FunctionDecl)
        if signature.mutates_self and receiver is not None:
            receiver = places.for_mutation(checker, receiver)
        callee = checked.Reference(decl, types)
        effects = signature.is_async, signature.throws
        value = checked.Call(
            at.start, at.end, result, callee, receiver, values, *effects, name, is_exact
        )
    if reason := unset.why_unset(checker.program, decl):
        return unresolved(at, f"'{decl.name}' is unset: {reason}", [value], result)
    mentioned = (result, *types, *[each.type for each in signature.parameters])
    if unknown := next(filter(None, map(first_unknown, mentioned)), None):
        return unresolved(at, unknown.reason, [value], result)
    cost = sum(each.cost for found in solved.values for each in found)
    cost += candidate.receiver.cost if candidate.receiver else 0
    cost += Cost.DISFAVORED * overloads.is_disfavored(candidate)
    return Solution(value, cost, solved.is_flexible, signatures.is_implicitly_unwrapped(decl))


def _receiver(
    checker: Checker, candidate: Candidate, named: Type | None
) -> checked.Expression | None:
    if candidate.receiver is None:
        return None
    value, program = candidate.receiver.expression, checker.program
    held = value.type
    if isinstance(held, ExistentialType):
        return building.converted(value, checked.Conversion.OPEN, OpenedType(held))
    if not isinstance(held, MetatypeType):
        return value
    if named is not None:
        if not classes.is_called_on_class(program, candidate.decl):
            return None
        if has_holes(named):
            raise needs_context(f"the generic arguments of '{spell(named)}'")
        if held.is_existential:
            return building.converted(value, checked.Conversion.UPCAST, MetatypeType(named))
        return building.type_value(value, named) if has_holes(held) else value
    if held.is_existential and isinstance(held.instance, ExistentialType):
        return building.converted(
            value, checked.Conversion.OPEN, MetatypeType(OpenedType(held.instance))
        )
    # A protocol's static member is asked of the class that the metatype holds when the code runs.
    owner = extensions.owning_protocol(program, candidate.decl)
    may_vary = isinstance(held.instance, ABSTRACT_TYPES) or classes.may_be_subclass(held)
    is_asked = may_vary and owner is not None
    return value if is_asked and not isinstance(value, checked.TypeValue) else None


def _argument(
    checker: Checker,
    parameter: Parameter,
    found: list[Solution],
    at: tree.Node,
    solved: solving.Solved,
    types: tuple[Type, ...],
) -> checked.Expression:
    if found and not parameter.is_variadic and not parameter.is_autoclosure:
        return found[0].expression
    wanted = checker.substitute(parameter.type, solved.bindings)
    if parameter.is_variadic:
        return checked.ArrayLiteral(at.start, at.end, wanted, tuple(e.expression for e in found))
    if found:
        assert isinstance(wanted, FunctionType)
        value = found[0].expression
        body = building.block(checked.Return(value))
        return checked.Closure(
            value.start, value.end, wanted, (), (), body, checked.Form.AUTOCLOSURE
        )
    generator = parameter.default
    assert generator is not None
    if isinstance(generator.body, tree.MacroExpr) and generator.body.name in macros.POSITION_MACROS:
        here = macros.macro(checker, generator.body, at, wanted)
        return coercion.coerce(checker, replace(here, cost=0), wanted).expression
    is_opened = any(isinstance(each, OpenedType) for each in types)
    if is_opened and isinstance(generator.body, tree.NilLiteral) and wrapped_type(wanted):
        return building.none(checker, at, wanted)
    # A default value is given no existential to open, and seldom cares what is inside.
    types = tuple(each.existential if isinstance(each, OpenedType) else each for each in types)
    callee = checked.Reference(generator, types)
    if parameter.is_autoclosure and generator.kind is FunctionKind.INITIAL_VALUE:
        assert isinstance(wanted, FunctionType)
        return building.closure(
            at, (), checked.Call(at.start, at.end, wanted.result, callee, None, (), False, False)
        )
    return checked.Call(at.start, at.end, wanted, callee, None, (), False, False)
