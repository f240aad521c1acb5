"""The syntax tree of a Swift file.

Invariant: `start` and `end` count code points from the node's *origin*, which is the start of the
nearest enclosing `Placed` member. A member whose text did not change can therefore be reused,
as the same object, wherever an edit has moved it. Nodes are never changed once built.

Names are stored without backticks. Keywords and modifiers are stored as they are spelled.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(slots=True, eq=False)
class Node:
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Word(Node):
    """A name, label, operator or keyword whose position matters."""

    text: str

    @property
    def as_label(self) -> str | None:
        """`_` is no label, unless it stands in backticks."""
        return None if self.text == "_" and self.end - self.start != len("`_`") else self.text


@dataclass(slots=True, eq=False)
class SyntaxFault(Node):
    message: str


@dataclass(slots=True, eq=False)
class Attribute(Node):
    name: str  # without the `@`; dotted where it is qualified
    generic_arguments: tuple[TypeNode, ...]
    argument_text: str | None  # between the parentheses; each attribute has its own grammar


@dataclass(slots=True, eq=False)
class Modifier(Node):
    name: str
    detail: str | None  # the `set` of `private(set)`


@dataclass(slots=True, eq=False)
class Effects:
    is_async: bool = False
    throws: str | None = None  # "throws" or "rethrows"
    thrown_type: TypeNode | None = None


NO_EFFECTS = Effects()


# Types


@dataclass(slots=True, eq=False)
class NamedType(Node):
    """`Int`, `Array<T>`, `Outer.Inner`; also `Self`, `Any`, `_`, `T.Type` and `P.Protocol`."""

    base: TypeNode | None
    name: Word
    arguments: tuple[TypeNode, ...]


@dataclass(slots=True, eq=False)
class OptionalType(Node):
    wrapped: TypeNode
    is_implicitly_unwrapped: bool


@dataclass(slots=True, eq=False)
class ArrayType(Node):
    element: TypeNode


@dataclass(slots=True, eq=False)
class DictionaryType(Node):
    key: TypeNode
    value: TypeNode


@dataclass(slots=True, eq=False)
class InlineArrayType(Node):
    """`[3 of Int]`."""

    count: TypeNode
    element: TypeNode


@dataclass(slots=True, eq=False)
class IntegerType(Node):
    """The `3` of `InlineArray<3, Int>`."""

    text: str


@dataclass(slots=True, eq=False)
class TupleTypeElement(Node):
    label: Word | None
    type: TypeNode
    is_variadic: bool
    default: Expr | None  # only in the payload of an enum case


@dataclass(slots=True, eq=False)
class TupleType(Node):
    """Also a type in parentheses."""

    elements: tuple[TupleTypeElement, ...]


@dataclass(slots=True, eq=False)
class FunctionType(Node):
    parameters: tuple[TupleTypeElement, ...]
    effects: Effects
    result: TypeNode


@dataclass(slots=True, eq=False)
class CompositionType(Node):
    members: tuple[TypeNode, ...]


@dataclass(slots=True, eq=False)
class PrefixedType(Node):
    """A type behind `some`, `any`, `each`, `repeat` or `~`."""

    keyword: str
    base: TypeNode


@dataclass(slots=True, eq=False)
class AttributedType(Node):
    """A type behind all its attributes and specifiers (`inout`, `isolated`, `sending`, ...)."""

    specifiers: tuple[Word, ...]
    attributes: tuple[Attribute, ...]
    base: TypeNode


TypeNode: TypeAlias = (
    NamedType
    | OptionalType
    | ArrayType
    | DictionaryType
    | InlineArrayType
    | IntegerType
    | TupleType
    | FunctionType
    | CompositionType
    | PrefixedType
    | AttributedType
)


# Expressions


@dataclass(slots=True, eq=False)
class NumberLiteral(Node):
    text: str  # as written; a leading `-` is a PrefixExpr
    is_float: bool


@dataclass(slots=True, eq=False)
class BoolLiteral(Node):
    value: bool


@dataclass(slots=True, eq=False)
class NilLiteral(Node):
    pass


@dataclass(slots=True, eq=False)
class Interpolation(Node):
    arguments: tuple[Argument, ...]


@dataclass(slots=True, eq=False)
class StringLiteral(Node):
    """Text segments are values: escapes, indentation and line ends are already dealt with."""

    segments: tuple[str | Interpolation, ...]


@dataclass(slots=True, eq=False)
class RegexLiteral(Node):
    text: str


@dataclass(slots=True, eq=False)
class NameExpr(Node):
    """Also `self`, `Self`, `super`, `_`, `$0`, and an operator passed as a value."""

    name: Word
    generic_arguments: tuple[TypeNode, ...] = ()
    labels: tuple[str, ...] | None = None  # of a compound name, `f(_:to:)`


@dataclass(slots=True, eq=False)
class MemberExpr(Node):
    """`base.name`, where the name may be `init`, `self` or digits; `.name` has no base."""

    base: Expr | None
    name: Word
    generic_arguments: tuple[TypeNode, ...] = ()
    labels: tuple[str, ...] | None = None


@dataclass(slots=True, eq=False)
class Argument(Node):
    label: Word | None
    value: Expr


@dataclass(slots=True, eq=False)
class CallExpr(Node):
    """`f(a) { } more: { }` is one call; so is `f { }`."""

    callee: Expr
    arguments: tuple[Argument, ...]
    trailing_closures: tuple[Argument, ...] = ()


@dataclass(slots=True, eq=False)
class SubscriptExpr(Node):
    base: Expr
    arguments: tuple[Argument, ...]
    trailing_closures: tuple[Argument, ...] = ()


@dataclass(slots=True, eq=False)
class TupleExpr(Node):
    """Also an expression in parentheses."""

    elements: tuple[Argument, ...]


@dataclass(slots=True, eq=False)
class ArrayExpr(Node):
    elements: tuple[Expr, ...]


@dataclass(slots=True, eq=False)
class DictionaryExpr(Node):
    entries: tuple[tuple[Expr, Expr], ...]


@dataclass(slots=True, eq=False)
class PrefixExpr(Node):
    """A prefix operator, the `&` of an inout argument included."""

    operator: Word
    operand: Expr


@dataclass(slots=True, eq=False)
class PostfixExpr(Node):
    """A postfix operator, the `?` of a chain and the `!` of an unwrap included."""

    operand: Expr
    operator: Word


@dataclass(slots=True, eq=False)
class MarkedExpr(Node):
    """`try`, `try?`, `try!`, `await`, `unsafe`, `consume`, `copy`, `repeat` or `each`.

    As parsed it holds only the next operand of a sequence. Folding widens it.
    """

    keyword: Word
    operand: Expr


@dataclass(slots=True, eq=False)
class OperatorTail(Node):
    operator: Word  # `=` too
    operand: Expr


@dataclass(slots=True, eq=False)
class TernaryTail(Node):
    then: Expr
    operand: Expr


@dataclass(slots=True, eq=False)
class CastTail(Node):
    keyword: str  # `as`, `as?`, `as!` or `is`
    type: TypeNode


@dataclass(slots=True, eq=False)
class SequenceExpr(Node):
    """Operands and operators in source order. Precedence is declared, so it is folded later."""

    first: Expr
    tails: tuple[OperatorTail | TernaryTail | CastTail, ...]


@dataclass(slots=True, eq=False)
class BinaryExpr(Node):
    """Made only by folding a sequence, like `TernaryExpr` and `CastExpr`."""

    left: Expr
    operator: Word
    right: Expr


@dataclass(slots=True, eq=False)
class TernaryExpr(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(slots=True, eq=False)
class CastExpr(Node):
    operand: Expr
    keyword: str
    type: TypeNode


@dataclass(slots=True, eq=False)
class Capture(Node):
    ownership: str | None  # `weak` or `unowned`
    name: Word
    value: Expr | None


@dataclass(slots=True, eq=False)
class ClosureParameter(Node):
    name: Word
    type: TypeNode | None
    is_variadic: bool
    attributes: tuple[Attribute, ...] = ()


@dataclass(slots=True, eq=False)
class ClosureExpr(Node):
    attributes: tuple[Attribute, ...]
    captures: tuple[Capture, ...]
    parameters: tuple[ClosureParameter, ...] | None  # None where no list is written
    anonymous_parameter_count: int  # one more than the highest `$n` that is this closure's own
    effects: Effects
    result: TypeNode | None
    body: Block


@dataclass(slots=True, eq=False)
class KeyPathRoot(Node):
    """The innermost base of a key path's components."""


