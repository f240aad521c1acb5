"""What an initializer does beyond its text: initial values, delegation, an actor's identity."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from actorlens_analysis.inference import (
    building,
    calls,
    checked,
    coercion,
    expressions,
    places,
    subclassing,
    traversal,
    wrappers,
)
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    Solution,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics import (
    attributes,
    extensions,
    generics,
    inheritance,
    signatures,
    storage,
    synthesis,
    unset,
    wrapping,
)
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.types import (
    HOLE,
    VOID,
    NominalType,
    Type,
    UnknownType,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


def is_delegation(checker: Checker, callee: tree.Expr) -> bool:
    match callee:
        case tree.MemberExpr(base=tree.NameExpr(name=base), name=name):
            is_own = base.text in ("self", "super") and name.text == "init"
            return is_own and bool(checker.frame.initializing)
        case _:
            return False


def delegate(
    checker: Checker, callee: tree.Expr, arguments: Arguments, *, is_forced: bool = False
) -> Solution:
    """`self.init(...)` makes a value and becomes it; if that fails, so does this initializer."""
    assert isinstance(callee, tree.MemberExpr) and isinstance(callee.base, tree.NameExpr)
    if callee.base.name.text == "super":
        return _initialize_super(checker, arguments, is_forced)
    at, own = arguments.at, checker.frame.initializing
    assert own is not None
    checker.frame.delegates = True
    named = (
        building.read(at, checker.own_class)
        if checker.own_class
        else building.type_value(at, own.type)
    )
    made = calls.construct(checker, Solution(named), arguments, HOLE)
    value = coercion.coerce(checker, _or_fail(checker, made, own.type, is_forced), own.type)
    return Solution(building.assign(building.read(at, own), value.expression), value.cost)


def _or_fail(checker: Checker, made: Solution, wanted: Type, is_forced: bool) -> Solution:
    """What another initializer has made. Where that is nil, this one fails too."""
    at, result = made.expression, checker.frame.result.type
    if wrapped_type(made.type) != wanted:
        return made
    if is_forced or wrapped_type(result) is None or result == wanted:
        return coercion.force_unwrap(made)
    variable = checked.Variable("<made>", wanted)
    test = checked.Match(building.some_pattern(checker, checked.Bind(variable)), made.expression)
    guard = checked.Guard(
        (test,), building.block(checked.Return(building.none(checker, at, result)))
    )
    return Solution(
        building.block_expression(at, wanted, guard, checked.Produce(building.read(at, variable))),
        made.cost,
    )


def _initialize_super(checker: Checker, arguments: Arguments, is_forced: bool) -> Solution:
    at = arguments.at
    checker.frame.calls_super = True
    receiver = subclassing.super_value(checker, at).expression
    parent = receiver.type
    if not isinstance(parent, NominalType):
        raise MismatchError("the superclass is not known")
    made = calls.construct(checker, Solution(building.type_value(at, parent)), arguments, HOLE)
    call = made.expression
    if not isinstance(call, checked.Call):
        return made
    steps = inherited_values(checker, at, receiver, call.callee.function)
    values = list(call.arguments)
    for index, value in reversed(list(enumerate(values))) if steps else ():
        if not isinstance(value, checked.InOut | checked.Closure):
            declare, values[index] = building.temporary(value)
            steps.insert(0, declare)
    filled = replace(call, receiver=receiver, arguments=tuple(values), is_exact=True)
    steps += (
        _or_fail(checker, Solution(filled), parent, is_forced).expression,
        checked.Produce(building.void(at)),
    )
    return Solution(building.block_expression(at, VOID, *steps), made.cost)


def inherited_values(
    checker: Checker, at: tree.Node, made: checked.Expression, initializer: Decl
) -> list[checked.Statement]:
    """Assigns the properties of the classes that inherit the initializer on its way to `made`."""
    assert isinstance(made.type, NominalType)
    steps: list[checked.Statement] = []
    for heir in inheritance.class_chain(checker.program, made.type):
        if heir.decl is extensions.owning_nominal(checker.program, initializer):
            break
        steps += _initial_values(
            checker, at, building.converted(made, checked.Conversion.UPCAST, heir), ()
        )
    return steps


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


def note_assignments(checker: Checker, statements: Iterable[checked.Statement]) -> None:
    own = checker.frame.initializing
    for node in (
        (part for each in statements for part in traversal.descendants(each)) if own else ()
    ):
        if (
            isinstance(node, checked.Assign)
            and isinstance(node.place, checked.Access)
            and places.is_new_self(checker, node.place.receiver)
        ):
            checker.frame.assigned |= {node.place.storage}


def _makes_wrapper(checker: Checker, place: checked.Access) -> bool:
    """Until `self` is whole, a value assigned to a wrapped property goes to a new wrapper."""
    frame, program = checker.frame, checker.program
    if (
        place.is_direct
        or frame.delegates
        or not places.is_new_self(checker, place.receiver)
        or not wrapping.wrapper_of(program, place.storage)
    ):
        return False
    owner = place.storage.parent
    assert isinstance(owner, NominalDecl)
    if inheritance.superclass(program, owner):
        return not frame.calls_super
    return not frame.assigned.issuperset(storage.stored_properties(program, owner))


def sets_unset(checker: Checker, place: tree.Expr) -> bool:
    """Whether an initializer assigns here to a property that a run leaves unset."""
    own = checker.frame.initializing
    if own is None or not checker.program.is_for_running or not isinstance(own.type, NominalType):
        return False
    match place:
        case tree.MemberExpr(base=tree.NameExpr(name=tree.Word(text="self"))):
            pass
        case tree.NameExpr() if checker.local(place.name.text) is None:
            pass
        case _:
            return False
    return any(
        place.name.text in (each.name, f"_{each.name}") and unset.why_unset(checker.program, each)
        for each in storage.written_properties(checker.program, own.type.decl)
    )


def after_assignment(checker: Checker, assigned: checked.Assign) -> checked.Expression:
    """A distributed actor gets its `id` as soon as it has its system."""
    place = assigned.place
    if isinstance(place, checked.Local) and place.variable is checker.frame.initializing:
        checker.frame.delegates = True
    if isinstance(place, checked.Access) and _makes_wrapper(checker, place):
        assert isinstance(place.storage, PropertyDecl)
        field = wrappers.backing(checker, place)
        callee = checked.Reference(
            wrapping.wrapping_function(checker.program, place.storage), place.type_arguments
        )
        value = assigned.value
        if wrapping.is_deferred(checker.program, place.storage):
            value = building.closure(value, (), value)
        made = checked.Call(
            assigned.start, assigned.end, field.type, callee, None, (value,), False, False
        )
        return building.assign(field, made)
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
    has_parent = isinstance(own.type, NominalType) and inheritance.superclass(
        checker.program, own.type.decl
    )
    if has_parent and not (checker.frame.delegates or checker.frame.calls_super):
        implied = tree.MemberExpr(
            at.start,
            at.end,
            tree.NameExpr(at.start, at.end, building.word(at, "super")),
            building.word(at, "init"),
        )
        steps.append(expressions.recover(checker, building.call_syntax(implied)).expression)
    # An async initializer announces its actor earlier, at a point that only a run can tell.
    frame = checker.frame
    if (actor := _new_actor(checker, at)) and not (frame.delegates or frame.is_async):
        ready = _ask_system(checker, actor, "actorReady", actor)
        steps.append(expressions.recover(checker, ready).expression)
    made = coercion.coerce(checker, Solution(building.read(at, own)), checker.frame.result.type)
    return [*steps, checked.Return(made.expression)]


def initial_values(checker: Checker, function: FunctionDecl) -> list[checked.Statement]:
    own, at, program = checker.frame.initializing, function.name_node, checker.program
    assert own is not None
    if not isinstance(own.type, NominalType):
        return []
    if isinstance(parent := inheritance.superclass(program, own.type.decl), UnknownType):
        return [unresolved(at, f"'{parent.name}' may be a superclass: {parent.reason}").expression]
    passed = function.labels if synthesis.is_memberwise(function) else ()
    return _initial_values(checker, at, building.read(at, own), passed)


def _initial_values(
    checker: Checker, at: tree.Node, own: checked.Expression, passed: tuple[str | None, ...]
) -> list[checked.Statement]:
    assert isinstance(own.type, NominalType)
    properties = storage.written_properties(checker.program, own.type.decl)
    tuples: dict[object, checked.Local] = {}
    kept = (each for each in properties if not unset.why_unset(checker.program, each))
    wanted = (each for each in kept if each.name not in passed)
    return [step for each in wanted for step in _initial_value(checker, at, own, each, tuples)]


def _initial_value(
    checker: Checker,
    at: tree.Node,
    own: checked.Expression,
    decl: PropertyDecl,
    tuples: dict[object, checked.Local],
) -> Iterator[checked.Statement]:
    """`tuples` holds the value of each `let (a, b) = ...`, which is computed once."""
    assert isinstance(own.type, NominalType)
    program, types = checker.program, own.type.arguments
    if macro := attributes.attached_macro(program, decl):
        yield unresolved(at, f"the macro '@{macro}' on '{decl.name}' is not expanded").expression
        return
    generator = wrapping.initial_storage(program, decl)
    if generator is None:
        return
    bindings = generics.bindings_of(program, own.type)
    held = checker.substitute(storage.field_type(program, decl), bindings)
    field = checked.Access(at.start, at.end, held, decl, types, own, (), True, is_exact=True)
    if "lazy" in decl.modifiers:
        yield building.assign(field, building.none(checker, at, held))
        return

    def computed_by(function: FunctionDecl) -> checked.Expression:
        result = checker.substitute(signatures.signature(program, function).result, bindings)
        callee = checked.Reference(function, types)
        return checked.Call(at.start, at.end, result, callee, None, (), False, False)

    if not decl.tuple_path or isinstance(held, UnknownType):
        yield building.assign(field, computed_by(generator))
        return
    if generator.body not in tuples:
        whole = computed_by(signatures.tuple_generator(program, decl))
        declare, tuples[generator.body] = building.temporary(whole)
        yield declare
    yield building.assign(field, building.element_at(tuples[generator.body], decl.tuple_path))
