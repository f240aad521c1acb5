"""Statements. Each leaves pending only the cleanups of what it declares or defers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import assert_never

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import Arm, Expression, Statement, Variable
from actorlens_analysis.inference.traversal import mentions
from actorlens_analysis.semantics.library import error_type
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import owned
from actorlens_codegen.ir.model import UNIT, Block, Ownership, Value
from actorlens_codegen.lowering import expressions, hops, patterns
from actorlens_codegen.lowering.captures import Home
from actorlens_codegen.lowering.frame import Exit, Frame


def lower_block(frame: Frame, block: checked.Block) -> None:
    with frame.scope():
        for statement in block.statements:
            _lower(frame, statement)


def _lower(frame: Frame, node: Statement) -> None:
    match node:
        case Expression():
            with frame.scope():
                expressions.evaluate(frame, node)
        case checked.Return():
            _return(frame, node.value)
        case checked.Declare():
            declare(frame, node)
        case checked.Block():
            lower_block(frame, node)
        case checked.If():
            _if(frame, node)
        case checked.Guard():
            _guard(frame, node)
        case checked.Loop():
            _loop(frame, node)
        case checked.Labeled():
            done = frame.jump_exits[node.label, False] = frame.exit_here()
            lower_block(frame, node.body)
            frame.continue_in(done.block)
        case checked.Switch():
            _switch(frame, node)
        case checked.Do():
            _do(frame, node)
        case checked.Defer():
            frame.defer(partial(lower_block, frame, node.body))
        case checked.Produce():
            assert frame.produce_exit is not None
            frame.leave(frame.produce_exit, expressions.produce(frame, node.value))
        case checked.Throw():
            error = expressions.produce(frame, node.error)
            if site := frame.site(node.error):
                frame.add(ir.NoteThrow(UNIT, error, site))
            frame.throw(error)
        case checked.Jump():
            frame.jump(frame.unwinding(frame.jump_exits[node.label, node.continues]))
        case checked.Fallthrough():
            if frame.fall_through is None:
                frame.end(ir.Stop(UNIT, "'fallthrough' has no case to go to", is_trap=False))
            else:
                frame.fall_through()
        case checked.LocalFunction():
            pass  # lowered when it is first called
        case _:
            assert_never(node)


def declare(frame: Frame, node: checked.Declare) -> None:
    if node.value is None:
        for variable in patterns.variables_of(node.pattern):
            frame.declare(variable, None)
        return
    impossible = Exit(Block(ops=[ir.Unreachable(UNIT)]), frame.depth)
    patterns.bind(frame, node.pattern, node.value, impossible)


def _return(frame: Frame, result: Expression) -> None:
    pending = list(frame.cleanups)
    value = _moved_out(frame, result) or expressions.produce(frame, result)
    frame.run_cleanups(0)
    frame.return_(value)
    frame.cleanups[:] = pending


def _moved_out(frame: Frame, result: Expression) -> Value | None:
    """A returned variable needs no copy, unless a deferred block may still look at it."""
    if not isinstance(result, checked.Local) or result.variable not in frame.variables:
        return None
    binding = frame.variables[result.variable]
    pending = [cleanup for cleanup in frame.cleanups if cleanup is not None]
    if (
        binding.home is Home.BOX
        or result.variable.ownership
        or any(cleanup.action for cleanup in pending)
    ):
        return None
    for cleanup in pending:
        if cleanup.value is binding.value:
            frame.cancel(cleanup)
            is_slot = binding.value.ownership is Ownership.SLOT
            return frame.take_slot(binding.value) if is_slot else binding.value
    return None


def _if(frame: Frame, node: checked.If) -> None:
    otherwise = frame.exit_here()
    with frame.scope():
        patterns.require_all(frame, node.conditions, otherwise)
        lower_block(frame, node.then)
    if node.otherwise is None:
        frame.continue_in(otherwise.block)
        return
    done = Block()
    frame.jump(done)
    frame.block = otherwise.block
    lower_block(frame, node.otherwise)
    frame.continue_in(done)


def _guard(frame: Frame, node: checked.Guard) -> None:
    otherwise = frame.exit_here()
    frame.block, start = otherwise.block, frame.block
    lower_block(frame, node.otherwise)
    message = "the 'else' of a 'guard' did not leave its scope"
    frame.end(ir.Stop(UNIT, message, is_trap=False, site=frame.own_site()))
    frame.block = start
    patterns.require_all(frame, node.conditions, otherwise)


def _loop(frame: Frame, node: checked.Loop) -> None:
    head, done = frame.exit_here(), frame.exit_here()
    again = head if node.tests_first else frame.exit_here()
    frame.jump_exits[node.label, False], frame.jump_exits[node.label, True] = done, again
    frame.continue_in(head.block)
    spans = [each if isinstance(each, Expression) else each.value for each in node.conditions]
    if not (frame.decl.module.is_library and frame.decl.attribute("_bounded")):
        frame.add(ir.Poll(UNIT, frame.site(spans[0]) if spans else frame.own_site()))
    hops.go_home(frame)
    if not node.tests_first:
        lower_block(frame, node.body)
        frame.continue_in(again.block)
    with frame.scope():
        patterns.require_all(frame, node.conditions, done)
        if node.tests_first:
            lower_block(frame, node.body)
    frame.jump(head.block)
    frame.block = done.block


def _switch(frame: Frame, node: checked.Switch) -> None:
    done = frame.exit_here()
    trap = ir.Stop(UNIT, "no case of this 'switch' matches", is_trap=True, site=frame.site(node))
    subject = expressions.evaluate(frame, node.subject)
    _arms(frame, subject, node.arms, done, lambda: frame.end(trap))


def _do(frame: Frame, node: checked.Do) -> None:
    if not node.catches:
        lower_block(frame, node.body)
        return
    outer, done = frame.handler, frame.exit_here()
    caught = frame.handler = frame.exit_here(error_type(frame.program))
    lower_block(frame, node.body)
    frame.jump(done.block)
    frame.handler, frame.block = outer, caught.block
    error = frame.manage(caught.block.parameters[0])
    _arms(frame, error, node.catches, done, lambda: frame.throw(frame.copy(error)))


def _arms(
    frame: Frame, subject: Value, arms: tuple[Arm, ...], done: Exit, unmatched: Callable[[], None]
) -> None:
    """The cleanups above `done` are the subject's, and are run as an arm is entered."""
    frame.pin(subject)
    bodies = [_Body(arm, done.depth) for arm in arms]
    for body in bodies:
        for pattern, clause in body.arm.items:
            following = frame.exit_here()
            bound: patterns.Bound = {}
            patterns.test(frame, pattern, subject, following, bound)
            if clause is not None:
                patterns.require(frame, clause, following)
            frame.leave(body.entry, *patterns.own(frame, bound, body.variables))
            del frame.cleanups[following.depth :]
            frame.block = following.block
    unmatched()
    del frame.cleanups[done.depth :]
    outer = frame.fall_through
    for index, body in enumerate(bodies):
        is_last = index + 1 == len(bodies)
        frame.fall_through = outer if is_last else partial(_fall, frame, body, bodies[index + 1])
        frame.block = body.entry.block
        with frame.scope():
            for variable, value in zip(body.variables, body.entry.block.parameters, strict=True):
                frame.declare(variable, value)
            lower_block(frame, body.arm.body)
        frame.jump(done.block)
    frame.fall_through, frame.block = outer, done.block


class _Body:
    def __init__(self, arm: Arm, depth: int) -> None:
        self.arm = arm
        first = patterns.variables_of(arm.items[0][0]) if arm.items else []
        # A `fallthrough` may hand on any variable, so only a test's own subject is left out.
        tested = [v for pattern, _ in arm.items for v in patterns.tested_variables(pattern)]
        self.variables: list[Variable] = [
            variable for variable in first if variable not in tested or mentions(arm.body, variable)
        ]
        self.entry = Exit(Block(tuple(owned(each.type) for each in self.variables)), depth)


def _fall(frame: Frame, source: _Body, target: _Body) -> None:
    """The next case's variables take the values of this one's namesakes."""
    namesakes = {variable.name: variable for variable in source.variables}
    values = []
    for variable in target.variables:
        if variable.name not in namesakes:
            frame.end(
                ir.Stop(UNIT, f"'fallthrough' leaves '{variable.name}' unbound", is_trap=False)
            )
            return
        found = frame.variable(namesakes[variable.name])
        values.append(frame.copy(frame.load(found) if found.is_address else found))
    frame.leave(target.entry, *values)
