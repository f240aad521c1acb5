"""Patterns and conditions.

A pattern is tested on borrowed parts of its subject. Its variables get values of their own only
once all of it has matched, and the subject is then let go, so a match keeps nothing else alive.
"""

from __future__ import annotations

from typing import TypeAlias, assert_never

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import Condition, Expression, Pattern, Variable
from actorlens_analysis.semantics.library import optional_of
from actorlens_analysis.semantics.storage import case_payload
from actorlens_analysis.semantics.types import NominalType, TupleType, wrapped_type
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import borrowed, owned
from actorlens_codegen.ir.model import Value
from actorlens_codegen.lowering import expressions, places
from actorlens_codegen.lowering.captures import Home
from actorlens_codegen.lowering.frame import Binding, Cleanup, Exit, Frame, NotLowerableError

# Each variable's value so far, and its cleanup where the variable may take that value over.
Bound: TypeAlias = dict[Variable, tuple[Value, Cleanup | None]]


def require_all(frame: Frame, conditions: tuple[Condition, ...], failure: Exit) -> None:
    """Goes on, with the conditions' variables declared, only where all of them hold."""
    for condition in conditions:
        if isinstance(condition, Expression):
            require(frame, condition, failure)
        else:
            bind(frame, condition.pattern, condition.value, failure)


def require(frame: Frame, condition: Expression, failure: Exit) -> None:
    frame.require(expressions.produce(frame, condition), frame.unwinding(failure))


def bind(frame: Frame, pattern: Pattern, subject: Expression, failure: Exit) -> None:
    if isinstance(pattern, checked.Bind):
        frame.declare(pattern.variable, expressions.produce(frame, subject))
        return
    bound: Bound = {}
    with frame.scope():
        runs_code = bool(tested_variables(pattern))
        test(frame, pattern, _subject(frame, subject, must_last=runs_code), failure, bound)
        values = own(frame, bound, list(bound))
    for variable, value in zip(bound, values, strict=True):
        frame.declare(variable, value)


def _subject(frame: Frame, subject: Expression, *, must_last: bool) -> Value:
    if must_last:
        return expressions.evaluate(frame, subject)
    try:
        return places.peek(frame, subject)[0]
    except NotLowerableError as error:
        return frame.unsupported(str(error), frame.site(subject), subject.type)


def own(frame: Frame, bound: Bound, variables: list[Variable]) -> list[Value]:
    values = []
    for variable in variables:
        value, cleanup = bound[variable]
        if cleanup:
            frame.cancel(cleanup)
        values.append(value if cleanup else frame.copy(value))
    return values


def variables_of(pattern: Pattern) -> list[Variable]:
    match pattern:
        case checked.Wildcard():
            return []
        case checked.Bind():
            return [pattern.variable]
        case checked.TestPattern():
            matches = (each for each in pattern.conditions if isinstance(each, checked.Match))
            return [pattern.variable, *(v for each in matches for v in variables_of(each.pattern))]
        case _:
            return [variable for part in _parts(pattern) for variable in variables_of(part)]


def tested_variables(pattern: Pattern) -> list[Variable]:
    if isinstance(pattern, checked.TestPattern):
        return variables_of(pattern)
    return [variable for part in _parts(pattern) for variable in tested_variables(part)]


def _parts(pattern: Pattern) -> tuple[Pattern, ...]:
    match pattern:
        case checked.TuplePattern():
            return pattern.elements
        case checked.CasePattern():
            return pattern.payload
        case checked.CastPattern():
            return (pattern.pattern,)
        case _:
            return ()


def test(frame: Frame, pattern: Pattern, subject: Value, failure: Exit, bound: Bound) -> None:
    match pattern:
        case checked.Wildcard():
            pass
        case checked.Bind():
            _lend(frame, pattern.variable, subject, bound)
        case checked.TuplePattern() if isinstance(subject.type, TupleType):
            for index, element in enumerate(pattern.elements):
                if not isinstance(element, checked.Wildcard):
                    part = frame.element(subject, index, subject.type.elements[index])
                    test(frame, element, part, failure, bound)
        case checked.CasePattern() if isinstance(subject.type, NominalType):
            _test_case(frame, pattern, subject, subject.type, failure, bound)
        case checked.TuplePattern() | checked.CasePattern():
            frame.unsupported("the type of the value to match is not known", None, subject.type)
            for variable in variables_of(pattern):
                _lend(frame, variable, borrowed(variable.type), bound)
        case checked.CastPattern():
            result = owned(optional_of(frame.program, pattern.target))
            cast = frame.manage(frame.add(ir.Cast(result, subject)))
            frame.require(frame.is_some(cast), frame.unwinding(failure))
            test(frame, pattern.pattern, places.unwrapped(frame, cast), failure, bound)
        case checked.TestPattern():
            _lend(frame, pattern.variable, subject, bound)
            for condition in pattern.conditions:
                if isinstance(condition, Expression):
                    require(frame, condition, failure)
                else:
                    inner = expressions.evaluate(frame, condition.value)
                    test(frame, condition.pattern, inner, failure, bound)
        case _:
            assert_never(pattern)


def _lend(frame: Frame, variable: Variable, value: Value, bound: Bound) -> None:
    frame.variables[variable] = Binding(Home.CONSTANT, value)
    bound[variable] = value, frame.pin(value)


def _test_case(
    frame: Frame,
    pattern: checked.CasePattern,
    subject: Value,
    enum: NominalType,
    failure: Exit,
    bound: Bound,
) -> None:
    frame.require(frame.is_case(subject, pattern.case), frame.unwinding(failure))
    for index, element in enumerate(pattern.payload):
        if isinstance(element, checked.Wildcard):
            continue
        if wrapped_type(enum) is not None:
            part = places.unwrapped(frame, subject)
        else:
            result = borrowed(case_payload(frame.program, enum, pattern.case)[index])
            part = frame.add(ir.Payload(result, subject, pattern.case, index))
        test(frame, element, part, failure, bound)
