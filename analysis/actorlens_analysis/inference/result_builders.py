"""Result builders: a block's statements become values, which the builder's methods combine."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    joins,
    local_declarations,
    names,
    overloads,
    statements,
)
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Rewritten,
    Solution,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics import attributes, extensions, inheritance, synthesis
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, FunctionKind, StorageDecl
from actorlens_analysis.semantics.matching import match, merge
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import HOLE, VOID, Type, UnknownType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_MARK = "resultBuilder"
_Branch: TypeAlias = tuple[checked.BlockExpression, checked.Expression]  # its gap, and its value
_Branches: TypeAlias = dict[tree.Block, _Branch | None]


def of_function(program: Program, function: FunctionDecl) -> Type | None:
    if function.module.is_library or function.kind not in (
        FunctionKind.FUNCTION,
        FunctionKind.GETTER,
    ):
        return None
    member = function.parent if isinstance(function.parent, StorageDecl) else function
    marked = (function, member, *_requirements_met_by(program, member))
    found = (
        attributes.marked_among(program, each.syntax.attributes, _MARK, each) for each in marked
    )
    return next((builder for _, builder in filter(None, found)), None)


def _requirements_met_by(program: Program, member: Decl) -> Iterator[Decl]:
    """A requirement lends its builder to whatever fulfils it."""
    owner = extensions.owning_nominal(program, member)
    for protocol in inheritance.adoptions(program, owner).protocols if owner else ():
        if not protocol.module.is_library:
            namesakes = extensions.written_members(program, protocol, member.name)
            yield from (
                each
                for each in namesakes
                if each.is_requirement and each.full_name == member.full_name
            )


@query
def of_parameter(program: Program, decl: Decl, position: int) -> Type | None:
    if stored := synthesis.memberwise_property(program, decl, position):
        written = stored.syntax.attributes
    else:
        parameters = getattr(decl, "parameters", ())
        written = parameters[position].attributes if parameters else ()
    found = attributes.marked_among(program, written, _MARK, decl)
    return found[1] if found else None


def applied(checker: Checker, block: tree.Block, builder: Type | None) -> tree.Block:
    """A `return` turns the builder off."""
    if builder is None or _returns(block):
        return block
    return _standing_alone(block, partial(_Builder(checker, builder).result, block))


def _returns(node: tree.Node) -> bool:
    if isinstance(node, tree.ClosureExpr | tree.Declaration):
        return False
    return (isinstance(node, tree.ExitStmt) and node.keyword == "return") or any(
        map(_returns, children(node))
    )


def _standing_alone(block: tree.Block, solve: Callable[[Type], Solution]) -> tree.Block:
    only = Rewritten(block.start, block.end, "a result builder's block", block, solve)
    return tree.Block(block.start, block.end, (only,))


class _Builder:
    def __init__(self, checker: Checker, builder: Type) -> None:
        self.checker, self.builder = checker, builder

    def result(self, block: tree.Block, expected: Type) -> Solution:
        if isinstance(expected, UnknownType):
            # The statements are still worth checking, since one may call a remote actor.
            plain = building.block_expression(block, VOID, statements.block(self.checker, block))
            return unresolved(block, expected.reason, [plain])
        if not self._has("buildFinalResult"):
            return Solution(self._block(block, expected))
        call = self._call(block, "buildFinalResult", (None, prechecked(self._block(block))))
        return expressions.check(self.checker, call, expected)

    def _methods(self, name: str) -> list[Candidate]:
        named = Solution(building.type_value(tree.Node(0, 0), self.builder))
        return names.member_overloads(self.checker, named, name).candidates

    def _has(self, name: str) -> bool:
        return bool(self._methods(name))

    def _call(
        self, at: building.Spanned, name: str, *arguments: tuple[str | None, tree.Expr]
    ) -> tree.Expr:
        return building.call_syntax(
            building.member_syntax(building.type_value(at, self.builder), name), *arguments
        )

    def _value(self, node: tree.Expr, expected: Type = HOLE) -> checked.Expression:
        return expressions.check(self.checker, node, expected).expression

    def _block(self, block: tree.Block, expected: Type = HOLE) -> checked.Expression:
        checker = self.checker
        nodes = statements.active_statements(checker, block.statements)
        steps: list[checked.Statement] = []
        parts: list[tree.Expr] = []
        with checker.scope(), local_declarations.hoisted(checker, block, nodes):
            for node in nodes:
                if isinstance(node, tree.Declaration) or (
                    isinstance(node, tree.ExitStmt) and node.keyword == "throw"
                ):
                    steps += statements.statement(checker, node)
                else:
                    declare, part = building.temporary(self._component(node))
                    steps.append(declare)
                    parts.append(prechecked(part))
            if parts and self._has("buildPartialBlock"):
                whole = self._call(block, "buildPartialBlock", ("first", parts[0]))
                for following in parts[1:]:
                    so_far = prechecked(self._value(whole))
                    whole = self._call(
                        block, "buildPartialBlock", ("accumulated", so_far), ("next", following)
                    )
            else:
                whole = self._call(block, "buildBlock", *((None, each) for each in parts))
            value = self._value(whole, expected)
        return checked.BlockExpression(
            block.start,
            block.end,
            value.type,
            building.block(*steps, checked.Produce(value)),
            is_written=True,
        )

    def _component(self, node: tree.Statement) -> checked.Expression:
        if isinstance(node, tree.IfExpr | tree.SwitchExpr):
            return self._choice(node)
        if isinstance(node, tree.ForStmt):
            return self._loop(node)
        if isinstance(node, tree.DoStmt) and not node.catches:
            return self._block(node.body)
        if not isinstance(node, tree.Expr):
            raise MismatchError("this statement cannot stand in a result builder's block")
        return self._value(
            self._call(node, "buildExpression", (None, node))
            if self._has("buildExpression")
            else node
        )

    def _branch(self, block: tree.Block, found: _Branches) -> tree.Block:
        """Its value is checked inside the statement, and where that goes is filled in later."""

        def solve(_: Type) -> Solution:
            gap = checked.BlockExpression(block.start, block.end, VOID, building.block())
            found[block] = gap, self._block(block)
            return Solution(gap)

        found[block] = None
        return _standing_alone(block, solve)

    def _checked(
        self, node: tree.Statement, found: _Branches
    ) -> tuple[list[checked.Statement], list[_Branch]]:
        steps = statements.statement(self.checker, node)
        if None in found.values():
            raise MismatchError("the result builder does not take a branch of this statement")
        return steps, [each for each in found.values() if each]

    def _choice(self, node: tree.IfExpr | tree.SwitchExpr) -> checked.Expression:
        checker, found = self.checker, _Branches()
        if isinstance(node, tree.SwitchExpr):
            cases = statements.active_cases(checker, node)
            node = replace(
                node, cases=tuple(replace(c, body=self._branch(c.body, found)) for c in cases)
            )
        else:
            then, otherwise = self._branch(node.then, found), node.otherwise
            if isinstance(otherwise, tree.IfExpr):
                otherwise = tree.Block(otherwise.start, otherwise.end, (otherwise,))
            node = replace(node, then=then, otherwise=otherwise and self._branch(otherwise, found))
        steps, branches = self._checked(node, found)
        values = self._either([value for _, value in branches])
        is_optional = isinstance(node, tree.IfExpr) and node.otherwise is None
        if is_optional:
            values = [building.some(checker, values[0])]
        chosen = checked.Variable("<chosen>", values[0].type, is_mutable=True)
        for (gap, _), value in zip(branches, values, strict=True):
            gap.body = building.block(building.assign(building.read(gap, chosen), value))
        first = building.none(checker, node, chosen.type) if is_optional else None
        whole = building.block_expression(
            node,
            chosen.type,
            checked.Declare(checked.Bind(chosen), first),
            *steps,
            checked.Produce(building.read(node, chosen)),
        )
        return (
            self._value(self._call(node, "buildOptional", (None, prechecked(whole))))
            if is_optional
            else whole
        )

    def _either(self, values: list[checked.Expression]) -> list[checked.Expression]:
        """Each value at the one type that a balanced tree of `buildEither` gives them."""
        if len(values) == 1:
            return values
        middle = (len(values) + 1) // 2
        sides = {"first": self._either(values[:middle]), "second": self._either(values[middle:])}
        calls = [
            self._call(each, "buildEither", (label, prechecked(each)))
            for label, side in sides.items()
            for each in side
        ]
        # Each side may tell only half of the type.
        first, second = (self._injected(label, side[0].type) for label, side in sides.items())
        return [
            each.expression
            for each in joins.common_type(self.checker, calls, merge(first, second) or HOLE)
        ]

    def _injected(self, label: str, value: Type) -> Type:
        for each in self._methods("buildEither"):
            signature = overloads.signature_of(self.checker, each.decl)
            bindings = dict.fromkeys(each.decl.generic_parameters, HOLE) | each.bindings
            if [p.label for p in signature.parameters] == [label] and match(
                signature.parameters[0].type, value, bindings
            ):
                return self.checker.substitute(signature.result, bindings)
        return HOLE

    def _loop(self, node: tree.ForStmt) -> checked.Expression:
        found = _Branches()
        steps, ((gap, value),) = self._checked(
            replace(node, body=self._branch(node.body, found)), found
        )
        empty = checked.ArrayLiteral(
            node.start, node.end, self.checker.named("Array", value.type), ()
        )
        declare, values = building.temporary(empty, is_mutable=True)
        keep, kept = building.temporary(value)
        gap.body = building.block(
            keep,
            building.library_call(
                self.checker, gap, "_appendToArray", (value.type,), building.inout(values), kept
            ),
        )
        whole = building.block_expression(
            node, values.type, declare, *steps, checked.Produce(values)
        )
        return self._value(self._call(node, "buildArray", (None, prechecked(whole))))
