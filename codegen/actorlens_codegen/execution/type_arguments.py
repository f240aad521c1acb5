"""Concrete types for generic parameters, such that every requirement on them holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from actorlens_analysis.abi.bindings import all_requirements, broken_requirement
from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import Decl, Module, NominalDecl
from actorlens_analysis.semantics.generics import (
    Requirement,
    bindings_of,
    declared_type,
    parameters_in_scope,
    requirements_in_scope,
)
from actorlens_analysis.semantics.library import library_decl, library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.scopes import module_imports
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import (
    GenericParameter,
    NominalType,
    Substitution,
    Type,
    is_generic,
)
from actorlens_codegen.execution.errors import RunError

_MOST_TRIALS = 5000


def choose_actor(
    program: Program,
    targets: Sequence[Target],
    decl: NominalDecl | None = None,
    given: Substitution | None = None,
) -> NominalType:
    """A concrete actor type that has all of `targets`, by default one of the first's actor."""
    wanted = decl or targets[0].actor
    if wanted.is_protocol:
        for each in users_nominals(program):
            actor = complete_actor(program, each, (), {}) if each.is_distributed_actor else None
            if actor and is_conforming(program, actor, wanted):
                return actor
        raise RunError(f"no distributed actor conforms to '{wanted.name}', so none can be called")
    methods = [each.function for each in targets if each.actor is wanted]
    if actor := complete_actor(program, wanted, methods, given or {}):
        return actor
    names = ", ".join(f"'{each.name}'" for each in parameters_in_scope(program, wanted))
    raise RunError(f"found no types for {names} that meet what '{wanted.name}' asks of them")


def complete_actor(
    program: Program, decl: NominalDecl, methods: Iterable[Decl], given: Substitution
) -> NominalType | None:
    """`decl` with `given` and sample type arguments, under which all of `methods` exist."""
    requirements = [r for each in (decl, *methods) for r in requirements_in_scope(program, each)]
    missing = [each for each in parameters_in_scope(program, decl) if each not in given]
    found = _search(program, missing, requirements, given)
    if found is None:
        return None
    actor = substitute(program, declared_type(program, decl), found)
    assert isinstance(actor, NominalType)
    return actor


def actor_bindings(program: Program, target: Target, actor: NominalType) -> Substitution:
    if target.actor.is_protocol:
        return {target.actor.generic_parameters[0]: actor}
    return dict(bindings_of(program, actor))


def complete_bindings(program: Program, target: Target, given: Substitution) -> Substitution:
    """`given`, with a sample for each of the target's parameters that it leaves open."""
    requirements = all_requirements(program, target.function)
    missing = [p for p in parameters_in_scope(program, target.function) if p not in given]
    found = _search(program, missing, requirements, given)
    if found is None:
        names = ", ".join(f"'{each.name}'" for each in missing)
        raise RunError(f"found no sample type that meets what '{target.name}' asks of {names}")
    return found


def users_nominals(program: Program) -> Iterator[NominalDecl]:
    """The user's concrete and generic types, nested ones included, in source order."""

    def within(members: Iterable[Decl]) -> Iterator[NominalDecl]:
        for member in members:
            if isinstance(member, NominalDecl) and not member.is_protocol:
                yield member
            if member.is_member or member.parent is None:
                yield from within(member.members)

    for file in program.files.values():
        if file.is_users:
            yield from within(file.members)


def _search(
    program: Program,
    missing: Sequence[GenericParameter],
    requirements: Sequence[Requirement],
    given: Substitution,
) -> Substitution | None:
    if not missing:
        return dict(given)
    candidates = _candidates(program, requirements, missing[-1].owner.module)
    trials = iter(range(_MOST_TRIALS))

    def extend(bindings: Substitution, rest: Sequence[GenericParameter]) -> Substitution | None:
        if not rest:
            return bindings
        for candidate, _ in zip(candidates, trials, strict=False):
            tried = {**bindings, rest[0]: candidate}
            if broken_requirement(program, requirements, tried):
                continue
            if (found := extend(tried, rest[1:])) is not None:
                return found
        return None

    return extend(dict(given), missing)


def _candidates(program: Program, requirements: Sequence[Requirement], home: Module) -> list[Type]:
    """Plainest first. A run has only the modules that `home` loads, such as none of its tests."""
    loaded = module_imports(program, home).read
    scalars: list[Type] = [library_type(program, n) for n in ("Int", "String", "Double", "Bool")]
    named = [r.other for r in requirements if r.other is not None and not is_generic(r.other)]
    own = [
        NominalType(decl)
        for decl in users_nominals(program)
        if (home.is_library or decl.module in loaded) and not parameters_in_scope(program, decl)
    ]
    decodable = library_decl(program, "Decodable")
    own.sort(key=lambda each: not is_conforming(program, each, decodable))
    collections = [
        library_type(program, name, element)
        for name in ("Array", "Set")
        for element in (*scalars, *named)
    ]
    rare = [library_type(program, n) for n in ("UInt", "LocalTestingDistributedActorSystem")]
    return [*scalars, *named, *collections, *own, *rare]
