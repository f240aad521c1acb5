"""The rules about where `distributed` may stand, and what a distributed actor may declare."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules.declarations import (
    actor_inheritance,
    distributed_outside_actor,
    duplicate_target,
    global_actor,
    invalid_distributed_property,
    invalid_initializer,
    invalid_resolvable,
    misplaced_distributed,
    missing_actor_system,
    nonisolated_distributed,
    nonisolated_storage,
    not_a_distributed_actor,
    reserved_property,
    shared_identifier,
    static_distributed,
)
from actorlens_analysis.rules.group import DeclarationRule, run
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    NominalDecl,
)
from actorlens_analysis.semantics.program import Program

# In each of these two, the compiler stops at the first fault.
_MARKED: tuple[DeclarationRule, ...] = (
    misplaced_distributed,
    static_distributed,
    nonisolated_distributed,
    invalid_distributed_property,
    distributed_outside_actor,
)
_OVERLOADED: tuple[DeclarationRule, ...] = (duplicate_target, shared_identifier)
_TYPES: tuple[DeclarationRule, ...] = (
    actor_inheritance,
    global_actor,
    invalid_initializer,
    missing_actor_system,
    nonisolated_storage,
    not_a_distributed_actor,
    reserved_property,
)
RULES = tuple(each.RULE for each in (*_MARKED, *_OVERLOADED, *_TYPES, invalid_resolvable))


def check(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    if isinstance(decl, NominalDecl | ExtensionDecl | AliasDecl):
        yield from run(program, decl, _TYPES)
    elif program.has_distributed(decl.name):
        yield from islice(run(program, decl, _OVERLOADED), 1)
    if decl.syntax.attributes:
        yield from run(program, decl, [invalid_resolvable])


def check_modifiers(program: Program, decl: Decl) -> list[Diagnostic]:
    if not decl.is_distributed:
        return []
    rules = _MARKED[:1] if isinstance(decl, NominalDecl) else _MARKED
    return list(islice(run(program, decl, rules), 1))
