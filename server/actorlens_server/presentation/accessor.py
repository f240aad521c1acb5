"""All that is known of one accessor, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.model import AccessorPlan
from actorlens_analysis.semantics.program import Program
from actorlens_server.presentation import facts
from actorlens_server.presentation.facts import Fact
from actorlens_server.presentation.markup import Block, Paragraph, Strong, Swift
from actorlens_server.presentation.picture import picture
from actorlens_server.presentation.pieces import Buffer, argument_buffer, nested, result_buffer
from actorlens_server.presentation.tables import piece_table

_MOST_NESTED_ROWS = 60


def describe_accessor(
    program: Program, plan: AccessorPlan, assumed_module: str | None
) -> list[Block]:
    blocks: list[Block] = [Paragraph([[Strong("Distributed thunk")]]), Swift(plan.thunk_signature)]
    if plan.no_lowering_reason:
        return [*blocks, Paragraph([facts.no_accessor(plan).line])]
    listed = (
        *facts.hidden_facts(plan),
        *facts.calling_facts(plan),
        facts.decoding_fact(plan),
        *facts.payload_facts(program, plan),
        *facts.identifiers(plan, assumed_module),
    )
    return [
        *blocks,
        *_buffer(argument_buffer(program, plan)),
        *_buffer(result_buffer(program, plan)),
        Paragraph([each.line for each in listed]),
    ]


def describe_forms() -> Iterator[Block]:
    """These are the same for every target."""
    for form in facts.ACCESSOR_FORMS:
        yield Paragraph([Fact(form.label, None, form.note).line])
        yield Swift(form.code or "")


def _buffer(buffer: Buffer) -> Iterator[Block]:
    yield Paragraph([Fact(buffer.title, None, buffer.summary).line])
    if len(buffer.pieces) > 1:
        yield Swift(picture(buffer.pieces))
    rows = list(nested(buffer.pieces))
    deepest = max((depth for depth, _ in rows), default=0)
    shown = rows
    while deepest and len(shown) > _MOST_NESTED_ROWS:
        deepest -= 1
        shown = [each for each in rows if each[0] <= deepest]
    if shown:
        yield piece_table(shown, with_notes=True)
    if len(shown) < len(rows):
        yield Paragraph([["  Deeper fields are left out."]])
