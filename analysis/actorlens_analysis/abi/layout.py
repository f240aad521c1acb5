"""The layout of any type, as swiftc has it on a 64-bit target, or the reason that it is unknown.

Never a guess and never a hang: a type that contains itself has an unknown layout too.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, assert_never

from actorlens_analysis.abi import library_types, scalars
from actorlens_analysis.abi.aggregates import aggregate
from actorlens_analysis.abi.enums import Payload, enum_layout
from actorlens_analysis.abi.generic_signature import constraints_of
from actorlens_analysis.abi.library_names import library_name
from actorlens_analysis.abi.model import (
    OBJECT_HEADER_SIZE,
    WORD,
    CaseLayout,
    FieldLayout,
    Layout,
    LayoutKind,
    UnknownLayout,
)
from actorlens_analysis.abi.protocols import (
    has_witness_table,
    minimal_protocols,
    unread_inheritance,
)
from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.semantics.declarations import Decl, NominalKind, UnreadDecl
from actorlens_analysis.semantics.generics import bindings_of, declared_type
from actorlens_analysis.semantics.inheritance import is_class_bound, superclass
from actorlens_analysis.semantics.library import primitive_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query_or
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.storage import Field, case_payload, enum_cases, stored_fields
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    GenericParameter,
    Hole,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    OpenedType,
    TupleType,
    Type,
    UnknownType,
    is_generic,
    parts,
    tuple_of,
    wrapped_type,
)

MaybeLayout: TypeAlias = Layout | UnknownLayout

# Associated types can make a type grow without ever repeating itself.
_LARGEST_TYPE = 200
# Each level of nesting can double a size, and a layout holds a bit for each bit of the value.
_LARGEST_SIZE = 1 << 16


def layout_of(program: Program, subject: Type, context: Decl | None = None) -> MaybeLayout:
    """`context` supplies the requirements on generic parameters, such as `T: AnyObject`."""
    return _layout(program, subject, context if is_generic(subject) else None)


def _contains_itself(program: Program, subject: Type, context: Decl | None = None) -> UnknownLayout:
    name = subject.decl.name if isinstance(subject, NominalType) else spell(subject)
    reason = f"'{name}' contains itself, so it has no finite size"
    return UnknownLayout(reason, is_recursive=True, culprit=name)


@query_or(_contains_itself)
def instance_layout(program: Program, subject: NominalType) -> MaybeLayout:
    """The object that a class or actor reference points to in actorlens's runtime."""
    inherited: tuple[FieldLayout, ...] = ()
    if (parent := superclass(program, subject.decl)) is not None:
        if isinstance(parent, UnknownType):
            return _unknown(parent)
        parent_layout = instance_layout(program, _seen_from(program, parent, subject))
        if isinstance(parent_layout, UnknownLayout):
            return parent_layout
        inherited = parent_layout.fields
    own = _stored_fields(program, subject, None)
    if isinstance(own, UnknownLayout):
        return own
    layout = aggregate(LayoutKind.INSTANCE, (*inherited, *own), OBJECT_HEADER_SIZE)
    return replace(layout, alignment=max(layout.alignment, WORD))


def _seen_from(program: Program, parent: NominalType, subject: NominalType) -> NominalType:
    bindings = bindings_of(program, subject)
    return NominalType(
        parent.decl, tuple(substitute(program, a, bindings) for a in parent.arguments)
    )


@query_or(_contains_itself)
def _layout(program: Program, subject: Type, context: Decl | None) -> MaybeLayout:
    try:
        layout = _by_kind(program, subject, context)
    except TooComplexError as error:
        layout = UnknownLayout(str(error))
    if isinstance(layout, Layout) and layout.size > _LARGEST_SIZE:
        layout = UnknownLayout(f"'{spell(subject)}' takes more than {_LARGEST_SIZE >> 10} KiB")
    if isinstance(layout, UnknownLayout) and layout.culprit is None:
        return replace(layout, culprit=spell(subject))
    return layout


