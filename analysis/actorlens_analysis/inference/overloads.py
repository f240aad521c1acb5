"""Chooses among the declarations that a name could mean."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from actorlens_analysis.inference import (
    applications,
    checked,
    closures,
    coercion,
    isolation,
    places,
    ranking,
    solving,
    traversal,
)
from actorlens_analysis.inference.arguments import Arguments, labels_of, pair
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    Cost,
    Mismatch,
    MismatchError,
    Solution,
    has_holes,
    unresolved,
)
from actorlens_analysis.semantics import (
    attributes,
    signatures,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    PropertyDecl,
    SubscriptDecl,
    compound_name,
)
from actorlens_analysis.semantics.signatures import Signature
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    FunctionType,
    Type,
    UnknownType,
    is_generic,
    parts,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


@dataclass(slots=True)
class _Viable:
    """A reading that checks. Most have no rival, so what ranks them is worked out on demand."""

    decl: Decl
    signature: Signature
    paired: list[list[tree.Expr]]
    solution: Solution
    unknown_arguments: list[Solution]

    @property
    def positions(self) -> ranking.Positions:
        return tuple([position for position, nodes in enumerate(self.paired) for _ in nodes])

    @property
    def omissions(self) -> int:
        """Defaults used, and variadic parameters."""
        return self.paired.count([]) + sum(each.is_variadic for each in self.signature.parameters)


def signature_of(checker: Checker, decl: Decl) -> Signature:
    if isinstance(decl, PropertyDecl):
        return Signature((), signatures.property_type(checker.program, decl))
    assert isinstance(decl, FunctionDecl | SubscriptDecl | CaseDecl)
    return signatures.signature(checker.program, decl)


def resolve(
    checker: Checker,
    name: str,
    candidates: Iterable[Candidate],
    arguments: Arguments,
    expected: Type,
) -> Solution:
    viable: list[_Viable] = []
    failures: list[MismatchError] = []
    for candidate in sorted(candidates, key=is_disfavored):
        if is_disfavored(candidate) and any(
            each.solution.cost < Cost.DISFAVORED for each in viable
        ):
            break
        signature = signature_of(checker, candidate.decl)
        paired = pair(signature.parameters, arguments)
        if paired is not None:
            try:
                viable.append(_try(checker, candidate, signature, arguments, paired, expected))
            except MismatchError as error:
                failures.append(error.with_traceback(None))
    if viable:
        return _best(checker, viable)
    clues = dict.fromkeys(clue for failure in failures for clue in failure.clues)
    telling = [each for each in failures if each.kind is Mismatch.CONSTANT] or failures
    if len({each.reason for each in telling}) == 1:
        raise telling[0].with_clues(clues)
    if not failures and not arguments.ignores_labels:
        name = compound_name(name, labels_of((*arguments.written, *arguments.trailing)))
        raise MismatchError(f"'{name}' is not among the declarations that actorlens knows")
    raise MismatchError(f"no '{name}' that actorlens knows takes these arguments", clues)


def is_disfavored(candidate: Candidate) -> bool:
    decl = candidate.decl
    return bool(decl.syntax.attributes) and (
        decl.attribute("_disfavoredOverload") is not None or attributes.is_unavailable(decl)
    )


def _hints(signature: Signature, candidate: Candidate, expected: Type) -> list[list[Type]]:
    """What the result might be before conversion. A later group is tried if an earlier fails."""
    is_open = candidate.decl.generic_parameters or not candidate.bindings
    is_open = is_open or any(map(has_holes, candidate.bindings.values()))
    if not is_open or not is_generic(signature.result) or isinstance(expected, UnknownType):
        return [[HOLE]]
    if wrapped := wrapped_type(expected):
        if isinstance(wrapped, ExistentialType) or wrapped == HOLE:
            return [[HOLE], [expected, wrapped]]
        return [[wrapped, expected], [HOLE]]
    if isinstance(expected, ExistentialType):
        return [[HOLE], [expected]]
    return [[expected], [HOLE]] if expected != HOLE else [[HOLE]]


def _try(
    checker: Checker,
    candidate: Candidate,
    signature: Signature,
    arguments: Arguments,
    paired: list[list[tree.Expr]],
    expected: Type,
) -> _Viable:
    failures: list[MismatchError] = []
    for hints in _hints(signature, candidate, expected):
        found: list[tuple[Solution, solving.Solved]] = []
        for hint in hints:
            try:
                solved = solving.solve(checker, candidate, signature, arguments, paired, hint)
                use = applications.build(checker, candidate, signature, arguments, solved)
                found.append((coercion.coerce(checker, use, expected), solved))
            except MismatchError as error:
                failures.append(error.with_traceback(None))
        if found:
            solution, solved = min(found, key=lambda each: each[0].cost)
            unknown = [v for values in solved.values for v in values if v.cost >= Cost.UNRESOLVED]
            return _Viable(candidate.decl, signature, paired, solution, unknown)
    raise failures[0].with_clues(clue for each in failures for clue in each.clues)


def _idle_closures(checker: Checker, reading: _Viable) -> int:
    """Those that never await, passed where an `async` function is wanted."""
    return sum(
        isinstance(node, tree.ClosureExpr) and not closures.effects(checker, node)[0]
        for parameter, nodes in zip(reading.signature.parameters, reading.paired, strict=True)
        if isinstance(parameter.type, FunctionType) and parameter.type.is_async
        for node in nodes
    )


def _best(checker: Checker, viable: list[_Viable]) -> Solution:
    def score(each: _Viable) -> tuple[int, int, bool]:
        is_out_of_place = each.signature.is_async != checker.frame.is_async
        return each.solution.cost, _idle_closures(checker, each), is_out_of_place

    def beats(a: _Viable, b: _Viable) -> bool:
        return ranking.is_preferred(checker.program, a.decl, a.positions, b.decl, b.positions)

    if len(viable) == 1:
        return _with_runners_up(viable[0].solution, ())
    # Unresolved parts all cost the same, but a reading with a type error is none at all.
    viable = [each for each in viable if not _has_fault(each)] or viable
    scores = list(map(score, viable))
    lowest = min(scores)
    tied = [each for each, own in zip(viable, scores, strict=True) if own == lowest]
    unbeaten = [a for a in tied if not any(beats(b, a) for b in tied if b is not a)]
    best = min(unbeaten or tied, key=lambda each: each.omissions)
    value = best.solution.expression
    is_guess = best.unknown_arguments and not _read_closures_alike(viable)
    if is_guess and any(each.solution.type != value.type for each in viable):
        return unresolved(value, _first_reason(value), _operands(value))
    if is_guess and len({_manner(checker, each.decl) for each in viable}) > 1:
        return unresolved(value, _first_reason(value), _operands(value), value.type)
    others = sorted((each for each in viable if each.solution.type != value.type), key=score)
    return _with_runners_up(best.solution, tuple(each.solution for each in others))


def _with_runners_up(best: Solution, others: tuple[Solution, ...]) -> Solution:
    return replace(best, runners_up=others) if others or best.runners_up else best


def _read_closures_alike(viable: list[_Viable]) -> bool:
    """Whether all that is unresolved lies in closures whose types no choice would change."""
    readings = set()
    for each in viable:
        values = [argument.expression for argument in each.unknown_arguments]
        if not all(isinstance(value, checked.Closure) for value in values):
            return False
        readings.add(tuple(parts(value.type) for value in values))
    return len(readings) == 1


def _has_fault(reading: _Viable) -> bool:
    return bool(reading.unknown_arguments) and any(
        isinstance(each, checked.Unresolved) and each.faults
        for each in traversal.descendants(reading.solution.expression)
    )


def _manner(checker: Checker, decl: Decl) -> tuple[bool | None, ...]:
    """What a use of it asks of its surroundings."""
    signature = signature_of(checker, decl)
    is_isolated = isolation.is_isolated(checker.program, decl)
    return signature.is_async, signature.throws, decl.is_distributed, is_isolated


def _operands(use: checked.Expression) -> list[checked.Expression]:
    """Without the use itself, which was only a guess."""
    return places.operands(use.parts[0] if isinstance(use, checked.Unresolved) else use)


def _first_reason(value: checked.Expression) -> str:
    if isinstance(value, checked.Unresolved):
        return value.reason
    reasons = (
        part.reason for part in places.operands(value) if isinstance(part, checked.Unresolved)
    )
    return next(reasons, "an argument of unknown type leaves the overload open")
