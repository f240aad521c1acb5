"""Functions, blocks, values and operations.

Invariants: each value is defined once, and each owned value and each slot is consumed exactly once
on every path. Calls borrow their arguments and own their results. Memory always holds something
that can be destroyed: what is not yet initialized is all zeros, and destroying zeros does nothing.
That is why a failed initializer or a `let` assigned on one branch needs no record of what was
assigned.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from actorlens_analysis.semantics.declarations import CaseDecl, Decl, FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.types import VOID, GenericParameter, Type


class Ownership(Enum):
    PLAIN = "plain"  # a primitive, a metatype or `()`: there is nothing to own
    OWNED = "owned"
    BORROWED = "borrowed"
    ADDRESS = "address"  # of a value of the type, which something else owns
    SLOT = "slot"  # the address of a local variable, and the duty to destroy it


@dataclass(slots=True, eq=False)
class Value:
    type: Type
    ownership: Ownership

    @property
    def is_address(self) -> bool:
        return self.ownership is Ownership.ADDRESS or self.ownership is Ownership.SLOT

    @property
    def needs_consuming(self) -> bool:
        return self.ownership is Ownership.OWNED or self.ownership is Ownership.SLOT


UNIT = Value(VOID, Ownership.PLAIN)  # `()`, which every function may use without defining it


@dataclass(frozen=True, slots=True)
class Site:
    """A span of the user's code. It counts from `decl`'s origin, so edits elsewhere keep it
    true."""

    decl: Decl
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Block:
    parameters: tuple[Value, ...] = ()
    ops: list[Op] = field(default_factory=list)  # the last one, and no other, is a `Terminator`


@dataclass(slots=True, eq=False, repr=False)
class Function:
    """A receiver is the first parameter. A local function's captures are its last parameters."""

    name: str
    generic_parameters: tuple[GenericParameter, ...]
    parameters: tuple[Value, ...]
    result: Type
    is_async: bool = False
    throws: bool = False
    captures: tuple[Value, ...] | None = None  # what a closure finds in its context
    has_sites: bool = False  # it is the user's code
    is_rare: bool = False  # marked `@inline(never)`
    entry: Block = field(default_factory=Block)
    origins: dict[Op, Site] = field(default_factory=dict)  # to place an operation that is refused
    knows_class: bool = False  # its first parameter is not of a subclass of its type
    twin: Function | None = None  # set on a thunk that only opens existentials and calls this


@dataclass(slots=True, eq=False)
class Op:
    """`result` is `UNIT` where an operation has none."""

    result: Value


@dataclass(slots=True, eq=False)
class Constant(Op):
    value: int | str  # a float is its exact text


@dataclass(slots=True, eq=False)
class Text(Op):
    """A pointer to bytes that outlive the run."""

    data: bytes


@dataclass(slots=True, eq=False)
class Metatype(Op):
    pass


@dataclass(slots=True, eq=False)
class Copy(Op):
    value: Value


@dataclass(slots=True, eq=False)
class Destroy(Op):
    value: Value  # or a slot


@dataclass(slots=True, eq=False)
class Relabel(Op):
    """The same bits under another type. It consumes its operand if its result is owned."""

    value: Value


@dataclass(slots=True, eq=False)
class MakeTuple(Op):
    elements: tuple[Value, ...]


@dataclass(slots=True, eq=False)
class Element(Op):
    """Borrows part of a tuple or struct, or takes the address of part of one in memory."""

    base: Value
    key: int | PropertyDecl


@dataclass(slots=True, eq=False)
class MakeCase(Op):
    case: CaseDecl
    payload: tuple[Value, ...]


@dataclass(slots=True, eq=False)
class IsCase(Op):
    value: Value
    case: CaseDecl


@dataclass(slots=True, eq=False)
class Payload(Op):
    """Borrows one associated value of an enum that is known to be of the case."""

    value: Value
    case: CaseDecl
    index: int


@dataclass(slots=True, eq=False)
class Unwrap(Op):
    """What is in an optional that is not nil: taken, borrowed or by address, as its result says."""

    value: Value


@dataclass(slots=True, eq=False)
class MakeSlot(Op):
    initial: Value | None


@dataclass(slots=True, eq=False)
class TakeSlot(Op):
    slot: Value


@dataclass(slots=True, eq=False)
class MakeBox(Op):
    """A variable on the heap, which escaping closures share."""

    content: Type
    initial: Value | None


@dataclass(slots=True, eq=False)
class BoxAddress(Op):
    box: Value


@dataclass(slots=True, eq=False)
class PointerAddress(Op):
    pointer: Value


@dataclass(slots=True, eq=False)
class GlobalAddress(Op):
    """Runs the variable's initial value first, if nothing has yet."""

    variable: PropertyDecl
    type_arguments: tuple[Type, ...]


@dataclass(slots=True, eq=False)
class FieldAddress(Op):
    reference: Value
    key: PropertyDecl


@dataclass(slots=True, eq=False)
class Load(Op):
    """Borrows what is at the address, until the next store to it."""

    address: Value


