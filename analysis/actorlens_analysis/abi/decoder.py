"""The `decodeNextArgument` that the decoder form of an accessor calls for each argument."""

from __future__ import annotations

from actorlens_analysis.abi.generic_signature import UnknownRequirements, added_requirements
from actorlens_analysis.abi.model import DecoderPlan
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl
from actorlens_analysis.semantics.generics import generic_scope
from actorlens_analysis.semantics.members import all_members
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.targets import Target, actor_system
from actorlens_analysis.semantics.types import NominalType, Type, first_unknown, is_generic


def decoder_plan(program: Program, target: Target) -> DecoderPlan:
    system = actor_system(program, target)
    return _of_system(program, system, generic_scope(target.decl) if is_generic(system) else None)


@query
def _of_system(program: Program, system: Type, scope: Decl | None) -> DecoderPlan:
    if unknown := first_unknown(system):
        return DecoderPlan(system, reason=unknown.reason)
    decoder = project(program, system, "InvocationDecoder", scope)
    if unknown := first_unknown(decoder):
        return DecoderPlan(system, reason=unknown.reason)
    if not isinstance(decoder, NominalType):
        reason = f"it depends on the type given for '{spell(system)}'"
        return DecoderPlan(system, decoder, reason=reason)
    members = [each.decl for each in all_members(program, decoder, "decodeNextArgument", scope)]
    method = next((each for each in members if _decodes_anything(program, each)), None)
    if not isinstance(method, FunctionDecl):
        reason = f"no generic 'decodeNextArgument()' of '{spell(decoder)}' was found"
        return DecoderPlan(system, decoder, reason=reason)
    added = added_requirements(program, method, method.parent)
    if isinstance(added, UnknownRequirements):
        return DecoderPlan(system, decoder, method, reason=added.reason)
    protocols = (each.protocol for each in added if each.protocol)
    return DecoderPlan(system, decoder, method, tuple(filter(has_witness_table, protocols)))


def _decodes_anything(program: Program, decl: Decl) -> bool:
    if not isinstance(decl, FunctionDecl) or decl.is_requirement or decl.is_static:
        return False
    shape = signature(program, decl)
    return not shape.parameters and (shape.result,) == decl.generic_parameters
