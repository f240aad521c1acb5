"""Finds the places where a fault can be seeded, by syntax alone.

No name is resolved and no type inferred, so a place is found whether or not actorlens understands
it. The price is that some seeds are no faults: a call may be of another type's namesake.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.semantics.conditions import active_clause
from actorlens_analysis.semantics.declarations import Location, SourceFile
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children, descendants

KINDS = ("add inout", "drop Codable", "drop try", "drop await", "drop distributed")


@dataclass(frozen=True, slots=True)
class Seed:
    kind: str
    at: Location
    replacement: str
    name: str  # which every file mentions that can show the fault


@dataclass(frozen=True, slots=True)
class _Placed:
    file: SourceFile
    origin: int
    node: tree.Node
    marks: tuple[tree.Word, ...]  # each `try` and `await` that covers it

    def locate(self, node: tree.Node) -> Location:
        return Location(self.file, self.origin + node.start, self.origin + node.end)


def _walk(
    file: SourceFile, item: object, origin: int, marks: tuple[tree.Word, ...] = ()
) -> Iterator[_Placed]:
    """Every node of the code that is compiled."""
    if isinstance(item, tree.Placed):
        origin, item = origin + item.offset, item.node
    assert isinstance(item, tree.Node)
    yield _Placed(file, origin, item, marks)
    inside: Iterable[object] = children(item)
    match item:
        case tree.IfConfig():
            clause = active_clause(item, file.module.build)
            inside = clause.items if clause else ()
        case tree.TypeDecl() | tree.ExtensionDecl():
            inside = item.members
        case tree.ClosureExpr():
            marks = ()
        case tree.MarkedExpr():
            marks = (*marks, item.keyword)
    for child in inside:
        yield from _walk(file, child, origin, marks)
        # A mark also covers all that is to its right in a sequence of operators.
        operand = getattr(child, "operand", None) if child in getattr(item, "tails", ()) else child
        while isinstance(item, tree.SequenceExpr) and isinstance(operand, tree.MarkedExpr):
            marks, operand = (*marks, operand.keyword), operand.operand


def _modifier(node: tree.Node) -> tree.Modifier | None:
    return next((m for m in getattr(node, "modifiers", ()) if m.name == "distributed"), None)


def _declared_name(node: tree.Node) -> tuple[str, tuple[str | None, ...] | None]:
    """With its labels, or None for a property."""
    if isinstance(node, tree.FunctionDecl):
        words = ((each.label or each.name).text for each in node.parameters)
        return node.name.text, tuple(None if word == "_" else word for word in words)
    assert isinstance(node, tree.VariableDecl)
    return next(e.text for e in descendants(node.bindings[0]) if isinstance(e, tree.Word)), None


def _used_name(node: tree.Node) -> tuple[str, tuple[str | None, ...] | None] | None:
    """Of a member that is used on anything but `self`."""
    member = node.callee if isinstance(node, tree.CallExpr) else node
    match member:
        case tree.MemberExpr(base=None | tree.NameExpr(name=tree.Word(text="self"))):
            return None
        case tree.MemberExpr(name=name):
            return name.text, labels_of(node.arguments) if isinstance(node, tree.CallExpr) else None
    return None


def _fits(used: tuple[str | None, ...] | None, declared: tuple[str | None, ...] | None) -> bool:
    if used is None or declared is None:
        return used is declared
    remaining = iter(declared)
    return all(label in remaining for label in used)  # defaults may be left out


def seeds_in(files: Iterable[SourceFile]) -> list[Seed]:
    nodes = [each for file in files for top in file.tree.members for each in _walk(file, top, 0)]
    targets = [each for each in nodes if _modifier(each.node) and not hasattr(each.node, "members")]
    found = [*_inout(targets), *_codable(targets, nodes), *_calls(targets, nodes)]
    return list({(seed.kind, seed.at): seed for seed in found}.values())


def _inout(targets: list[_Placed]) -> Iterator[Seed]:
    for target in targets:
        for parameter in getattr(target.node, "parameters", ()):
            at = target.locate(parameter.type)
            yield Seed("add inout", at, f"inout {at.text}", _declared_name(target.node)[0])


def _codable(targets: list[_Placed], nodes: list[_Placed]) -> Iterator[Seed]:
    """Each `Codable` that is adopted by a type which some signature names."""
    written = [
        part
        for target in targets
        for part in (
            *(each.type for each in getattr(target.node, "parameters", ())),
            *(each.type for each in getattr(target.node, "bindings", ())),
            getattr(target.node, "result", None),
        )
        if part is not None
    ]
    payloads = {
        each.name.text
        for t in written
        for each in descendants(t)
        if isinstance(each, tree.NamedType)
    }
    for placed in nodes:
        match node := placed.node:
            case tree.TypeDecl(name=name) | tree.ExtensionDecl(extended=tree.NamedType(name=name)):
                for entry in node.inherited if name.text in payloads else ():
                    for part in getattr(entry, "members", (entry,)):
                        if (at := placed.locate(part)).text == "Codable":
                            # `Any` adopts nothing, and keeps the list's commas valid.
                            yield Seed("drop Codable", at, "Any", name.text)


def _calls(targets: list[_Placed], nodes: list[_Placed]) -> Iterator[Seed]:
    declared: dict[str, list[_Placed]] = {}
    for target in targets:
        declared.setdefault(_declared_name(target.node)[0], []).append(target)
    callees = {each.node.callee for each in nodes if isinstance(each.node, tree.CallExpr)}
    for placed in nodes:
        used = None if placed.node in callees else _used_name(placed.node)
        tries = [mark for mark in placed.marks if mark.text.startswith("try")]
        awaits = [mark for mark in placed.marks if mark.text == "await"]
        if used is None or not (tries and awaits):
            continue
        name, labels = used
        meant = [t for t in declared.get(name, ()) if _fits(labels, _declared_name(t.node)[1])]
        for kind, marks in (("drop try", tries), ("drop await", awaits)):
            if meant and len(marks) == 1:
                yield Seed(kind, placed.locate(marks[0]), "", name)
        for target in meant:
            modifier = _modifier(target.node)
            assert modifier is not None
            yield Seed("drop distributed", target.locate(modifier), "", name)
