"""A call that can be run as it stands, for the Run lens to start from."""

from __future__ import annotations

from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import Substitution
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.initializers import choose_initializer, members_of
from actorlens_codegen.execution.sample_values import (
    INITIALIZER_SAMPLE,
    sample_argument,
    sample_value,
)
from actorlens_codegen.execution.type_arguments import (
    actor_bindings,
    choose_actor,
    complete_bindings,
)


def sample_call(program: Program, target: Target) -> dict[str, object]:
    """A calls file's object, of plain JSON values.

    It never fails: what has no sample is left out or null, and running the call then says why.
    """
    content: dict[str, object] = {}
    call: dict[str, object] = {"target": _unambiguous_name(program, target)}
    bindings: Substitution = {}
    actor = None
    try:
        actor = choose_actor(program, [target])
        if not actor.decl.is_local:  # its name would mean another actor, or none
            content["actor"] = spell(actor)
        parameters = choose_initializer(program, actor, ()).parameters
        if values := {
            each.key: sample_value(program, each.type, each.name, number)
            for number, each in enumerate(parameters, INITIALIZER_SAMPLE)
            if each.needs_sample
        }:
            content["init"] = values
        bindings = complete_bindings(program, target, actor_bindings(program, target, actor))
        if own := target.function.generic_parameters:
            call["types"] = {type_key(each): spell(bindings[each]) for each in own}
    except RunError:
        pass
    call["args"] = [
        sample_argument(program, substitute(program, each.type, bindings), each.name, number, actor)
        for number, each in enumerate(signature(program, target.function).parameters, 1)
    ]
    return {**content, "calls": [call]}


def is_overloaded(program: Program, target: Target) -> bool:
    return any(
        member.is_distributed
        and member is not target.decl
        and member.full_name == target.decl.full_name
        and member.is_requirement == target.is_requirement
        for member in members_of(program, target.actor)
    )


def _unambiguous_name(program: Program, target: Target) -> str:
    needs_place = target.decl.is_local or is_overloaded(program, target)
    return target.decl.location.place if needs_place else target.name
