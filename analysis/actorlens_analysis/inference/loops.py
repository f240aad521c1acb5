"""The three loops as one; `for` becomes a loop over an iterator."""

from __future__ import annotations

from actorlens_analysis.inference import (
    building,
    checked,
    coercion,
    expressions,
    patterns,
    statements,
)
from actorlens_analysis.inference.checker import Checker, unresolved
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    OpenedType,
    Type,
    UnknownType,
    first_unknown,
)
from actorlens_analysis.syntax import tree


def loop(
    checker: Checker, node: tree.WhileStmt | tree.RepeatStmt | tree.ForStmt, label: checked.Label
) -> checked.Statement:
    if isinstance(node, tree.ForStmt):
        return _for(checker, node, label)
    if isinstance(node, tree.WhileStmt):
        conditions = patterns.conditions(checker, node.conditions)
        return checked.Loop(label, conditions, statements.block(checker, node.body))
    body = statements.block(checker, node.body)
    return checked.Loop(label, patterns.conditions(checker, (node.condition,)), body, False)


def _sequence(checker: Checker, node: tree.ForStmt) -> checked.Expression:
    """In `for x: Double in [1, 2]` the annotation decides what the literal is."""
    wanted: Type = HOLE
    if node.type is not None and isinstance(node.sequence, tree.ArrayExpr):
        wanted = checker.named("Array", checker.resolve(node.type))
    found = expressions.recover(checker, node.sequence, wanted)
    checker.cost += found.cost
    return (coercion.force_unwrap(found) if found.is_unwrappable else found).expression


def _iteration(
    checker: Checker, node: tree.ForStmt, sequence: checked.Expression
) -> tuple[checked.Statement, checked.Expression, Type]:
    """The statement that starts it, the expression that advances it, and the element's type."""
    held = sequence.type
    opened = OpenedType(held) if isinstance(held, ExistentialType) else held
    is_sequence = checker.conforms(opened, "AsyncSequence" if node.has_await else "Sequence")
    if is_sequence and node.has_await and not first_unknown(held):
        return _async_iteration(checker, sequence, opened)
    if is_sequence and not first_unknown(held):
        if opened is not held:
            element = coercion.upper_bound(checker, checker.member_type(opened, "Element"))
            inside = building.converted(sequence, checked.Conversion.OPEN, opened)
            sequence = building.library_call(
                checker, sequence, "_anySequence", (opened, element), inside
            )
            held = sequence.type
        start = building.requirement_call(
            checker, sequence, "Sequence", "makeIterator", held, sequence
        )
        declare, iterator = building.temporary(start, is_mutable=True)
        receiver = building.inout(iterator)
        advance = building.requirement_call(
            checker, sequence, "IteratorProtocol", "next", iterator.type, receiver
        )
        return declare, advance, checker.member_type(held, "Element")
    reason = f"'{spell(held)}' is no known sequence"
    reason = unknown.reason if (unknown := first_unknown(held)) else reason
    element = UnknownType("_", reason)
    if is_sequence:
        element = coercion.upper_bound(checker, checker.member_type(opened, "Element"))
    stop = unresolved(sequence, reason, (), checker.named("Optional", element)).expression
    return unresolved(sequence, reason, [sequence]).expression, stop, element


def _async_iteration(
    checker: Checker, sequence: checked.Expression, opened: Type
) -> tuple[checked.Statement, checked.Expression, Type]:
    element = coercion.upper_bound(checker, checker.member_type(opened, "Element"))
    if isinstance(opened, OpenedType):
        inside = building.converted(sequence, checked.Conversion.OPEN, opened)
        start = building.library_call(checker, sequence, "_anyIterator", (opened, element), inside)
    else:
        start = building.requirement_call(
            checker, sequence, "AsyncSequence", "makeAsyncIterator", opened, sequence
        )
    declare, iterator = building.temporary(start, is_mutable=True)
    advance = building.requirement_call(
        checker, sequence, "AsyncIteratorProtocol", "next", iterator.type, building.inout(iterator)
    )
    return declare, advance, element


def _for(checker: Checker, node: tree.ForStmt, label: checked.Label) -> checked.Statement:
    start, advance, held = _iteration(checker, node, _sequence(checker, node))
    binder = patterns.Binder(checker)
    pattern = binder.read(node.pattern, held, None if node.has_case else "let")
    binder.declare_all()
    filters: list[checked.Condition] = []
    if node.has_case:
        element = checked.Variable("<element>", held)
        filters.append(checked.Match(pattern, building.read(node.pattern, element)))
        pattern = checked.Bind(element)
    if node.guard is not None:
        filters += patterns.conditions(checker, (node.guard,))
    body = statements.block(checker, node.body)
    if filters:
        body = building.block(checked.If(tuple(filters), body, None))
    condition = checked.Match(building.some_pattern(checker, pattern), advance)
    return building.block(start, checked.Loop(label, (condition,), body))
