"""Checks a block a statement at a time, so that what cannot be checked costs only itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import (
    building,
    checked,
    initializers,
    local_declarations,
    loops,
    patterns,
    results,
    throwing,
)
from actorlens_analysis.inference.checker import (
    Checker,
    JumpTarget,
    ResultSlot,
    unresolved,
)
from actorlens_analysis.semantics.conditions import active_clause
from actorlens_analysis.semantics.types import Type, UnknownType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import descendants


def _active(checker: Checker, items: Iterable[object]) -> Iterator[object]:
    for item in items:
        if not isinstance(item, tree.IfConfig):
            yield item
        elif clause := active_clause(item, checker.context.module.build):
            yield from _active(checker, clause.items)


def active_statements(checker: Checker, items: Iterable[tree.Statement]) -> list[tree.Statement]:
    return [item for item in _active(checker, items) if isinstance(item, tree.Statement)]


def active_cases(checker: Checker, node: tree.SwitchExpr) -> list[tree.SwitchCase]:
    return [item for item in _active(checker, node.cases) if isinstance(item, tree.SwitchCase)]


def block(checker: Checker, node: tree.Block, slot: ResultSlot | None = None) -> checked.Block:
    """With a slot, a block of one expression delivers that expression to it."""
    nodes = active_statements(checker, node.statements)
    slot = slot if len(nodes) == 1 else None
    found: list[checked.Statement] = []
    assigned = checker.frame.assigned
    with checker.scope(), local_declarations.hoisted(checker, node, nodes):
        for each in nodes:
            found += (latest := statement(checker, each, slot))
            initializers.note_assignments(checker, latest)
    checker.frame.assigned = assigned
    return checked.Block(tuple(found))


def statement(
    checker: Checker, node: tree.Statement, slot: ResultSlot | None = None
) -> list[checked.Statement]:
    try:
        return _statement(checker, node, slot, None)
    except TooComplexError as error:
        if checker.depth:
            raise
        reason = f"this statement is too complex to check: {error}"
    words = [each.name.text for each in descendants(node) if isinstance(each, tree.NameExpr)]
    declares = isinstance(node, tree.VariableDecl | tree.GuardStmt)
    return _skipped(checker, node, words * declares, reason)


def _skipped(
    checker: Checker, node: tree.Node, words: Iterable[str], reason: str
) -> list[checked.Statement]:
    """Any of its words may be a new variable, which must not be taken for an outer one."""
    for word in words:
        if word != "self":
            checker.declare(checked.Variable(word, UnknownType("_", reason), is_mutable=True))
    return [unresolved(node, reason).expression]


def _statement(
    checker: Checker, node: tree.Statement, slot: ResultSlot | None, label: str | None
) -> list[checked.Statement]:
    match node:
        case tree.Declaration():
            return local_declarations.declaration(checker, node)
        case tree.Broken():
            declares = {"let", "var", "func"} & set(node.words)
            return _skipped(
                checker, node, node.words if declares else (), "this code does not parse"
            )
        case tree.LabeledStmt():
            return _statement(checker, node.statement, slot, node.label.text)
        case tree.IfExpr() | tree.SwitchExpr():
            return [branching(checker, node, slot, label)]
        case tree.GuardStmt():
            # The `else` block does not see what the conditions bind.
            otherwise = block(checker, node.otherwise)
            return [checked.Guard(patterns.conditions(checker, node.conditions), otherwise)]
        case tree.WhileStmt() | tree.RepeatStmt() | tree.ForStmt():
            with jump_target(checker, JumpTarget(label, checked.Label(), is_loop=True)) as target:
                return [loops.loop(checker, node, target.label)]
        case tree.DoStmt():
            with jump_target(checker, JumpTarget(label, checked.Label())) as target:
                return [_labeled(target, throwing.do(checker, node))]
        case tree.DeferStmt():
            return [_defer(checker, node)]
        case tree.ExitStmt():
            return _exit(checker, node)
        case tree.JumpStmt():
            return [_jump(checker, node)]
        case tree.IfConfig():
            raise AssertionError("active_statements removes every '#if'")
        case _:
            return [
                results.deliver(checker, slot, node)
                if slot
                else patterns.statement_value(checker, node)
            ]


@contextmanager
def jump_target(checker: Checker, target: JumpTarget) -> Iterator[JumpTarget]:
    checker.frame.jumps.append(target)
    try:
        with checker.scope():
            yield target
    finally:
        checker.frame.jumps.pop()


def _labeled(target: JumpTarget, body: checked.Statement) -> checked.Statement:
    if target.name or target.is_switch:
        return checked.Labeled(target.label, building.block(body))
    return body


def branching(
    checker: Checker,
    node: tree.IfExpr | tree.SwitchExpr,
    slot: ResultSlot | None,
    label: str | None = None,
) -> checked.Statement:
    is_switch = isinstance(node, tree.SwitchExpr)
    with jump_target(checker, JumpTarget(label, checked.Label(), is_switch=is_switch)) as target:
        if isinstance(node, tree.IfExpr):
            return _labeled(target, _if(checker, node, slot))
        subject = patterns.statement_value(checker, node.subject)
        arms = tuple(
            arm(checker, c.items, c.body, subject.type, slot) for c in active_cases(checker, node)
        )
        return _labeled(target, checked.Switch(node.start, node.end, subject, arms))


def _if(checker: Checker, node: tree.IfExpr, slot: ResultSlot | None) -> checked.If:
    with checker.scope():
        conditions = patterns.conditions(checker, node.conditions)
        then = block(checker, node.then, slot)
    if isinstance(node.otherwise, tree.IfExpr):
        return checked.If(conditions, then, building.block(_if(checker, node.otherwise, slot)))
    otherwise = block(checker, node.otherwise, slot) if node.otherwise else None
    return checked.If(conditions, then, otherwise)


def arm(
    checker: Checker,
    items: tuple[tree.CaseItem, ...],
    body: tree.Block,
    subject: Type,
    slot: ResultSlot | None,
    default: checked.Pattern | None = None,
) -> checked.Arm:
    binder = patterns.Binder(checker)
    found = [binder.read(item.pattern, subject, None) for item in items]
    with checker.scope():
        binder.declare_all()
        if not items and isinstance(default, checked.Bind):
            checker.declare(default.variable)
        boolean = checker.named("Bool")
        guards = [
            patterns.statement_value(checker, i.guard, boolean) if i.guard else None for i in items
        ]
        pairs = tuple(zip(found, guards, strict=True)) or ((default or checked.Wildcard(), None),)
        return checked.Arm(pairs, block(checker, body, slot))


def _defer(checker: Checker, node: tree.DeferStmt) -> checked.Statement:
    outer = checker.frame
    checker.frame = replace(outer, is_outermost=False)
    try:
        return checked.Defer(block(checker, node.body))
    finally:
        checker.frame = outer


def _exit(checker: Checker, node: tree.ExitStmt) -> list[checked.Statement]:
    if node.keyword == "throw" and node.value is not None:
        return [throwing.throw(checker, node.value)]
    if node.keyword != "return":
        return [unresolved(node, f"'{node.keyword}' is not supported").expression]
    if node.value is None and checker.frame.initializing:
        return [checked.Jump(checker.frame.finished, continues=False)]
    value = node.value or tree.TupleExpr(node.start, node.end, ())
    return [results.deliver(checker, checker.frame.result, value)]


def _jump(checker: Checker, node: tree.JumpStmt) -> checked.Statement:
    if node.keyword == "fallthrough":
        return checked.Fallthrough()
    continues = node.keyword == "continue"
    for target in reversed(checker.frame.jumps):
        is_nearest = target.is_loop or (target.is_switch and not continues)
        if target.name == node.label.text if node.label else is_nearest:
            if target.is_loop or not continues:
                return checked.Jump(target.label, continues)
            break
    return unresolved(node, f"this '{node.keyword}' has no loop to go to").expression