@dataclass(slots=True, eq=False)
class KeyPathExpr(Node):
    r"""`\.a?.b[0]`, as member, postfix and subscript expressions over a `KeyPathRoot`.

    In `\A.B.c` the root is `A`: only lookup can tell whether `B` is a nested type.
    """

    root: TypeNode | None
    path: Expr


@dataclass(slots=True, eq=False)
class MacroExpr(Node):
    """`#name`, alone or with arguments, wherever it stands; `#file` and `#selector` too."""

    name: str
    generic_arguments: tuple[TypeNode, ...]
    arguments: tuple[Argument, ...]
    trailing_closures: tuple[Argument, ...]


@dataclass(slots=True, eq=False)
class TypeExpr(Node):
    """A type that cannot be read as an expression, such as `any P` or `(Int) -> Void`."""

    type: TypeNode


@dataclass(slots=True, eq=False)
class IfExpr(Node):
    """Statement and expression alike, as are `SwitchExpr`s."""

    conditions: tuple[Condition, ...]
    then: Block
    otherwise: Block | IfExpr | None


@dataclass(slots=True, eq=False)
class CaseItem(Node):
    pattern: Pattern
    guard: Expr | None


@dataclass(slots=True, eq=False)
class SwitchCase(Node):
    items: tuple[CaseItem, ...]  # none for `default`
    body: Block


