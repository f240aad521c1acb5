"""The types of functions, subscripts, cases and properties, as their headers give them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    classes,
    conformance,
    extensions,
    generics,
    resolution,
    substitution,
    synthesis,
    wrapping,
)
from actorlens_analysis.semantics import storage as fields
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
    StorageDecl,
    SubscriptDecl,
)
from actorlens_analysis.semantics.library import library_type, optional_of
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import (
    HOLE,
    VOID,
    FunctionParameter,
    FunctionType,
    Hole,
    MetatypeType,
    TupleType,
    Type,
    UnknownType,
    contains,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_WHOLE_TUPLE = "<tuple>"

_WRITERS = (
    FunctionKind.SETTER,
    FunctionKind.WILL_SET,
    FunctionKind.DID_SET,
    FunctionKind.MUTABLE_ADDRESS,
)


@dataclass(frozen=True, slots=True)
class Parameter:
    label: str | None
    name: str
    type: Type  # an Array where it is variadic
    specifiers: frozenset[str] = frozenset()
    is_variadic: bool = False
    is_autoclosure: bool = False
    default: FunctionDecl | None = None
    syntax: tree.Parameter | None = None

    @property
    def is_inout(self) -> bool:
        return "inout" in self.specifiers


@dataclass(frozen=True, slots=True)
class Signature:
    parameters: tuple[Parameter, ...]
    result: Type
    is_async: bool = False
    throws: bool = False
    self_type: Type | None = None  # None where no receiver is passed
    mutates_self: bool = False
    thrown: Type | None = None  # the `E` of `throws(E)`

    @property
    def function_type(self) -> FunctionType:
        parameters = tuple(FunctionParameter(p.type, p.is_inout) for p in self.parameters)
        return FunctionType(parameters, self.result, self.is_async, self.throws)


def enclosing_self(program: Program, decl: Decl) -> Type | None:
    """What `Self` means at a declaration."""
    holder = extensions.enclosing_type(decl)
    if holder is None:
        return None
    if nominal := extensions.nominal_of(program, holder):
        return substitution.substitute(program, generics.self_type(program, nominal), {}, decl)
    return UnknownType(holder.name, f"the source of '{holder.name}' is not available")


@query
def signature(program: Program, decl: FunctionDecl | SubscriptDecl | CaseDecl) -> Signature:
    if isinstance(decl, CaseDecl):
        return _case_signature(program, decl)
    if isinstance(decl.syntax, tree.FunctionDecl):
        return _written_signature(program, decl, decl.syntax)
    assert isinstance(decl, FunctionDecl)
    parent = decl.parent
    if decl.kind is FunctionKind.DEFAULT_ARGUMENT:
        assert isinstance(parent, FunctionDecl | SubscriptDecl | CaseDecl)
        return Signature((), signature(program, parent).parameters[int(decl.name)].type)
    if decl.kind is FunctionKind.DISTRIBUTED_THUNK:
        assert isinstance(parent, FunctionDecl)
        local = signature(program, parent)
        return replace(local, is_async=True, throws=True, thrown=None)
    if isinstance(parent, StorageDecl):
        return _accessor_signature(program, decl, parent)
    return Signature((), VOID, is_async=True, throws=True)  # top-level code


def _receiver(program: Program, member: Decl) -> Type | None:
    own = enclosing_self(program, member) if member.is_member else None
    if own and classes.is_called_on_class(program, member):
        return own if classes.is_designated(program, member) else MetatypeType(own)
    return None if member.is_static or classes.is_initializer(member) else own


def _default(decl: Decl, position: int) -> FunctionDecl | None:
    generators = (member for member in decl.members if isinstance(member, FunctionDecl))
    kind = FunctionKind.DEFAULT_ARGUMENT
    return next((g for g in generators if g.kind is kind and g.name == str(position)), None)


def _parameter(program: Program, decl: FunctionDecl | SubscriptDecl, position: int) -> Parameter:
    node = decl.parameters[position]
    if stored := synthesis.memberwise_property(program, decl, position):
        if not wrapping.is_passed_as_wrapper(program, stored):
            return wrapping.value_parameter(program, stored, node.name.text)
        held, default = (
            fields.field_type(program, stored),
            wrapping.initial_storage(program, stored),
        )
        return Parameter(stored.name, node.name.text, held, default=default)
    resolved = resolution.resolve_type(program, node.type, decl)
    if contains(resolved, Hole):
        resolved = UnknownType(
            decl.locate_node(node.type).text, "its generic arguments are missing"
        )
    return Parameter(
        decl.labels[position],
        node.name.text,
        library_type(program, "Array", resolved) if node.ellipsis else resolved,
        resolution.specifiers_of(node.type),
        node.ellipsis is not None,
        isinstance(resolved, FunctionType) and "autoclosure" in resolved.attributes,
        _default(decl, position),
        node,
    )


def _written_signature(
    program: Program, decl: FunctionDecl | SubscriptDecl, node: tree.FunctionDecl
) -> Signature:
    parameters = tuple(_parameter(program, decl, i) for i in range(len(decl.parameters)))
    receiver = _receiver(program, decl)
    result = resolution.resolve_type(program, node.result, decl) if node.result else VOID
    if contains(result, Hole):
        result = UnknownType("_", "the result's generic arguments are missing")
    if classes.is_initializer(decl) and (made := enclosing_self(program, decl)):
        result = optional_of(program, made) if node.failability else made
    return Signature(
        parameters,
        result,
        node.effects.is_async,
        resolution.Resolver(program, decl, in_header=False).throws(node.effects),
        receiver,
        "mutating" in decl.modifiers,
        thrown_type(program, node.effects, decl),
    )


def thrown_type(program: Program, effects: tree.Effects, decl: Decl) -> Type | None:
    written = effects.thrown_type
    return resolution.resolve_type(program, written, decl) if written else None


def _case_signature(program: Program, case: CaseDecl) -> Signature:
    parameters = []
    for position, element in enumerate(case.element.payload or ()):
        label = element.label.as_label if element.label else None
        resolved = resolution.resolve_type(program, element.type, case)
        default = _default(case, position)
        parameters.append(Parameter(label, label or f"_{position}", resolved, default=default))
    return Signature(tuple(parameters), enclosing_self(program, case) or VOID)


def _accessor_signature(program: Program, decl: FunctionDecl, storage: StorageDecl) -> Signature:
    if decl.name == _WHOLE_TUPLE:
        assert isinstance(storage, PropertyDecl)
        return Signature((), pattern_type(program, storage))
    value = storage_type(program, storage)
    is_lazy = "lazy" in storage.modifiers
    if decl.kind is FunctionKind.INITIAL_VALUE and not is_lazy:
        return Signature((), value)
    if decl.kind in (FunctionKind.INITIAL_WRAPPER, FunctionKind.WRAPPING):
        assert isinstance(storage, PropertyDecl)
        given = (wrapping.value_parameter(program, storage, "<value>"),) * (
            decl.kind is FunctionKind.WRAPPING
        )
        return Signature(given, fields.field_type(program, storage))
    indices = signature(program, storage).parameters if isinstance(storage, SubscriptDecl) else ()
    node = decl.syntax if isinstance(decl.syntax, tree.Accessor) else None
    result: Type = value
    if decl.kind in (FunctionKind.ADDRESS, FunctionKind.MUTABLE_ADDRESS):
        result = library_type(program, "_Pointer", value)
    elif decl.kind is FunctionKind.DID_SET and not takes_old_value(program, decl):
        result = VOID
    elif decl.kind in _WRITERS:
        name = "oldValue" if decl.kind is FunctionKind.DID_SET else "newValue"
        name = node.parameter.text if node and node.parameter else name
        indices, result = (Parameter(None, name, value), *indices), VOID
    receiver = _receiver(program, storage)
    changes = is_lazy or decl.kind in _WRITERS
    if wrapper := wrapping.wrapper_of(program, storage):
        changes = wrapping.mutates_wrapper(
            program, wrapper, FunctionKind.SETTER if changes else FunctionKind.GETTER
        )
    mutates = "mutating" in decl.modifiers or (
        changes
        and "nonmutating" not in decl.modifiers
        and receiver is not None
        and not storage.is_static
        and not conformance.is_object(program, receiver, generics.generic_scope(decl))
    )
    effects = node.effects if node else tree.NO_EFFECTS
    throws, thrown = effects.throws is not None, thrown_type(program, effects, decl)
    return Signature(indices, result, effects.is_async, throws, receiver, mutates, thrown)


def takes_old_value(program: Program, observer: FunctionDecl) -> bool:
    """Swift reads the old value, and keeps it alive, only for a `didSet` that names it."""
    program.queries.watch(("body", observer))
    node = observer.syntax
    assert isinstance(node, tree.Accessor)
    return node.parameter is not None or "oldValue" in observer.locate_node(node).text


def storage_type(program: Program, storage: StorageDecl) -> Type:
    if isinstance(storage, SubscriptDecl):
        return signature(program, storage).result
    assert isinstance(storage, PropertyDecl)
    return property_type(program, storage)


@query_or(lambda _, decl: UnknownType("_", f"the type of '{decl.name}' depends on itself"))
def pattern_type(program: Program, decl: PropertyDecl) -> Type:
    """In `let (a, b) = ...`, that of the whole tuple."""
    whole = resolution.resolve_type(program, decl.annotation, decl) if decl.annotation else HOLE
    if contains(whole, Hole):
        # The one place where a header's meaning needs an expression checked.
        from actorlens_analysis.inference.bodies import initial_value_type

        whole = initial_value_type(program, decl, whole)
    return whole


@query
def tuple_generator(program: Program, decl: PropertyDecl) -> FunctionDecl:
    """Computes the whole value of `let (a, b) = ...`."""
    own = decl.accessor(FunctionKind.INITIAL_VALUE)
    assert own is not None and isinstance(own.body, tree.Expr)
    return implicit_function(decl, FunctionKind.INITIAL_VALUE, own.body, _WHOLE_TUPLE)


def property_type(program: Program, decl: PropertyDecl) -> Type:
    whole = pattern_type(program, decl)
    for index in decl.tuple_path:
        if not isinstance(whole, TupleType) or index >= len(whole.elements):
            return UnknownType("_", f"the type of '{decl.name}' is not known")
        whole = whole.elements[index]
    return whole


def is_implicitly_unwrapped(decl: Decl) -> bool:
    """Whether it is declared with `T!`."""
    node = decl.annotation if isinstance(decl, PropertyDecl) else None
    if isinstance(decl.syntax, tree.FunctionDecl):
        if decl.syntax.failability == "!":
            return True
        node = decl.syntax.result
    return isinstance(node, tree.OptionalType) and node.is_implicitly_unwrapped


def written_type(program: Program, decl: Decl) -> Type:
    """The type of any value declaration; a function's is a function type."""
    if isinstance(decl, PropertyDecl):
        return property_type(program, decl)
    assert isinstance(decl, FunctionDecl | SubscriptDecl | CaseDecl)
    found = signature(program, decl)
    is_constant = isinstance(decl, CaseDecl) and not found.parameters
    return found.result if is_constant else found.function_type
