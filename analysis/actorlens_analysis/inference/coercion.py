"""Swift's implicit conversions, each made explicit."""

from __future__ import annotations

from dataclasses import replace

from actorlens_analysis.inference import building, checked
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    Solution,
    has_holes,
    unresolved,
)
from actorlens_analysis.semantics import conformance, environment, generics, inheritance
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.matching import label_order, merge, same_shape
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionParameter,
    FunctionType,
    Hole,
    MetatypeType,
    NominalType,
    OpaqueType,
    OpenedType,
    TupleType,
    Type,
    UnknownType,
    first_unknown,
    map_parts,
    optional_depth,
    parts,
    tuple_of,
    wrapped_type,
)

_COVARIANT = ("Array", "Dictionary", "Set")


def coerce(checker: Checker, solution: Solution, target: Type) -> Solution:
    """`solution` at the type `target`, whose holes it fills."""
    source = solution.type
    if source == target or isinstance(target, Hole | UnknownType):
        return solution
    if isinstance(source, UnknownType):
        filled = fill_holes(target, source)
        retyped = unresolved(solution.expression, source.reason, [solution.expression], filled)
        return replace(retyped, cost=max(solution.cost, Cost.UNRESOLVED))
    merged = merge(target, source)
    if merged == source:
        return solution
    if merged is not None and (unknown := first_unknown(source) or first_unknown(merged)):
        return unresolved(solution.expression, unknown.reason, [solution.expression], merged)
    if merged is not None and _differ_only_in_labels(source, merged):
        return _converted(solution, checked.Conversion.RELABEL, merged)
    try:
        if found := _convert(checker, solution, target):
            return found
    except MismatchError:
        pass
    if solution.is_unwrappable:
        return coerce(checker, force_unwrap(solution, Cost.IMPLICIT_UNWRAP), target)
    clues = [source, target, *_differences(source, target)]
    raise MismatchError(f"'{spell(source)}' stands where '{spell(target)}' is needed", clues)


def fill_holes(subject: Type, filler: Type) -> Type:
    return (
        filler if isinstance(subject, Hole) else map_parts(subject, lambda p: fill_holes(p, filler))
    )


def force_unwrap(solution: Solution, cost: int = 0) -> Solution:
    value = solution.expression
    wrapped = wrapped_type(value.type)
    if wrapped is None:
        raise MismatchError(f"'{spell(value.type)}' is not optional")
    return Solution(
        checked.ForceUnwrap(value.start, value.end, wrapped, value), solution.cost + cost
    )


def _differences(a: Type, b: Type) -> list[Type]:
    if a == b or not same_shape(a, b):
        return [] if a == b else [a, b]
    return [each for pair in zip(parts(a), parts(b), strict=True) for each in _differences(*pair)]


def _differ_only_in_labels(a: Type, b: Type) -> bool:
    if isinstance(a, TupleType) and isinstance(b, TupleType) and not _labels_agree(a, b):
        return False
    if isinstance(a, FunctionType) and isinstance(b, FunctionType):
        if (a.is_async, a.throws) != (b.is_async, b.throws):
            return False
    elif isinstance(a, MetatypeType) and isinstance(b, MetatypeType):
        return a == b
    return all(map(_differ_only_in_labels, parts(a), parts(b)))


def _labels_agree(a: TupleType, b: TupleType) -> bool:
    pairs = zip(a.labels, b.labels, strict=False)
    return len(a.labels) == len(b.labels) and all(x == y or not x or not y for x, y in pairs)


def _can_shuffle(source: TupleType, target: TupleType) -> bool:
    if len(source.labels) != len(target.labels):
        return False
    moved = (source.labels[place] for place in label_order(source.labels, target.labels))
    return _labels_agree(replace(source, labels=tuple(moved)), target)


def _converted(
    solution: Solution, how: checked.Conversion, target: Type, cost: int = 0
) -> Solution:
    converted = building.converted(solution.expression, how, target)
    return Solution(converted, solution.cost + cost, solution.is_flexible)


