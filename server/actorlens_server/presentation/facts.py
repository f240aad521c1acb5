"""What there is to say of an accessor besides its buffers. What is not known says why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.abi.headers import (
    ACCESSOR_SIGNATURE,
    DECODER_ACCESSOR_SIGNATURE,
    decoding_signature,
)
from actorlens_analysis.abi.model import AccessorPlan
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID, Type
from actorlens_analysis.wire.model import Direction, UnknownShape
from actorlens_analysis.wire.shapes import json_schema
from actorlens_server.presentation.json_shapes import shape_text, unknown_parts
from actorlens_server.presentation.markup import Code, Line, Strong

_MOST_REASONS = 2
_JSON_WIDTH = 400


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    code: str | None
    note: str = ""

    @property
    def line(self) -> Line:
        if self.code is None:
            return [Strong(self.label), f": {self.note}"]
        return [Strong(self.label), ": ", Code(self.code), self.note and f" {self.note}"]


ACCESSOR_FORMS = (
    Fact("Accessor, buffer form", ACCESSOR_SIGNATURE, "loads each argument from its offset"),
    Fact(
        "Accessor, decoder form",
        DECODER_ACCESSOR_SIGNATURE,
        "what shipping Swift has: it decodes each argument, and uses no offsets",
    ),
)


def identifiers(plan: AccessorPlan, assumed_module: str | None) -> Iterator[Fact]:
    """`assumed_module` is the module's name, where nothing but custom gave it."""
    if plan.identifier is None:
        yield Fact("Identifier", None, f"unknown, {plan.identifier_reason}")
    else:
        caveat = f"if the module is '{assumed_module}'" if assumed_module else ""
        yield Fact("Identifier", plan.identifier, caveat)
    if plan.apple_identifier:
        yield Fact("On Apple platforms", plan.apple_identifier, "(not measured)")


def calling_facts(plan: AccessorPlan) -> Iterator[Fact]:
    if plan.machine_signature:
        yield Fact("Machine signature", plan.machine_signature.text, "(swiftc's thunk, on x86-64)")
    else:
        yield Fact("Machine signature", None, f"unknown, {plan.machine_signature_reason}")
    yield from generic_arguments(plan)


def generic_arguments(plan: AccessorPlan) -> Iterator[Fact]:
    if plan.generic_parameters:
        yield Fact("Substitutions", ", ".join(map(spell, plan.generic_parameters)))
    if plan.witness_tables is None:
        yield Fact("Witness tables", None, f"unknown, {plan.witness_tables_reason}")
    elif plan.witness_tables:
        tables = (f"{spell(each.subject)}: {each.protocol.name}" for each in plan.witness_tables)
        yield Fact("Witness tables", ", ".join(tables))


def hidden_facts(plan: AccessorPlan) -> list[Fact]:
    """One for each reason, with the figures that it hides."""
    hidden: dict[str, list[str]] = {}
    slots = [(f"'{each.name}'", each) for each in plan.parameters]
    for name, value in (*slots, ("the result", plan.result)):
        if value.size is None and value.reason and not value.needs_metadata:
            hidden.setdefault(value.reason, []).append(name)
    facts = [
        Fact("Unknown", None, f"the layout of {', '.join(names)}, because {reason}")
        for reason, names in hidden.items()
    ]
    if facts and any(p.offset is None and not p.offset_formula for p in plan.parameters[1:]):
        facts[0] = Fact("Unknown", None, f"{facts[0].note}; so are the offsets from there on")
    return facts


def no_accessor(plan: AccessorPlan) -> Fact:
    return Fact("No accessor", None, plan.no_lowering_reason or "")


def decoding_fact(plan: AccessorPlan) -> Fact:
    method, reason = decoding_signature(plan.decoder), plan.decoder.reason
    note = f"({reason})" if method else f"unknown, {reason}"
    return Fact("Decoder form calls", method, note if reason else "")


def payload_facts(program: Program, plan: AccessorPlan) -> Iterator[Fact]:
    values = [(each.name, each.type) for each in plan.parameters]
    for name, subject in (*values, ("the result", plan.result.type)):
        if subject != VOID:
            yield json_fact(program, subject, plan.target.decl, _JSON_WIDTH, f"JSON of {name}")


def json_fact(
    program: Program, subject: Type, context: Decl, width: int, label: str = "JSON"
) -> Fact:
    """As it is written, or else as it is read. The note says where the other may differ."""
    written, read = (json_schema(program, subject, each, context) for each in Direction)
    known = [each for each in (written, read) if not isinstance(each.top, UnknownShape)]
    reasons = [*dict.fromkeys(u.reason for each in (written, read) for u in unknown_parts(each))]
    if not known:
        return Fact(label, None, f"unknown, {reasons[0]}")
    side = "" if len(known) == 2 else "as written " if known[0] is written else "as read "
    why = "; ".join(reasons[:_MOST_REASONS] + ["…"] * (len(reasons) > _MOST_REASONS))
    return Fact(label, shape_text(known[0], width), f"{side}({why})" if why else "")
