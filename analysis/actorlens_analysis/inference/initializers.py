"""What an initializer does beyond its text: initial values, delegation, an actor's identity."""

from __future__ import annotations

from actorlens_analysis.inference import building, calls, checked, coercion, expressions
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import Checker, Solution, prechecked, unresolved
from actorlens_analysis.semantics import generics, inheritance, signatures, storage, synthesis
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.types import HOLE, VOID, NominalType, wrapped_type
from actorlens_analysis.syntax import tree


def is_delegation(checker: Checker, callee: tree.Expr) -> bool:
    match callee:
        case tree.MemberExpr(base=tree.NameExpr(name=base), name=name):
            return (base.text, name.text) == ("self", "init") and bool(checker.frame.initializing)
        case _:
            return False


def delegate(checker: Checker, arguments: Arguments) -> Solution:
    """`self.init(...)` makes a value and becomes it; if that fails, so does this initializer."""
    at, own = arguments.at, checker.frame.initializing
    assert own is not None
    checker.frame.delegates = True
    made = calls.construct(checker, Solution(building.type_value(at, own.type)), arguments, HOLE)
    target = building.read(at, own)
    if wrapped_type(made.type) != own.type:
        value = coercion.coerce(checker, made, own.type)
        return Solution(building.assign(target, value.expression), value.cost)
    result = checker.frame.result.type
    if wrapped_type(result) != own.type:
        return Solution(building.assign(target, coercion.force_unwrap(made).expression), made.cost)
    variable = checked.Variable("<made>", own.type)
    test = checked.Match(building.some_pattern(checker, checked.Bind(variable)), made.expression)
    guard = checked.Guard(
        (test,), building.block(checked.Return(building.none(checker, at, result)))
    )
    assigned = checked.Produce(building.assign(target, building.read(at, variable)))
    return Solution(building.block_expression(at, VOID, guard, assigned), made.cost)


def _new_actor(checker: Checker, at: building.Spanned) -> checked.Local | None:
    own = checker.frame.initializing
    if own and isinstance(own.type, NominalType) and own.type.decl.is_distributed_actor:
        return building.read(at, own)
    return None


def _ask_system(
    checker: Checker, actor: checked.Local, method: str, argument: checked.Expression
) -> tree.Expr:
    system = expressions.recover(checker, building.member_syntax(actor, "actorSystem")).expression
    return building.call_syntax(
        building.member_syntax(system, method), (None, prechecked(argument))
    )


def after_assignment(checker: Checker, assigned: checked.Assign) -> checked.Expression:
    """A distributed actor gets its `id` as soon as it has its system."""
    place = assigned.place
    if isinstance(place, checked.Local) and place.variable is checker.frame.initializing:
        checker.frame.delegates = True
    actor = _new_actor(checker, assigned)
    if (
        actor is None
        or not isinstance(place, checked.Access)
        or place.storage.name != "actorSystem"
    ):
        return assigned
    if (
        not isinstance(place.receiver, checked.Local)
        or place.receiver.variable is not actor.variable
    ):
        return assigned
    identity = expressions.recover(checker, building.member_syntax(actor, "id")).expression
    call = _ask_system(checker, actor, "assignID", building.type_value(actor, actor.type))
    named = building.assign(identity, expressions.recover(checker, call, identity.type).expression)
    return building.block_expression(assigned, VOID, assigned, checked.Produce(named))


def finish(checker: Checker, at: tree.Node) -> list[checked.Statement]:
    own = checker.frame.initializing
    assert own is not None
    steps: list[checked.Statement] = []
    if (actor := _new_actor(checker, at)) and not checker.frame.delegates:
        ready = _ask_system(checker, actor, "actorReady", actor)
        steps.append(expressions.recover(checker, ready).expression)
    made = coercion.coerce(checker, Solution(building.read(at, own)), checker.frame.result.type)
    return [*steps, checked.Return(made.expression)]


def initial_values(checker: Checker, function: FunctionDecl) -> list[checked.Statement]:
    own, at, program = checker.frame.initializing, function.name_node, checker.program
    assert own is not None
    if not isinstance(own.type, NominalType):
        return []
    if inheritance.superclass(program, own.type.decl):
        return [unresolved(at, "class inheritance is not supported").expression]
    passed = function.labels if synthesis.is_memberwise(function) else ()
    properties = storage.written_properties(program, own.type.decl)
    found = (
        _initial_value(checker, at, own, each) for each in properties if each.name not in passed
    )
    return [each for each in found if each is not None]


def _initial_value(
    checker: Checker, at: tree.Node, own: checked.Variable, decl: PropertyDecl
) -> checked.Statement | None:
    assert isinstance(own.type, NominalType)
    program, types = checker.program, own.type.arguments
    if storage.is_wrapped(program, decl):
        return unresolved(
            at, f"the property wrapper or macro on '{decl.name}' is not supported"
        ).expression
    generator = decl.accessor(FunctionKind.INITIAL_VALUE)
    if generator is None:
        return None
    bindings = generics.bindings_of(program, own.type)
    held = checker.substitute(storage.field_type(program, decl), bindings)
    field = checked.Access(at.start, at.end, held, decl, types, building.read(at, own), (), True)
    if "lazy" in decl.modifiers:
        return building.assign(field, building.none(checker, at, held))
    result = checker.substitute(signatures.signature(program, generator).result, bindings)
    callee = checked.Reference(generator, types)
    return building.assign(
        field, checked.Call(at.start, at.end, result, callee, None, (), False, False)
    )
