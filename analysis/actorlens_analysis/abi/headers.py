"""The thunk's and the accessor's signatures, written as Swift."""

from __future__ import annotations

from actorlens_analysis.abi.model import DecoderPlan
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter, signature
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import VOID, ExistentialType
from actorlens_analysis.syntax import tree

ACCESSOR_SIGNATURE = """\
func accessor(
  arguments: UnsafeRawPointer, argumentTypes: UnsafePointer<Any.Type>,
  result: UnsafeMutableRawPointer, substitutions: UnsafePointer<Any.Type>,
  witnessTables: UnsafeRawPointer, witnessTableCount: UInt, actor: AnyObject
) async throws"""
DECODER_ACCESSOR_SIGNATURE = """\
func accessor<Decoder: DistributedTargetInvocationDecoder>(
  decoder: inout Decoder, argumentTypes: UnsafePointer<Any.Type>,
  result: UnsafeMutableRawPointer, substitutions: UnsafePointer<Any.Type>,
  witnessTables: UnsafeRawPointer, witnessTableCount: UInt, actor: AnyObject
) async throws"""


def thunk_signature(program: Program, target: Target) -> str:
    """Generic parameters and requirements stay as the user wrote them."""
    shape, decl = signature(program, target.function), target.decl
    generics = requirements = ""
    if isinstance(decl.syntax, tree.FunctionDecl):
        generics, requirements = (
            ", ".join(" ".join(decl.locate_node(node).text.split()) for node in nodes)
            for nodes in (decl.syntax.generic_parameters, decl.syntax.requirements)
        )
    return (
        f"func {decl.location.text}{generics and f'<{generics}>'}"
        f"({', '.join(map(_parameter, shape.parameters))}) async throws"
        f"{'' if shape.result == VOID else f' -> {spell(shape.result)}'}"
        f"{requirements and f' where {requirements}'}"
    )


def decoding_signature(plan: DecoderPlan) -> str | None:
    """`Decoder.decodeNextArgument<Argument: Codable>()`, as far as it is known."""
    if plan.decoder is None or plan.method is None:
        return None
    generics = plan.method.generic_parameters[0].name
    if plan.protocols:
        generics += f": {spell_constraint(ExistentialType(plan.protocols))}"
    return f"{spell(plan.decoder)}.{plan.method.name}<{generics}>()"


def _parameter(parameter: Parameter) -> str:
    label = "" if parameter.label == parameter.name else f"{parameter.label or '_'} "
    specifiers = "".join(f"{each} " for each in sorted(parameter.specifiers))
    written = spell(parameter.type)
    return f"{label}{parameter.name}: {specifiers}" + (
        f"{written[1:-1]}..." if parameter.is_variadic else written
    )
