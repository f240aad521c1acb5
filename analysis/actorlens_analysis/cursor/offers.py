"""The members, variables and types that can be named at a spot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from actorlens_analysis.cursor import candidates, type_names
from actorlens_analysis.cursor.access import can_use
from actorlens_analysis.cursor.spots import Spot
from actorlens_analysis.cursor.symbols import Symbol, declared
from actorlens_analysis.inference import names
from actorlens_analysis.inference.checker import Candidate, Solution
from actorlens_analysis.semantics import (
    attributes,
    conformance,
    environment,
    extensions,
    generics,
    inheritance,
    scopes,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    LocalBlock,
    NominalDecl,
    PropertyDecl,
    ancestors,
)
from actorlens_analysis.semantics.types import (
    ExistentialType,
    MetatypeType,
    NominalType,
    OpenedType,
    Type,
)

Filter = Callable[[str], bool]
_SYNTHESIZED = ("init", "id", "actorSystem", "rawValue", "allCases", "hashValue", "hash", "encode")


def _sources(spot: Spot, subject: Type) -> list[Decl]:
    """The types and extensions that may give it members."""
    program = spot.program
    subject = OpenedType(subject) if isinstance(subject, ExistentialType) else subject
    nominals: list[NominalDecl] = []
    concrete = subject if isinstance(subject, NominalType) else None
    if isinstance(subject, environment.ABSTRACT_TYPES):
        bounds = environment.bounds(program, subject, spot.checker.generic_scope)
        nominals, concrete = list(bounds.protocols), bounds.superclass
    for each in inheritance.class_chain(program, concrete) if concrete else ():
        nominals += (each.decl, *inheritance.adoptions(program, each.decl).protocols)
    return [h for n in dict.fromkeys(nominals) for h in (n, *extensions.extensions_of(program, n))]


def _member_names(spot: Spot, subject: Type, admits: Filter) -> Iterable[str]:
    written = (each.name for holder in _sources(spot, subject) for each in holder.members)
    found = dict.fromkeys((*written, *_SYNTHESIZED))
    return (name for name in found if name not in ("subscript", "deinit") and admits(name))


def members(spot: Spot, base: Solution, admits: Filter) -> Iterator[Candidate]:
    """Those of a value, or the static ones of a type."""
    subject = base.type.instance if isinstance(base.type, MetatypeType) else base.type
    for name in _member_names(spot, subject, admits):
        found = names.member_overloads(spot.checker, base, name).candidates
        yield from candidates.distinct(spot.checker, (c for c in found if _is_usable(spot, c)))


def _is_usable(spot: Spot, candidate: Candidate) -> bool:
    program, decl = spot.program, candidate.decl
    if attributes.is_unavailable(decl) or not can_use(program, decl, spot.checker.context):
        return False
    if not isinstance(decl.parent, ExtensionDecl) or not decl.parent.syntax.requirements:
        return True
    conditions = generics.own_requirements(program, decl.parent)
    verdict = conformance.satisfies(
        program, conditions, candidate.bindings, spot.checker.generic_scope
    )
    return not isinstance(verdict, conformance.Lacks)


def member_types(spot: Spot, base: Type, admits: Filter) -> Iterator[Symbol]:
    context = spot.checker.context
    for name in _member_names(spot, base, admits):
        found = type_names.member(spot.program, base, name, context)[:1]
        yield from (each for each in found if can_use(spot.program, each.decl, context))


def types_in_scope(spot: Spot, admits: Filter) -> Iterator[Symbol]:
    program, context = spot.program, spot.checker.context
    found: list[str] = []
    for scope in ancestors(context):
        found += (each.name for each in generics.parameters_in_scope(program, scope))
        nominal = extensions.nominal_of(program, scope)
        holders = _sources(spot, generics.self_type(program, nominal)) if nominal else [scope]
        if nominal or isinstance(scope, LocalBlock | ExtensionDecl):
            found += (
                m.name for h in holders for m in h.members if isinstance(m, NominalDecl | AliasDecl)
            )
    for name in dict.fromkeys((*found, *_global_names(spot))):
        if admits(name):
            yield from type_names.unqualified(program, context, name, spot.in_header)[:1]


def global_values(spot: Spot, admits: Filter) -> Iterator[Symbol]:
    for name in filter(admits, dict.fromkeys(_global_names(spot))):
        found = scopes.top_level(spot.program, spot.decl.file, name)
        yield from (
            declared(each) for each in found if isinstance(each, FunctionDecl | PropertyDecl)
        )


def _global_names(spot: Spot) -> Iterator[str]:
    for module in scopes.file_imports(spot.program, spot.decl.file).read:
        yield from list(module.declared_names())