def _by_kind(program: Program, subject: Type, context: Decl | None) -> MaybeLayout:
    match subject:
        case NominalType():
            return _nominal(program, subject, context)
        case TupleType():
            return _tuple(program, subject, context)
        case FunctionType():
            return scalars.FUNCTION
        case ExistentialType():
            return _existential(program, subject)
        case MetatypeType():
            return _metatype(program, subject)
        case GenericParameter() | MemberType():
            return _type_parameter(program, subject, context)
        case OpaqueType() | OpenedType():
            return UnknownLayout(f"the type behind '{spell(subject)}' is hidden")
        case UnknownType():
            return _unknown(subject)
        case Hole():
            return UnknownLayout("the type could not be inferred")
        case _:
            assert_never(subject)


def _unknown(subject: UnknownType) -> UnknownLayout:
    if subject.name == "_" or f"'{subject.name}'" in subject.reason:
        return UnknownLayout(subject.reason)
    return UnknownLayout(f"'{subject.name}' is unknown: {subject.reason}")


def _gravest(layouts: Iterable[MaybeLayout]) -> UnknownLayout | None:
    """Metadata can supply a generic argument's size, but it cannot make up for a missing type."""
    unknown = [layout for layout in layouts if isinstance(layout, UnknownLayout)]
    return min(unknown, key=lambda each: each.needs_metadata, default=None)


def _finite(layouts: Iterable[MaybeLayout]) -> list[MaybeLayout] | UnknownLayout:
    """Stops at a cycle. Nothing inside one is memoized, so going on would try every path."""
    found = []
    for layout in layouts:
        if isinstance(layout, UnknownLayout) and layout.is_recursive:
            return layout
        found.append(layout)
    return found


def _type_parameter(program: Program, subject: Type, context: Decl | None) -> MaybeLayout:
    if context is not None:
        constraints = constraints_of(program, context)
        reduced = constraints.reduce(subject)
        if not isinstance(reduced, GenericParameter | MemberType):
            return layout_of(program, reduced, context)
        if constraints.is_class(reduced):
            # swiftc assumes nothing about the addresses of objects whose class it does not know.
            return replace(scalars.REFERENCE, spare_bits=0)
        if reason := constraints.doubt(reduced):
            return UnknownLayout(f"'{spell(subject)}' may be bound to classes: {reason}")
    return UnknownLayout(
        f"it depends on the type given for '{spell(subject)}'", needs_metadata=True
    )


def _nominal(program: Program, subject: NominalType, context: Decl | None) -> MaybeLayout:
    if subject.decl.is_reference:
        return scalars.REFERENCE
    if subject.decl.is_protocol:
        return _existential(program, ExistentialType((subject.decl,)))
    if (name := library_name(subject.decl)) is not None:
        return _library_type(program, subject, name, context)
    if subject.part_count > _LARGEST_TYPE:
        return UnknownLayout(f"the generic arguments of '{subject.decl.name}' nest too deeply")
    declared = declared_type(program, subject.decl)
    if (subject, context) != (declared, subject.decl) and subject.arguments:
        # `struct A<T> { var next: A<[T]> }` meets itself only in its unbound form.
        unbound = layout_of(program, declared, subject.decl)
        if isinstance(unbound, UnknownLayout) and unbound.is_recursive:
            return unbound
    return _declared_storage(program, subject, context)


