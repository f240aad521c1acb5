"""The quick fix that keeps a method's old identifier, as a method that calls the new one.

It is offered only where the old arguments can be passed on as they are.
"""

from __future__ import annotations

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.vocabulary import KEYWORD_TERMINALS
from actorlens_analysis.wire.contract import Method

_ACCESS = ("public", "package", "internal", "fileprivate", "private")
_KEPT_ATTRIBUTES = ("available", "discardableResult")


def forwarder(program: Program, old: Method, new: Method, target: Target) -> Fix | None:
    decl = target.decl
    sources = _sources(old, new, target.function)
    if target.actor.is_protocol or sources is None or old.result.type != new.result.type:
        return None
    namesakes = extensions.written_members(program, target.actor, old.base_name)
    if any(each is not decl and each.full_name == old.name for each in namesakes):
        return None
    header = signature(program, target.function)
    marks = "try " * header.throws + "await " * header.is_async
    effects = " async" * header.is_async + " throws" * header.throws
    call = f"{marks}self.{escaped(new.base_name)}"
    if isinstance(decl, FunctionDecl):
        call += f"({', '.join(_arguments(old, new, decl, sources))})"
    outer = edits.indentation(decl.location)
    inner = outer + (outer.removeprefix(_outer(decl)) or "    ")
    if old.name == old.base_name:
        heading = f"var {escaped(old.name)}: {_result(decl) or 'Void'}"
        call = f"get{effects} {{ {call} }}" if effects else call
    else:
        heading = _function_heading(old, new, decl, sources, effects)
    text = f"\n\n{outer}{_prefix(decl, old)}distributed {heading} {{\n{inner}{call}\n{outer}}}"
    edit = edits.insert_after(decl.locate_node(decl.syntax), text)
    return Fix(f"Keep '{old.name}' as a forwarder", (edit,))


def escaped(name: str) -> str:
    return f"`{name}`" if name in KEYWORD_TERMINALS or name in ("self", "Self", "super") else name


def _outer(decl: Decl) -> str:
    return edits.indentation(decl.parent.location) if decl.parent else ""


def _sources(old: Method, new: Method, function: FunctionDecl) -> list[int] | None:
    """For each old argument, the index of the new parameter that takes it."""
    sources: list[int] = []
    for label, argument in zip(old.labels, old.arguments, strict=True):
        fitting = [
            index
            for index, each in enumerate(new.arguments)
            if index not in sources and each.type in (argument.type, f"{argument.type}?")
        ]
        # A label that both have says which parameter is which; the others keep their order.
        named = [index for index in fitting if new.labels[index] == label]
        fitting = named or [index for index in fitting if new.labels[index] not in old.labels]
        if not fitting or function.parameters[fitting[0]].name.text == "_":
            return None
        node = function.parameters[fitting[0]].type
        if new.arguments[fitting[0]].type != argument.type and not isinstance(
            node, tree.OptionalType
        ):
            return None
        sources.append(fitting[0])
    left = (each for index, each in enumerate(function.parameters) if index not in sources)
    return sources if all(each.default for each in left) else None


def _arguments(old: Method, new: Method, decl: FunctionDecl, sources: list[int]) -> list[str]:
    """None is left out or converted implicitly, or the forwarder would call itself."""
    passed = []
    for index, (label, parameter) in enumerate(zip(new.labels, decl.parameters, strict=True)):
        value = escaped(parameter.name.text)
        if index not in sources:
            assert parameter.default is not None
            value = decl.locate_node(parameter.default).text
        elif old.arguments[sources.index(index)].type != new.arguments[index].type:
            value = f".some({value})"
        passed.append(value if label == "_" else f"{label}: {value}")
    return passed


def _function_heading(
    old: Method, new: Method, decl: FunctionDecl | PropertyDecl, sources: list[int], effects: str
) -> str:
    parameters, generics, clause = [], "", ""
    if isinstance(decl, FunctionDecl) and isinstance(decl.syntax, tree.FunctionDecl):
        for label, argument, index in zip(old.labels, old.arguments, sources, strict=True):
            node, name = decl.parameters[index].type, decl.parameters[index].name.text
            if argument.type != new.arguments[index].type and isinstance(node, tree.OptionalType):
                node = node.wrapped
            names = escaped(name) if label == name else f"{label} {escaped(name)}"
            parameters.append(f"{names}: {decl.locate_node(node).text}")
        if listed := _listed(decl, decl.syntax.generic_parameters):
            generics = f"<{listed}>"
        if listed := _listed(decl, decl.syntax.requirements):
            clause = f" where {listed}"
    result = f" -> {_result(decl)}" if _result(decl) else ""
    name = escaped(old.base_name)
    return f"func {name}{generics}({', '.join(parameters)}){effects}{result}{clause}"


def _listed(decl: Decl, nodes: tuple[tree.Node, ...]) -> str:
    return ", ".join(decl.locate_node(each).text for each in nodes)


def _result(decl: FunctionDecl | PropertyDecl) -> str | None:
    node = decl.annotation if isinstance(decl, PropertyDecl) else None
    if isinstance(decl.syntax, tree.FunctionDecl):
        node = decl.syntax.result
    return decl.locate_node(node).text if node else None


def _prefix(decl: Decl, old: Method) -> str:
    kept = _KEPT_ATTRIBUTES[:1] if old.name == old.base_name else _KEPT_ATTRIBUTES
    attributes = (decl.locate_node(each) for each in decl.syntax.attributes if each.name in kept)
    words = [*(each.text for each in attributes), *(w for w in _ACCESS if w in decl.modifiers)]
    return "".join(f"{each} " for each in words)
