"""Checks the invariants of `model`: above all, that no path leaks a value or frees one twice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields

from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import UNIT, Block, Function, Ownership, Value
from actorlens_codegen.ir.printer import print_function

# Their results are valid only as long as their first operand is.
_VIEWS = (
    ir.Relabel,
    ir.Element,
    ir.Payload,
    ir.Unwrap,
    ir.BoxAddress,
    ir.FieldAddress,
    ir.Load,
    ir.Project,
)


class InvalidFunctionError(Exception):
    """A fault of ours, never of the user's code."""


@dataclass(frozen=True, slots=True)
class _State:
    defined: frozenset[Value]  # on every path to here
    live: frozenset[Value]  # those of them that are still to be consumed


def verify(function: Function) -> None:
    _Verifier(function).run()


def operands(op: ir.Op) -> Iterator[Value]:
    for each in fields(op)[1:]:
        part = getattr(op, each.name)
        yield from (
            p for p in (part if isinstance(part, tuple) else (part,)) if isinstance(p, Value)
        )


class _Verifier:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.states: dict[Block, _State] = {}
        self.owners: dict[Value, tuple[Value, ...]] = {}
        self.seen: set[Value] = set()

    def check(self, holds: bool, op: ir.Op | None, fault: str) -> None:
        if not holds:
            subject = type(op).__name__ if op else "a block"
            raise InvalidFunctionError(f"{subject} {fault} in\n{print_function(self.function)}")

    def run(self) -> None:
        given = (UNIT, *self.function.parameters, *(self.function.captures or ()))
        self.states[self.function.entry] = _State(frozenset(given), frozenset())
        for block in ir.reachable_blocks(self.function):
            ends = [op for op in block.ops if isinstance(op, ir.Terminator)]
            self.check(bool(ends) and ends == block.ops[-1:], None, "lacks its one terminator")
            defined, live = set(self.states[block].defined), set(self.states[block].live)
            for parameter in block.parameters:
                self.define(parameter, None, defined, live)
            for op in block.ops:
                self.step(op, defined, live)

    def step(self, op: ir.Op, defined: set[Value], live: set[Value]) -> None:
        used = list(operands(op))
        for value in used:
            self.check(value in defined, op, "uses a value that some path does not define")
            is_alive = all(owner in live for owner in self.owners.get(value, ()))
            self.check(is_alive, op, "uses a value whose owner is gone")
        for value in ir.consumed_operands(op):
            if value.ownership is not Ownership.PLAIN:
                self.check(value in live, op, "consumes a value that it does not own")
                live.remove(value)
        self.check_shape(op, live)
        for following in ir.successors(op):
            self.flow(op, following, defined, live)
        if op.result is not UNIT:
            self.define(op.result, op, defined, live)
        if op.result.ownership in (Ownership.BORROWED, Ownership.ADDRESS):
            lenders = used if isinstance(op, (*_VIEWS, ir.MakeClosure)) else []
            self.owners[op.result] = tuple(o for v in lenders for o in self.owners.get(v, ()))

    def check_shape(self, op: ir.Op, live: set[Value]) -> None:
        match op:
            case ir.Load() | ir.Store():
                self.check(op.address.is_address, op, "is not given an address")
            case ir.Copy():
                self.check(not op.value.is_address, op, "is given an address")
            case ir.Jump():
                fits = len(op.arguments) == len(op.target.parameters)
                self.check(fits, op, "has the wrong number of arguments")
            case ir.Branch():
                has_parameters = op.then.parameters or op.otherwise.parameters
                self.check(not has_parameters, op, "leads to a block with parameters")
            case ir.Return() | ir.Throw():
                self.check(not live, op, "leaks a value")
                may_leave = isinstance(op, ir.Return) or self.function.throws
                self.check(may_leave, op, "leaves a function that does not throw")

    def define(self, value: Value, op: ir.Op | None, defined: set[Value], live: set[Value]) -> None:
        self.check(value not in self.seen, op, "defines a value again")
        self.seen.add(value)
        defined.add(value)
        if value.needs_consuming:
            live.add(value)
            self.owners[value] = (value,)

    def flow(self, op: ir.Op, target: Block, defined: set[Value], live: set[Value]) -> None:
        state = _State(frozenset(defined), frozenset(live))
        if (earlier := self.states.get(target)) is not None:
            ends_the_run = isinstance(target.ops[-1], ir.Stop | ir.Unreachable)
            self.check(
                ends_the_run or earlier.live == live, op, "joins a path that owns other values"
            )
            state = _State(earlier.defined & defined, earlier.live & live)
        self.states[target] = state
