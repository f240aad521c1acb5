"""What a hover says. Each fits in VS Code's smallest hover, or puts last the list that may not."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from actorlens_analysis.abi.layout import instance_layout
from actorlens_analysis.abi.model import (
    OBJECT_HEADER_SIZE,
    AccessorPlan,
    Layout,
    ParameterPlan,
    align_up,
)
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.generics import self_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    ExistentialType,
    MemberType,
    NominalType,
    Substitution,
    Type,
    UnknownType,
)
from actorlens_server.presentation import facts
from actorlens_server.presentation.facts import Fact
from actorlens_server.presentation.markup import (
    Block,
    Code,
    Column,
    Inline,
    Line,
    Link,
    Paragraph,
    Strong,
    Swift,
    Table,
    joined,
)
from actorlens_server.presentation.picture import picture
from actorlens_server.presentation.pieces import (
    CASE,
    Piece,
    argument_buffer,
    byte_count,
    extent,
    padding,
    piece_of_type,
    result_buffer,
    slot_of,
)
from actorlens_server.presentation.tables import piece_table

_JSON_WIDTH = 150
_IDENTIFIER_WIDTH = 84
_MOST_ROWS = 24


def method_hover(
    program: Program,
    plan: AccessorPlan,
    bindings: Substitution,
    assumed_module: str | None,
    links: Sequence[Link],
) -> list[Block]:
    """Where no link leads to the panel, a table of the slots stands in for it."""
    thunk = Swift(plan.thunk_signature)
    if plan.no_lowering_reason:
        return [thunk, Paragraph([facts.no_accessor(plan).line])]
    arguments, result = argument_buffer(program, plan), result_buffer(program, plan)
    hidden = facts.hidden_facts(plan)
    buffers = [
        *_bound_types(bindings),
        Fact(arguments.title, None, arguments.summary).line,
        *_picture(arguments.pieces),
        Fact(result.title, None, result.summary).line,
        *(each.line for each in hidden),
    ]
    identifiers = list(facts.identifiers(plan, assumed_module))
    if plan.identifier_reason and any(plan.identifier_reason in each.note for each in hidden):
        identifiers[0] = replace(identifiers[0], note="unknown, for the same reason")
    if links:
        lines = [*buffers, _abridged(identifiers[0]), *_accessor_forms(), joined(links, " · ")]
        return [thunk, Paragraph(lines)]
    rest = (facts.decoding_fact(plan), *facts.generic_arguments(plan))
    lines = [*(each.line for each in identifiers), *_accessor_forms(), *(e.line for e in rest)]
    return [thunk, Paragraph(buffers), *_table(arguments.pieces), Paragraph(lines)]


def _abridged(identifier: Fact) -> Line:
    """It cannot wrap, so a long one loses its middle. A link copies all of it."""
    if (code := identifier.code) is None:
        return identifier.line
    if len(code) > _IDENTIFIER_WIDTH:
        half = _IDENTIFIER_WIDTH // 2
        code = f"{code[:half]}…{code[1 - half :]}"
    return [Strong(identifier.label), identifier.note and f", {identifier.note}", ": ", Code(code)]


def _bound_types(bindings: Substitution) -> Iterator[Line]:
    if bindings:
        pairs = (f"{spell(name)} = {spell(bound)}" for name, bound in bindings.items())
        yield Fact("In this call", ", ".join(pairs)).line


def _accessor_forms() -> Iterator[Line]:
    buffer, decoder = (re.findall(r"[(,]\s*(\w+):", f.code or "") for f in facts.ACCESSOR_FORMS)
    yield Fact(facts.ACCESSOR_FORMS[0].label, f"({', '.join(buffer)}) async throws").line
    label = facts.ACCESSOR_FORMS[1].label
    yield Fact(label, f"({decoder[0]}, {decoder[1]}, …) async throws", "in shipping Swift").line


def parameter_hover(
    program: Program, plan: AccessorPlan, parameter: ParameterPlan, links: Sequence[Link]
) -> list[Block]:
    slot = slot_of(program, plan, parameter)
    place = f"offset {slot.offset_text}, {extent(slot)}"
    if parameter.padding:
        place += f", after {byte_count(parameter.padding)} of padding"
    lines = [
        Fact("Slot", None, place).line,
        *_picture(argument_buffer(program, plan).pieces),
        Fact("Convention", None, "; ".join(filter(None, (slot.convention, slot.passing)))).line,
    ]
    if parameter.reason:
        title = "Varies" if parameter.needs_metadata or parameter.offset_formula else "Unknown"
        lines.append(Fact(title, None, parameter.reason).line)
    lines.append(facts.json_fact(program, parameter.type, plan.target.decl, _JSON_WIDTH).line)
    if links:
        lines.append(joined(links, " · "))
    return [Swift(f"{parameter.name}: {slot.type}"), Paragraph(lines)]


def type_hover(program: Program, subject: Type, context: Decl) -> list[Block]:
    value = piece_of_type(program, subject, context, 0)
    summary, inside = extent(value), value.children
    if value.size is not None and value.alignment is not None:
        summary += f", stride {max(align_up(value.size, value.alignment), 1)}"
    if isinstance(subject, NominalType) and subject.decl.is_reference:
        summary += "; a reference"
        inside = _instance_fields(program, subject)
    lines = [Fact("Layout", None, summary + (f"; {value.note}" if value.note else "")).line]
    lines += _picture(value.children)
    lines.append(facts.json_fact(program, subject, context, _JSON_WIDTH).line)
    if inside is not value.children and inside:
        lines.append([Strong("In the instance"), ":"])
    return [Swift(_declared(subject)), Paragraph(lines), *_table(inside)]


def _instance_fields(program: Program, subject: NominalType) -> tuple[Piece, ...]:
    """An actor's fields never travel."""
    layout = None if subject.decl.is_distributed_actor else instance_layout(program, subject)
    if not isinstance(layout, Layout) or layout.unmeasured_reason:
        return ()
    pieces, end = [], OBJECT_HEADER_SIZE
    for field in layout.fields:
        if field.offset > end:
            pieces.append(padding(end, field.offset - end))
        piece = piece_of_type(program, field.type, subject.decl, field.offset)
        size = field.layout.size  # a weak reference's is not that of its type
        pieces.append(replace(piece, name=field.name, size=size, size_text=str(size)))
        end = max(end, field.offset + size)
    return tuple(pieces)


