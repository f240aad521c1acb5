"""Builds statements, with `if` and `switch` in both their roles."""

from __future__ import annotations

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.builders.parts import Clause, builder, effects_of
from actorlens_analysis.syntax.terminal import Enclosure, Terminal
from actorlens_analysis.syntax.tree import Block, Condition, Expr, Pattern, Statement, TypeNode


@builder
def block(braces: Enclosure) -> Block:
    braces.owner = node = Block(braces.start, braces.end, ())
    return node


@builder
def if_expression(
    keyword: Terminal,
    conditions: list[Condition],
    then: Block,
    otherwise: Block | tree.IfExpr | None,
) -> Expr:
    return tree.IfExpr(keyword.start, (otherwise or then).end, tuple(conditions), then, otherwise)


@builder
def guard_statement(
    keyword: Terminal, conditions: list[Condition], else_keyword: Terminal, otherwise: Block
) -> Statement:
    return tree.GuardStmt(keyword.start, otherwise.end, tuple(conditions), otherwise)


@builder
def optional_binding(
    keyword: Terminal, pattern: Pattern, annotation: TypeNode | None, value: Expr | None
) -> Condition:
    end = (value or annotation or pattern).end
    return tree.OptionalBinding(keyword.start, end, keyword.text, pattern, annotation, value)


@builder
def case_condition(keyword: Terminal, pattern: Pattern, value: Expr) -> Condition:
    return tree.CaseCondition(keyword.start, value.end, pattern, value)


@builder
def availability(query: Terminal) -> Condition:
    return tree.Availability(query.start, query.end, query.text == "unavailable")


@builder
def switch_expression(keyword: Terminal, subject: Expr, braces: Enclosure) -> Expr:
    braces.owner = node = tree.SwitchExpr(keyword.start, braces.end, subject, ())
    return node


@builder
def case_label(
    attribute: tree.Attribute | None, keyword: Terminal, items: list[tree.CaseItem], colon: Terminal
) -> tree.SwitchCase:
    """A case without its statements, which are units of their own."""
    body = Block(colon.end, colon.end, ())
    return tree.SwitchCase((attribute or keyword).start, colon.end, tuple(items), body)


@builder
def default_label(
    attribute: tree.Attribute | None, keyword: Terminal, colon: Terminal
) -> tree.SwitchCase:
    return case_label(attribute, keyword, [], colon)


@builder
def case_item(pattern: Pattern, guard: Expr | None) -> tree.CaseItem:
    return tree.CaseItem(pattern.start, (guard or pattern).end, pattern, guard)


@builder
def while_statement(keyword: Terminal, conditions: list[Condition], body: Block) -> Statement:
    return tree.WhileStmt(keyword.start, body.end, tuple(conditions), body)


@builder
def repeat_statement(
    keyword: Terminal, body: Block, while_keyword: Terminal, condition: Expr
) -> Statement:
    return tree.RepeatStmt(keyword.start, condition.end, body, condition)


@builder
def plain_loop_pattern(pattern: Pattern) -> tuple[bool, Pattern]:
    return False, pattern


@builder
def case_loop_pattern(keyword: Terminal, pattern: Pattern) -> tuple[bool, Pattern]:
    return True, pattern


@builder
def for_statement(
    keyword: Terminal,
    marks: list[Terminal] | None,
    loop_pattern: tuple[bool, Pattern],
    annotation: TypeNode | None,
    in_keyword: Terminal,
    sequence: Expr,
    guard: Expr | None,
    body: Block,
) -> Statement:
    written = {mark.text for mark in marks or ()}
    has_case, pattern = loop_pattern
    return tree.ForStmt(
        keyword.start,
        body.end,
        has_try="try" in written,
        has_await="await" in written,
        has_case=has_case,
        pattern=pattern,
        type=annotation,
        sequence=sequence,
        guard=guard,
        body=body,
    )


@builder
def do_statement(
    keyword: Terminal,
    effects: Clause[tree.Effects] | None,
    body: Block,
    catches: list[tree.CatchClause] | None,
) -> Statement:
    end = (catches[-1] if catches else body).end
    return tree.DoStmt(keyword.start, end, effects_of(effects), body, tuple(catches or ()))


@builder
def catch_clause(
    keyword: Terminal, items: list[tree.CaseItem] | None, body: Block
) -> tree.CatchClause:
    return tree.CatchClause(keyword.start, body.end, tuple(items or ()), body)


@builder
def guarded_catch_clause(keyword: Terminal, guard: Expr, body: Block) -> tree.CatchClause:
    """`catch where ...` means `catch let error where ...`."""
    here = keyword.end
    name = tree.NameExpr(here, here, tree.Word(here, here, "error"))
    return catch_clause(
        keyword, [case_item(tree.BindingExpr(here, here, "let", name), guard)], body
    )


@builder
def defer_statement(keyword: Terminal, body: Block) -> Statement:
    return tree.DeferStmt(keyword.start, body.end, body)


@builder
def exit_statement(keyword: Terminal, value: Expr | None) -> Statement:
    return tree.ExitStmt(keyword.start, (value or keyword).end, keyword.text, value)


@builder
def jump_statement(keyword: Terminal, target: Terminal | None) -> Statement:
    return tree.JumpStmt(keyword.start, (target or keyword).end, keyword.text, target)


@builder
def labeled_statement(label: Terminal, colon: Terminal, statement: Statement) -> Statement:
    return tree.LabeledStmt(label.start, statement.end, label, statement)
