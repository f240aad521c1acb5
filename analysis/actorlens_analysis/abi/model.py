"""The facts that `abi` computes, as plain values. Hover prints them and compiled code follows them.

Entry points:

    layout.layout_of(program, type) -> Layout | UnknownLayout
    layout.instance_layout(program, class_or_actor_type) -> Layout | UnknownLayout
    plan.accessor_plan(program, target, bindings=None) -> AccessorPlan
    bindings.bind_types(program, target, {"T": "[Int]"}) -> bindings, or raises BindingError
    anatomy.anatomy(program, type, context=None) -> Part, a tree of the value's bytes
    describe.measured_plan(plan) -> AccessorPlan, with only what may be shown as swiftc's
    describe.plan_json(program, plan) -> dict

A bit mask covers a value's bytes read as one little-endian integer: bit 8 is the lowest bit of
byte 1. Sizes and offsets are in bytes.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.types import GenericParameter, Type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.targets import Target

WORD = 8
OBJECT_HEADER_SIZE = 2 * WORD
EXISTENTIAL_BUFFER_SIZE = 3 * WORD


class LayoutKind(Enum):
    """Wherever a word holds an object or metadata, no valid value of it is below 4096."""

    PRIMITIVE = "primitive"  # see `Layout.primitive`; an `i1` is a whole byte, 0 or 1
    STRUCT = "struct"
    TUPLE = "tuple"
    ENUM = "enum"
    REFERENCE = "reference"  # one strong reference to a class instance or an actor
    INSTANCE = "instance"  # what such a reference points to: a header, then the fields
    WEAK = "weak reference"  # a field's storage: the object or 0, then any witness tables
    UNOWNED = "unowned reference"  # likewise
    FUNCTION = "function"  # the code's address, then a context reference that may be 0
    OPAQUE_EXISTENTIAL = "existential"  # a three-word buffer, metadata, witness tables
    CLASS_EXISTENTIAL = "class-bound existential"  # a reference, witness tables
    ERROR_EXISTENTIAL = "error existential"  # one reference, to a box
    METATYPE = "metatype"  # metadata, then an existential metatype's witness tables
    OPAQUE = "opaque"  # a library type whose size is measured but whose fields are not declared


@dataclass(frozen=True, slots=True)
class UnknownLayout:
    reason: str
    needs_metadata: bool = False  # it depends on a generic argument, so it is known at run time
    is_recursive: bool = False  # the type contains itself, which swiftc rejects
    culprit: str | None = None  # the innermost type that hides the layout, as it is spelled


@dataclass(frozen=True, slots=True)
class FieldLayout:
    """A stored property, or a tuple's element, which is named by its label or its index."""

    name: str
    type: Type
    offset: int
    layout: Layout
    decl: PropertyDecl | None = None


@dataclass(frozen=True, slots=True)
class CaseLayout:
    """How to recognize, make and open one case, whatever the enum's strategy.

    Recognize: the first of `Layout.cases` with `value & mask == bits`. The last one is never
    tested: it is "none of the others", which is all that identifies a single payload case.
    Make: zero the value, store the payload (or its box) at offset 0, then
    `value = value & ~mask | bits`.
    Open: the payload (or its box) is at offset 0 of `value & ~payload_tag_mask`.
    """

    decl: CaseDecl
    index: int  # in source order
    payload: Layout | None  # a TUPLE of the associated values, even of one; None if it is boxed
    payload_types: tuple[Type, ...]
    is_boxed: bool  # the value holds one reference; the box's contents are `tuple_of(*types)`
    mask: int
    bits: int
    payload_tag_mask: int  # the bits of `mask` that lie inside the payload or box reference


@dataclass(frozen=True, slots=True)
class ExtraInhabitants:
    """Bit patterns that no valid value has, which an enclosing enum may use for its cases.

    The n-th is the number `first + n * step`, with its lowest bit at the first of `positions`.
    """

    count: int = 0
    positions: tuple[int, ...] = ()
    first: int = 0
    step: int = 1


@dataclass(frozen=True, slots=True)
class Tag:
    """Where an enum keeps its case. With at most one case, it keeps nothing."""

    size: int = 0  # of the bytes after the payloads, or of an enum that has none
    spare_bits: int = 0  # a mask of the payloads' bits that it borrows
    inhabitants: int = 0  # how many cases are extra inhabitants of the only payload


@dataclass(frozen=True, slots=True)
class Scalar:
    offset: int
    size: int
    type: str | None  # as LLVM spells it; None for plain bytes


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    kind: LayoutKind
    size: int
    alignment: int
    is_trivial: bool  # copying is copying bytes, and destroying is nothing
    fields: tuple[FieldLayout, ...] = ()  # of a STRUCT, TUPLE or INSTANCE (inherited ones first)
    cases: tuple[CaseLayout, ...] = ()  # of an ENUM, in testing order
    tag: Tag | None = None  # of an ENUM
    primitive: str | None = None  # of a PRIMITIVE: `i1`, `i64`, `u8`, `f32`, `ptr`, ...
    scalars: tuple[Scalar, ...] | None = None  # what swiftc finds inside a library type
    witness_tables: int = 0  # the words that an existential keeps for them
    is_address_only: bool = False  # swiftc passes it by address
    is_resilient: bool = False  # swiftc learns its size only at run time; it was measured
    # Set where this rests on the prelude's own storage for a library type: good for running
    # code, but not to be shown as what swiftc does.
    unmeasured_reason: str | None = None
    spare_bits: int = 0
    extra_inhabitants: ExtraInhabitants = ExtraInhabitants()

    @property
    def stride(self) -> int:
        return max(align_up(self.size, self.alignment), 1)

    def case(self, name: str) -> CaseLayout:
        return next(each for each in self.cases if each.decl.name == name)


