"""An accessor plan as users see it, and as JSON. A fact that is null has its reason beside it."""

from __future__ import annotations

from dataclasses import asdict, replace

from actorlens_analysis.abi.anatomy import Part, anatomy
from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.abi.headers import decoding_signature
from actorlens_analysis.abi.model import AccessorPlan, DecoderPlan, ParameterPlan, ValuePlan
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell


def measured_plan(plan: AccessorPlan) -> AccessorPlan:
    """The plan without the figures that hold only for code that actorlens compiles."""
    parameters = []
    doubt: str | None = None
    for parameter in plan.parameters:
        if doubt:
            reason = parameter.reason or doubt
            parameter = replace(_unplaced(parameter), reason=reason)
        if _is_unmeasured(parameter):
            doubt = doubt or parameter.reason
            parameter = replace(_unplaced(parameter), layout=None, convention=None)
        parameters.append(parameter)
    plan = replace(plan, parameters=tuple(parameters))
    if doubt:
        plan = replace(plan, buffer_size=None, buffer_alignment=None, buffer_size_formula=None)
    if _is_unmeasured(plan.result):
        plan = replace(plan, result=replace(plan.result, layout=None, is_indirect=None))
    return plan


def _is_unmeasured(value: ValuePlan) -> bool:
    return value.layout is not None and value.layout.unmeasured_reason is not None


def _unplaced(parameter: ParameterPlan) -> ParameterPlan:
    return replace(parameter, offset=None, padding=None, offset_formula=None)


def plan_json(program: Program, plan: AccessorPlan) -> dict[str, object]:
    def inside(value: ValuePlan) -> dict[str, object]:
        return {"anatomy": _part(anatomy(program, value.type, plan.target.decl))}

    plan = measured_plan(plan)
    is_open = plan.target.is_actor_unread  # the actor may have generic parameters of its own
    location, tables = plan.target.decl.location, plan.witness_tables
    return {
        "name": plan.target.name,
        "module": location.file.module.name,
        "file": location.file.path,
        "line": location.line,
        "identifier": plan.identifier,
        "identifier_reason": plan.identifier_reason,
        "apple_identifier": plan.apple_identifier,
        "thunk": plan.thunk_signature,
        "machine_signature": plan.machine_signature and asdict(plan.machine_signature),
        "machine_signature_reason": plan.machine_signature_reason,
        "accessor_form": "buffer",
        "no_accessor_reason": plan.no_lowering_reason,
        "parameters": [_parameter(each) | inside(each) for each in plan.parameters],
        "buffer_size": plan.buffer_size,
        "buffer_alignment": plan.buffer_alignment,
        "buffer_size_formula": plan.buffer_size_formula,
        "result": {
            "indirect": plan.result.is_indirect,
            **_value(plan.result),
            **inside(plan.result),
        },
        "generic_parameters": None if is_open else len(plan.generic_parameters),
        "witness_tables": None if tables is None else len(tables),
        "witness_tables_reason": plan.witness_tables_reason,
        "substitutions": None if is_open else [type_key(each) for each in plan.generic_parameters],
        "conformances": None
        if tables is None
        else [{"type": spell(each.subject), "protocol": each.protocol.name} for each in tables],
        "decoder_form": _decoder(plan.decoder),
    }


def _decoder(plan: DecoderPlan) -> dict[str, object]:
    protocols = plan.protocols
    return {
        "compiled": False,
        "system": spell(plan.system),
        "decoder": plan.decoder and spell(plan.decoder),
        "method": decoding_signature(plan),
        "protocols": None if protocols is None else [each.name for each in protocols],
        "reason": plan.reason,
    }


def _part(part: Part) -> dict[str, object]:
    return {
        "role": part.role.value,
        "name": part.name,
        "type": part.type and spell(part.type),
        "offset": part.offset,
        "size": part.size,
        "note": part.note,
        "hidden_by": part.unknown and part.unknown.culprit,
        "cut": part.is_cut,
        "parts": [_part(each) for each in part.children],
        "cases": [{"name": c.name, "parts": [_part(each) for each in c.parts]} for c in part.cases],
    }


def _parameter(parameter: ParameterPlan) -> dict[str, object]:
    return {
        "label": parameter.label,
        "name": parameter.name,
        "convention": parameter.convention and parameter.convention.value,
        "offset": parameter.offset,
        "offset_formula": parameter.offset_formula,
        "padding": parameter.padding,
        **_value(parameter),
    }


def _value(value: ValuePlan) -> dict[str, object]:
    return {
        "type": spell(value.type),
        "size": value.size,
        "alignment": value.alignment,
        "stride": value.stride,
        "passing": value.passing and value.passing.form.value,
        "scalars": value.passing and value.passing.scalars,
        "reason": value.reason,
    }