def _convert(checker: Checker, solution: Solution, target: Type) -> Solution | None:
    source = solution.type
    match target:
        case NominalType() if target.is_library("Optional"):
            return _to_optional(checker, solution, target)
        case ExistentialType() if is_erasable(checker, source, target):
            cost = Cost.TO_ANY * all(map(is_marker, target.protocols))
            return _converted(
                solution, checked.Conversion.ERASE, _with_bindings(checker, source, target), cost
            )
        case OpenedType(existential) if existential == source:
            return _converted(solution, checked.Conversion.OPEN, target)
        case MetatypeType() if isinstance(source, MetatypeType):
            return _metatype(checker, solution, source, target)
        case FunctionType() if isinstance(source, FunctionType):
            return _function(checker, solution, source, target)
        case TupleType() if isinstance(source, TupleType) and _can_shuffle(source, target):
            return _tuple(checker, solution, source, target)
        case NominalType() if any(map(target.is_library, _COVARIANT)) and same_shape(
            source, target
        ):
            return _collection(checker, solution, target)
        case NominalType() if target.is_library("AnyHashable"):
            return _any_hashable(checker, solution, target)
        case NominalType() if ancestor := _ancestor(checker, source, target):
            return _converted(solution, checked.Conversion.UPCAST, ancestor)
    return None


def _ancestor(checker: Checker, source: Type, target: Type) -> Type | None:
    if isinstance(source, ExistentialType):
        source = source.superclass or OpenedType(source)
    chain = conformance.superclasses(checker.program, source, checker.generic_scope)
    return next((each for each in chain if merge(target, each) == each), None)


def _with_bindings(checker: Checker, source: Type, target: ExistentialType) -> Type:
    if not has_holes(target):
        return target
    inner = OpenedType(source) if isinstance(source, ExistentialType) else source
    return replace(
        target, bindings=tuple((n, checker.member_type(inner, n)) for n, _ in target.bindings)
    )


def is_erasable(checker: Checker, source: Type, target: ExistentialType) -> bool:
    inner = OpenedType(source) if isinstance(source, ExistentialType) else source
    requirements = generics.constraint_requirements(inner, target)
    verdict = conformance.satisfies(checker.program, requirements, {}, checker.generic_scope)
    return not isinstance(verdict, conformance.Lacks)


def _metatype(
    checker: Checker, solution: Solution, source: MetatypeType, target: MetatypeType
) -> Solution | None:
    instance = target.instance
    if isinstance(instance, ExistentialType) and target.is_existential:
        is_protocol_itself = (
            isinstance(source.instance, ExistentialType) and not source.is_existential
        )
        if is_erasable(checker, source.instance, instance) and not (
            is_protocol_itself and instance.protocols
        ):
            return _converted(solution, checked.Conversion.ERASE, target)
    elif isinstance(instance, OpenedType) and source == MetatypeType(instance.existential, True):
        return _converted(solution, checked.Conversion.OPEN, target)
    elif ancestor := _ancestor(checker, source.instance, instance):
        return _converted(solution, checked.Conversion.UPCAST, MetatypeType(ancestor))
    return None


def _to_optional(checker: Checker, solution: Solution, target: NominalType) -> Solution:
    wrapped, held = target.arguments[0], wrapped_type(solution.type)
    if held is None or optional_depth(solution.type) < optional_depth(target):
        inner = coerce(checker, solution, wrapped)
        value = building.some(checker, inner.expression)
        return Solution(value, inner.cost + Cost.TO_OPTIONAL, inner.is_flexible)
    variable = checked.Variable("<wrapped>", held)
    inner = coerce(checker, Solution(building.read(solution.expression, variable)), wrapped)
    present = building.some(checker, inner.expression)
    pattern = building.some_pattern(checker, checked.Bind(variable))
    absent = building.none(checker, present, present.type)
    mapped = building.matching(present, solution.expression, pattern, present, absent)
    return Solution(mapped, solution.cost + inner.cost)


def _tuple(checker: Checker, solution: Solution, source: TupleType, target: TupleType) -> Solution:
    declare, whole = building.temporary(solution.expression)
    taken = (
        checked.TupleElement(whole.start, whole.end, source.elements[place], whole, place)
        for place in label_order(source.labels, target.labels)
    )
    pairs = zip(taken, target.elements, strict=True)
    elements = [coerce(checker, Solution(element), wanted) for element, wanted in pairs]
    result = TupleType(tuple(each.type for each in elements), target.labels)
    rebuilt = checked.Tuple(whole.start, whole.end, result, tuple(e.expression for e in elements))
    value = building.block_expression(whole, result, declare, checked.Produce(rebuilt))
    return Solution(value, solution.cost + sum(each.cost for each in elements))


def _collection(checker: Checker, solution: Solution, target: NominalType) -> Solution:
    value, cost = solution.expression, solution.cost + Cost.COLLECTION_UPCAST
    transforms = []
    for held, wanted in zip(parts(value.type), target.arguments, strict=True):
        element = checked.Variable("<element>", held)
        converted = coerce(checker, Solution(building.read(value, element)), wanted)
        transforms.append(building.closure(value, (element,), converted.expression))
        cost += converted.cost
    results = tuple(parts(each.type)[-1] for each in transforms)
    mapped = building.library_call(
        checker,
        value,
        f"_convert{target.decl.name}",
        parts(value.type) + results,
        value,
        *transforms,
    )
    return Solution(mapped, cost)