@dataclass(slots=True, eq=False)
class SwitchExpr(Node):
    """An `IfConfig` among the cases holds cases."""

    subject: Expr
    cases: tuple[SwitchCase | IfConfig, ...]


@dataclass(slots=True, eq=False)
class BindingExpr(Node):
    """`let x` or `var (a, b)` inside a pattern."""

    keyword: str
    pattern: Pattern


@dataclass(slots=True, eq=False)
class IsExpr(Node):
    """`is T` as a pattern."""

    type: TypeNode


@dataclass(slots=True, eq=False)
class UnreadExpr(Node):
    """Valid Swift that has no node of its own, such as a member chain with `#if` inside."""

    description: str


Expr: TypeAlias = (
    NumberLiteral
    | BoolLiteral
    | NilLiteral
    | StringLiteral
    | RegexLiteral
    | NameExpr
    | MemberExpr
    | CallExpr
    | SubscriptExpr
    | TupleExpr
    | ArrayExpr
    | DictionaryExpr
    | PrefixExpr
    | PostfixExpr
    | MarkedExpr
    | SequenceExpr
    | BinaryExpr
    | TernaryExpr
    | CastExpr
    | ClosureExpr
    | KeyPathRoot
    | KeyPathExpr
    | MacroExpr
    | TypeExpr
    | IfExpr
    | SwitchExpr
    | BindingExpr
    | IsExpr
    | UnreadExpr
)

# Only lookup can tell `.a(b)` the pattern from `.a(b)` the value, so patterns stay expressions.
# Where names are always bound (`let`, `for`) a pattern is made of NameExprs and TupleExprs.
Pattern: TypeAlias = Expr


# Statements


