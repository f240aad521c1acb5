"""Closures, and the functions and operators that are used as closures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    names,
    operators,
    overloads,
    probing,
    results,
    throwing,
    wrappers,
)
from actorlens_analysis.inference.arguments import Arguments, unlabelled
from actorlens_analysis.inference.checker import (
    Checker,
    Frame,
    MismatchError,
    Prechecked,
    ResultSlot,
    Solution,
    has_holes,
    is_implicitly_unwrapped,
    needs_context,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.resolution import Resolver
from actorlens_analysis.semantics.signatures import thrown_type
from actorlens_analysis.semantics.types import (
    HOLE,
    FunctionParameter,
    FunctionType,
    MetatypeType,
    TupleType,
    Type,
    UnknownType,
    first_unknown,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children


def closure(checker: Checker, node: tree.ClosureExpr, expected: Type) -> Solution:
    context = without_optionals(expected)
    wanted = _wanted_type(node, context)
    is_async, throws = effects(checker, node)
    if isinstance(context, FunctionType) and (is_async > wanted.is_async or throws > wanted.throws):
        raise MismatchError("this closure awaits or throws, and the one expected here does not")
    is_async |= wanted.is_async
    result = checker.resolve(node.result) if node.result else wanted.result
    thrown = thrown_type(checker.program, node.effects, checker.context)
    if probing.is_needed(node, wanted):
        with checker.attempt(Frame(ResultSlot(result), is_async, thrown)):
            _captures(checker, node)
            wanted = probing.completed(checker, node, wanted)
    with checker.attempt(Frame(ResultSlot(result), is_async, thrown)):
        captures = _captures(checker, node)
        variables, unpacking = _parameters(checker, node, wanted)
        for written in node.parameters or ():
            if written.attributes and isinstance(
                variable := checker.local(written.name.text), checked.Variable
            ):
                unpacking += tuple(wrappers.wrap_parameter(checker, variable, written.attributes))
        body = results.closure_body(checker, node)
        result, cost = checker.frame.result.type, checker.cost
        is_flexible = results.is_flexible(checker.frame.result) and has_holes(wanted.result)
    inputs = tuple(FunctionParameter(v.type, v.is_inout, v.is_isolated) for v in variables)
    found = FunctionType(inputs, result, is_async, throws or wanted.throws)
    block = checked.Block((*unpacking, *body.statements))
    marks = wanted.attributes | {attribute.name for attribute in node.attributes}
    form = checked.Form.UNPLACED if isinstance(context, UnknownType) else checked.Form.WRITTEN
    value = checked.Closure(node.start, node.end, found, captures, variables, block, form, marks)
    value.thrown, value.throws_itself = thrown, throws
    value.declares_effects = _declares_effects(node)
    if unknown := first_unknown(found):
        return unresolved(node, unknown.reason, [value], found)
    return Solution(value, cost, is_flexible)


def _wanted_type(node: tree.ClosureExpr, context: Type) -> FunctionType:
    if isinstance(context, FunctionType):
        return context
    count = node.anonymous_parameter_count if node.parameters is None else len(node.parameters)
    is_unknown = isinstance(context, UnknownType)
    filler = context if is_unknown else HOLE
    # An unknown callee may well declare its closure's parameter `isolated`.
    return FunctionType((FunctionParameter(filler, is_isolated=is_unknown),) * count, filler)


def _declares_effects(node: tree.ClosureExpr) -> bool:
    return node.effects.is_async or node.effects.throws is not None


def effects(checker: Checker, node: tree.ClosureExpr) -> tuple[bool, bool]:
    """Whether it awaits, and whether it throws. Writing either effect ends inference of both."""
    if _declares_effects(node):
        resolver = Resolver(checker.program, checker.context, in_header=False)
        return node.effects.is_async, resolver.throws(node.effects)
    found = checker.marks.get(node.body)
    if found is None:
        found = checker.marks[node.body] = set(_marks(checker, node.body))
    return "await" in found, "try" in found


def _marks(checker: Checker, node: tree.Node) -> Iterator[str]:
    """The `try` and `await` that reach the top of a closure's body."""
    match node:
        case tree.ClosureExpr() | tree.FunctionDecl() | tree.TypeDecl():
            return
        case tree.VariableDecl() if any(each.name == "async" for each in node.modifiers):
            yield "await"
            return
        case tree.MarkedExpr():
            yield node.keyword.text
        case tree.ExitStmt(keyword="throw"):
            yield "try"
        case tree.ForStmt():
            yield from ["try"] * node.has_try + ["await"] * node.has_await
    is_caught = isinstance(node, tree.DoStmt) and throwing.is_exhaustive(checker, node)
    for child in children(node):
        is_guarded = is_caught and isinstance(child, tree.Block)
        yield from (mark for mark in _marks(checker, child) if not (is_guarded and mark == "try"))


