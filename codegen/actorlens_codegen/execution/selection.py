"""Which actor, targets and types the names in a calls file mean."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from actorlens_analysis.abi.bindings import (
    BindingError,
    bind_types,
    broken_requirement,
    concrete_type,
)
from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.generics import (
    bindings_of,
    parameters_in_scope,
    requirements_in_scope,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.selection import SelectionError, select_target
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target, targets_in
from actorlens_analysis.semantics.types import (
    NominalType,
    Substitution,
    Type,
)
from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.type_arguments import (
    actor_bindings,
    choose_actor,
    complete_actor,
    complete_bindings,
    users_nominals,
)


def select_calls(
    program: Program, calls: Calls, paths: Collection[str]
) -> tuple[NominalType, list[Target]]:
    """The actor to build, and the target of each call. Names are looked for in `paths` first."""
    targets, near = _targets_at(program, ()), _targets_at(program, paths)
    if calls.actor is None:
        first = select_body(program, calls.calls[0].target, paths)
        actor = choose_actor(program, [first]) if first.actor.is_protocol else None
        decl = actor.decl if actor else first.actor
    else:
        decl, actor = _named_actor(program, calls.actor, near)

    own = [each for each in targets if each.actor is decl]
    some_instance = actor or complete_actor(program, decl, (), {})
    inherited = [
        each
        for each in _bodies(targets)
        if each.actor.is_protocol
        and some_instance is not None
        and is_conforming(program, some_instance, each.actor)
    ]
    by_text = {
        text: _select(program, text, own, own + inherited, actor=decl)
        for text in dict.fromkeys(call.target for call in calls.calls)
    }
    chosen = [by_text[call.target] for call in calls.calls]
    if actor is None:
        given: Substitution = {}
        for call, target in zip(calls.calls, chosen, strict=True):
            for parameter in parameters_in_scope(program, decl):
                if text := call.types.get(parameter.name):
                    given.setdefault(parameter, _concrete_type(program, text, target.function))
        actor = choose_actor(program, chosen, decl, given)
    requirements = requirements_in_scope(program, decl)
    if broken := broken_requirement(program, requirements, bindings_of(program, actor)):
        raise RunError(f"'{decl.name}' requires that {broken}")
    return actor, chosen


def select_body(program: Program, text: str, paths: Collection[str]) -> Target:
    near = _targets_at(program, paths)
    return _select(program, text, _bodies(near), near)


def select_any(program: Program, text: str) -> Target:
    """From any file. A requirement is a target of its own only where a stub sends it."""
    targets = [each for each in _targets_at(program, ()) if each.has_body or each.is_resolvable]
    try:
        return select_target(program, text, targets)
    except SelectionError as error:
        raise RunError(str(error)) from None


def _targets_at(program: Program, paths: Collection[str]) -> list[Target]:
    files = (file for file in program.files.values() if not paths or file.path in paths)
    return [each for file in files for each in targets_in(program, file)]


def call_bindings(
    program: Program, target: Target, actor: NominalType, types: Mapping[str, str]
) -> Substitution:
    """A type for every generic parameter that `target` can mention."""
    with _as_run_error():
        given = bind_types(program, target, types, actor_bindings(program, target, actor))
    return complete_bindings(program, target, given)


def _bodies(targets: Sequence[Target]) -> list[Target]:
    return [each for each in targets if each.has_body]


def _select(
    program: Program,
    text: str,
    preferred: Sequence[Target],
    others: Sequence[Target],
    actor: NominalDecl | None = None,
) -> Target:
    try:
        target = select_target(program, text, preferred)
    except SelectionError:
        try:
            target = select_target(program, text, others)
        except SelectionError as error:
            raise RunError(f"in '{actor.name}': {error}" if actor else str(error)) from None
    if not target.has_body:
        raise RunError(f"'{target.name}' has no body; run an actor's method that implements it")
    return target


def _named_actor(
    program: Program, text: str, near: Sequence[Target]
) -> tuple[NominalDecl, NominalType | None]:
    """The type is None for a generic actor that is named without its arguments."""
    actors = [each for each in users_nominals(program) if each.is_distributed_actor]
    path = text.partition("<")[0].strip()
    found = [
        each
        for each in actors
        if f".{each.module.name}.{spell(NominalType(each))}".endswith(f".{path}")
    ]
    found = [each for each in found if any(t.actor is each for t in near)] or found
    found = [each for each in found if spell(NominalType(each)) == path] or found
    if len(found) > 1:
        names = [f"{each.module.name}.{spell(NominalType(each))}" for each in found]
        places = ", ".join(f"{n} ({e.location.place})" for n, e in zip(names, found, strict=True))
        advice = "; name the file that declares it" * (len(set(names)) < len(names))
        raise RunError(f"the actor '{text}' is ambiguous: it could be {places}{advice}")
    if found and "<" not in text:
        return found[0], None
    if found or near:
        # Without a declaration of this name, it can still be an alias.
        context = found[0] if found else near[0].actor
        try:
            named = _concrete_type(program, text, context)
        except RunError:
            if found:
                raise
        else:
            if isinstance(named, NominalType) and named.decl.is_distributed_actor:
                return named.decl, named
    known = ", ".join(f"'{each.name}'" for each in actors[:20]) or "none"
    raise RunError(f"there is no distributed actor '{text}'; the sources declare {known}")


def _concrete_type(program: Program, text: str, context: Decl) -> Type:
    with _as_run_error():
        return concrete_type(program, text, context, {})


@contextmanager
def _as_run_error() -> Iterator[None]:
    try:
        yield
    except BindingError as error:
        raise RunError(str(error)) from None