def actor_hover(program: Program, actor: NominalDecl, plans: Sequence[AccessorPlan]) -> list[Block]:
    own = self_type(program, actor)
    system = MemberType(own, "ActorSystem")
    associated = {
        "Actor system": system,
        "Serialization requirement": MemberType(system, "SerializationRequirement"),
        "ID": MemberType(system, "ActorID"),
    }
    lines = [
        _associated_type(label, substitute(program, member, {}, actor)).line
        for label, member in associated.items()
    ]
    title = Swift(f"protocol {actor.name}" if actor.is_protocol else _declared(own))
    if not plans:
        return [title, Paragraph([*lines, Fact("Targets", None, "none").line])]
    columns = [Column("Target"), Column("Argument bytes", True), Column("Result bytes", True)]
    rows: list[list[Inline]] = [
        [
            Code(plan.target.decl.full_name),
            _size(plan.buffer_size, is_varying=bool(plan.buffer_size_formula)),
            _size(plan.result.size, is_varying=plan.result.needs_metadata),
        ]
        for plan in plans[:_MOST_ROWS]
    ]
    return [title, Paragraph(lines), Table(columns, rows), *_rest(len(plans))]


def _associated_type(label: str, found: Type) -> Fact:
    if isinstance(found, UnknownType):
        return Fact(label, None, f"unknown, {found.reason}")
    if isinstance(found, ExistentialType):
        return Fact(label, spell_constraint(found))
    return Fact(label, spell(found), "(generic)" * isinstance(found, MemberType))


def _size(size: int | None, *, is_varying: bool) -> str:
    return str(size) if size is not None else "varies" if is_varying else "unknown"


def _declared(subject: Type) -> str:
    if not isinstance(subject, NominalType) or subject.decl.module.is_library:
        return spell(subject)
    kind = "distributed actor" if subject.decl.is_distributed_actor else subject.decl.kind.value
    return f"{kind} {spell(subject)}"


def _picture(pieces: Sequence[Piece]) -> Iterator[Line]:
    if any(each.role != CASE for each in pieces):
        yield [Code(picture(pieces))]


def _table(pieces: Sequence[Piece]) -> Iterator[Block]:
    """An enum's is of its cases, as the picture has its payload and its tag."""
    cases = [each for each in pieces if each.role == CASE]
    rows = [(0, each) for each in pieces]
    if cases:
        rows = [row for c in cases for row in ((0, c), *((1, each) for each in c.children))]
    if any(piece.type for _, piece in rows):
        yield piece_table(rows[:_MOST_ROWS])
        yield from _rest(len(rows))


def _rest(count: int) -> Iterator[Block]:
    if count > _MOST_ROWS:
        yield Paragraph([[f"… and {count - _MOST_ROWS} more"]])
