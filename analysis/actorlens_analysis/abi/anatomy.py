"""A value's bytes as a tree, for those who draw or describe them.

Invariant: where a part's size is known, its children, if it has any, cover its bytes exactly, in
order and with padding spelled out. Only what swiftc does is shown: a library type is a leaf,
whatever the prelude stores in it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum

from actorlens_analysis.abi.aggregates import slot_offset
from actorlens_analysis.abi.layout import MaybeLayout, field_layouts, layout_of
from actorlens_analysis.abi.library_names import library_name
from actorlens_analysis.abi.library_types import DECLARED_AS_IN_SWIFT
from actorlens_analysis.abi.model import (
    EXISTENTIAL_BUFFER_SIZE,
    WORD,
    Layout,
    LayoutKind,
    Tag,
    UnknownLayout,
)
from actorlens_analysis.semantics.declarations import CaseDecl, Decl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.storage import case_payload, enum_cases
from actorlens_analysis.semantics.types import NominalType, TupleType, Type

# Each level of nesting can double the number of parts.
_MOST_PARTS = 2000


class Role(Enum):
    VALUE = "value"  # the root, a stored property, or an element of a tuple or of a payload
    PADDING = "padding"
    PAYLOAD = "payload"  # the bytes that an enum's cases share
    TAG = "tag"  # the bytes after the payload that tell the cases apart
    STORAGE = "storage"  # words that have no Swift type, such as an existential's metadata


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    role: Role
    name: str | None = None  # None for the root, padding, payloads and tags
    type: Type | None = None  # of a VALUE
    offset: int | None  # from the root's start; None after a part whose size is unknown
    size: int | None
    alignment: int | None = None  # of a VALUE
    kind: LayoutKind | None = None  # of a VALUE; a library type that is a leaf is OPAQUE
    children: tuple[Part, ...] = ()
    cases: tuple[Case, ...] = ()  # of an enum, in source order
    tag: Tag | None = None  # of an enum whose layout is known
    unknown: UnknownLayout | None = None  # why `size` is None, and which type is to blame
    is_cut: bool = False  # the tree is too large for this part's insides to be listed

    @property
    def note(self) -> str | None:
        """What a reader cannot tell from the numbers, as a clause."""
        if self.unknown:
            return self.unknown.reason
        return _tag_note(self.tag) if self.tag else None


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    parts: tuple[Part, ...]  # its associated values and the padding between them, or their box
    is_boxed: bool


def anatomy(program: Program, subject: Type, context: Decl | None = None) -> Part:
    """`context` supplies the requirements on generic parameters; pass a target's `decl`."""
    return _Dissector(program, context).value(
        None, subject, layout_of(program, subject, context), 0
    )