def _library_type(
    program: Program, subject: NominalType, name: str, context: Decl | None
) -> MaybeLayout:
    if name in library_types.SIMD_LANES:
        scalar = layout_of(program, subject.arguments[0], context)
        if isinstance(scalar, UnknownLayout):
            return scalar
        if scalar.primitive is None:
            return UnknownLayout(f"the storage of '{spell(subject)}' is not known")
        return library_types.vector(library_types.SIMD_LANES[name], scalar)

    stored = _declared_storage(program, subject, context)
    if name in library_types.DECLARED_AS_IN_SWIFT:
        return stored
    is_declared = isinstance(stored, Layout) and bool(
        stored.fields or stored.cases or stored.primitive or subject.decl.name.startswith("_")
    )
    reason = f"the layout of the library's '{name}' has not been measured"
    if measured := library_types.measured_layouts().get(name):
        if isinstance(stored, UnknownLayout) or not (is_declared or measured.size == 0):
            return measured
        if layout := library_types.joined(measured, stored):
            return layout
        reason = f"actorlens does not store '{name}' as Swift does"
    if isinstance(stored, UnknownLayout):
        return stored if stored.is_recursive else UnknownLayout(reason)
    return replace(stored, unmeasured_reason=reason) if is_declared else UnknownLayout(reason)


def _declared_storage(program: Program, subject: NominalType, context: Decl | None) -> MaybeLayout:
    if primitive := primitive_of(subject.decl):
        return scalars.primitive(primitive)
    if subject.decl.kind is NominalKind.ENUM:
        layout = _enum(program, subject, context)
    else:
        fields = _stored_fields(program, subject, context)
        if isinstance(fields, UnknownLayout):
            return fields
        layout = aggregate(LayoutKind.STRUCT, fields)
    attribute = subject.decl.attribute("_alignment")
    if isinstance(layout, Layout) and attribute and (attribute.argument_text or "").isdecimal():
        return replace(layout, alignment=max(layout.alignment, int(attribute.argument_text or "")))
    return layout


def _tuple(program: Program, subject: TupleType, context: Decl | None) -> MaybeLayout:
    layouts = _finite(layout_of(program, element, context) for element in subject.elements)
    if isinstance(layouts, UnknownLayout):
        return layouts
    return _gravest(layouts) or aggregate(
        LayoutKind.TUPLE,
        (
            FieldLayout(subject.labels[index] or str(index), subject.elements[index], 0, layout)
            for index, layout in enumerate(layouts)
            if isinstance(layout, Layout)
        ),
    )


def _stored_fields(
    program: Program, subject: NominalType, context: Decl | None
) -> list[FieldLayout] | UnknownLayout:
    """With no offsets yet."""
    fields = field_layouts(program, subject, context)
    if isinstance(fields, UnknownLayout):
        return fields
    return _gravest(layout for _, layout in fields) or [
        FieldLayout(field.name, field.type, 0, layout, field.decl)
        for field, layout in fields
        if isinstance(layout, Layout)
    ]


def field_layouts(
    program: Program, subject: NominalType, context: Decl | None
) -> list[tuple[Field, MaybeLayout]] | UnknownLayout:
    """Each stored property as it is stored, unless it is unknown which there are."""
    fields = stored_fields(program, subject)
    if isinstance(fields, UnknownType):
        return _unknown(fields)
    layouts = _finite(_field(program, field, context) for field in fields)
    if isinstance(layouts, UnknownLayout):
        return layouts
    if not subject.decl.is_reference:
        declared = stored_fields(program, declared_type(program, subject.decl))
        if not isinstance(declared, UnknownType):
            pairs = zip(layouts, declared, strict=True)
            layouts = [_as_stored(layout, [field.type]) for layout, field in pairs]
    return list(zip(fields, layouts, strict=True))


def _field(program: Program, field: Field, context: Decl | None) -> MaybeLayout:
    layout = layout_of(program, field.type, context)
    if field.ownership is None or isinstance(layout, UnknownLayout):
        return layout
    if field.ownership == "weak":
        return scalars.weak_reference(layout)
    return scalars.unowned_reference(layout, is_unsafe="unowned(unsafe)" in field.decl.modifiers)


def _as_stored(layout: MaybeLayout, declared: Sequence[Type]) -> MaybeLayout:
    """Marks what code compiled here stores in more room than swiftc does."""
    reason = next(filter(None, map(_stored_differently, declared)), None)
    return (
        replace(layout, unmeasured_reason=reason)
        if reason and isinstance(layout, Layout)
        else layout
    )


