"""The answer to `actorlens.parameters`: what a form needs to ask for one call's values."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import fields, is_dataclass

from actorlens_analysis.abi.bindings import BindingError, bind_types, concrete_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import VOID, NominalType, Substitution, Type
from actorlens_analysis.wire.model import (
    Choice,
    Constants,
    Direction,
    Member,
    Record,
    Schema,
    Shape,
)
from actorlens_analysis.wire.shapes import json_schema
from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.conformers import conformers_for
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.initializers import (
    Initializer,
    InitializerParameter,
    choose_initializer,
)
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
from actorlens_server.workspace.targets import select_called, targets_of
from actorlens_server.workspace.workspace import Analysed


def form_json(analysed: Analysed, calls: Calls) -> dict[str, object]:
    if calls.is_main:
        nothing: dict[str, object] = {"parameters": [], "initializer": [], "type_problems": {}}
        return {"name": "main()", "result": None, "sample": {"main": True}, **nothing}
    found = select_called(calls, calls.calls[0], targets_of([analysed]))
    program, target = analysed.program, found.target
    problems: dict[str, str] = {}
    bindings: Substitution = {}
    initializer, actor = [], None
    with suppress(RunError):  # running it will say why no actor can be built
        actor = _actor(program, target, calls.actor, problems)
        bindings = actor_bindings(program, target, actor)
        for key, text in calls.calls[0].types.items():
            try:
                bindings = bind_types(program, target, {key: text}, bindings)
            except BindingError as error:
                problems[key] = str(error)
        bindings = complete_bindings(program, target, bindings)
        chosen = choose_initializer(program, actor, ())
        initializer = [
            {"name": each.key, "type": spell(each.type), "has_default": each.can_be_left_out}
            | field
            for number, each in enumerate(chosen.parameters, INITIALIZER_SAMPLE)
            if (field := _initializer_field(program, chosen, each, number))
        ]
    declared = signature(program, target.function)
    parameters = [
        {"name": each.name, "type": spell(each.type), "has_default": each.default is not None}
        | _value(program, held, sample_argument(program, held, each.name, number, actor))
        for number, each in enumerate(declared.parameters, 1)
        for held in [substitute(program, each.type, bindings)]
    ]
    return {
        "name": target.name,
        "parameters": parameters,
        "result": None if declared.result == VOID else spell(declared.result),
        "initializer": initializer,
        "sample": found.sample_call(),
        "type_problems": problems,
    }


def _actor(
    program: Program, target: Target, text: str | None, problems: dict[str, str]
) -> NominalType:
    sample = choose_actor(program, [target])
    if text is None or "<" not in text:
        return sample
    try:
        given = concrete_type(program, text, sample.decl, {})
    except BindingError as error:
        problems["Self"] = str(error)
        return sample
    return given if isinstance(given, NominalType) and given.decl is sample.decl else sample


def _initializer_field(
    program: Program, initializer: Initializer, parameter: InitializerParameter, number: int
) -> dict[str, object] | None:
    """None for one that the user has no say in."""
    if parameter.is_system or parameter.idle_value:
        return None
    if parameter.is_built:
        assert isinstance(parameter.type, NominalType)
        return _field(parameter.type, *_construction(program, parameter.type))
    if conformers := conformers_for(program, initializer, parameter):
        return _field(parameter.type, *_choice(program, conformers))
    if not parameter.is_decodable:
        return None
    sample = sample_value(program, parameter.type, parameter.name, number)
    return _value(program, parameter.type, sample)


def _value(program: Program, subject: Type, sample: object) -> dict[str, object]:
    return _field(subject, json_schema(program, subject, Direction.READ, None), sample)


def _field(subject: Type, schema: Schema, sample: object) -> dict[str, object]:
    return {
        "concrete_type": spell(subject),
        "sample_text": json.dumps(sample),
        "shape": _shape_json(schema.root),
        "definitions": {name: _shape_json(each) for name, each in schema.definitions.items()},
    }


def _construction(program: Program, built: NominalType) -> tuple[Schema, object]:
    """Another actor or an object is given as the arguments of its own initializer."""
    parameters = choose_initializer(program, built, ()).parameters
    members, definitions, samples = [], dict[str, Shape](), {}
    for number, each in enumerate(parameters, INITIALIZER_SAMPLE):
        if each.needs_sample:
            schema = json_schema(program, each.type, Direction.READ, None)
            members.append(Member(each.key, each.key, schema.root))
            definitions |= schema.definitions
            samples[each.key] = sample_value(program, each.type, each.name, number)
    return Schema(Record(tuple(members)), definitions), samples


def _choice(program: Program, conformers: list[NominalType]) -> tuple[Schema, object]:
    made = {spell(each): _construction(program, each) for each in conformers}
    cases = tuple(Member(name, name, schema.root) for name, (schema, _) in made.items())
    definitions = {n: e for schema, _ in made.values() for n, e in schema.definitions.items()}
    first = cases[0].key
    return Schema(Choice(cases), definitions), {first: made[first][1]}


def _shape_json(part: object) -> object:
    """Each class of `wire.model` is an object of its fields, with its name under `is`."""
    if isinstance(part, Constants):
        # As text, since a client's numbers may not hold 64 bits.
        values = [{"name": name, "text": json.dumps(value)} for name, value in part.values]
        return {"is": "Constants", "values": values}
    if isinstance(part, tuple):
        return [_shape_json(each) for each in part]
    if is_dataclass(part):
        held = {each.name: _shape_json(getattr(part, each.name)) for each in fields(part)}
        return {"is": type(part).__name__, **held}
    return part