def _tag_note(tag: Tag) -> str:
    places = []
    if tag.inhabitants:
        patterns = "bit pattern" if tag.inhabitants == 1 else "bit patterns"
        places.append(f"{tag.inhabitants} {patterns} that no payload has (extra inhabitants)")
    if tag.spare_bits:
        count = tag.spare_bits.bit_count()
        in_bytes = tag.spare_bits.to_bytes((tag.spare_bits.bit_length() + 7) // 8, "little")
        where = ", ".join(f"{bits:#04x} of byte {n}" for n, bits in enumerate(in_bytes) if bits)
        places.append(f"{count} spare {'bit' if count == 1 else 'bits'} of the payload ({where})")
    if tag.size:
        places.append("a tag byte" if tag.size == 1 else f"{tag.size} tag bytes")
    if not places:
        return "there are no cases to tell apart, so there is no tag"
    return f"the case is told by {' and '.join(places)}"


def _as_swiftc_has_it(layout: MaybeLayout, subject: Type) -> MaybeLayout:
    if isinstance(layout, Layout) and layout.unmeasured_reason:
        return UnknownLayout(layout.unmeasured_reason, culprit=spell(subject))
    return layout


def _moved(offset: int | None, distance: int | None) -> int | None:
    return None if offset is None or distance is None else offset + distance


class _Dissector:
    def __init__(self, program: Program, context: Decl | None) -> None:
        self._program = program
        self._context = context
        self._remaining = _MOST_PARTS

    def value(
        self, name: str | None, subject: Type, layout: MaybeLayout, offset: int | None
    ) -> Part:
        self._remaining -= 1
        layout = _as_swiftc_has_it(layout, subject)
        part = Part(role=Role.VALUE, name=name, type=subject, offset=offset, size=None)
        if isinstance(layout, Layout):
            part = replace(part, size=layout.size, alignment=layout.alignment, kind=layout.kind)
            if layout.kind not in (LayoutKind.STRUCT, LayoutKind.TUPLE, LayoutKind.ENUM):
                return replace(part, children=tuple(_words(layout, offset)))
        else:
            part = replace(part, unknown=layout)
            if layout.is_recursive:
                return part
        if isinstance(subject, TupleType):
            return self._cut(part) or replace(part, children=self._elements(subject, offset))
        if not isinstance(subject, NominalType) or subject.decl.is_reference:
            return part
        if library_name(subject.decl) not in (None, *DECLARED_AS_IN_SWIFT):
            return replace(part, kind=part.kind and LayoutKind.OPAQUE)
        if subject.decl.kind is NominalKind.ENUM:
            return self._cut(part) or self._enum(part, subject, layout)
        return self._cut(part) or self._struct(part, subject)

    def _cut(self, part: Part) -> Part | None:
        return replace(part, is_cut=True) if self._remaining <= 0 else None

    def _struct(self, part: Part, subject: NominalType) -> Part:
        fields = field_layouts(self._program, subject, self._context)
        if isinstance(fields, UnknownLayout):
            return part
        members = ((field.name, field.type, layout) for field, layout in fields)
        return replace(part, children=tuple(self._in_a_row(members, part.offset)))

    def _elements(self, subject: TupleType, offset: int | None) -> tuple[Part, ...]:
        members = (
            (label or str(index), element, layout_of(self._program, element, self._context))
            for index, (label, element) in enumerate(
                zip(subject.labels, subject.elements, strict=True)
            )
        )
        return tuple(self._in_a_row(members, offset))

    def _in_a_row(
        self, members: Iterable[tuple[str, Type, MaybeLayout]], start: int | None
    ) -> Iterator[Part]:
        end: int | None = 0
        for name, subject, layout in members:
            layout = _as_swiftc_has_it(layout, subject)
            place = 0 if end == 0 else None
            if end and isinstance(layout, Layout):
                place = slot_offset(end, layout)
                if place > end:
                    yield Part(role=Role.PADDING, offset=_moved(start, end), size=place - end)
            member = self.value(name, subject, layout, _moved(start, place))
            yield member
            end = _moved(place, member.size)

    def _enum(self, part: Part, subject: NominalType, layout: MaybeLayout) -> Part:
        cases = enum_cases(self._program, subject.decl)
        part = replace(part, cases=tuple(self._case(subject, each, part.offset) for each in cases))
        if isinstance(layout, UnknownLayout) or layout.tag is None:
            return part
        area = layout.size - layout.tag.size
        children = (
            Part(role=Role.PAYLOAD, offset=part.offset, size=area),
            Part(role=Role.TAG, offset=_moved(part.offset, area), size=layout.tag.size),
        )
        return replace(part, tag=layout.tag, children=tuple(each for each in children if each.size))

    def _case(self, subject: NominalType, case: CaseDecl, offset: int | None) -> Case:
        if case.is_indirect:
            box = Part(role=Role.STORAGE, name="box", offset=offset, size=WORD)
            return Case(case.name, (box,), is_boxed=True)
        labels = tuple(each.label for each in signature(self._program, case).parameters)
        payload = TupleType(case_payload(self._program, subject, case), labels)
        return Case(case.name, self._elements(payload, offset), is_boxed=False)


def _words(layout: Layout, start: int | None) -> Iterator[Part]:
    """The insides of a value that is more than one word, and has no declared fields."""
    leading = {
        LayoutKind.OPAQUE_EXISTENTIAL: {"buffer": EXISTENTIAL_BUFFER_SIZE, "metadata": WORD},
        LayoutKind.FUNCTION: {"code": WORD, "context": WORD},
        LayoutKind.METATYPE: {"metadata": WORD},
    }.get(layout.kind, {"reference": WORD})
    words = [*leading.items(), *[("witness table", WORD)] * layout.witness_tables]
    end = 0
    for name, size in words if len(words) > 1 else ():
        yield Part(role=Role.STORAGE, name=name, offset=_moved(start, end), size=size)
        end += size
