"""The names that a property wrapper adds beside `value`. They are typed, but do not run."""

from __future__ import annotations

from dataclasses import replace

from actorlens_analysis.inference import building, checked, expressions, names, traversal
from actorlens_analysis.inference.checker import Checker, Solution, unresolved
from actorlens_analysis.semantics import attributes, generics, storage
from actorlens_analysis.semantics.declarations import PropertyDecl


def projection(checker: Checker, node: names.Name) -> Solution | None:
    """`_value` is the wrapper, and `$value` is its `projectedValue`."""
    program, sign, rest = checker.program, node.name.text[0], node.name.text[1:]
    if sign not in "$_" or not rest[:1].isalpha():
        return None
    found = expressions.natural(checker, replace(node, name=building.word(node.name, rest)))
    access = traversal.unwrapped(found and found.expression)
    if not isinstance(access, checked.Access) or not isinstance(access.storage, PropertyDecl):
        return None
    decl = access.storage
    if decl.name != rest or not attributes.type_marked(program, decl, "propertyWrapper"):
        return None
    parameters = generics.parameters_in_scope(program, decl)
    bindings = dict(zip(parameters, access.type_arguments, strict=True))
    held = checker.substitute(storage.field_type(program, decl), bindings)
    parts = filter(None, [access.receiver])
    wrapper = unresolved(node, "property wrappers are not supported", parts, held)
    if sign == "_":
        return wrapper
    projected = building.member_syntax(wrapper.expression, "projectedValue")
    return expressions.natural(checker, projected)
