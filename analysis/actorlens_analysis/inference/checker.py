"""The state of checking one body: what is in scope, and what has been tried already."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from actorlens_analysis.inference import checked
from actorlens_analysis.semantics import conformance, generics, library, resolution
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, LocalBlock
from actorlens_analysis.semantics.substitution import project, substitute
from actorlens_analysis.semantics.types import (
    Hole,
    NominalType,
    Substitution,
    Type,
    UnknownType,
    contains,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


class Cost:
    """What tells readings of an expression apart, in Swift's order. The cheapest wins."""

    TO_ANY = 1
    TO_OPTIONAL = 30
    COLLECTION_UPCAST = 10**3
    OTHER_LITERAL_TYPE = 10**4
    FUNCTION_CONVERSION = 10**7
    IMPLICIT_UNWRAP = 10**8
    DISFAVORED = 10**9
    UNRESOLVED = 10**11


@dataclass(slots=True)
class Solution:
    expression: checked.Expression
    cost: int = 0
    is_flexible: bool = False  # its type is only the default of some literal
    is_unwrappable: bool = False  # it was declared with `T!`
    runners_up: tuple[Solution, ...] = ()  # costlier overloads, for when a member rules this out

    @property
    def type(self) -> Type:
        return self.expression.type


@dataclass(slots=True)
class Candidate:
    decl: Decl
    bindings: Substitution = field(default_factory=dict)  # what its receiver tells; may have holes
    receiver: Solution | None = None


class Mismatch(Enum):
    MISFIT = auto()
    NEEDS_CONTEXT = auto()  # an expected type might have helped
    CONSTANT = auto()  # no other overload could change it either


class MismatchError(Exception):
    """This reading of an expression does not work. `clues` are types that might."""

    def __init__(
        self, reason: str, clues: Iterable[Type] = (), kind: Mismatch = Mismatch.MISFIT
    ) -> None:
        self.reason = reason
        self.clues = tuple(clues)
        self.kind = kind

    def with_clues(self, clues: Iterable[Type]) -> MismatchError:
        return MismatchError(self.reason, clues, self.kind)


def needs_context(what: str) -> MismatchError:
    return MismatchError(f"nothing tells {what}", kind=Mismatch.NEEDS_CONTEXT)


@dataclass(slots=True, eq=False)
class Prechecked(tree.UnreadExpr):
    """A checked expression inside syntax that desugaring builds."""

    solution: Solution


@dataclass(slots=True, eq=False)
class Rewritten(tree.UnreadExpr):
    """Statements that stand as one expression, which `solve` checks against an expected type."""

    block: tree.Block
    solve: Callable[[Type], Solution]


def prechecked(expression: checked.Expression | Solution) -> Prechecked:
    solution = expression if isinstance(expression, Solution) else Solution(expression)
    return Prechecked(solution.expression.start, solution.expression.end, "", solution)


@dataclass(slots=True)
class ResultSlot:
    """Where the values of a function, a closure or an `if` expression go."""

    type: Type  # with holes while it is being inferred
    is_expression: bool = False
    found: list[Solution] = field(default_factory=list)
    failures: list[MismatchError] = field(default_factory=list)


@dataclass(slots=True)
class JumpTarget:
    name: str | None
    label: checked.Label
    is_loop: bool = False
    is_switch: bool = False


@dataclass(slots=True)
class Frame:
    """One function or closure."""

    result: ResultSlot
    is_async: bool = False
    thrown: Type | None = None  # the `E` of the nearest `throws(E)`
    initializing: checked.Variable | None = None  # the `self` of an initializer
    delegates: bool = False
    calls_super: bool = False
    assigned: frozenset[Decl] = frozenset()  # the properties that an initializer has set by now
    finished: checked.Label = field(default_factory=checked.Label)  # an initializer's `return`
    is_outermost: bool = False  # not a closure, a local function or a `defer`
    jumps: list[JumpTarget] = field(default_factory=list)


class Checker:
    def __init__(self, program: Program, context: Decl, frame: Frame) -> None:
        self.program = program
        self.function = context  # the outermost function; `context` follows local declarations
        self.context = context
        self.frame = frame
        self.scopes: list[dict[str, checked.Variable | list[FunctionDecl]]] = [{}]
        self.cost = 0  # of the statements checked so far
        self.depth = 0  # of closures and `if` expressions
        self.nesting = 0  # of expressions
        self.memo: dict[tuple[tree.Node, Type, bool], Solution | MismatchError] = {}
        self.visits: dict[tree.Node, int] = {}
        self.folded: dict[tree.Node, tree.Expr] = {}
        self.marks: dict[tree.Block, set[str]] = {}  # the `try` and `await` of each closure
        self.local_blocks: dict[tree.Node, LocalBlock] = {}
        self.own_class: checked.Variable | None = None  # `Self`, where it may be a subclass
        self.key_path_root: Solution | None = None
        self.forgiven: Set[tree.ClosureExpr] = frozenset()
        self.probes: list[
            Callable[[tree.Expr, Type], None]
        ] = []  # see each check before it is made

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.scopes.append({})
        try:
            yield
        finally:
            self.scopes.pop()

    @contextmanager
    def attempt(self, frame: Frame) -> Iterator[None]:
        """For statements inside an expression, whose variables are new on each try."""
        saved = self.frame, self.memo, self.cost
        self.frame, self.memo, self.cost = frame, {}, 0
        self.depth += 1
        try:
            with self.scope():
                yield
        finally:
            self.depth -= 1
            self.frame, self.memo, self.cost = saved

    @contextmanager
    def forgiving(self, closures: Set[tree.ClosureExpr]) -> Iterator[None]:
        """For a last try, in which a value that fails inside these closures is only unresolved."""
        saved = self.forgiven, self.memo
        self.forgiven, self.memo = closures, {}
        try:
            yield
        finally:
            self.forgiven, self.memo = saved

    def declare(self, variable: checked.Variable) -> checked.Variable:
        self.scopes[-1][variable.name] = variable
        return variable

    def local(self, name: str) -> checked.Variable | list[FunctionDecl] | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return None

    @property
    def generic_scope(self) -> Decl | None:
        return generics.generic_scope(self.context)

    def resolve(self, node: tree.TypeNode) -> Type:
        return resolution.resolve_type(self.program, node, self.context)

    def substitute(self, subject: Type, bindings: Substitution) -> Type:
        return substitute(self.program, subject, bindings, self.context)

    def member_type(self, base: Type, name: str) -> Type:
        return project(self.program, base, name, self.generic_scope)

    def named(self, name: str, *arguments: Type) -> NominalType:
        return library.library_type(self.program, name, *arguments)

    def conforms(self, subject: Type, library_protocol: str) -> bool:
        protocol = library.library_decl(self.program, library_protocol)
        return conformance.is_conforming(self.program, subject, protocol, self.context)


def is_implicitly_unwrapped(written: tree.Node | None) -> bool:
    """Whether a variable of this type is declared with `T!`."""
    written = written.base if isinstance(written, tree.AttributedType) else written
    return isinstance(written, tree.OptionalType) and written.is_implicitly_unwrapped


def has_holes(subject: Type) -> bool:
    is_concrete = isinstance(subject, NominalType) and subject.is_concrete
    return not is_concrete and contains(subject, Hole)


def unresolved(
    at: tree.Node | checked.Expression,
    reason: str,
    parts: Iterable[checked.Expression] = (),
    known_type: Type | None = None,
) -> Solution:
    found = known_type or UnknownType("_", reason)
    return Solution(
        checked.Unresolved(at.start, at.end, found, reason, tuple(parts)), Cost.UNRESOLVED
    )
