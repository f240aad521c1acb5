"""A receiver with no type of its own, or only a literal's default, takes one from how it is used.

`(0...100).contains(ratio)` is a range of doubles, and `[.red, .green].contains(light)` of lights.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from actorlens_analysis.inference import expressions
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    Mismatch,
    MismatchError,
    Solution,
    has_holes,
    prechecked,
)
from actorlens_analysis.semantics.types import (
    NominalType,
    OpaqueType,
    TupleType,
    Type,
    first_unknown,
    map_parts,
    parts,
    walk,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_MAX_RETRIES = 6
_RANGES = "ClosedRange", "Range", "PartialRangeFrom", "PartialRangeThrough", "PartialRangeUpTo"


def reread(
    checker: Checker,
    base: tree.Expr | None,
    clues: Iterable[Type],
    use: Callable[[tree.Expr], Solution],
) -> Solution | None:
    """`use` on the first other reading of `base` that works."""
    if base is None or not isinstance(base, _OPEN_FORMS) or expressions.has_chain(base):
        return None
    try:
        default = expressions.check(checker, base)
    except MismatchError as error:
        if error.kind is not Mismatch.NEEDS_CONTEXT:
            return None
        readings: Iterable[Type] = dict.fromkeys(_guesses(checker, base, clues))
    else:
        if not (default.is_flexible or _is_of_literals(base)):
            return None
        others = dict.fromkeys(_substitutes(checker, default.type, clues))
        readings = islice((each for each in others if each != default.type), _MAX_RETRIES)
    for reading in readings:
        try:
            found = use(prechecked(expressions.check(checker, base, reading)))
        except MismatchError:
            continue
        if found.cost < Cost.UNRESOLVED:
            return found
    return None


_OPEN_FORMS = (
    tree.TupleExpr | tree.ArrayExpr | tree.DictionaryExpr | tree.NumberLiteral | tree.CallExpr
)


def argument_types(checker: Checker, arguments: Iterable[tree.Argument]) -> Iterator[Type]:
    given = (expressions.natural(checker, each.value) for each in arguments)
    return (each.type for each in given if each)


def _is_of_literals(node: tree.Expr | None) -> bool:
    """Whether it is a chain of calls that starts with literals alone."""
    match node:
        case tree.CallExpr(callee=tree.MemberExpr(base=base)):
            return _is_of_literals(base)
        case tree.CallExpr(arguments=arguments) | tree.TupleExpr(elements=arguments):
            return bool(arguments) and all(_is_of_literals(each.value) for each in arguments)
        case tree.ArrayExpr():
            return all(map(_is_of_literals, node.elements))
        case tree.SequenceExpr(tails=[tree.OperatorTail() as tail]):
            return _is_of_literals(node.first) and _is_of_literals(tail.operand)
    return isinstance(node, tree.NumberLiteral | tree.StringLiteral)


def _guesses(checker: Checker, base: tree.Expr, clues: Iterable[Type]) -> Iterator[Type]:
    holders = _RANGES if isinstance(base, tree.TupleExpr) else ("Array", "Set")
    for clue in map(without_optionals, clues):
        if not (has_holes(clue) or first_unknown(clue)):
            yield clue
            for element in (clue, *parts(clue)[:1]):
                yield from (checker.named(holder, element) for holder in holders)


def _substitutes(checker: Checker, default: Type, clues: Iterable[Type]) -> Iterator[Type]:
    if not isinstance(default, NominalType | OpaqueType | TupleType):
        return
    # Literals decide the last argument of a collection, and any of the arguments that are alike.
    literal: Type = default
    while inner := parts(literal):
        literal = inner[-1]

    def replaced(subject: Type, scalar: Type) -> Type:
        return scalar if subject == literal else map_parts(subject, lambda t: replaced(t, scalar))

    for clue in (*clues, checker.named("Double")):
        for each in walk(clue):
            scalar = without_optionals(each)
            if isinstance(scalar, NominalType) and not scalar.arguments:
                yield replaced(default, each)
                if isinstance(default, NominalType) and default.is_library("Dictionary"):
                    key, value = default.arguments
                    yield from (NominalType(default.decl, t) for t in ((each, value), (key, each)))
