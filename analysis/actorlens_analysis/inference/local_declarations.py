"""Variables, functions and types that are declared inside a body."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from actorlens_analysis.inference import (
    bodies,
    building,
    checked,
    patterns,
    results,
    special_locals,
)
from actorlens_analysis.inference.checker import (
    Checker,
    has_holes,
    is_implicitly_unwrapped,
    unresolved,
)
from actorlens_analysis.semantics import storage
from actorlens_analysis.semantics.declarations import FunctionDecl, LocalBlock
from actorlens_analysis.semantics.outline import Site, shared_annotation
from actorlens_analysis.semantics.types import HOLE, OpaqueType, Type, UnknownType
from actorlens_analysis.syntax import tree

_HOISTED = (tree.FunctionDecl, tree.TypeDecl, tree.AliasDecl)


@contextmanager
def hoisted(checker: Checker, node: tree.Node, nodes: Iterable[tree.Node]) -> Iterator[None]:
    """Makes a block's functions and types visible from its start."""
    outer = checker.context
    if declared := [each for each in nodes if isinstance(each, _HOISTED)]:
        if node not in checker.local_blocks:
            syntax = tree.Declaration(node.start, node.end, (), ())
            holder = checker.local_blocks[node] = LocalBlock("", outer.file, outer, syntax, node, 0)
            site = Site(outer.file, holder, 0, outer.origin)
            holder.members = [decl for each in declared for decl in site.read(each)]
        checker.context = checker.local_blocks[node]
        functions = [each for each in checker.context.members if isinstance(each, FunctionDecl)]
        for function in functions:
            checker.scopes[-1][function.name] = [f for f in functions if f.name == function.name]
    try:
        yield
    finally:
        checker.context = outer


def declaration(checker: Checker, node: tree.Declaration) -> list[checked.Statement]:
    if isinstance(node, tree.VariableDecl):
        return [
            s for position in range(len(node.bindings)) for s in _binding(checker, node, position)
        ]
    declared = (each for each in checker.context.members if each.syntax is node)
    function = next((each for each in declared if isinstance(each, FunctionDecl)), None)
    if function is None or function.body is None:
        return []
    return [checked.LocalFunction(bodies.local_body(checker, function))]


def _binding(checker: Checker, node: tree.VariableDecl, position: int) -> list[checked.Statement]:
    binding = node.bindings[position]
    annotation = shared_annotation(node.bindings, position)
    wanted: Type = checker.resolve(annotation) if annotation else HOLE
    if isinstance(wanted, OpaqueType):
        wanted = results.underlying_type(checker, binding.value, wanted) if binding.value else HOLE
    is_special = special_locals.is_special(node, binding)
    if is_special and (declared := special_locals.declare(checker, node, binding, wanted)):
        return declared
    ownership = storage.ownership_of(node)
    wanted = checker.named("Optional", HOLE) if ownership == "weak" and wanted == HOLE else wanted
    value = patterns.statement_value(checker, binding.value, wanted) if binding.value else None
    held = value.type if value is not None and has_holes(wanted) else wanted
    if has_holes(held):
        held = UnknownType("_", "this variable has neither a type nor a value")
    is_optional = isinstance(annotation, tree.OptionalType)
    if is_special:
        named = " and ".join(f"'@{each.name}'" for each in node.attributes) or "these accessors"
        reason = f"a local variable with {named} is not supported"
        value = unresolved(binding, reason, [value] if value else (), held).expression
    elif value is None and is_optional and node.keyword.text == "var":
        value = building.none(checker, binding, held)
    binder = patterns.Binder(checker)
    pattern = binder.read(binding.pattern, held, node.keyword.text if value else "var")
    modifiers = {each.name for each in node.modifiers}
    for variable in binder.variables.values():
        variable.ownership = ownership
        variable.is_implicitly_unwrapped = is_implicitly_unwrapped(annotation)
    binder.declare_all()
    return [checked.Declare(pattern, value, "async" in modifiers)]
