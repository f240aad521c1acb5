"""A receiver made of literals takes its type from how it is used: `(0...100).contains(ratio)`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice

from actorlens_analysis.inference import expressions
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    Solution,
    prechecked,
)
from actorlens_analysis.semantics.types import NominalType, Type, walk
from actorlens_analysis.syntax import tree

_MAX_RETRIES = 4


def with_other_literal_type(
    checker: Checker, base: tree.Expr, clues: Iterable[Type], use: Callable[[tree.Expr], Solution]
) -> Solution | None:
    """`use` on the first other reading of `base` that works, if its type is only a default."""
    default = expressions.natural(checker, base)
    if default is None or not default.is_flexible or not isinstance(default.type, NominalType):
        return None
    decl, arguments = default.type.decl, default.type.arguments
    scalars = (
        part
        for clue in (*clues, checker.named("Double"))
        for part in walk(clue)
        if isinstance(part, NominalType) and not part.arguments
    )
    readings = (
        NominalType(decl, (*arguments[:-1], each)) if arguments else each for each in scalars
    )
    others = (each for each in dict.fromkeys(readings) if each != default.type)
    for reading in islice(others, _MAX_RETRIES):
        try:
            found = use(prechecked(expressions.check(checker, base, reading)))
        except MismatchError:
            continue
        if found.cost < Cost.UNRESOLVED:
            return found
    return None
