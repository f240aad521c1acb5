"""The concrete types that a user gives for a target's generic parameters, read and checked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from actorlens_analysis.semantics.conformance import Conforms, Undecided, conforms, satisfies
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.generics import (
    Requirement,
    RequirementKind,
    implied_requirements,
    parameters_in_scope,
    requirements_in_scope,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import resolve_type
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import (
    GenericParameter,
    Hole,
    Substitution,
    Type,
    contains,
    first_unknown,
    is_generic,
    walk,
)
from actorlens_analysis.syntax.parser import parse_type


class BindingError(Exception):
    """Its message is ready for the user."""


def type_key(parameter: GenericParameter) -> str:
    """The name by which a user binds it. The type of a `some P` parameter goes by its position."""
    return parameter.name if parameter.name.isidentifier() else f"_{parameter.index}"


def bind_types(
    program: Program, target: Target, texts: Mapping[str, str], fixed: Substitution | None = None
) -> Substitution:
    """`fixed` and `texts`, such as `{"T": "[Int]"}`, together. Parameters may be left open."""
    bindings = dict(fixed or {})
    parameters = {type_key(each): each for each in parameters_in_scope(program, target.function)}
    for name, text in texts.items():
        if name not in parameters:
            known = ", ".join(f"'{each}'" for each in parameters) or "none"
            raise BindingError(f"'{target.name}' has no generic parameter '{name}'; it has {known}")
        given = concrete_type(program, text, target.function, fixed or {})
        if (held := bindings.setdefault(parameters[name], given)) != given:
            raise BindingError(f"'{name}' cannot be '{text}': in this actor it is '{spell(held)}'")
    if broken := broken_requirement(program, all_requirements(program, target.function), bindings):
        raise BindingError(f"'{target.name}' requires that {broken}")
    return bindings


def concrete_type(program: Program, text: str, context: Decl, bindings: Substitution) -> Type:
    node = parse_type(text)
    if node is None:
        raise BindingError(f"'{text}' is not a Swift type")
    found = substitute(program, resolve_type(program, node, context), bindings)
    if unknown := first_unknown(found):
        raise BindingError(f"the type '{text}' cannot be used: {unknown.reason}")
    if is_generic(found) or contains(found, Hole):
        raise BindingError(f"the type '{text}' is not concrete: give all its generic arguments")
    return found


def all_requirements(program: Program, decl: Decl) -> tuple[Requirement, ...]:
    """Those that are written, and those that a type such as `Set<T>` in its signature implies."""
    return requirements_in_scope(program, decl) + implied_requirements(program, decl)


def broken_requirement(
    program: Program, requirements: Iterable[Requirement], bindings: Substitution
) -> str | None:
    """The first requirement that `bindings` decide and are not known to meet, as a clause."""
    for requirement in requirements:
        sides = (requirement.subject, requirement.other or requirement.subject)
        mentioned = (part for side in sides for part in walk(side))
        if any(isinstance(part, GenericParameter) and part not in bindings for part in mentioned):
            continue
        verdict = satisfies(program, [requirement], bindings, None)
        if isinstance(verdict, Conforms):
            continue
        subject, other = (substitute(program, side, bindings) for side in sides)
        match requirement.kind:
            case RequirementKind.CONFORMS if requirement.protocol:
                demand = f"conforms to '{requirement.protocol.name}'"
                verdict = conforms(program, subject, requirement.protocol)
            case RequirementKind.SAME:
                demand = f"is '{spell(other)}'"
            case RequirementKind.CLASS:
                demand = "is a class"
            case RequirementKind.SUPERCLASS:
                demand = f"inherits from '{spell(other)}'"
            case _:
                demand = f"conforms to '{spell(other)}'"
        finding = f"is not so for '{spell(subject)}'"
        if isinstance(verdict, Undecided):
            finding = f"is not known of '{spell(subject)}': {verdict.reason}"
        return f"'{spell(requirement.subject)}' {demand}, which {finding}"
    return None
