"""Buffers and values as labelled stretches of bytes, which hover, the panel and `describe` show.

Invariant: a figure that is not known is None, and its text says `varies`, `unknown` or a formula.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from actorlens_analysis.abi.anatomy import Part, Role, anatomy
from actorlens_analysis.abi.model import (
    AccessorPlan,
    ParameterPlan,
    Passing,
    PassingForm,
    ValuePlan,
)
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID, Type

UNKNOWN, VARIES = "unknown", "varies"
PADDING, CASE = Role.PADDING.value, "case"


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    role: str  # the value of an anatomy's `Role`, or `CASE`
    name: str
    type: str = ""
    offset: int | None = None  # from the start of the buffer
    size: int | None = None
    alignment: int | None = None
    offset_text: str = ""
    size_text: str = ""
    convention: str = ""  # of a parameter
    passing: str = ""  # of a parameter or the result: how it reaches swiftc's thunk
    note: str = ""
    children: tuple[Piece, ...] = ()  # an enum's cases come after the pieces that cover its bytes

    @property
    def own_note(self) -> str:
        """Unless a piece inside it is to blame, and says the same."""
        is_inherited = self.size is None and any(each.note == self.note for each in self.children)
        return "" if is_inherited else self.note


@dataclass(frozen=True, slots=True)
class Buffer:
    title: str
    summary: str
    pieces: tuple[Piece, ...]


def argument_buffer(program: Program, plan: AccessorPlan) -> Buffer:
    pieces = []
    for parameter in plan.parameters:
        if parameter.offset is not None and parameter.padding:
            pieces.append(padding(parameter.offset - parameter.padding, parameter.padding))
        pieces.append(slot_of(program, plan, parameter))
    if not plan.parameters:
        summary = "empty"
    elif plan.buffer_size is not None:
        summary = f"{byte_count(plan.buffer_size)}, alignment {plan.buffer_alignment}"
    elif plan.buffer_size_formula:
        summary = f"{plan.buffer_size_formula} bytes"
    else:
        summary = "size unknown"
    return Buffer("Argument buffer", summary, tuple(pieces))


def padding(offset: int, size: int) -> Piece:
    return _piece(Part(role=Role.PADDING, offset=offset, size=size))


def slot_offset(plan: AccessorPlan, parameter: ParameterPlan) -> int | None:
    """The start of the buffer suits any alignment."""
    return 0 if parameter is plan.parameters[0] else parameter.offset


def slot_of(program: Program, plan: AccessorPlan, parameter: ParameterPlan) -> Piece:
    offset, convention = slot_offset(plan, parameter), parameter.convention
    return replace(
        _value(program, plan, parameter, offset),
        name=parameter.name,
        offset_text=_figure(offset, parameter.offset_formula or UNKNOWN),
        convention=convention.name.lower().replace("_", " ") if convention else UNKNOWN,
    )


def result_buffer(program: Program, plan: AccessorPlan) -> Buffer:
    result = plan.result
    if result.type == VOID and not result.is_indirect:
        return Buffer("Result buffer", "empty", ())
    piece = replace(_value(program, plan, result, 0), name="result")
    summary = extent(piece)
    if result.is_indirect:
        summary += "; indirect, written by the thunk"
    elif result.is_indirect is not None and result.size != 0:
        summary += "; direct, stored by the accessor"
    return Buffer("Result buffer", summary, (piece,))


def _value(program: Program, plan: AccessorPlan, value: ValuePlan, offset: int | None) -> Piece:
    piece = piece_of_type(program, value.type, plan.target.decl, offset)
    if value.size is None and piece.size is not None:
        # Only metadata has this size, whatever the fields add up to.
        whole = Part(role=Role.VALUE, type=value.type, offset=0, size=None)
        piece = _piece(whole, offset, VARIES if value.needs_metadata else UNKNOWN)
    reason = value.reason if value.size is None else None
    return replace(piece, note=piece.note or reason or "", passing=_passing(value.passing))


def _passing(passing: Passing | None) -> str:
    if passing is None or passing.form is PassingForm.EMPTY:
        return ""
    if passing.form is PassingForm.BY_POINTER:
        return "by pointer"
    how = "merged into" if passing.form is PassingForm.MERGED else "as"
    return f"{how} {', '.join(passing.scalars)}"


@query
def piece_of_type(program: Program, subject: Type, context: Decl, start: int | None) -> Piece:
    return _piece(anatomy(program, subject, context), start)


def _piece(part: Part, start: int | None = 0, missing: str = UNKNOWN) -> Piece:
    """`start` is where the root lies. Where that is not known, offsets read `+8`, from the root."""
    if part.unknown:
        missing = VARIES if part.unknown.needs_metadata else UNKNOWN
    offset = None if start is None or part.offset is None else start + part.offset
    children = tuple(_inside(part, start, missing))
    note = "its fields are too many to list" if part.is_cut else part.note or ""
    return Piece(
        role=part.role.value,
        name=part.name or part.role.value,
        type=spell(part.type) if part.type else "",
        offset=offset,
        size=part.size,
        alignment=part.alignment,
        offset_text=_figure(offset, missing if part.offset is None else f"+{part.offset}"),
        size_text=_figure(part.size, missing),
        note=note,
        children=children,
    )


def _inside(part: Part, start: int | None, missing: str) -> Iterator[Piece]:
    """An enum's only payload takes the place of the bytes that its cases would share."""
    covering = [_piece(each, start, missing) for each in part.children]
    cases = {
        case.name: tuple(_piece(each, start, missing) for each in case.parts)
        for case in part.cases
        if case.parts
    }
    if len(cases) == 1:
        [(case, values)] = cases.items()
        for each in values:
            name = f".{case}" if len(values) == 1 else f".{case}.{each.name}"
            yield each if each.role == PADDING else replace(each, name=name)
        yield from (each for each in covering if each.role == Role.TAG.value)
    elif cases or not part.cases:
        yield from covering
        yield from (Piece(role=CASE, name=f".{k}", children=v) for k, v in cases.items())


def nested(pieces: tuple[Piece, ...], depth: int = 0) -> Iterator[tuple[int, Piece]]:
    """Each piece with its depth, parents first."""
    for piece in pieces:
        yield depth, piece
        yield from nested(piece.children, depth + 1)


def extent(piece: Piece) -> str:
    if piece.size is None:
        return f"size {piece.size_text}"
    return f"{byte_count(piece.size)}, alignment {piece.alignment}"


def byte_count(count: int) -> str:
    return "1 byte" if count == 1 else f"{count} bytes"


def _figure(number: int | None, otherwise: str) -> str:
    return otherwise if number is None else str(number)