class Convention(Enum):
    """How the thunk takes an argument, and so what the accessor does with its slot."""

    DIRECT_UNOWNED = "direct_unowned"  # trivial: loaded
    DIRECT_GUARANTEED = "direct_guaranteed"  # loaded and lent
    DIRECT_OWNED = "direct_owned"  # loaded and copied; the thunk consumes the copy
    INDIRECT_GUARANTEED = "indirect_in_guaranteed"  # the slot's address is lent
    INDIRECT_OWNED = "indirect_in"  # copied to a temporary, which the thunk consumes

    @property
    def is_indirect(self) -> bool:
        return self in (Convention.INDIRECT_GUARANTEED, Convention.INDIRECT_OWNED)

    @property
    def is_owned(self) -> bool:
        return self in (Convention.DIRECT_OWNED, Convention.INDIRECT_OWNED)


class PassingForm(Enum):
    EMPTY = "empty"  # nothing is passed
    EXPLODED = "exploded"  # each primitive, or each word of an enum, has a register
    MERGED = "merged"  # some integers share a register
    BY_POINTER = "by_pointer"  # it is indirect, or direct but more than four scalars


@dataclass(frozen=True, slots=True)
class Passing:
    """How swiftc's thunk takes or returns a value on x86-64."""

    form: PassingForm
    scalars: tuple[str, ...]  # LLVM's types: `i64`, `double`, `ptr`


@dataclass(frozen=True, slots=True)
class MachineSignature:
    """swiftc's thunk in LLVM's types. Code that actorlens compiles has its own convention."""

    text: str  # `(ptr swiftasync %context, i8 %a, ptr swiftself %actor) -> (i64)`
    parameters: tuple[str, ...]
    results: tuple[str, ...]  # what the thunk hands to its continuation, besides an error
    generic_arguments: tuple[str, ...]  # the metadata and tables among them: `T`, `T.Decodable`


@dataclass(frozen=True, slots=True, kw_only=True)
class ValuePlan:
    type: Type  # with the plan's bindings applied
    layout: Layout | None
    # The declared type's size comes from metadata, whether or not bindings supply it here.
    needs_metadata: bool
    passing: Passing | None  # of the declared type
    reason: str | None  # why some fact about this value is None

    @property
    def size(self) -> int | None:
        return self.layout.size if self.layout else None

    @property
    def alignment(self) -> int | None:
        return self.layout.alignment if self.layout else None

    @property
    def stride(self) -> int | None:
        return self.layout.stride if self.layout else None


@dataclass(frozen=True, slots=True, kw_only=True)
class ParameterPlan(ValuePlan):
    """A slot starts at the previous one's end, rounded up to its alignment unless it is empty."""

    label: str | None
    name: str
    convention: Convention | None  # of the declared type: bindings never change it
    offset: int | None
    padding: int | None  # the unused bytes before it
    offset_formula: str | None  # where metadata decides the offset: `align(8 + size(T), 4)`


@dataclass(frozen=True, slots=True, kw_only=True)
class ResultPlan(ValuePlan):
    is_indirect: bool | None  # the thunk writes the result buffer itself


@dataclass(frozen=True, slots=True)
class WitnessTable:
    subject: Type  # a generic parameter or one of its associated types, never bound
    protocol: NominalDecl


@dataclass(frozen=True, slots=True)
class DecoderPlan:
    """Where the decoder form gets its arguments."""

    system: Type
    decoder: Type | None = None  # the system's `InvocationDecoder`
    method: FunctionDecl | None = None  # its `decodeNextArgument`
    # The conformances that the accessor looks up for each argument's type, in the order passed.
    protocols: tuple[NominalDecl, ...] | None = None
    reason: str | None = None  # why one of these is None


@dataclass(frozen=True, slots=True, kw_only=True)
class AccessorPlan:
    """One target's accessor. A fact that is None has its reason beside it."""

    target: Target
    parameters: tuple[ParameterPlan, ...]
    buffer_size: int | None  # the last slot's end; the parameters give the reason
    buffer_alignment: int | None
    buffer_size_formula: str | None
    result: ResultPlan
    generic_parameters: tuple[GenericParameter, ...]  # the actor's, then the method's
    witness_tables: tuple[WitnessTable, ...] | None  # in the order that they are passed
    witness_tables_reason: str | None
    identifier: str | None  # what `RemoteCallTarget` carries
    identifier_reason: str | None
    # On Apple's platforms, where that differs. Derived by rule, never measured.
    apple_identifier: str | None
    decoder: DecoderPlan
    thunk_signature: str  # `func add(_ a: Int8, b: Int) async throws -> Int`
    machine_signature: MachineSignature | None
    machine_signature_reason: str | None
    no_lowering_reason: str | None  # set where no accessor can exist, as with `inout`


def align_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment
