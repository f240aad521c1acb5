"""Checked bodies: what diagnostics and code generation both read.

Invariants: every expression has its type and every conversion is explicit. Sugar is gone: operators
are calls, `for` is a `Loop`, omitted arguments are calls of generators, variadic arguments are
arrays, and a method used as a value is a closure. What could not be checked is an `Unresolved`,
which costs nothing until it is reached. Spans count from the origin of `CheckedBody.decl`.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from actorlens_analysis.semantics.declarations import CaseDecl, Decl, FunctionDecl, StorageDecl
from actorlens_analysis.semantics.types import Type
from actorlens_analysis.syntax import tree


@dataclass(frozen=True, slots=True)
class Reference:
    """A function, with a type for each of `generics.parameters_in_scope(function)`, in order.

    If one is an `OpenedType`, the instance is chosen at run time, by the dynamic type of the
    receiver or argument that a `Convert` has opened.
    """

    function: FunctionDecl
    arguments: tuple[Type, ...] = ()


@dataclass(slots=True, eq=False)
class Variable:
    """A local, a parameter or `self`."""

    name: str
    type: Type
    is_mutable: bool = False  # a `let` that is initialized after its declaration is mutable too
    is_inout: bool = False
    is_implicitly_unwrapped: bool = False
    is_isolated: bool = False
    ownership: str | None = None  # `weak` or `unowned`
    is_wrapper: bool = False  # its name means its `wrappedValue`
    word: tree.Word | None = None  # where a pattern, a closure or a capture list declares it


@dataclass(slots=True, eq=False)
class Expression:
    start: int
    end: int
    type: Type


@dataclass(slots=True, eq=False)
class Literal(Expression):
    """Of a primitive number type, `Bool` or `String`, once generic parameters are substituted.

    Every other literal is a call of an initializer on one of these. A float is its exact decimal
    or hexadecimal text, so that `Float` is rounded only once.
    """

    value: bool | int | str


@dataclass(slots=True, eq=False)
class ArrayLiteral(Expression):
    elements: tuple[Expression, ...]


@dataclass(slots=True, eq=False)
class Tuple(Expression):
    elements: tuple[Expression, ...]


@dataclass(slots=True, eq=False)
class MakeCase(Expression):
    case: CaseDecl
    payload: tuple[Expression, ...]


@dataclass(slots=True, eq=False)
class TypeValue(Expression):
    """`T.self`; its type is the metatype."""


@dataclass(slots=True, eq=False)
class NewObject(Expression):
    """With no property assigned yet."""


@dataclass(slots=True, eq=False)
class Local(Expression):
    """A place, as are the next five. A place used as a value is read; one of a value is a value."""

    variable: Variable


@dataclass(slots=True, eq=False)
class TupleElement(Expression):
    base: Expression
    index: int


@dataclass(slots=True, eq=False)
class Access(Expression):
    """A property or subscript.

    A direct access touches the stored field, or the lazily initialized global where there is no
    receiver. Any other goes through the accessors of `storage`. They take the receiver as their
    signatures say, then a setter's new value, then the indices.
    """

    storage: StorageDecl
    type_arguments: tuple[Type, ...]  # as in `Reference`
    receiver: Expression | None
    indices: tuple[Expression, ...]
    is_direct: bool
    name: tree.Node | None = None  # where the member is named; None in code that nobody wrote
    is_exact: bool = False  # no override of `storage` takes its place


@dataclass(slots=True, eq=False)
class ForceUnwrap(Expression):
    operand: Expression


@dataclass(slots=True, eq=False)
class ChainUnwrap(Expression):
    """The `?` of a chain: on nil, the nearest enclosing `OptionalChain` is nil."""

    operand: Expression


@dataclass(slots=True, eq=False)
class Discard(Expression):
    """The `_` on the left of an assignment."""


@dataclass(slots=True, eq=False)
class OptionalChain(Expression):
    body: Expression  # already of the chain's optional type


@dataclass(slots=True, eq=False)
class InOut(Expression):
    """A place passed for mutation, as an argument or a receiver."""

    place: Expression


@dataclass(slots=True, eq=False)
class Assign(Expression):
    place: Expression  # or a `Tuple` of places
    value: Expression


@dataclass(slots=True, eq=False)
class Call(Expression):
    """Static methods and initializers have a receiver only where a metatype decides what runs.

    An exact call of a designated initializer takes the object instead, and fills it in.

    The effects are the callee's declared ones. `rethrows` counts as `throws`, so an error edge
    may have nowhere to go, and is then never taken.
    """

    callee: Reference
    receiver: Expression | None
    arguments: tuple[Expression, ...]  # one for each parameter
    is_async: bool
    throws: bool
    name: tree.Node | None = None  # as in `Access`
    is_exact: bool = False


@dataclass(slots=True, eq=False)
class Apply(Expression):
    """A call of a function value."""

    function: Expression
    arguments: tuple[Expression, ...]


class Form(Enum):
    """What a closure stands for."""

    WRITTEN = auto()
    UNPLACED = auto()  # written where the expected type is unknown, and so is how it runs
    AUTOCLOSURE = auto()
    KEY_PATH = auto()
    FUNCTION_VALUE = auto()  # a function, a method or an operator, named without a call
    CONVERSION = auto()


@dataclass(slots=True, eq=False)
class Closure(Expression):
    """It captures each outer `Variable` that it mentions, itself or through a local function."""

    captures: tuple[Declare, ...]  # its capture list, evaluated where the closure is made
    parameters: tuple[Variable, ...]
    body: Block
    form: Form = Form.CONVERSION
    attributes: frozenset[str] = frozenset()  # its own, and those of the type expected of it
    thrown: Type | None = None  # the `E` of a written `throws(E)`
    declares_effects: bool = False
    throws_itself: bool = False  # its type may also throw only because that is expected of it


class Conversion(Enum):
    RELABEL = auto()  # the same bits: tuple labels, or into an opaque result type
    ERASE = auto()  # a value or a metatype, existential already or not, into an existential one
    OPEN = auto()  # an existential value, place or metatype, as its `OpenedType`
    UPCAST = auto()  # an object or its metatype, to a superclass
    SUPER = auto()  # the same, written as `super`


@dataclass(slots=True, eq=False)
class Convert(Expression):
    conversion: Conversion
    operand: Expression


@dataclass(slots=True, eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression
    is_operator: bool = False  # `&&` or `||`, whose right side is an autoclosure in Swift


@dataclass(slots=True, eq=False)
class BlockExpression(Expression):
    """Statements that end in a `Produce` on every path that does not leave some other way."""

    body: Block
    is_written: bool = False  # its statements are the user's: branches, or interpolations


@dataclass(slots=True, eq=False)
class Marked(Expression):
    """`try`, `try!`, `try?` or `await`. The operand of `try?` already has the optional type."""

    keyword: str
    operand: Expression


class FaultKind(Enum):
    WRONG_LABEL = auto()
    MISSING_ARGUMENT = auto()
    EXTRA_ARGUMENT = auto()
    WRONG_TYPE = auto()
    UNKNOWN_MEMBER = auto()
    ASYNC_CLOSURE = auto()  # where a synchronous one is needed
    THROWING_CLOSURE = auto()
    READ_ONLY = auto()  # a distributed property is assigned
    UNAPPLIED_METHOD = auto()  # an isolated one is named on its type


@dataclass(frozen=True, slots=True)
class Fault:
    """A type error that no source beyond those at hand could excuse."""

    kind: FaultKind
    at: tree.Node
    message: str
    help: str | None = None
    declaration: Decl | None = None  # which the code disagrees with
    corrections: tuple[tree.Word, ...] = ()  # each span with the text that belongs there


@dataclass(slots=True, eq=False)
class Unresolved(Expression):
    """Code that we cannot type. Its parts are kept for diagnostics and are never run."""

    reason: str
    parts: tuple[Expression, ...] = ()
    is_macro: bool = False  # its expansion may put the parts anywhere
    may_be_autoclosure: bool = False  # its one part is an argument of an unknown callee
    faults: tuple[Fault, ...] = ()


# Patterns


@dataclass(slots=True, eq=False)
class Wildcard:
    pass


@dataclass(slots=True, eq=False)
class Bind:
    """The items of one `case` bind the same `Variable` objects."""

    variable: Variable


@dataclass(slots=True, eq=False)
class TuplePattern:
    elements: tuple[Pattern, ...]


@dataclass(slots=True, eq=False)
class CasePattern:
    case: CaseDecl
    payload: tuple[Pattern, ...]  # one for each of the case's parameters
    name: tree.Node | None = None  # as in `Access`


@dataclass(slots=True, eq=False)
class CastPattern:
    """A dynamic cast. `is`, `as?` and `as!` are made of it too."""

    target: Type
    pattern: Pattern


@dataclass(slots=True, eq=False)
class TestPattern:
    """Binds `variable`, then requires every condition."""

    __test__ = False  # for pytest, which collects by name

    variable: Variable
    conditions: tuple[Condition, ...]


Pattern: TypeAlias = Wildcard | Bind | TuplePattern | CasePattern | CastPattern | TestPattern


@dataclass(slots=True, eq=False)
class Match:
    pattern: Pattern
    value: Expression


Condition: TypeAlias = Expression | Match


# Statements


@dataclass(slots=True, eq=False)
class Block:
    """A scope. Its variables are destroyed, and its deferred blocks run, in reverse as it ends."""

    statements: tuple[Statement, ...]


@dataclass(slots=True, eq=False)
class Declare:
    pattern: Pattern  # it cannot fail
    value: Expression | None  # None where it is assigned later
    is_async: bool = False  # `async let`


@dataclass(slots=True, eq=False)
class LocalFunction:
    """A `Call` may name it anywhere in the same block, even earlier."""

    body: CheckedBody


@dataclass(slots=True, eq=False)
class If:
    conditions: tuple[Condition, ...]
    then: Block
    otherwise: Block | None


@dataclass(slots=True, eq=False)
class Guard:
    conditions: tuple[Condition, ...]
    otherwise: Block


class Label:
    """What a `break` or `continue` names."""


@dataclass(slots=True, eq=False)
class Loop:
    label: Label
    conditions: tuple[Condition, ...]
    body: Block
    tests_first: bool = True  # False for `repeat`


@dataclass(slots=True, eq=False)
class Labeled:
    """A `Jump` to the label leaves the body."""

    label: Label
    body: Block


@dataclass(slots=True, eq=False)
class Arm:
    items: tuple[tuple[Pattern, Expression | None], ...]  # patterns and their `where` clauses
    body: Block


@dataclass(slots=True, eq=False)
class Switch:
    """Exhaustiveness is not checked: a value that no arm matches is a trap at this span."""

    start: int
    end: int
    subject: Expression
    arms: tuple[Arm, ...]


@dataclass(slots=True, eq=False)
class Do:
    """An error that no arm matches goes on to the next handler."""

    body: Block
    catches: tuple[Arm, ...]  # each matches an `any Error`
    end: int
    is_exhaustive: bool  # some arm matches every error, whatever the body throws
    thrown: Type | None  # the `E` of `do throws(E)`


@dataclass(slots=True, eq=False)
class Defer:
    body: Block


@dataclass(slots=True, eq=False)
class Return:
    """In an initializer the value is `self`, wrapped if it is failable, or nil."""

    value: Expression


@dataclass(slots=True, eq=False)
class Produce:
    """Ends the nearest enclosing `BlockExpression`."""

    value: Expression


@dataclass(slots=True, eq=False)
class Throw:
    error: Expression  # an `any Error`


@dataclass(slots=True, eq=False)
class Jump:
    label: Label
    continues: bool


@dataclass(slots=True, eq=False)
class Fallthrough:
    pass


Statement: TypeAlias = (
    Expression
    | Block
    | Declare
    | LocalFunction
    | If
    | Guard
    | Loop
    | Labeled
    | Switch
    | Do
    | Defer
    | Return
    | Produce
    | Throw
    | Jump
    | Fallthrough
)


@dataclass(slots=True, eq=False)
class CheckedBody:
    """Running off the end returns `()` where `result` is Void, and is a trap otherwise.

    An initializer does not receive `self_variable`, it makes it. It assigns each stored property,
    initial values included, unless it `delegates`, in which case it assigns `self` as a whole.
    In a class hierarchy it first receives `made_from`: the object to fill in, or the class to make.
    """

    decl: Decl
    self_variable: Variable | None
    parameters: tuple[Variable, ...]
    result: Type
    is_async: bool
    throws: bool
    block: Block
    makes_self: bool = False
    delegates: bool = False
    made_from: Variable | None = None
    local_types: tuple[Decl, ...] = ()  # their members have bodies of their own
