"""Turns calls into a plan in which every type is concrete and every parameter has a value.

All that can be wrong with a request, short of a value that does not decode, is found here.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.abi.model import AccessorPlan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.signatures import check_signature
from actorlens_analysis.semantics.conformance import Conforms, Lacks, conforms
from actorlens_analysis.semantics.declarations import FunctionDecl, Location
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.storage import held_types
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import (
    VOID,
    ExistentialType,
    NominalType,
    Substitution,
    Type,
    first_unknown,
    is_library_type,
    wrapped_type,
)
from actorlens_codegen.execution.calls import Call, Calls, parse_initializer
from actorlens_codegen.execution.conformers import chosen_conformer, conformers_for
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.initializers import (
    Initializer,
    choose_initializer,
    why_unbuildable,
    why_unfilled,
)
from actorlens_codegen.execution.json_text import dump_json, load_json
from actorlens_codegen.execution.sample_values import (
    INITIALIZER_SAMPLE,
    asks_for_new_actor,
    sample_argument,
    sample_value,
)
from actorlens_codegen.execution.samples import is_overloaded
from actorlens_codegen.execution.selection import call_bindings, select_any, select_calls
from actorlens_codegen.execution.watching import Watch
from actorlens_codegen.passes.remote_calls import has_embedded_system


class UnsupportedError(Exception):
    """The request is sound, but it needs Swift that cannot be run here."""

    def __init__(self, message: str, location: Location) -> None:
        super().__init__(message)
        self.location = location


class UnrunnableError(UnsupportedError):
    """The toolchain engine could not make this call either."""


@dataclass(frozen=True, slots=True)
class JsonValue:
    text: str
    type: Type
    description: str  # how an error names it
    is_sample: bool


@dataclass(frozen=True, slots=True)
class DefaultValue:
    generator: FunctionDecl


@dataclass(frozen=True, slots=True)
class Construction:
    type: NominalType
    initializer: Initializer
    # One for each parameter. None leaves it out, or else passes its last resort.
    values: tuple[JsonValue | Construction | None, ...]
    text: str = "{}"  # as a call's argument


@dataclass(frozen=True, slots=True)
class PlannedCall:
    target: Target
    bindings: Substitution
    accessor: AccessorPlan
    arguments: tuple[JsonValue | DefaultValue | Construction, ...]

    @property
    def has_result(self) -> bool:
        result = self.accessor.result.type
        return result != VOID and not is_library_type(result, "Never")


@dataclass(frozen=True, slots=True)
class RunPlan:
    actor: Construction
    calls: tuple[PlannedCall, ...]


def plan_run(program: Program, calls: Calls, paths: Collection[str]) -> RunPlan:
    """Raises RunError or UnsupportedError."""
    actor, targets = select_calls(program, calls, paths)
    for target in {each.decl: each for each in targets}.values():
        refuse_if_faulty(program, target)
    if calls.is_remote and not has_embedded_system(program, actor):
        raise RunError(
            f"'{spell(actor)}' cannot be run remotely: its own actor system decides which calls "
            "are remote, and only the embedded one can be told"
        )
    planned = tuple(
        _plan_call(program, actor, target, call, f"call {number}, " * (len(targets) > 1))
        for number, (target, call) in enumerate(zip(targets, calls.calls, strict=True), 1)
    )
    return RunPlan(_plan_construction(program, actor, calls.initializer, ()), planned)


def plan_watch(program: Program, calls: Calls) -> Watch:
    """Raises RunError."""

    def chosen(given: tuple[str | int, ...]) -> frozenset[int | Target]:
        return frozenset(e if isinstance(e, int) else select_any(program, e) for e in given)

    return Watch(
        calls.is_traced, calls.is_remote, chosen(calls.lost_requests), chosen(calls.lost_replies)
    )


def plan_as_calls(plan: RunPlan) -> str:
    """The text of a calls file that says all that was chosen."""
    content = {
        "actor": spell(plan.actor.type),
        "init": _as_init(plan.actor),
        "calls": [_as_call(call) for call in plan.calls],
    }
    return dump_json(content, "the calls")


def references_of(program: Program, plan: RunPlan) -> list[str]:
    """An overloaded target goes by its identifier, which unlike its place outlasts an edit."""
    return [
        (is_overloaded(program, each.target) and each.accessor.identifier) or each.target.name
        for each in plan.calls
    ]


def holds_actors(program: Program, subject: Type) -> bool:
    """Whether decoding a value may have to resolve a distributed actor."""
    held = held_types(program, subject)
    return any(isinstance(each, NominalType) and each.decl.is_distributed_actor for each in held)


def _as_init(construction: Construction) -> dict[str, object]:
    pairs = zip(construction.initializer.parameters, construction.values, strict=True)
    return {e.key: _as_json(value, e.type) for e, value in pairs if value and not e.is_system}


def _as_json(value: JsonValue | Construction, wanted: Type) -> object:
    if isinstance(value, JsonValue):
        return load_json(value.text, value.description)
    own = _as_init(value)
    return {spell(value.type): own} if isinstance(wanted, ExistentialType) else own


def _as_call(call: PlannedCall) -> dict[str, object]:
    own = call.target.function.generic_parameters
    given = [each for each in call.arguments if not isinstance(each, DefaultValue)]
    return {
        "target": call.target.name,
        "types": {type_key(each): spell(call.bindings[each]) for each in own},
        "args": [load_json(each.text, "an argument") for each in given],
    }


def refuse_if_faulty(program: Program, target: Target, action: str = "run") -> None:
    for diagnostic in check_signature(program, target):
        place = diagnostic.location
        if diagnostic.severity is Severity.ERROR:
            where = f"{place.file.path}:{place.line}:{place.column}"
            raise RunError(f"'{target.name}' cannot be {action}: {diagnostic.message} ({where})")
    if reason := accessor_plan(program, target).no_lowering_reason:
        raise RunError(f"'{target.name}' cannot be {action}: {reason}")


def _plan_call(
    program: Program, actor: NominalType, target: Target, call: Call, prefix: str
) -> PlannedCall:
    bindings = call_bindings(program, target, actor, call.types)
    accessor = accessor_plan(program, target, bindings)
    parameters = signature(program, target.function).parameters
    if len(call.arguments) > len(parameters):
        taken = f"{len(parameters)} argument{'s' * (len(parameters) != 1)}"
        raise RunError(f"{prefix}'{target.name}' takes {taken}, not {len(call.arguments)}")
    here = target.decl.location
    for value in (*accessor.parameters, accessor.result):
        if value.layout is None:
            raise UnsupportedError(f"'{spell(value.type)}' cannot be run: {value.reason}", here)
    if accessor.witness_tables is None:
        raise UnsupportedError(f"'{target.name}': {accessor.witness_tables_reason}", here)

    arguments: list[JsonValue | DefaultValue | Construction] = []
    for index, (parameter, slot) in enumerate(zip(parameters, accessor.parameters, strict=True)):
        # Arguments go by position, so a calls file can leave defaults only at the end.
        rest = parameters[index:]
        if index >= len(call.arguments) and all(each.default for each in rest):
            assert parameter.default is not None
            arguments.append(DefaultValue(parameter.default))
            continue
        is_sample = index >= len(call.arguments)
        if is_sample:
            text = json.dumps(sample_argument(program, slot.type, parameter.name, index + 1, actor))
        else:
            text = call.arguments[index]
        description = f"{prefix}argument {index + 1} ('{parameter.name}') of '{target.name}'"
        if asks_for_new_actor(program, slot.type, text):
            assert isinstance(slot.type, NominalType)
            given = parse_initializer(text, description)
            arguments.append(replace(_plan_construction(program, slot.type, given, ()), text=text))
            continue
        _require(program, slot.type, "Decodable", here)
        arguments.append(JsonValue(text, slot.type, description, is_sample))
    planned = PlannedCall(target, bindings, accessor, tuple(arguments))
    if planned.has_result:
        _require(program, accessor.result.type, "Encodable", here)
    return planned


def _plan_construction(
    program: Program, built: NominalType, given: Mapping[str, str], outer: tuple[NominalType, ...]
) -> Construction:
    initializer = choose_initializer(program, built, given)
    name = built.decl.name
    declared = initializer.decl or built.decl
    here = (declared if declared.file.is_users else outer[0].decl).location
    if obstacle := why_unbuildable(built, initializer, outer):
        raise UnrunnableError(obstacle, here)

    values: list[JsonValue | Construction | None] = []
    for number, parameter in enumerate(initializer.parameters, INITIALIZER_SAMPLE):
        description = f"the argument '{parameter.key}' of the initializer of '{name}'"
        unknown = first_unknown(parameter.type)
        if parameter.is_system and not parameter.has_default:
            if unknown or not isinstance(parameter.type, NominalType):
                reason = unknown.reason if unknown else "it is not a concrete type"
                system = spell(parameter.type)
                raise UnsupportedError(f"the actor system '{system}' cannot be run: {reason}", here)
            values.append(_plan_construction(program, parameter.type, {}, (*outer, built)))
        elif parameter.is_built and (parameter.key in given or not parameter.can_be_left_out):
            assert isinstance(parameter.type, NominalType)
            own = parse_initializer(given.get(parameter.key, "{}"), description)
            values.append(_plan_construction(program, parameter.type, own, (*outer, built)))
        elif (parameter.key in given or not parameter.can_be_left_out) and (
            conformers := conformers_for(program, initializer, parameter)
        ):
            chosen, own = chosen_conformer(conformers, given.get(parameter.key), description)
            values.append(_plan_construction(program, chosen, own, (*outer, built)))
        elif parameter.key in given:
            if parameter.is_variadic:
                raise UnsupportedError(f"{description} is variadic, so it cannot be given", here)
            _require(program, parameter.type, "Decodable", here)
            values.append(JsonValue(given[parameter.key], parameter.type, description, False))
        elif parameter.needs_sample and not unknown:
            sample = json.dumps(sample_value(program, parameter.type, parameter.name, number))
            values.append(JsonValue(sample, parameter.type, description, True))
        elif parameter.can_be_left_out or parameter.idle_value or wrapped_type(parameter.type):
            values.append(None)
        else:
            # The compiler may find that a type which is unknown here can be decoded.
            error = UnsupportedError if parameter.is_decodable else UnrunnableError
            raise error(why_unfilled(parameter, description), here)
    return Construction(built, initializer, tuple(values))


def _require(program: Program, subject: Type, protocol: str, here: Location) -> None:
    verdict = conforms(program, subject, library_decl(program, protocol))
    if not isinstance(verdict, Conforms):
        raise (UnrunnableError if isinstance(verdict, Lacks) else UnsupportedError)(
            f"values go to and from a run as JSON, and '{spell(subject)}' is not '{protocol}'", here
        )