def _captures(checker: Checker, node: tree.ClosureExpr) -> tuple[checked.Declare, ...]:
    """No entry of the list sees another."""
    entries = tuple(filter(None, (_capture(checker, each) for each in node.captures)))
    for entry in entries:
        if isinstance(entry.pattern, checked.Bind):
            checker.declare(entry.pattern.variable)
    return entries


def _capture(checker: Checker, node: tree.Capture) -> checked.Declare | None:
    source = node.value or tree.NameExpr(node.start, node.end, node.name)
    value = expressions.recover(checker, source).expression
    if node.ownership == "weak" and not wrapped_type(value.type):
        value = building.some(checker, value)
    elif not node.ownership and _is_constant_named(value, node.name.text):
        # A constant is the same inside and out, unless it loses its isolation on the way.
        return None
    variable = checked.Variable(
        node.name.text, value.type, ownership=node.ownership, word=node.name
    )
    return checked.Declare(checked.Bind(variable), value)


def _is_constant_named(value: checked.Expression, name: str) -> bool:
    if not isinstance(value, checked.Local) or value.variable.name != name:
        return False
    variable = value.variable
    return not (
        variable.ownership or variable.is_mutable or variable.is_inout or variable.is_isolated
    )


def _parameters(
    checker: Checker, node: tree.ClosureExpr, wanted: FunctionType
) -> tuple[tuple[checked.Variable, ...], tuple[checked.Statement, ...]]:
    """The variables passed, and the statement that takes a tuple apart for `{ a, b in }`."""
    given = wanted.parameters
    count = node.anonymous_parameter_count if node.parameters is None else len(node.parameters)
    if len(given) == 1 and count > 1:
        whole = given[0].type
        elements = whole.elements if isinstance(whole, TupleType) else (whole,) * count
        if len(elements) != count or not isinstance(whole, TupleType | UnknownType):
            raise MismatchError(f"this closure takes {count} arguments, not 1")
        parts = _variables(checker, node, tuple(map(FunctionParameter, elements)))
        packed = checked.Variable("<tuple>", whole)
        pattern = checked.TuplePattern(tuple(map(checked.Bind, parts)))
        return (packed,), (checked.Declare(pattern, building.read(node, packed)),)
    if count > len(given) or (count < len(given) and (node.parameters is not None or not count)):
        raise MismatchError(f"this closure takes {count} arguments, not {len(given)}")
    return _variables(checker, node, given), ()


def _variables(
    checker: Checker, node: tree.ClosureExpr, given: tuple[FunctionParameter, ...]
) -> tuple[checked.Variable, ...]:
    resolver = Resolver(checker.program, checker.context, in_header=False)
    found = []
    for position, parameter in enumerate(given):
        written = node.parameters[position] if node.parameters else None
        if written is not None and written.type is not None:
            own = resolver.parameter(written.type, written.is_variadic)
            held = checker.substitute(own.type, {})
            held = (merge(held, parameter.type) or held) if has_holes(held) else held
            parameter = replace(
                own, type=held, is_isolated=own.is_isolated or parameter.is_isolated
            )
        if has_holes(parameter.type):
            raise needs_context("the types of this closure's parameters")
        name = written.name.text if written else f"${position}"
        variable = checked.Variable(name, parameter.type, False, parameter.is_inout)
        variable.word = written.name if written else None
        variable.is_isolated = parameter.is_isolated
        variable.is_implicitly_unwrapped = is_implicitly_unwrapped(written and written.type)
        found.append(checker.declare(variable))
    return tuple(found)


def forwarding(
    checker: Checker,
    node: tree.Node,
    wanted: FunctionType,
    use: Callable[[list[tree.Expr], Type], Solution],
    captures: tuple[checked.Declare, ...] = (),
    form: checked.Form = checked.Form.FUNCTION_VALUE,
) -> Solution:
    """`{ use($0, $1, ...) }`."""
    if any(has_holes(each.type) for each in wanted.parameters):
        raise needs_context("the types of this function's parameters")
    variables = tuple(
        checked.Variable("<argument>", each.type, is_inout=each.is_inout)
        for each in wanted.parameters
    )
    with checker.attempt(Frame(ResultSlot(wanted.result), wanted.is_async)):
        found = use([prechecked(building.read(node, each)) for each in variables], wanted.result)
    calls = [each for each in _spine(found.expression) if isinstance(each, checked.Call)]
    is_async = wanted.is_async or any(each.is_async for each in calls)
    throws = wanted.throws or any(each.throws for each in calls)
    made = FunctionType(wanted.parameters, found.type, is_async, throws)
    body = building.block(checked.Return(found.expression))
    value = checked.Closure(node.start, node.end, made, captures, variables, body, form)
    if unknown := first_unknown(made):
        return unresolved(node, unknown.reason, [value], made)
    return Solution(value, found.cost)


