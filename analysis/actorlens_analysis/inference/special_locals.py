"""Local variables that run code when they are used: computed, observed, `lazy` or wrapped.

Each becomes a variable that holds a wrapper, the user's or one of the prelude's.
"""

from __future__ import annotations

from actorlens_analysis.inference import building, checked, expressions, wrappers
from actorlens_analysis.inference.checker import Checker, has_holes
from actorlens_analysis.semantics import attributes, storage, wrapping
from actorlens_analysis.semantics.types import (
    VOID,
    FunctionParameter,
    FunctionType,
    Type,
    first_unknown,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

_KEYWORDS = {"get", "set", "willSet", "didSet"}


def is_special(node: tree.VariableDecl, binding: tree.Binding) -> bool:
    return bool(binding.accessors or any(map(attributes.is_custom, node.attributes))) or _is_lazy(
        node
    )


def _is_lazy(node: tree.VariableDecl) -> bool:
    return any(each.name == "lazy" for each in node.modifiers)


def declare(
    checker: Checker, node: tree.VariableDecl, binding: tree.Binding, wanted: Type
) -> list[checked.Statement] | None:
    """None for a combination that is not modelled."""
    written = [each for each in node.attributes if attributes.is_custom(each)]
    is_plain = all(
        each.keyword.text in _KEYWORDS and each.effects == tree.NO_EFFECTS
        for each in binding.accessors
    )
    kinds = (
        len(written) + bool(binding.accessors) + _is_lazy(node) + bool(storage.ownership_of(node))
    )
    if kinds != 1 or not is_plain or not isinstance(binding.pattern, tree.NameExpr):
        return None
    name = binding.pattern.name.text
    if written:
        return _wrapped(checker, name, binding, written, wanted)
    value = (
        expressions.recover(checker, binding.value, wanted).expression if binding.value else None
    )
    held = value.type if value else wanted
    if has_holes(held) or first_unknown(held):
        return None
    accessors = {each.keyword.text: each for each in binding.accessors}
    if "get" in accessors:
        getter = _closure(checker, binding, accessors["get"], None, held)
        setter = _closure(checker, binding, accessors.get("set"), "newValue", held)
        return [
            wrappers.declare(
                checker,
                name,
                building.library_call(checker, binding, "_computed", (held,), getter, setter),
            )
        ]
    if value is None and wrapped_type(held):
        value = building.none(checker, binding, held)
    if value is None:
        return None
    if not accessors:
        made = building.library_call(
            checker, binding, "_lazy", (held,), building.closure(value, (), value)
        )
        return [wrappers.declare(checker, name, made)]
    # Inside its observers the name means the stored value.
    stored = checker.declare(checked.Variable(name, held, is_mutable=True))
    new = checked.Variable("<new>", held)
    steps = (
        building.closure(binding, (), building.read(binding, stored)),
        building.closure(
            binding,
            (new,),
            building.assign(building.read(binding, stored), building.read(binding, new)),
        ),
        _closure(checker, binding, accessors.get("willSet"), "newValue", held),
        _closure(checker, binding, accessors.get("didSet"), "oldValue", held),
    )
    made = building.library_call(checker, binding, "_observed", (held,), *steps)
    return [checked.Declare(checked.Bind(stored), value), wrappers.declare(checker, name, made)]


def _wrapped(
    checker: Checker, name: str, binding: tree.Binding, written: list[tree.Attribute], wanted: Type
) -> list[checked.Statement] | None:
    found = attributes.marked_among(checker.program, written, "propertyWrapper", checker.context)
    if found is None:
        return None
    attribute, wrapper = found
    value = binding.value
    if (
        value is None
        and wrapped_type(wanted)
        and not wrapping.needs_no_value(checker.program, attribute, wrapper)
    ):
        value = tree.NilLiteral(binding.start, binding.end)
    bound = (
        wrapper if has_holes(wanted) else storage.wrapper_around(checker.program, wrapper, wanted)
    )
    made = wrappers.construction(
        checker, attribute, wrapper if first_unknown(bound) else bound, value
    )
    return None if isinstance(made, checked.Unresolved) else [wrappers.declare(checker, name, made)]


def _closure(
    checker: Checker,
    at: tree.Node,
    accessor: tree.Accessor | None,
    parameter: str | None,
    held: Type,
) -> checked.Expression:
    """A getter has no parameter. An accessor that is absent does nothing."""
    body = accessor.body.block if accessor and accessor.body else tree.Block(at.start, at.end, ())
    shape, parameters = FunctionType((), held), []
    if parameter is not None:
        word = (accessor.parameter if accessor else None) or building.word(at, parameter)
        shape = FunctionType((FunctionParameter(held),), VOID)
        parameters.append(tree.ClosureParameter(at.start, at.end, word, None, False))
    node = tree.ClosureExpr(
        body.start, body.end, (), (), tuple(parameters), 0, tree.NO_EFFECTS, None, body
    )
    return expressions.recover(checker, node, shape).expression