@dataclass(slots=True, eq=False)
class Store(Op):
    """Destroys what was there."""

    address: Value
    value: Value


@dataclass(slots=True, eq=False)
class Strengthen(Op):
    """A copy of what a `weak` or `unowned` reference refers to: nil, or a trap, if that is gone."""

    reference: Value
    is_weak: bool


@dataclass(slots=True, eq=False)
class StoreWeakly(Op):
    """Into a `weak` or `unowned` reference. It borrows the value."""

    address: Value
    strong: Value


@dataclass(slots=True, eq=False)
class MakeObject(Op):
    pass


@dataclass(slots=True, eq=False)
class Abandon(Op):
    """Unless every flag is set, no `deinit` will run for the `self` of this initializer."""

    reference: Value
    flags: tuple[Value, ...]


@dataclass(slots=True, eq=False)
class Erase(Op):
    """Into an existential. It borrows its operand, which may be an existential itself."""

    value: Value


@dataclass(slots=True, eq=False)
class Project(Op):
    """What is in an existential whose dynamic type is known: borrowed, or by address to change."""

    existential: Value


@dataclass(slots=True, eq=False)
class Cast(Op):
    """`as?`. Its result is an optional of the target."""

    value: Value


@dataclass(slots=True, eq=False)
class MakeClosure(Op):
    """An owned closure consumes its captures; a borrowed one lives on the stack and borrows
    them."""

    function: Function
    captures: tuple[Value, ...]


@dataclass(slots=True, eq=False)
class Call(Op):
    """An error goes to `on_error` as its one parameter. With no such block there is never one."""

    callee: FunctionDecl | Function
    type_arguments: tuple[Type, ...]
    arguments: tuple[Value, ...]
    is_async: bool = False
    on_error: Block | None = None
    site: Site | None = None
    literal: str | None = None  # the name that some builtins take, in place of a first argument
    is_exact: bool = False  # no override of the callee takes its place


@dataclass(slots=True, eq=False)
class Apply(Op):
    function: Value
    arguments: tuple[Value, ...]
    on_error: Block | None = None
    site: Site | None = None


@dataclass(slots=True, eq=False)
class Poll(Op):
    """Stops the run if it has been interrupted. Every loop holds one."""

    site: Site | None


@dataclass(slots=True, eq=False)
class NoteThrow(Op):
    """Records the `throw` statement on the error's way, for the stack that a run shows."""

    error: Value
    site: Site


@dataclass(slots=True, eq=False)
class Hop(Op):
    """Goes on as a job of an actor, given by its identity, or of none for 0. It may suspend."""

    executor: Value


@dataclass(slots=True, eq=False)
class Terminator(Op):
    pass


@dataclass(slots=True, eq=False)
class Jump(Terminator):
    """No loop carries a value in a block's parameters: what changes in a loop lives in a slot."""

    target: Block
    arguments: tuple[Value, ...] = ()


@dataclass(slots=True, eq=False)
class Branch(Terminator):
    condition: Value
    then: Block
    otherwise: Block


@dataclass(slots=True, eq=False)
class Return(Terminator):
    value: Value


@dataclass(slots=True, eq=False)
class Throw(Terminator):
    error: Value


@dataclass(slots=True, eq=False)
class Stop(Terminator):
    """Ends the run, with a trap or because what comes next cannot be compiled."""

    message: str
    is_trap: bool
    site: Site | None = None


@dataclass(slots=True, eq=False)
class Unreachable(Terminator):
    pass


def successors(op: Op) -> tuple[Block, ...]:
    match op:
        case Jump():
            return (op.target,)
        case Branch():
            return (op.then, op.otherwise)
        case Call() | Apply() if op.on_error is not None:
            return (op.on_error,)
        case _:
            return ()


def reachable_blocks(function: Function) -> list[Block]:
    """In reverse postorder, so that a value's definition comes before its uses."""
    order: list[Block] = []
    seen = {function.entry}
    path = [(function.entry, _exits(function.entry))]
    while path:
        block, pending = path[-1]
        if not pending:
            order.append(block)
            path.pop()
        elif (following := pending.pop()) not in seen:
            seen.add(following)
            path.append((following, _exits(following)))
    return order[::-1]


def _exits(block: Block) -> list[Block]:
    return [following for op in reversed(block.ops) for following in successors(op)]


def consumed_operands(op: Op) -> tuple[Value, ...]:
    match op:
        case Destroy() | Store() | Return():
            return (op.value,)
        case Relabel() | Unwrap() if op.result.ownership is Ownership.OWNED:
            return (op.value,)
        case MakeTuple():
            return op.elements
        case MakeCase():
            return op.payload
        case MakeSlot() | MakeBox() if op.initial is not None:
            return (op.initial,)
        case TakeSlot():
            return (op.slot,)
        case MakeClosure() if op.result.ownership is Ownership.OWNED:
            return tuple(capture for capture in op.captures if not capture.is_address)
        case Jump():
            return op.arguments
        case Throw():
            return (op.error,)
        case _:
            return ()