def _any_hashable(checker: Checker, solution: Solution, target: NominalType) -> Solution | None:
    if not checker.conforms(solution.type, "Hashable"):
        return None
    made = building.library_call(
        checker, solution.expression, "_anyHashable", (solution.type,), solution.expression
    )
    return Solution(made, solution.cost + Cost.TO_OPTIONAL + Cost.TO_ANY)


def _function(
    checker: Checker, solution: Solution, source: FunctionType, target: FunctionType
) -> Solution | None:
    if source.is_async > target.is_async or source.throws > target.throws:
        return None
    if len(target.parameters) == 1 < len(source.parameters):
        return _function_of_tuple(checker, solution, source, target)
    if not same_shape(source, target):
        return None
    at = solution.expression
    declare, function = building.temporary(at)
    variables, arguments = [], []
    for given, taken in zip(target.parameters, source.parameters, strict=True):
        passed = merge(given.type, taken.type) if has_holes(given.type) else given.type
        if passed is None or (given.is_inout and passed != taken.type):
            return None
        variables.append(checked.Variable("<argument>", passed, is_inout=given.is_inout))
        argument = coerce(
            checker, Solution(building.read(at, variables[-1])), taken.type
        ).expression
        arguments.append(building.inout(argument) if given.is_inout else argument)
    call = checked.Apply(at.start, at.end, source.result, function, tuple(arguments))
    result = coerce(checker, Solution(call), target.result)
    parameters = tuple(FunctionParameter(each.type, each.is_inout) for each in variables)
    wrapper_type = replace(target, parameters=parameters, result=result.type)
    body = building.block(checked.Return(result.expression))
    wrapper = checked.Closure(at.start, at.end, wrapper_type, (declare,), tuple(variables), body)
    only_effects = parts(wrapper_type) == parts(source)
    return Solution(wrapper, solution.cost + Cost.FUNCTION_CONVERSION * (not only_effects))


def _function_of_tuple(
    checker: Checker, solution: Solution, source: FunctionType, target: FunctionType
) -> Solution | None:
    """`zip(a, b).map(f)`, where `f` takes two arguments."""
    at, taken = solution.expression, parts(source)[:-1]
    if any(each.is_inout for each in source.parameters):
        return None
    declare, function = building.temporary(at)
    whole = checked.Variable("<tuple>", tuple_of(*taken))
    elements = tuple(
        checked.TupleElement(at.start, at.end, each, building.read(at, whole), index)
        for index, each in enumerate(taken)
    )
    body = building.block(
        checked.Return(checked.Apply(at.start, at.end, source.result, function, elements))
    )
    packed = replace(source, parameters=(FunctionParameter(whole.type),))
    wrapper = checked.Closure(at.start, at.end, packed, (declare,), (whole,), body)
    return coerce(checker, Solution(wrapper, solution.cost + Cost.FUNCTION_CONVERSION), target)


def upper_bound(checker: Checker, subject: Type) -> Type:
    """The type with each opened part widened to an existential, as a caller sees it."""
    if isinstance(subject, NominalType) and subject.is_concrete:
        return subject
    if isinstance(subject, OpenedType):
        return subject.existential
    if isinstance(subject, MetatypeType) and isinstance(subject.instance, OpenedType):
        return MetatypeType(subject.instance.existential, True)
    if isinstance(subject, OpaqueType) and is_opened(subject):
        known = tuple(each for each in subject.bounds.bindings if not is_opened(each[1]))
        return replace(subject.bounds, bindings=known)
    if isinstance(subject, environment.ABSTRACT_TYPES) and is_opened(subject):
        protocols = environment.bounds(checker.program, subject, checker.generic_scope).protocols
        needed = inheritance.most_refined(checker.program, protocols)
        primary = (each.name.text for p in needed for each in p.syntax.generic_parameters)
        members = ((name, checker.member_type(subject, name)) for name in primary)
        return ExistentialType(
            tuple(sorted(needed, key=lambda protocol: protocol.name)),
            bindings=tuple(each for each in members if not is_opened(each[1])),
        )
    return map_parts(subject, lambda part: upper_bound(checker, part))


def is_opened(subject: Type) -> bool:
    return isinstance(subject, OpenedType) or any(map(is_opened, parts(subject)))
