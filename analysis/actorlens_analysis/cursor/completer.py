"""The choices for a name that stands in an expression or a type.

Invariant: on an actor that may be remote, nothing is offered that only a local one allows.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from actorlens_analysis.cursor import candidates, offers
from actorlens_analysis.cursor.descriptions import (
    Kind,
    declaration_of,
    documentation_of,
    kind_of,
    parameter_text,
)
from actorlens_analysis.cursor.expectations import (
    Path,
    callees_at,
    expected_types,
    key_path_root,
    next_parameters,
)
from actorlens_analysis.cursor.keywords import (
    DECLARATION_WORDS,
    STATEMENT_WORDS,
    TYPE_WORDS,
    VALUE_WORDS,
)
from actorlens_analysis.cursor.marks import Insertion, missing_marks
from actorlens_analysis.cursor.spots import Spot
from actorlens_analysis.cursor.symbols import Symbol, declared
from actorlens_analysis.cursor.tokens import spelled
from actorlens_analysis.inference import building, checked, coercion, isolation, overloads
from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.inference.checker import Candidate, Solution, unresolved
from actorlens_analysis.inference.isolation import Standing
from actorlens_analysis.inference.solving import argument_type
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.matching import same_shape
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    FunctionType,
    MetatypeType,
    TupleType,
    Type,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

_BRACED = (
    tree.Block
    | tree.ClosureExpr
    | tree.IfExpr
    | tree.SwitchExpr
    | tree.GuardStmt
    | tree.WhileStmt
    | tree.ForStmt
)


@dataclass(frozen=True, slots=True)
class Completion:
    name: str
    kind: Kind
    title: str
    text: str  # what is typed, before any arguments
    detail: str = ""
    documentation: str = ""
    arguments: tuple[tuple[str | None, str], ...] | None = None  # each label, with a hint
    has_trailing_closure: bool = False  # which is not among the arguments
    marks: tuple[Insertion, ...] = ()
    is_distributed: bool = False
    is_library: bool = False


def keyword_items(keywords: Iterable[str], admits: offers.Filter) -> Iterator[Completion]:
    return (Completion(each, Kind.KEYWORD, each, each) for each in sorted(keywords) if admits(each))


def _elements(held: Type) -> Iterator[Completion]:
    if isinstance(held, TupleType):
        for index, (label, element) in enumerate(zip(held.labels, held.elements, strict=True)):
            name = label or str(index)
            yield Completion(name, Kind.PROPERTY, name, name, spell(element))


class Completer:
    def __init__(self, spot: Spot, admits: offers.Filter) -> None:
        self.spot, self.admits, self.checker = spot, admits, spot.checker

    def items(self) -> Iterator[Completion]:
        spot, admits = self.spot, self.admits
        match node := spot.path[-1]:
            case tree.NamedType(base=None):
                yield from map(self._item, offers.types_in_scope(spot, admits))
                yield from keyword_items(TYPE_WORDS, admits)
            case tree.NamedType() if node.base:
                base = self.checker.resolve(node.base)
                yield from map(self._item, offers.member_types(spot, base, admits))
            case tree.MemberExpr(base=None):
                yield from {each.title: each for each in self._implicit_members()}.values()
            case tree.MemberExpr() if node.base and (key_path := self._key_path()):
                yield from self._components(key_path, node.base)
            case tree.MemberExpr() if node.base:
                yield from self._qualified(node.base)
            case _:
                yield from self._labels()
                yield from self._unqualified()

    def _item(self, symbol: Symbol, held: Type | None = None) -> Completion:
        program, decl, kind = self.spot.program, symbol.decl, kind_of(symbol)
        arguments, trails = None, False
        is_own = symbol.word is None and not symbol.is_local
        if is_own and isinstance(decl, FunctionDecl | CaseDecl):
            parameters = signatures.signature(program, decl).parameters
            if parameters or isinstance(decl, FunctionDecl):
                needed = [each for each in parameters if not each.default]
                trails = isinstance(decl, FunctionDecl) and self._ends_in_closure(parameters)
                listed = needed[:-1] if trails else needed
                arguments = tuple((each.label, spell(argument_type(decl, each))) for each in listed)
        is_member = isinstance(self.spot.path[-1], tree.MemberExpr)
        return Completion(
            symbol.name,
            kind,
            decl.full_name if is_own else symbol.name,
            symbol.name if is_member else spelled(symbol.name),
            " ".join(declaration_of(program, symbol, held).split()),
            documentation_of(symbol),
            arguments,
            trails,
            is_distributed=is_own and decl.is_distributed,
            is_library=not decl.file.home.is_users,
        )

    def _ends_in_closure(self, parameters: Sequence[signatures.Parameter]) -> bool:
        """Before a statement's own brace, a trailing closure would be taken for its body."""
        closures = [
            each
            for each in parameters
            if isinstance(without_optionals(each.type), FunctionType) and not each.is_autoclosure
        ]
        around = (each for each in reversed(self.spot.path) if isinstance(each, _BRACED))
        return (
            len(closures) == 1
            and closures[0] is parameters[-1]
            and not closures[0].default
            and isinstance(next(around, None), tree.Block | tree.ClosureExpr | None)
        )

    def _member(self, candidate: Candidate) -> Iterator[Completion]:
        decl, receiver = candidate.decl, candidate.receiver
        standing = Standing.ISOLATED
        is_isolated = isolation.is_isolated(self.spot.program, decl)
        if receiver and is_isolated:
            standing = isolation.standing_of(self.spot.standings, receiver.expression)
        if standing is Standing.OWNS_STORAGE:
            is_stored = isinstance(decl, PropertyDecl) and decl.is_stored
            standing = Standing.ISOLATED if is_stored else Standing.REMOTE
        if standing is Standing.REMOTE and not decl.is_distributed:
            return
        item = self._item(declared(decl))
        if standing in (Standing.REMOTE, Standing.LOCAL):
            getter = decl.accessor(FunctionKind.GETTER) if isinstance(decl, PropertyDecl) else decl
            throws = standing is Standing.REMOTE or (
                isinstance(getter, FunctionDecl)
                and signatures.signature(self.spot.program, getter).throws
            )
            item = replace(item, marks=missing_marks(self.spot, throws=throws))
        yield item

    def _members(self, base: Solution, *, with_initializers: bool = False) -> Iterator[Completion]:
        for each in offers.members(self.spot, base, self.admits):
            if with_initializers or each.decl.name != "init":
                yield from self._member(each)

    def _qualified(self, node: tree.Expr) -> Iterator[Completion]:
        base = candidates.value_of(self.checker, node)
        if base.is_unwrappable:
            base = coercion.force_unwrap(base)
        held = base.type
        yield from _elements(held)
        yield from self._members(base, with_initializers=True)
        if isinstance(held, MetatypeType):
            yield from map(self._item, offers.member_types(self.spot, held.instance, self.admits))
            yield from keyword_items(["self"], self.admits)
        elif isinstance(node, tree.NameExpr) and node.name.text in ("self", "super"):
            delegates = self.spot.decl.name == "init" and self.admits("init")
            found = candidates.initializers(self.checker, base).candidates if delegates else ()
            yield from (self._item(declared(each.decl)) for each in found)

    def _key_path(self) -> Path:
        """The nodes down to the key path that the cursor continues. Empty if it is in none."""
        path = self.spot.path
        while isinstance(path[-1], tree.MemberExpr | tree.PostfixExpr | tree.SubscriptExpr):
            path = path[:-1]
            if not path:
                return path
        return path if isinstance(path[-1], tree.KeyPathExpr) else ()

    def _components(self, path: Path, before: tree.Expr) -> Iterator[Completion]:
        """A key path cannot name a method, or anything that is isolated to an actor."""
        root = key_path_root(self.spot, path)
        self.checker.key_path_root = Solution(unresolved(before, "", (), root).expression)
        base = candidates.value_of(self.checker, before)
        yield from _elements(base.type)
        for decl in (each.decl for each in offers.members(self.spot, base, self.admits)):
            if isinstance(decl, PropertyDecl) and not isolation.is_isolated(
                self.spot.program, decl
            ):
                yield self._item(declared(decl))
        yield from keyword_items(["self"], self.admits)

    def _implicit_members(self) -> Iterator[Completion]:
        node = self.spot.path[-1]
        for expected in dict.fromkeys(expected_types(self.spot, self.spot.path)):
            for owner in filter(None, (expected, wrapped_type(expected))):
                base = Solution(building.type_value(node, owner))
                for each in offers.members(self.spot, base, self.admits):
                    if self._makes(each, owner):
                        yield self._item(declared(each.decl))

    def _makes(self, candidate: Candidate, owner: Type) -> bool:
        result = overloads.signature_of(self.checker, candidate.decl).result
        result = self.checker.substitute(result, candidate.bindings)
        if wrapped_type(owner):
            return isinstance(candidate.decl, CaseDecl)
        result = without_optionals(result)
        return same_shape(result, owner)

    def _labels(self) -> Iterator[Completion]:
        path = self.spot.path
        match path[-3:]:
            case [
                tree.CallExpr() | tree.SubscriptExpr() as call,
                tree.Argument(label=None) as own,
                _,
            ]:
                before = labels_of(tuple(each for each in call.arguments if each.end <= own.start))
            case _:
                return
        found = {}
        for callee in callees_at(self.spot, path[:-2]):
            parameters = overloads.signature_of(self.checker, callee.decl).parameters
            for each in (parameters[p] for p in next_parameters(parameters, before) or ()):
                if each.label and self.admits(each.label):
                    found[each.label] = parameter_text(callee.decl, each)
        for label, detail in found.items():
            yield Completion(label, Kind.LABEL, f"{label}:", f"{label}: ", detail)

    def _unqualified(self) -> Iterator[Completion]:
        spot, checker, node = self.spot, self.checker, self.spot.path[-1]
        hidden: set[str] = set()
        for name, local in (each for scope in reversed(checker.scopes) for each in scope.items()):
            if name not in hidden and self.admits(name):
                hidden.add(name)
                if not isinstance(local, checked.Variable):
                    yield from (self._item(declared(each)) for each in local)
                elif local in spot.symbols:
                    yield self._item(spot.symbols[local], None if local.is_wrapper else local.type)
        own, receiver = (
            signatures.enclosing_self(spot.program, checker.context),
            checker.local("self"),
        )
        if own is not None:
            base = Solution(building.type_value(node, checker.substitute(own, {})))
            if isinstance(receiver, checked.Variable) and not wrapped_type(receiver.type):
                base = Solution(building.read(node, receiver))
            yield from (each for each in self._members(base) if each.name not in hidden)
        found = (
            *offers.global_values(spot, self.admits),
            *offers.types_in_scope(spot, self.admits),
        )
        yield from (self._item(each) for each in found if each.name not in hidden)
        yield from keyword_items(VALUE_WORDS, self.admits)
        if not spot.path[1:] or isinstance(spot.path[-2], tree.Block):
            declaring = () if spot.path[1:] else DECLARATION_WORDS
            yield from keyword_items({*STATEMENT_WORDS, *declaring}, self.admits)
