"""Reads expressions as patterns, given the type of what they are matched against."""

from __future__ import annotations

from dataclasses import dataclass, field

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    operators,
    spelled_types,
)
from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    has_holes,
    prechecked,
    unresolved,
)
from actorlens_analysis.inference.folding import fold
from actorlens_analysis.semantics import signatures, storage
from actorlens_analysis.semantics.declarations import CaseDecl
from actorlens_analysis.semantics.matching import label_order, merge
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    NominalType,
    TupleType,
    Type,
    UnknownType,
    first_unknown,
    tuple_of,
    wrapped_type,
)
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children


@dataclass(slots=True)
class Binder:
    """Collects the variables of one pattern, or of all the patterns of one `case`."""

    checker: Checker
    variables: dict[str, checked.Variable] = field(default_factory=dict)

    def declare_all(self) -> None:
        for variable in self.variables.values():
            self.checker.declare(variable)

    def read(self, node: tree.Pattern, subject: Type, keyword: str | None) -> checked.Pattern:
        """`keyword` is the `let` or `var` that makes names bind."""
        node = fold(self.checker, node)
        try:
            return self._read(node, subject, keyword)
        except MismatchError as error:
            return self._unreadable(node, subject, keyword, error.reason)

    def _bind(self, word: tree.Word, subject: Type, keyword: str) -> checked.Pattern:
        if word.text == "_":
            return checked.Wildcard()
        variable = checked.Variable(word.text, subject, is_mutable=keyword == "var", word=word)
        return checked.Bind(self.variables.setdefault(word.text, variable))

    def _read(self, node: tree.Pattern, subject: Type, keyword: str | None) -> checked.Pattern:
        checker, wrapped = self.checker, wrapped_type(subject)
        match node:
            case tree.BindingExpr():
                return self.read(node.pattern, subject, node.keyword)
            case tree.NameExpr(name=name) if keyword or name.text == "_":
                return self._bind(name, subject, keyword or "let")
            case tree.TupleExpr(elements=(only,)):
                return self.read(only.value, subject, keyword)
            case tree.IsExpr():
                return checked.CastPattern(self._cast_target(node.type), checked.Wildcard())
            case tree.CastExpr(keyword="as"):
                target = self._cast_target(node.type)
                return checked.CastPattern(target, self.read(node.operand, target, keyword))
            case _ if isinstance(subject, UnknownType):
                raise MismatchError(subject.reason)
            case tree.PostfixExpr() if node.operator.text == "?" and wrapped:
                return building.some_pattern(checker, self.read(node.operand, wrapped, keyword))
            case tree.NilLiteral() if wrapped:
                return checked.CasePattern(building.optional_case(checker, "none"), ())
            case tree.TupleExpr() if wrapped:
                return building.some_pattern(checker, self.read(node, wrapped, keyword))
            case tree.TupleExpr() if isinstance(subject, TupleType):
                return checked.TuplePattern(self._each(node.elements, subject, keyword))
        return self._case(node, subject, keyword) or self._test(node, subject)

    def _cast_target(self, node: tree.TypeNode) -> Type:
        target = self.checker.resolve(node)
        if unknown := first_unknown(target):
            raise MismatchError(unknown.reason)
        if has_holes(target):
            raise MismatchError("the type of this cast lacks its generic arguments")
        return target

    def _each(
        self, nodes: tuple[tree.Argument, ...], whole: TupleType, keyword: str | None
    ) -> tuple[checked.Pattern, ...]:
        types = whole.elements
        if len(nodes) != len(types):
            raise MismatchError(f"this pattern has {len(nodes)} parts for {len(types)} values")
        pairs = zip(label_order(labels_of(nodes), whole.labels), types, strict=True)
        return tuple(self.read(nodes[place].value, held, keyword) for place, held in pairs)

    def _case(
        self, node: tree.Pattern, subject: Type, keyword: str | None
    ) -> checked.Pattern | None:
        member = node.callee if isinstance(node, tree.CallExpr) else node
        if not isinstance(member, tree.MemberExpr):
            return None
        owner: Type | None = subject
        if member.base is not None:
            named = spelled_types.spelled_type(self.checker, member.base)
            owner = named and (merge(named, subject) or named)
        case = self._find_case(owner, member.name.text)
        wrapped = wrapped_type(subject)
        if wrapped and (case is None or owner != subject):
            inner = self._case(node, wrapped, keyword)
            return inner and building.some_pattern(self.checker, inner)
        if case is None or not isinstance(owner, NominalType) or has_holes(owner):
            return None
        types = storage.case_payload(self.checker.program, owner, case)
        written = node.arguments if isinstance(node, tree.CallExpr) else None
        pattern: checked.Pattern
        if written and len(written) == 1 < len(types) and not _is_wildcard(written[0].value):
            pattern = self._whole_payload(written[0].value, member.name, owner, case, keyword)
        else:
            pattern = checked.CasePattern(case, self._payload(written, types, keyword), member.name)
        return pattern if owner == subject else checked.CastPattern(owner, pattern)

    def _whole_payload(
        self,
        node: tree.Pattern,
        name: tree.Word,
        owner: NominalType,
        case: CaseDecl,
        keyword: str | None,
    ) -> checked.Pattern:
        """`.point(let both)` matches a tuple of all the case's values."""
        program = self.checker.program
        types = storage.case_payload(program, owner, case)
        labels = tuple(each.label for each in signatures.signature(program, case).parameters)
        subject = checked.Variable("<subject>", owner)
        values = [checked.Variable("<value>", each) for each in types]
        elements = tuple(building.read(node, each) for each in values)
        whole = checked.Tuple(node.start, node.end, TupleType(types, labels), elements)
        opened = checked.CasePattern(case, tuple(map(checked.Bind, values)), name)
        steps = (
            checked.Match(opened, building.read(node, subject)),
            checked.Match(self.read(node, whole.type, keyword), whole),
        )
        return checked.TestPattern(subject, steps)

    def _find_case(self, owner: Type | None, name: str) -> CaseDecl | None:
        if not isinstance(owner, NominalType):
            return None
        cases = storage.enum_cases(self.checker.program, owner.decl)
        return next((case for case in cases if case.name == name), None)

    def _payload(
        self, nodes: tuple[tree.Argument, ...] | None, types: tuple[Type, ...], keyword: str | None
    ) -> tuple[checked.Pattern, ...]:
        if nodes is None or (len(nodes) == 1 and _is_wildcard(nodes[0].value)):
            return (checked.Wildcard(),) * len(types)
        if len(nodes) > 1 and len(types) == 1 and isinstance(types[0], TupleType):
            return (checked.TuplePattern(self._each(nodes, types[0], keyword)),)
        return self._each(nodes, tuple_of(*types), keyword)

    def _test(self, node: tree.Pattern, subject: Type) -> checked.Pattern:
        checker = self.checker
        variable = checked.Variable("<subject>", subject)
        operands = (node, prechecked(building.read(node, variable)))
        try:
            test = operators.apply(checker, node, "~=", operands, checker.named("Bool"))
        except MismatchError as error:
            if wrapped := wrapped_type(subject):
                return building.some_pattern(checker, self._test(node, wrapped))
            reason = f"this pattern cannot match a '{spell(subject)}'"
            raise MismatchError(reason, error.clues) from None
        return checked.TestPattern(variable, (test.expression,))

    def _unreadable(
        self, node: tree.Pattern, subject: Type, keyword: str | None, reason: str
    ) -> checked.Pattern:
        """Its names still shadow outer ones, so they are declared, as unknown."""
        unknown = UnknownType("_", reason)
        for name in _bound_names(node, keyword is not None):
            self._bind(name, unknown, "var")
        stop = unresolved(node, reason, (), self.checker.named("Bool")).expression
        return checked.TestPattern(checked.Variable("<subject>", subject), (stop,))