def _spine(value: checked.Expression) -> Iterator[checked.Expression]:
    yield value
    if isinstance(value, checked.Convert):
        yield from _spine(value.operand)
    elif isinstance(value, checked.MakeCase) and value.payload:
        yield from _spine(value.payload[0])


def operator_value(checker: Checker, node: tree.NameExpr, expected: Type) -> Solution:
    wanted = without_optionals(expected)
    if not isinstance(wanted, FunctionType):
        raise needs_context(f"which '{node.name.text}' is meant")

    def use(values: list[tree.Expr], result: Type) -> Solution:
        operands = _unpacked(values) if len(values) == 1 else values
        fixity = None if len(operands) > 1 else "postfix" if node.name.text == "..." else "prefix"
        return operators.apply(
            checker, node, node.name.text, tuple(operands), result, fixity=fixity
        )

    return forwarding(checker, node, wanted, use)


def _unpacked(values: list[tree.Expr]) -> list[tree.Expr]:
    """The elements of a lone tuple, so that `zip(a, b).map(+)` works."""
    (only,) = values
    whole = only.solution.expression if isinstance(only, Prechecked) else None
    if whole is None or not isinstance(whole.type, TupleType):
        return values
    elements = enumerate(whole.type.elements)
    return [
        prechecked(checked.TupleElement(only.start, only.end, t, whole, i)) for i, t in elements
    ]


def unapplied_method(checker: Checker, node: names.Name, expected: Type) -> Solution | None:
    """`String.uppercased`, which takes an instance and gives its method."""
    if not isinstance(node, tree.MemberExpr) or node.base is None:
        return None
    named = expressions.check_in_chain(checker, node.base).type
    if not isinstance(named, MetatypeType) or has_holes(named):
        return None
    if any(checker.conforms(named.instance, each) for each in ("Actor", "DistributedActor")):
        return None  # whose methods Swift does not let go of their isolation
    instance = Solution(building.read(node, checked.Variable("self", named.instance)))
    methods = names.member_overloads(checker, instance, node.name.text).candidates
    if not methods or any(names.is_plain_value(each.decl) for each in methods):
        return None
    given = without_optionals(expected)
    result = given.result if isinstance(given, FunctionType) else HOLE
    wanted = FunctionType((FunctionParameter(named.instance),), result)

    def use(values: list[tree.Expr], result: Type) -> Solution:
        return expressions.check(checker, replace(node, base=values[0]), result)

    return forwarding(checker, node, wanted, use)


def _is_variadic(checker: Checker, decl: Decl) -> bool:
    return any(each.is_variadic for each in overloads.signature_of(checker, decl).parameters)


def function_value(
    checker: Checker, node: names.Name, found: names.Overloads, expected: Type
) -> Solution:
    wanted = without_optionals(expected)
    # A variadic function is a value of a type of its own, which no single argument fits.
    candidates = [each for each in found.candidates if not _is_variadic(checker, each.decl)]
    if not candidates:
        return unresolved(node, "a variadic function cannot be used as a value here")
    if not isinstance(wanted, FunctionType) or any(has_holes(p.type) for p in wanted.parameters):
        only = candidates[0]
        if len(candidates) > 1 or only.decl.generic_parameters:
            raise needs_context(f"which '{found.name}' is meant")
        declared = overloads.signature_of(checker, only.decl).function_type
        wanted = checker.substitute(declared, only.bindings)
        assert isinstance(wanted, FunctionType)
    captures: tuple[checked.Declare, ...] = ()
    receiver = candidates[0].receiver
    if receiver is not None and not isinstance(receiver.type, MetatypeType):
        # The receiver is evaluated once, where the method is named.
        declare, held = building.temporary(receiver.expression)
        captures = (declare,)
        candidates = [replace(each, receiver=Solution(held)) for each in candidates]

    def use(values: list[tree.Expr], result: Type) -> Solution:
        arguments = Arguments(
            node, unlabelled(*values), ignores_labels=True, is_operator=True, name=node.name
        )
        try:
            return overloads.resolve(checker, found.name, candidates, arguments, result)
        except MismatchError:
            if len(values) != 1 or len(elements := _unpacked(values)) < 2:
                raise
        return use(elements, result)

    return forwarding(checker, node, wanted, use, captures)
