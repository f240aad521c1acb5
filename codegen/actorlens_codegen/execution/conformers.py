"""What is built for an initializer's parameter of type `any P`: one of the user's own types.

A calls file writes it like an enum's case: `{"MemoryStore": {...}}` holds that type's `init`.
"""

from __future__ import annotations

from contextlib import suppress

from actorlens_analysis.abi.bindings import BindingError, concrete_type
from actorlens_analysis.cursor.access import can_use
from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import ExistentialType, NominalType
from actorlens_codegen.execution.calls import parse_initializer
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.initializers import (
    Initializer,
    InitializerParameter,
    choose_initializer,
)
from actorlens_codegen.execution.type_arguments import users_nominals


def conformers_for(
    program: Program, initializer: Initializer, parameter: InitializerParameter
) -> list[NominalType]:
    """Those that the initializer could name, the plainest to build first."""
    wanted, context = parameter.type, initializer.decl
    if not isinstance(wanted, ExistentialType) or context is None or parameter.is_system:
        return []
    # Nearly every type is `Sendable`, so the library's protocols alone single out none.
    if wanted.bindings or wanted.superclass or not any(p.file.is_users for p in wanted.protocols):
        return []
    found = [
        NominalType(each)
        for each in users_nominals(program)
        if each.kind is not NominalKind.ENUM
        and not (wanted.is_class_bound and each.kind is NominalKind.STRUCT)
        and all(is_conforming(program, NominalType(each), p) for p in wanted.protocols)
        and _can_name(program, each, context)
    ]

    def cost(subject: NominalType) -> tuple[bool, int, str]:
        parameters = choose_initializer(program, subject, ()).parameters
        return not all(each.can_be_filled for each in parameters), len(parameters), spell(subject)

    return sorted(found, key=cost)


def chosen_conformer(
    conformers: list[NominalType], text: str | None, description: str
) -> tuple[NominalType, dict[str, str]]:
    """With its own `init`. Raises RunError."""
    if text is None:
        return conformers[0], {}
    given = parse_initializer(text, description)
    for each in conformers:
        if list(given) == [spell(each)]:
            return each, parse_initializer(given[spell(each)], description)
    choices = " or ".join(f'{{"{spell(each)}": {{}}}}' for each in conformers)
    raise RunError(f"{description} names the type to build, around its own arguments: {choices}")


def _can_name(program: Program, decl: NominalDecl, context: Decl) -> bool:
    """Not if it is generic, out of sight, or hidden by a namesake."""
    subject = NominalType(decl)
    with suppress(BindingError):
        is_meant = concrete_type(program, spell(subject), context, {}) == subject
        return is_meant and can_use(program, decl, context)
    return False