def _is_wildcard(node: tree.Pattern) -> bool:
    return isinstance(node, tree.NameExpr) and node.name.text == "_"


def _bound_names(node: tree.Node, binds: bool) -> list[tree.Word]:
    if isinstance(node, tree.NameExpr):
        return [node.name] if binds else []
    if isinstance(node, tree.MemberExpr):
        return []
    binds = binds or isinstance(node, tree.BindingExpr)
    return [name for child in children(node) for name in _bound_names(child, binds)]


def conditions(
    checker: Checker, nodes: tuple[tree.Condition, ...]
) -> tuple[checked.Condition, ...]:
    """Declares what they bind in the current scope."""
    return tuple(_condition(checker, node) for node in nodes)


def _condition(checker: Checker, node: tree.Condition) -> checked.Condition:
    if isinstance(node, tree.Availability):
        return building.truth(checker, node, not node.is_negated)
    if not isinstance(node, tree.OptionalBinding | tree.CaseCondition):
        return statement_value(checker, node, checker.named("Bool"))
    binder = Binder(checker)
    if isinstance(node, tree.CaseCondition):
        value = statement_value(checker, node.value)
        pattern = binder.read(node.pattern, value.type, None)
    else:
        source = node.value or node.pattern
        if node.type is not None or expressions.natural(checker, source) is None:
            wanted = checker.resolve(node.type) if node.type else HOLE
            value = statement_value(checker, source, checker.named("Optional", wanted))
        else:
            value = statement_value(checker, source)
        held = wrapped_type(value.type)
        if held is None:
            is_unknown = isinstance(value.type, UnknownType)
            held = value.type if is_unknown else UnknownType("_", "this value is not optional")
            assert isinstance(held, UnknownType)
            value = unresolved(
                value, held.reason, [value], checker.named("Optional", held)
            ).expression
        pattern = building.some_pattern(checker, binder.read(node.pattern, held, node.keyword))
    binder.declare_all()
    return checked.Match(pattern, value)


def statement_value(checker: Checker, node: tree.Expr, expected: Type = HOLE) -> checked.Expression:
    found = expressions.recover(checker, node, expected)
    checker.cost += found.cost
    return found.expression
