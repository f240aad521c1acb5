"""Pairs the arguments of a call with parameters, by labels alone."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.types import (
    ANY,
    FunctionType,
    GenericParameter,
    UnknownType,
    without_optionals,
)
from actorlens_analysis.syntax import tree


@dataclass(slots=True)
class Arguments:
    at: tree.Node
    written: tuple[tree.Argument, ...] = ()
    trailing: tuple[tree.Argument, ...] = ()
    ignores_labels: bool = False  # for a function used as a value
    is_operator: bool = False  # whose first operand is passed inout without an `&`
    opens: bool = False  # an existential, even where it could be passed whole
    name: tree.Node | None = None  # of what is called


def unlabelled(*values: tree.Expr) -> tuple[tree.Argument, ...]:
    return tuple(tree.Argument(value.start, value.end, None, value) for value in values)


def _label(argument: tree.Argument) -> str | None:
    return argument.label.as_label if argument.label else None


def labels_of(arguments: tuple[tree.Argument, ...]) -> tuple[str | None, ...]:
    return tuple(map(_label, arguments))


def pair(parameters: tuple[Parameter, ...], arguments: Arguments) -> list[list[tree.Expr]] | None:
    """For each parameter its arguments: none for a default, any number for a variadic one."""
    written = arguments.written
    if not (parameters or arguments.ignores_labels):
        return None if written or arguments.trailing else []
    if arguments.ignores_labels:
        return [[each.value] for each in written] if len(written) == len(parameters) else None
    paired: list[list[tree.Expr]] = [[] for _ in parameters]
    taken = 0
    next_free = 0
    for position, parameter in enumerate(parameters):
        if taken < len(written) and _label(written[taken]) == parameter.label:
            paired[position].append(written[taken].value)
            taken += 1
            while parameter.is_variadic and taken < len(written) and not written[taken].label:
                paired[position].append(written[taken].value)
                taken += 1
            next_free = position + 1
    if taken < len(written):
        return None
    for index, closure in enumerate(arguments.trailing):
        later = {_label(each) for each in arguments.trailing[index + 1 :]}
        place = _place_closure(parameters, next_free, closure, later)
        if place is None:
            return None
        paired[place].append(closure.value)
        next_free = place + 1
    missing = (p for p, values in zip(parameters, paired, strict=True) if not values)
    return paired if all(p.default or p.is_variadic for p in missing) else None


def _place_closure(
    parameters: tuple[Parameter, ...], first: int, closure: tree.Argument, later: set[str | None]
) -> int | None:
    """Scans forward, past an optional closure parameter if a required one would go without."""
    for position in range(first, len(parameters)):
        parameter = parameters[position]
        if closure.label is not None:
            if _label(closure) == parameter.label:
                return position
        elif not (parameter.default or parameter.is_variadic):
            return position
        elif _takes_closure(parameter):
            rest = parameters[position + 1 :]
            if all(p.default or p.is_variadic or p.label in later for p in rest):
                return position
    return None


def _takes_closure(parameter: Parameter) -> bool:
    held = without_optionals(parameter.type)
    is_loose = isinstance(held, GenericParameter | UnknownType) or held == ANY
    return not parameter.is_autoclosure and (isinstance(held, FunctionType) or is_loose)
