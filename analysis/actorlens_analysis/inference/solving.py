"""Finds the generic arguments with which one declaration accepts a call.

Arguments with a type of their own go first, then literals, then closures. Where that fails, the
types that the failure mentions are tried in place of a literal's default.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from actorlens_analysis.inference import (
    accumulators,
    bodies,
    checked,
    coercion,
    expressions,
    literals,
    names,
    overloads,
    places,
    result_builders,
    spelled_types,
    throwing,
)
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Solution,
    has_holes,
    needs_context,
)
from actorlens_analysis.semantics import conformance, generics
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.matching import match, same_shape
from actorlens_analysis.semantics.signatures import Parameter, Signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    FunctionType,
    GenericParameter,
    Hole,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    OpenedType,
    Substitution,
    TupleType,
    Type,
    UnknownType,
    first_unknown,
    map_parts,
    parts,
    walk,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

_MAX_RETRIES = 8
# The last is the prelude's own: another overload takes the closure if it throws.
_CLOSURE_MARKS = {"_inheritActorContext", "preconcurrency", "_hasThrowingTwin"}


@dataclass(slots=True)
class Solved:
    bindings: Substitution
    values: list[list[Solution]]  # for each parameter
    is_flexible: bool


@dataclass(slots=True, eq=False)
class _Slot:
    position: int
    parameter: Parameter
    declared: Type  # of this one argument
    node: tree.Expr
    solution: Solution | None = None


def solve(
    checker: Checker,
    candidate: Candidate,
    signature: Signature,
    arguments: Arguments,
    paired: list[list[tree.Expr]],
    result_hint: Type,
) -> Solved:
    def attempt(seed: Substitution) -> _Attempt:
        return _Attempt(checker, candidate, signature, arguments, paired, seed)

    if not paired and not generics.parameters_in_scope(checker.program, candidate.decl):
        return Solved({}, [], is_flexible=False)
    first = attempt({})
    try:
        solved = first.run(result_hint)
    except MismatchError as error:
        failure = error.with_traceback(None)
    else:
        opened = _opened_by_type_of(candidate.decl, solved.bindings)
        return attempt(opened).run(HOLE) if opened else solved
    for _, seed in zip(range(_MAX_RETRIES), first.alternatives(failure.clues), strict=False):
        try:
            retried = attempt(seed).run(result_hint)
        except MismatchError:
            continue
        retried.is_flexible = first.has_only_literals() and first.result_is_open
        return retried
    raise failure.with_clues((*failure.clues, *first.naturals))


def _opened_by_type_of(decl: Decl, bindings: Substitution) -> Substitution:
    """`type(of:)` looks inside an existential that any other function would take whole."""
    if decl.name != "type" or not decl.module.is_library:
        return {}
    return {p: OpenedType(t) for p, t in bindings.items() if isinstance(t, ExistentialType)}


def argument_type(decl: Decl, parameter: Parameter) -> Type:
    """Of one argument. A function type takes the marks that decide how its closure runs."""
    if parameter.is_variadic:
        return parts(parameter.type)[0]
    if parameter.is_autoclosure and isinstance(parameter.type, FunctionType):
        return parameter.type.result
    written = (*decl.syntax.attributes, *(parameter.syntax.attributes if parameter.syntax else ()))
    marks = {each.name for each in written} & _CLOSURE_MARKS
    return _marked(parameter.type, marks) if marks else parameter.type


def _marked(subject: Type, marks: set[str]) -> Type:
    if isinstance(subject, FunctionType):
        return replace(subject, attributes=subject.attributes | marks)
    return map_parts(subject, lambda part: _marked(part, marks))


class _Attempt:
    def __init__(
        self,
        checker: Checker,
        candidate: Candidate,
        signature: Signature,
        arguments: Arguments,
        paired: list[list[tree.Expr]],
        seed: Substitution,
    ) -> None:
        program = checker.program
        self.checker, self.signature, self.arguments = checker, signature, arguments
        self.decl = candidate.decl
        self.bindings: Substitution = dict.fromkeys(
            generics.parameters_in_scope(program, candidate.decl), HOLE
        )
        self.bindings.update(candidate.bindings)
        self.bindings.update(seed)
        self.requirements = generics.requirements_in_scope(program, candidate.decl)
        self.slots = [
            _Slot(position, parameter, argument_type(candidate.decl, parameter), node)
            for position, parameter in enumerate(signature.parameters)
            for node in paired[position]
        ]
        self.open = [each for each, bound in self.bindings.items() if has_holes(bound)]
        self.by_literal: dict[GenericParameter, Type] = {}
        self.by_value: dict[GenericParameter, Type] = {}
        self.naturals: list[Type] = []
        self.result_is_open = False

    def apply(self, declared: Type) -> Type:
        return self.checker.substitute(declared, self.bindings) if self.bindings else declared

    def run(self, result_hint: Type) -> Solved:
        if self.open:
            self._infer(result_hint)
        if self.requirements:
            self._check_requirements()
        values: list[list[Solution]] = [[] for _ in self.signature.parameters]
        for slot in self.slots:
            wanted = self.apply(slot.declared)
            is_settled = slot.solution is not None and slot.solution.type == wanted
            found = slot.solution if slot.solution and is_settled else self._check(slot, wanted)
            values[slot.position].append(found)
        is_flexible = any(each in walk(self.signature.result) for each in self.by_literal)
        return Solved(self.bindings, values, is_flexible)

    def has_only_literals(self) -> bool:
        found = (expressions.natural(self.checker, slot.node) for slot in self.slots)
        return all(each is not None and each.is_flexible for each in found)

    def _infer(self, result_hint: Type) -> None:
        ancestors = conformance.superclasses(self.checker.program, self.signature.result, None)
        seen = next(
            (each for each in ancestors if same_shape(each, result_hint)), self.signature.result
        )
        is_erased = isinstance(result_hint, ExistentialType) and bool(result_hint.bindings)
        if is_erased and isinstance(seen, OpaqueType | NominalType):
            assert isinstance(result_hint, ExistentialType)
            for name, wanted in result_hint.bindings:
                match(self.checker.member_type(seen, name), wanted, self.bindings)
        elif not match(seen, result_hint, self.bindings):
            result = self.apply(self.signature.result)
            reason = f"'{spell(result)}' stands where '{spell(result_hint)}' is needed"
            raise MismatchError(reason, [result, result_hint])
        self._propagate()
        self.result_is_open = has_holes(self.apply(self.signature.result))
        self._check_requirements()
        pending = [slot for slot in self.slots if self._is_telling(slot)]
        pending.sort(key=self._urgency)
        deferred: list[_Slot] = []
        for slot in pending:
            try:
                self._learn_from(slot)
            except MismatchError:
                # A later argument may yet tell what `nil`, `[]` or `.name` is.
                if slot is pending[-1] or not has_holes(self.apply(slot.declared)):
                    raise
                deferred.append(slot)
                if self.apply(slot.declared) == HOLE:
                    later = [each.node for each in pending[pending.index(slot) + 1 :]]
                    assumed = accumulators.assumed_type(self.checker, slot.node, later)
                    match(slot.declared, assumed, self.bindings)
        for slot in deferred:
            self._learn_from(slot)
        self._learn_from_defaults()
        self._close()

    def _learn_from_defaults(self) -> None:
        """`clock: C = ContinuousClock()` tells `C` where the argument is left out."""
        given = {slot.position for slot in self.slots}
        for position, each in enumerate(self.signature.parameters):
            if position not in given and each.default and has_holes(self.apply(each.type)):
                match(
                    each.type,
                    bodies.default_type(self.checker.program, each.default),
                    self.bindings,
                )
                self._propagate()

    def _is_telling(self, slot: _Slot) -> bool:
        declared = self.apply(slot.declared)
        return has_holes(declared) or (
            isinstance(declared, FunctionType) and declared.thrown == HOLE
        )

    def _urgency(self, slot: _Slot) -> int:
        if slot.parameter.is_inout:
            return 0
        if isinstance(without_optionals(slot.declared), FunctionType):
            return 4
        found = expressions.natural(self.checker, slot.node)
        if found is None:
            return 3
        self.naturals.append(found.type)
        if found.is_unwrappable:
            self.naturals += parts(found.type)
        return 2 if found.is_flexible else 1

    def _learn_from(self, slot: _Slot) -> None:
        before = dict(self.bindings)
        if isinstance(slot.node, tree.ClosureExpr):
            self._learn_from_annotations(slot.node, without_optionals(slot.declared))
        self._open_if_needed(slot)
        wanted = self.apply(slot.declared)
        if isinstance(wanted, Hole):
            wanted = self._hint(slot.declared, slot.node)
        slot.solution = found = self._conformer(slot, wanted) or self._check(slot, wanted)
        if not match(slot.declared, found.type, self.bindings, self._fill_in_base):
            raise MismatchError(f"'{spell(found.type)}' does not fit here", [found.type])
        if isinstance(slot.declared, FunctionType) and slot.declared.thrown in self.open:
            thrown = throwing.thrown_by(self.checker, found.expression)
            match(slot.declared.thrown or HOLE, thrown, self.bindings)
        learned = {p: t for p, t in self.bindings.items() if t != before[p]}
        (self.by_literal if found.is_flexible else self.by_value).update(learned)
        self._propagate()
        # Closures are costly to check, so a doomed candidate should fail before them.
        self._check_requirements()

    def _open_if_needed(self, slot: _Slot) -> None:
        """An existential that cannot be passed whole is passed as the type inside it."""
        declared, checker = slot.declared, self.checker
        parameter = declared.instance if isinstance(declared, MetatypeType) else declared
        if not isinstance(parameter, GenericParameter) or self.bindings.get(parameter) != HOLE:
            return
        given = None if slot.parameter.is_inout else expressions.natural(checker, slot.node)
        match given and given.type, declared:
            case MetatypeType(ExistentialType() as held, is_existential=True), MetatypeType():
                pass
            case ExistentialType() as held, GenericParameter():
                whole = self.bindings | {parameter: held}
                verdict = conformance.satisfies(
                    checker.program, self.requirements, whole, checker.generic_scope
                )
                if not (self.arguments.opens or isinstance(verdict, conformance.Lacks)):
                    return
            case _:
                return
        if self._can_open(parameter):
            self.bindings[parameter] = OpenedType(held)

    def _learn_from_annotations(self, node: tree.ClosureExpr, declared: Type) -> None:
        """One parameter's written type, or the result's, may tell the type of another."""
        written = [each.type for each in node.parameters or ()]
        if (
            not isinstance(declared, FunctionType)
            or len(written) != len(declared.parameters)
            or all(written)
        ):
            return
        for part, annotation in zip(parts(declared), (*written, node.result), strict=True):
            if annotation and has_holes(self.apply(part)):
                match(part, self.checker.resolve(annotation), self.bindings)

    def _conformer(self, slot: _Slot, wanted: Type) -> Solution | None:
        """`.name`, passed for a generic parameter, is looked up in that parameter's protocols."""
        if not isinstance(wanted, Hole) or expressions.natural(self.checker, slot.node):
            return None
        for each in self.requirements:
            if each.subject == slot.declared and each.protocol:
                with suppress(MismatchError):
                    found = self._check(slot, ExistentialType((each.protocol,)))
                    if isinstance(found.expression, checked.Convert):
                        return replace(found, expression=found.expression.operand)
        return None

    def _hint(self, declared: Type, node: tree.Expr) -> Type:
        """What `S.Element == Double` makes of `[1, 2]` or `Set()` that is passed for an `S`."""
        members = {
            side.name: self.apply(other)
            for each in self.requirements
            if each.kind is generics.RequirementKind.SAME and each.other is not None
            for side, other in ((each.subject, each.other), (each.other, each.subject))
            if isinstance(side, MemberType) and side.base == declared
        }
        if isinstance(node, tree.ArrayExpr):
            element = members.get("Element", HOLE)
            if element == HOLE and node.elements:
                element = self._hint(MemberType(declared, "Element"), node.elements[0])
            is_told = element != HOLE or "Element" in members
            return self.checker.named("Array", element) if is_told else HOLE
        if members and isinstance(node, tree.CallExpr):
            made = spelled_types.spelled_type(self.checker, node.callee) or self._result_head(node)
            if made is not None and has_holes(made):
                return literals.filled_in(self.checker, made, [*members], [*members.values()])
        return HOLE

    def _result_head(self, call: tree.CallExpr) -> Type | None:
        """`Repeated<_>` for `repeatElement(nil, count: 2)`, which has no type by itself."""
        if isinstance(call.callee, tree.NameExpr) and not expressions.natural(self.checker, call):
            match next(names.meanings(self.checker, call.callee, HOLE), None):
                case names.Overloads(candidates=[only]):
                    result = overloads.signature_of(self.checker, only.decl).result
                    if isinstance(result, NominalType):
                        return map_parts(result, lambda _: HOLE)
        return None

    def _check(self, slot: _Slot, wanted: Type) -> Solution:
        if slot.parameter.is_inout:
            return places.inout_argument(
                self.checker, slot.node, wanted, self.arguments.is_operator
            )
        node = slot.node
        if isinstance(node, tree.ClosureExpr) and (
            builder := result_builders.of_parameter(self.checker.program, self.decl, slot.position)
        ):
            node = replace(
                node, body=result_builders.applied(self.checker, node.body, self.apply(builder))
            )
        return expressions.check(self.checker, node, wanted)

    def _propagate(self) -> None:
        """Lets same-type requirements fill in what no argument mentions."""
        equations = [r for r in self.requirements if r.kind is generics.RequirementKind.SAME]
        for each in equations * min(len(equations), 2):
            assert each.other is not None
            match(each.subject, self.apply(each.other), self.bindings)
            match(each.other, self.apply(each.subject), self.bindings)
            self._fill_in_base(each.subject, self.apply(each.other))
            self._fill_in_base(each.other, self.apply(each.subject))

    def _fill_in_base(self, member: Type, found: Type) -> None:
        """`ArraySlice(items)` knows its `Self` but for what `Self.Element` tells."""
        if isinstance(member, MemberType) and isinstance(base := member.base, GenericParameter):
            bound = self.bindings.get(base)
            if isinstance(bound, NominalType):
                self.bindings[base] = literals.filled_in(
                    self.checker, bound, [member.name], [found]
                )

    def _check_requirements(self) -> None:
        checker = self.checker
        scope = checker.generic_scope
        verdict = conformance.satisfies(checker.program, self.requirements, self.bindings, scope)
        if isinstance(verdict, conformance.Lacks):
            clues = (
                self.apply(side)
                for each in self.requirements
                if each.other
                for side in (each.subject, each.other)
            )
            need = f"conform to '{verdict.protocol.name}'" if verdict.protocol else "fit here"
            raise MismatchError(f"'{spell(verdict.subject)}' does not {need}", clues)

    def _close(self) -> None:
        seen = (first_unknown(slot.solution.type) for slot in self.slots if slot.solution)
        unknown = next(filter(None, seen), None)
        for parameter, bound in self.bindings.items():
            if has_holes(bound) and unknown is None:
                raise needs_context(f"what '{parameter.name}' is here")
            if unknown is not None:
                self.bindings[parameter] = coercion.fill_holes(bound, unknown)

    def alternatives(self, clues: tuple[Type, ...]) -> Iterator[Substitution]:
        """After a failure: other types for the parameters that arguments decided."""
        usable: list[Type] = [
            each
            for each in dict.fromkeys((*self.naturals, *clues))
            if not has_holes(each) and not isinstance(each, UnknownType)
        ]
        double = self.checker.named("Double")
        for parameter, bound in self.by_literal.items():
            wider = [double] if bound == self.checker.named("Int") else []
            whole = (t for t in usable if isinstance(t, TupleType) == isinstance(bound, TupleType))
            yield from ({parameter: t} for t in dict.fromkeys((*whole, *wider)) if t != bound)
            if isinstance(bound, NominalType) and len(bound.arguments) == 1:
                # The literals may be inside: `"a"..."z"` is also a range of characters.
                inner = (each for each in usable if each != bound and (each,) != bound.arguments)
                for each in inner:
                    yield {parameter: NominalType(bound.decl, (each,))}
            if isinstance(bound, TupleType):
                # Each element of `(0, 0)` has a literal of its own.
                choices = ([each, *(t for t in usable if not parts(t))] for each in bound.elements)
                for elements in islice(product(*map(dict.fromkeys, choices)), 1, None):
                    yield {parameter: replace(bound, elements=elements)}
        for slot in self.slots:
            # In `reduce(.zero, +)` only the operator's other operand tells the type.
            if isinstance(slot.node, tree.NameExpr) and isinstance(slot.declared, FunctionType):
                operands = parts(slot.declared)[:-1]
                known = [t for t in map(self.apply, operands) if not has_holes(t)]
                for operand in operands:
                    if isinstance(operand, GenericParameter) and operand in self.open:
                        yield from ({operand: each} for each in known)
        for parameter, bound in self.by_value.items():
            if isinstance(bound, ExistentialType) and self._can_open(parameter):
                yield {parameter: OpenedType(bound)}
            yield from ({parameter: each} for each in usable if self._are_related(bound, each))
            ancestors = conformance.superclasses(
                self.checker.program, bound, self.checker.generic_scope
            )
            for each in ancestors[1:]:
                yield {parameter: each}

    def _can_open(self, parameter: GenericParameter) -> bool:
        users = [slot.declared for slot in self.slots if parameter in walk(slot.declared)]
        return users in ([parameter], [MetatypeType(parameter)])

    def _are_related(self, bound: Type, other: Type) -> bool:
        if other == bound:
            return False
        if wrapped_type(other) == bound or wrapped_type(bound) == other:
            return True
        return isinstance(other, ExistentialType) and other in self.naturals