def _stored_differently(subject: Type) -> str | None:
    if isinstance(subject, MetatypeType) and not subject.is_existential:
        instance = subject.instance
        is_class = isinstance(instance, NominalType) and instance.decl.is_reference
        if not is_class and not isinstance(instance, GenericParameter | MemberType):
            return (
                "a stored metatype of a value type takes no room in Swift, but a word in actorlens"
            )
    if isinstance(subject, FunctionType) and "convention" in subject.attributes:
        return "the layout of a function with a '@convention' is not modelled"
    is_inline = isinstance(subject, TupleType) or wrapped_type(subject) is not None
    return next(filter(None, map(_stored_differently, parts(subject) if is_inline else ())), None)


def _enum(program: Program, subject: NominalType, context: Decl | None) -> MaybeLayout:
    """All instances of a generic enum share one strategy, chosen from the declared payloads."""
    declared = declared_type(program, subject.decl)
    payloads: list[Payload] = []
    plain: list[CaseLayout] = []
    unknown = [
        UnknownLayout(f"'{subject.decl.name}' may have more cases: {member.reason}")
        for member in subject.decl.members
        if isinstance(member, UnreadDecl) and (member.words is None or "case" in member.words)
    ]
    may_use_spare_bits = True
    for index, decl in enumerate(enum_cases(program, subject.decl)):
        types = case_payload(program, subject, decl)
        case = CaseLayout(decl, index, None, types, decl.is_indirect, 0, 0, 0)
        if case.is_boxed:
            payloads.append(Payload(case, scalars.REFERENCE, scalars.REFERENCE.spare_bits))
            continue
        declared_types = case_payload(program, declared, decl)
        stored = _as_stored(layout_of(program, tuple_of(*types), context), declared_types)
        if isinstance(stored, UnknownLayout) and stored.is_recursive:
            return stored
        shared = layout_of(program, tuple_of(*declared_types), subject.decl)
        if isinstance(stored, UnknownLayout):
            unknown.append(stored)
        elif isinstance(shared, UnknownLayout) and not shared.needs_metadata:
            unknown.append(shared)
        elif isinstance(shared, UnknownLayout) or shared.is_address_only:
            # The runtime must be able to work out the same layout, and it knows no spare bits.
            may_use_spare_bits = False
            payloads.append(Payload(replace(case, payload=stored), stored, 0))
        elif shared.size == 0:
            plain.append(replace(case, payload=stored))
        else:
            payloads.append(Payload(replace(case, payload=stored), stored, shared.spare_bits))
    if gravest := _gravest(unknown):
        return gravest
    layout = enum_layout(payloads, plain, may_use_spare_bits=may_use_spare_bits)
    if subject.decl.attribute("objc"):
        reason = f"'{subject.decl.name}' is laid out for Objective-C, which has not been measured"
        return replace(layout, unmeasured_reason=reason)
    return layout


def _existential(program: Program, subject: ExistentialType) -> MaybeLayout:
    protocols = [p for p in minimal_protocols(program, subject.protocols) if has_witness_table(p)]
    if reason := unread_inheritance(program, subject.protocols):
        return UnknownLayout(f"'{spell(subject)}' may be bound to classes: {reason}")
    if is_class_bound(program, subject):
        return scalars.pointers(LayoutKind.CLASS_EXISTENTIAL, len(protocols))
    if len(protocols) == 1 and protocols[0].is_library("Error"):
        return scalars.pointers(LayoutKind.ERROR_EXISTENTIAL)
    return scalars.opaque_existential(len(protocols))


def _metatype(program: Program, subject: MetatypeType) -> MaybeLayout:
    instance = subject.instance
    while isinstance(instance, MetatypeType):
        instance = instance.instance
    if isinstance(instance, UnknownType):
        return _unknown(instance)
    tables = 0
    if subject.is_existential and isinstance(instance, ExistentialType):
        tables = sum(map(has_witness_table, minimal_protocols(program, instance.protocols)))
    return scalars.pointers(LayoutKind.METATYPE, tables, is_trivial=True)
