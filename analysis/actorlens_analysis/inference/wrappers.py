"""Property wrappers: making one, going through one, and the names that it adds beside `value`."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import building, checked, expressions, names
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    Solution,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics import attributes, generics, storage, wrapping
from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.types import Type, first_unknown
from actorlens_analysis.syntax import tree


def construction(
    checker: Checker, attribute: tree.Attribute, wrapper: Type, value: tree.Expr | None
) -> checked.Expression:
    """`Wrapper(wrappedValue: value, ...)`, with the attribute's arguments."""
    named = prechecked(building.type_value(attribute, wrapper))
    call = building.call_syntax(named, *([("wrappedValue", value)] if value else []))
    call.arguments += wrapping.arguments_of(attribute)
    try:
        return expressions.check(checker, call, wrapper).expression
    except MismatchError as error:
        return unresolved(attribute, error.reason).expression


def wrapped_value(checker: Checker, wrapper: checked.Expression) -> Solution:
    found = expressions.natural(checker, building.member_syntax(wrapper, "wrappedValue"))
    return found or unresolved(wrapper, "this wrapper has no 'wrappedValue' that can run")


def type_told_by_wrapper(checker: Checker, decl: PropertyDecl) -> Type | None:
    r"""For `@Service(\.clock) var clock`, which has neither a type nor a value."""
    wrapper = wrapping.wrapper_of(checker.program, decl)
    if wrapper is None:
        return None
    with suppress(TooComplexError):
        made = construction(checker, wrapping.attribute_of(checker.program, decl), wrapper, None)
        return wrapped_value(checker, made).type
    return None


def declare(checker: Checker, name: str, wrapper: checked.Expression) -> checked.Declare:
    """A local variable whose name means what is in the wrapper."""
    variable = checked.Variable(name, wrapper.type, is_mutable=True, is_wrapper=True)
    return checked.Declare(checked.Bind(checker.declare(variable)), wrapper)


def wrap_parameter(
    checker: Checker, variable: checked.Variable, written: tuple[tree.Attribute, ...]
) -> list[checked.Statement]:
    found = attributes.marked_among(checker.program, written, "propertyWrapper", checker.context)
    if found is None:
        return []
    attribute, wrapper = found
    if sum(map(attributes.is_custom, written)) > 1:
        return [unresolved(attribute, "composed property wrappers are not modelled").expression]
    value = prechecked(building.read(attribute, variable))
    return [declare(checker, variable.name, construction(checker, attribute, wrapper, value))]


def backing(checker: Checker, access: checked.Access) -> checked.Access:
    """The field that holds the wrapper of the property."""
    decl = access.storage
    assert isinstance(decl, PropertyDecl)
    parameters = generics.parameters_in_scope(checker.program, decl)
    bindings = dict(zip(parameters, access.type_arguments, strict=True))
    held = checker.substitute(storage.field_type(checker.program, decl), bindings)
    return replace(access, type=held, is_direct=True, is_exact=True, name=None)


def projection(checker: Checker, node: names.Name) -> Solution | None:
    """`_value` is the wrapper, and `$value` is its `projectedValue`."""
    sign, rest = node.name.text[0], node.name.text[1:]
    if sign not in "$_" or not rest.lstrip("_")[:1].isalpha():
        return None
    wrapper = _wrapper_named(checker, replace(node, name=building.word(node.name, rest)))
    if wrapper is None:
        return None
    if unknown := first_unknown(wrapper.type):
        wrapper = unresolved(node, unknown.reason, [wrapper], wrapper.type).expression
    if sign == "_":
        return Solution(wrapper)
    return expressions.natural(checker, building.member_syntax(wrapper, "projectedValue"))


def _wrapper_named(checker: Checker, node: names.Name) -> checked.Expression | None:
    local = checker.local(node.name.text) if isinstance(node, tree.NameExpr) else None
    if isinstance(local, checked.Variable) and local.is_wrapper:
        return building.read(node, local)
    if local is not None:
        # In `_value = Wrapper(value)` a parameter hides the property, but not its wrapper.
        node = tree.MemberExpr(
            node.start,
            node.end,
            tree.NameExpr(node.start, node.end, building.word(node, "self")),
            node.name,
        )
    try:
        access = expressions.check_in_chain(checker, node).expression
    except MismatchError:
        return None
    if isinstance(access, checked.Unresolved) and len(access.parts) == 1:
        access = access.parts[0]  # the wrapper's type may be known where the value's is not
    if not isinstance(access, checked.Access) or access.storage.name != node.name.text:
        return None
    return (
        backing(checker, access) if wrapping.wrapper_of(checker.program, access.storage) else None
    )