@dataclass(slots=True, eq=False)
class OptionalBinding(Node):
    keyword: str
    pattern: Pattern
    type: TypeNode | None
    value: Expr | None


@dataclass(slots=True, eq=False)
class CaseCondition(Node):
    pattern: Pattern
    value: Expr


@dataclass(slots=True, eq=False)
class Availability(Node):
    is_negated: bool  # `#unavailable`


Condition: TypeAlias = Expr | OptionalBinding | CaseCondition | Availability


@dataclass(slots=True, eq=False)
class Block(Node):
    statements: tuple[Statement, ...]


@dataclass(slots=True, eq=False)
class Body(Node):
    """The braces of a function or accessor, parsed when first asked for."""

    parse: Callable[[], tuple[Block, tuple[SyntaxFault, ...]]]  # remembers its answer

    @property
    def block(self) -> Block:
        return self.parse()[0]


@dataclass(slots=True, eq=False)
class GuardStmt(Node):
    conditions: tuple[Condition, ...]
    otherwise: Block


@dataclass(slots=True, eq=False)
class WhileStmt(Node):
    conditions: tuple[Condition, ...]
    body: Block


@dataclass(slots=True, eq=False)
class RepeatStmt(Node):
    body: Block
    condition: Expr


@dataclass(slots=True, eq=False)
class ForStmt(Node):
    has_try: bool
    has_await: bool
    has_case: bool
    pattern: Pattern  # `for var x` gives a BindingExpr
    type: TypeNode | None
    sequence: Expr
    guard: Expr | None
    body: Block


@dataclass(slots=True, eq=False)
class CatchClause(Node):
    items: tuple[CaseItem, ...]  # none for a bare `catch`
    body: Block


@dataclass(slots=True, eq=False)
class DoStmt(Node):
    effects: Effects
    body: Block
    catches: tuple[CatchClause, ...]


@dataclass(slots=True, eq=False)
class DeferStmt(Node):
    body: Block


@dataclass(slots=True, eq=False)
class ExitStmt(Node):
    keyword: str  # `return`, `throw`, `yield` or `discard`
    value: Expr | None


@dataclass(slots=True, eq=False)
class JumpStmt(Node):
    keyword: str  # `break`, `continue` or `fallthrough`
    label: Word | None


@dataclass(slots=True, eq=False)
class LabeledStmt(Node):
    label: Word
    statement: Statement


@dataclass(slots=True, eq=False)
class ConfigClause(Node):
    """Holds what its surroundings hold: members, statements or cases."""

    condition: Expr | None  # None for `#else`
    items: tuple[Placed | Statement | SwitchCase, ...]


@dataclass(slots=True, eq=False)
class IfConfig(Node):
    """`#if`. It starts no origin: its `Placed` items count from the same one as it does."""

    clauses: tuple[ConfigClause, ...]


@dataclass(slots=True, eq=False)
class Broken(Node):
    """A member or statement that did not parse."""

    words: tuple[str, ...]  # the names and keywords in it, any of which it may have declared


# Declarations


@dataclass(slots=True, eq=False)
class Declaration(Node):
    """Its span includes its attributes and modifiers."""

    attributes: tuple[Attribute, ...]
    modifiers: tuple[Modifier, ...]


@dataclass(slots=True, eq=False)
class GenericParameter(Node):
    name: Word
    constraint: TypeNode | None
    keyword: str | None  # `each` or `let`


@dataclass(slots=True, eq=False)
class Requirement(Node):
    left: TypeNode
    is_same_type: bool
    right: TypeNode


@dataclass(slots=True, eq=False)
class Parameter(Node):
    attributes: tuple[Attribute, ...]
    label: Word | None  # None where only one name is written
    name: Word
    type: TypeNode
    ellipsis: Word | None
    default: Expr | None


@dataclass(slots=True, eq=False)
class ImportDecl(Declaration):
    kind: str | None
    path: tuple[Word, ...]


