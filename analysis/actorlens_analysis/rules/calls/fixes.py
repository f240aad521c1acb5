"""The edits that make a use of an actor valid."""

from __future__ import annotations

import re

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.inference import isolation
from actorlens_analysis.inference.surroundings import Errors, Surroundings
from actorlens_analysis.inference.uses import Breach, Use
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    Location,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree

_UP_TO_PARENTHESIS = re.compile(r"(?://[^\r\n]*|/\*.*?\*/|[^)])*+\)", re.DOTALL)
_ASYNC = re.compile(r"(?:\s*async\b)?")
_AFTER_TRY = re.compile(r"try[?!]?\s*")
_AFTER_OPERATOR = re.compile(r"[-+*/%<>=!&|^~?]\s*\Z")


def _insertion(decl: Decl, offset: int, text: str) -> Edit:
    return Edit(decl.locate(offset, offset), text)


def parenthesized(decl: Decl, start: int, end: int, marks: str = "") -> tuple[Edit, ...]:
    return _insertion(decl, start, f"({marks}"), _insertion(decl, end, ")")


def _waits(use: Use) -> bool:
    return use.effects.is_async or use.breach is Breach.SYNCHRONOUS


def missing_marks(use: Use) -> str:
    lacks_await = _waits(use) and use.context.await_mark is None and not use.context.is_async_let
    return " ".join(["try"] * use.lacks_try + ["await"] * lacks_await)


def completing(caller: FunctionDecl, use: Use) -> tuple[Fix, ...]:
    """Adds every mark that the use lacks, and the effects that its function then needs."""
    place, marks = use.context.place, missing_marks(use)
    effects = ["async"] * (_waits(use) and not place.can_await)
    effects += ["throws"] * (use.effects.throws and place.errors is not Errors.HANDLED)
    if use.breach not in (None, Breach.SYNCHRONOUS) or not (marks or effects):
        return ()
    titles, edits = [f"add '{marks}'"] * bool(marks), _marking(caller, use, marks)
    if effects:
        is_restricted = "throws" in effects and place.errors is not Errors.UNHANDLED
        if place.function is None or is_restricted or not can_declare_effects(place):
            return ()
        titles.append(f"declare {place.name} '{' '.join(effects)}'")
        edits += (_declaring(place.function, effects),)
    title = " and ".join(titles)
    return (Fix(title[0].upper() + title[1:], edits),)


def _marking(caller: FunctionDecl, use: Use, marks: str) -> tuple[Edit, ...]:
    context, text, origin = use.context, caller.file.text, caller.origin
    start = context.anchor
    if not marks:
        return ()
    if context.anchor != context.try_anchor and marks != "try":
        # An `await` cannot reach into an autoclosure, which may be an operator's right side.
        outer = (_insertion(caller, context.try_anchor, "try "),) if use.lacks_try else ()
        if _AFTER_OPERATOR.search(text, origin + context.try_anchor, origin + start):
            return *outer, *parenthesized(
                caller, use.expression.start, use.expression.end, "await "
            )
        return *outer, _insertion(caller, start, "await ")
    if marks == "try":
        is_beside = context.await_mark is not None and context.anchor == context.try_anchor
        start = context.await_mark.start if context.await_mark and is_beside else context.try_anchor
    elif context.try_mark is not None and context.try_mark.start >= start:
        keyword = _AFTER_TRY.match(text, origin + context.try_mark.start)
        start = keyword.end() - origin if keyword else start
    return (_insertion(caller, start, f"{marks} "),)


def can_declare_effects(place: Surroundings) -> bool:
    function = place.function
    if function is None or "override" in function.modifiers:
        return False
    if function.kind is FunctionKind.GETTER and function.parent is not None:
        is_written = function.location.text == "get"
        return is_written and len(function.parent.members) == 1
    return function.kind in (FunctionKind.FUNCTION, FunctionKind.INITIALIZER)


def _declaring(function: FunctionDecl, effects: list[str]) -> Edit:
    text, end = function.file.text, function.location.end
    if isinstance(function.syntax, tree.FunctionDecl):
        last = (function.name_node, *function.syntax.generic_parameters, *function.parameters)[-1]
        closing = _UP_TO_PARENTHESIS.match(text, function.origin + last.end)
        end = closing.end() if closing else end
    if effects == ["throws"] and (written := _ASYNC.match(text, end)):
        end = written.end()
    return Edit(Location(function.file, end, end), f" {' '.join(effects)}")


def distributing(program: Program, member: Decl) -> tuple[Fix, ...]:
    """For a method or a read-only computed property, unless its form rules that out."""
    if isinstance(member, PropertyDecl):
        kinds = [each.kind for each in member.members if isinstance(each, FunctionDecl)]
        is_possible = not member.is_stored and kinds == [FunctionKind.GETTER]
    elif isinstance(member, FunctionDecl):
        parameters = signatures.signature(program, member).parameters
        is_possible = not any(each.specifiers or each.is_variadic for each in parameters)
    else:
        is_possible = False
    if not (is_possible and member.file.is_users and isolation.is_actors_member(program, member)):
        return ()
    assert isinstance(member.syntax, tree.FunctionDecl | tree.VariableDecl)
    edit = _insertion(member, member.syntax.keyword.start, "distributed ")
    return (Fix(f"Mark '{member.full_name}' 'distributed'", (edit,)),)