@dataclass(slots=True, eq=False)
class Accessor(Declaration):
    """A block without `get` is a getter whose keyword is `get` and stands at its brace."""

    keyword: Word
    parameter: Word | None
    effects: Effects
    body: Body | None


@dataclass(slots=True, eq=False)
class Binding(Node):
    pattern: Pattern
    type: TypeNode | None
    value: Expr | None
    accessors: tuple[Accessor, ...]


@dataclass(slots=True, eq=False)
class VariableDecl(Declaration):
    keyword: Word
    bindings: tuple[Binding, ...]


@dataclass(slots=True, eq=False)
class FunctionDecl(Declaration):
    """A `func`, `init`, `deinit`, `subscript` or `macro`; the keyword names the nameless."""

    keyword: Word
    name: Word
    failability: str | None  # the `?` or `!` after `init`
    generic_parameters: tuple[GenericParameter, ...]
    parameters: tuple[Parameter, ...]
    effects: Effects
    result: TypeNode | None
    requirements: tuple[Requirement, ...]
    body: Body | None
    accessors: tuple[Accessor, ...]  # of a subscript


@dataclass(slots=True, eq=False)
class TypeDecl(Declaration):
    """A `struct`, `class`, `enum`, `actor` or `protocol`."""

    keyword: Word
    name: Word
    generic_parameters: tuple[GenericParameter, ...]  # a protocol's primary associated types
    inherited: tuple[TypeNode, ...]
    requirements: tuple[Requirement, ...]
    brace: int  # where the header ends
    members: tuple[Member, ...]


@dataclass(slots=True, eq=False)
class ExtensionDecl(Declaration):
    extended: TypeNode
    inherited: tuple[TypeNode, ...]
    requirements: tuple[Requirement, ...]
    brace: int
    members: tuple[Member, ...]


@dataclass(slots=True, eq=False)
class AliasDecl(Declaration):
    """A `typealias` or an `associatedtype`."""

    keyword: Word
    name: Word
    generic_parameters: tuple[GenericParameter, ...]
    inherited: tuple[TypeNode, ...]
    value: TypeNode | None
    requirements: tuple[Requirement, ...]


@dataclass(slots=True, eq=False)
class CaseElement(Node):
    name: Word
    payload: tuple[TupleTypeElement, ...] | None
    raw_value: Expr | None


@dataclass(slots=True, eq=False)
class CaseDecl(Declaration):
    elements: tuple[CaseElement, ...]


@dataclass(slots=True, eq=False)
class OperatorDecl(Declaration):
    """Its fixity is a modifier."""

    name: Word
    group: Word | None


@dataclass(slots=True, eq=False)
class PrecedenceGroupDecl(Declaration):
    name: Word
    higher_than: tuple[str, ...]
    lower_than: tuple[str, ...]
    associativity: str  # `left`, `right` or `none`
    is_assignment: bool


Decl: TypeAlias = (
    ImportDecl
    | VariableDecl
    | FunctionDecl
    | TypeDecl
    | ExtensionDecl
    | AliasDecl
    | CaseDecl
    | OperatorDecl
    | PrecedenceGroupDecl
)

Statement: TypeAlias = (
    Decl
    | Expr
    | GuardStmt
    | WhileStmt
    | RepeatStmt
    | ForStmt
    | DoStmt
    | DeferStmt
    | ExitStmt
    | JumpStmt
    | LabeledStmt
    | IfConfig
    | Broken
)


@dataclass(slots=True, eq=False)
class Placed:
    """A member of a file or a type, which starts a new origin `offset` past the enclosing one."""

    offset: int
    node: Statement


Member: TypeAlias = Placed | IfConfig


@dataclass(slots=True, eq=False)
class SourceTree:
    members: tuple[Member, ...]
    faults: Callable[[], tuple[SyntaxFault, ...]]  # parses every body; positions are absolute
