"""Reads declarations off a syntax tree, without parsing a body or resolving a name."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.semantics.conditions import active_clause, doubtful_clauses
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    Import,
    InactiveDecl,
    NominalDecl,
    NominalKind,
    OperatorDecl,
    PropertyDecl,
    SourceFile,
    StorageDecl,
    SubscriptDecl,
    UnreadDecl,
)
from actorlens_analysis.semantics.types import GenericParameter
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

_ACCESSOR_KINDS = {kind.value: kind for kind in FunctionKind}
_PLAIN_DIRECTIVES = ("warning", "error", "sourceLocation")
_OBSERVERS = ("willSet", "didSet")
_OPERATOR_NAME = re.compile(r"[-/=+!*%<>&|^~?.\u00a1-\u00bf\u00d7\u00f7\u2016-\u2bff]")


def is_operator(name: str) -> bool:
    return _OPERATOR_NAME.match(name) is not None


def opaque_parameter_name(node: tree.PrefixedType) -> str:
    """Names the generic parameter that `some P` stands for; no identifier can collide with it."""
    return f"some@{node.start}"


def opaque_nodes(node: tree.Node) -> Iterator[tree.PrefixedType]:
    if isinstance(node, tree.PrefixedType) and node.keyword == "some":
        yield node
    for child in children(node):
        yield from opaque_nodes(child)


def imports_of(members: Iterable[object], build: Build) -> Iterator[Import]:
    for member in members:
        if isinstance(member, tree.IfConfig):
            # An import that only some builds have can still explain a name or a conformance.
            for clause in (active_clause(member, build), *doubtful_clauses(member, build)):
                yield from imports_of(clause.items if clause else (), build)
        elif isinstance(member, tree.Placed) and isinstance(member.node, tree.ImportDecl):
            marks = {attribute.name for attribute in member.node.attributes}
            yield Import(member.node.path[0].text, "_exported" in marks, "testable" in marks)


def outline(file: SourceFile, parent: Decl | None, members: Iterable[object]) -> list[Decl]:
    origin = parent.origin if parent is not None and parent.file is file else 0
    found: list[Decl] = []
    for member in members:
        if isinstance(member, tree.Placed):
            found += Site(file, parent, member.offset, origin + member.offset).read(member.node)
        elif isinstance(member, tree.IfConfig):
            build = file.module.build
            if clause := active_clause(member, build):
                found += outline(file, parent, clause.items)
            found += map(Site(file, parent, 0, origin).inactive, doubtful_clauses(member, build))
    return found


def outline_again(file: SourceFile, members: Iterable[tree.Member]) -> list[Decl]:
    """The top level after an edit. A type whose text is unchanged is only moved."""
    earlier: dict[tree.Node, deque[Decl]] = defaultdict(deque)
    for decl in file.members:
        if isinstance(decl, NominalDecl | ExtensionDecl):
            earlier[decl.syntax].append(decl)
    found = []
    for member in members:
        if isinstance(member, tree.Placed) and (same := earlier.get(member.node)):
            found.append(same.popleft())
            found[-1].offset = member.offset
        else:
            found += outline(file, None, [member])
    return found


@dataclass(slots=True)
class Site:
    """Where one member stands."""

    file: SourceFile
    parent: Decl | None
    offset: int
    origin: int

    def read(self, node: tree.Statement) -> list[Decl]:
        match node:
            case tree.TypeDecl():
                return [self._nominal(node)]
            case tree.ExtensionDecl():
                return [self._extension(node)]
            case tree.FunctionDecl() if node.keyword.text == "subscript":
                return [self._subscript(node)]
            case tree.FunctionDecl():
                return [] if node.keyword.text == "macro" else [self._function(node)]
            case tree.VariableDecl():
                return list(self._properties(node))
            case tree.CaseDecl():
                return [self._case(node, element) for element in node.elements]
            case tree.AliasDecl():
                alias = AliasDecl(node.name.text, *self._place, node, node.name, self.offset)
                alias.generic_parameters = _parameters(alias, node.generic_parameters)
                return [self._headed(alias, node.end)]
            case tree.OperatorDecl() | tree.PrecedenceGroupDecl():
                operator = OperatorDecl(node.name.text, *self._place, node, node.name, self.offset)
                return [self._headed(operator, node.end)]
            case tree.Broken():
                return [self._unread(node, "a declaration does not parse", frozenset(node.words))]
            case tree.MacroExpr() if node.name in _PLAIN_DIRECTIVES:
                return []
            case tree.MacroExpr() if self.parent is not None:
                return [self._unread(node, f"the macro '#{node.name}' is not expanded", None)]
            case tree.ImportDecl():
                return []
            case _:
                return [self._top_level_code(node)] if self.parent is None else []

    def inactive(self, clause: tree.ConfigClause) -> Decl:
        words = frozenset(re.findall(r"[#$]?\w+", " ".join(self._declaring(clause.items, 0))))
        syntax = tree.Declaration(clause.start, clause.end, (), ())
        reason = "another build takes another branch of an '#if'"
        has_macro = self.parent is not None and any(word[0] == "#" for word in words)
        decl = InactiveDecl(
            "", *self._place, syntax, clause, 0, reason, None if has_macro else words
        )
        decl.header = " ".join(sorted(words))
        return decl

    def _declaring(self, members: Iterable[object], origin: int) -> Iterator[str]:
        """The text that says what they declare, without the types and names that they only use."""
        for member in members:
            if isinstance(member, tree.IfConfig):
                yield from self._declaring((i for c in member.clauses for i in c.items), origin)
            if not isinstance(member, tree.Placed):
                continue
            node, offset = member.node, origin + member.offset
            match node:
                case tree.TypeDecl() | tree.ExtensionDecl():
                    yield from self._declaring(node.members, offset)
                    spans = [(node.start, node.brace)]
                case tree.FunctionDecl():
                    spans = [(node.start, node.name.end)]
                case tree.VariableDecl():
                    spans = [(node.start, node.keyword.end)]
                    spans += ((each.pattern.start, each.pattern.end) for each in node.bindings)
                case tree.MacroExpr():
                    spans = []
                    if node.name not in _PLAIN_DIRECTIVES:
                        yield f"#{node.name}"
                case _:
                    spans = [(node.start, node.end)]
            yield from (self._text(offset + start, offset + end) for start, end in spans)

    @property
    def _place(self) -> tuple[SourceFile, Decl | None]:
        return self.file, self.parent

    def _text(self, start: int, end: int) -> str:
        return self.file.text[self.origin + start : self.origin + end]

    def _headed(self, decl: Decl, end: int) -> Decl:
        decl.header = self._text(decl.syntax.start, end)
        return decl

    def _unread(self, node: tree.Node, reason: str, words: frozenset[str] | None) -> Decl:
        syntax = tree.Declaration(node.start, node.end, (), ())
        unread = UnreadDecl("", *self._place, syntax, node, self.offset, reason, words)
        return self._headed(unread, node.end)

    def _top_level_code(self, node: tree.Statement) -> Decl:
        syntax = tree.Declaration(node.start, node.end, (), ())
        kind = FunctionKind.TOP_LEVEL_CODE
        return FunctionDecl("", *self._place, syntax, node, self.offset, kind, body=node)

    def _nominal(self, node: tree.TypeDecl) -> Decl:
        kind = NominalKind(node.keyword.text)
        decl = NominalDecl(node.name.text, *self._place, node, node.name, self.offset, kind)
        if decl.is_protocol:
            decl.generic_parameters = (GenericParameter("Self", decl, 0),)
        else:
            decl.generic_parameters = _parameters(decl, node.generic_parameters)
        decl.members = outline(self.file, decl, node.members)
        if self.file.module.is_stand_in and not (decl.is_protocol or self.file.module.is_runnable):
            reason = f"the source of '{self.file.module.name}' is not available"
            decl.members.append(Site(self.file, decl, 0, self.origin)._unread(node, reason, None))
        return self._headed(decl, node.brace)

    def _extension(self, node: tree.ExtensionDecl) -> Decl:
        name = self._text(node.extended.start, node.extended.end)
        decl = ExtensionDecl(name, *self._place, node, node.extended, self.offset)
        decl.members = outline(self.file, decl, node.members)
        return self._headed(decl, node.brace)

    def _case(self, node: tree.CaseDecl, element: tree.CaseElement) -> Decl:
        decl = CaseDecl(element.name.text, *self._place, node, element.name, self.offset, element)
        decl.members = _default_arguments(decl, [each.default for each in element.payload or ()])
        return self._headed(decl, node.end)

    def _function(self, node: tree.FunctionDecl) -> Decl:
        name, kind = node.name.text, FunctionKind(node.keyword.text)
        labels = _labels(node, names_are_labels=not is_operator(name))
        decl = FunctionDecl(
            name, *self._place, node, node.name, self.offset, kind, node.parameters, labels
        )
        decl.body = node.body
        self._add_parameters(decl, node)
        return self._headed(decl, node.body.start if node.body else node.end)

    def _subscript(self, node: tree.FunctionDecl) -> Decl:
        labels = _labels(node, names_are_labels=False)
        decl = SubscriptDecl(
            "subscript", *self._place, node, node.name, self.offset, node.parameters, labels
        )
        self._add_parameters(decl, node)
        self._add_accessors(decl, node.accessors)
        return decl

    def _add_parameters(self, decl: Decl, node: tree.FunctionDecl) -> None:
        names = [parameter.name.text for parameter in node.generic_parameters]
        for parameter in node.parameters:
            if "some" in self._text(parameter.start, parameter.end):
                names += map(opaque_parameter_name, opaque_nodes(parameter.type))
        decl.generic_parameters = tuple(GenericParameter(n, decl, i) for i, n in enumerate(names))
        decl.members = _default_arguments(decl, [each.default for each in node.parameters])

    def _properties(self, node: tree.VariableDecl) -> Iterator[Decl]:
        for position, binding in enumerate(node.bindings):
            is_stored = all(each.keyword.text in _OBSERVERS for each in binding.accessors)
            # Such observers watch the superclass's property.
            only_observes = (
                is_stored
                and not binding.value
                and any(m.name == "override" for m in node.modifiers)
            )
            annotation = shared_annotation(node.bindings, position)
            for name, path in _bound_names(binding.pattern, ()):
                decl = PropertyDecl(
                    name.text,
                    *self._place,
                    node,
                    name,
                    self.offset,
                    annotation,
                    path,
                    is_stored and not only_observes,
                )
                self._add_accessors(decl, binding.accessors)
                if is_stored:
                    _add_implicit_members(decl, binding)
                yield decl

    def _add_accessors(self, decl: StorageDecl, accessors: tuple[tree.Accessor, ...]) -> None:
        self._headed(decl, accessors[0].start if accessors else decl.syntax.end)
        for node in accessors:
            kind = _ACCESSOR_KINDS.get(node.keyword.text, FunctionKind.COROUTINE)
            accessor = FunctionDecl(decl.name, self.file, decl, node, node.keyword, 0, kind)
            accessor.body = node.body
            self._headed(accessor, node.body.start if node.body else node.end)
            decl.header += f"\0{node.keyword.text}\0{accessor.header}"
            decl.members.append(accessor)


def shared_annotation(bindings: tuple[tree.Binding, ...], position: int) -> tree.TypeNode | None:
    """In `var a, b: Int` the type is `a`'s too."""
    if bindings[position].type or bindings[position].value:
        return bindings[position].type
    later = next((each for each in bindings[position:] if each.type or each.value), None)
    return later.type if later else None


def implicit_function(
    parent: Decl, kind: FunctionKind, body: tree.Expr | None = None, name: str | None = None
) -> FunctionDecl:
    syntax = tree.Declaration(parent.syntax.start, parent.syntax.end, (), ())
    return FunctionDecl(
        name or parent.name, parent.file, parent, syntax, parent.name_node, 0, kind, body=body
    )


def _add_implicit_members(decl: PropertyDecl, binding: tree.Binding) -> None:
    value = binding.value
    starts_as_nil = isinstance(decl.annotation, tree.OptionalType) and not decl.is_let
    if value is None and starts_as_nil and decl.is_stored:
        value = tree.NilLiteral(binding.start, binding.end)
    if value is not None:
        decl.members.append(implicit_function(decl, FunctionKind.INITIAL_VALUE, value))
    # Observers, `lazy`, wrappers and overrides stand between a use and the stored field.
    owner = decl.parent
    in_class = isinstance(owner, NominalDecl) and owner.kind is NominalKind.CLASS
    if (
        binding.accessors
        or "lazy" in decl.modifiers
        or decl.syntax.attributes
        or (in_class and not decl.is_let)
    ):
        decl.members.append(implicit_function(decl, FunctionKind.GETTER))
        decl.members.append(implicit_function(decl, FunctionKind.SETTER))


def _default_arguments(decl: Decl, defaults: list[tree.Expr | None]) -> list[Decl]:
    """Each generator is named by the position of its parameter."""
    return [
        implicit_function(decl, FunctionKind.DEFAULT_ARGUMENT, default, str(position))
        for position, default in enumerate(defaults)
        if default is not None
    ]


def _parameters(
    owner: Decl, nodes: tuple[tree.GenericParameter, ...]
) -> tuple[GenericParameter, ...]:
    return tuple(GenericParameter(node.name.text, owner, i) for i, node in enumerate(nodes))


def _labels(node: tree.FunctionDecl, *, names_are_labels: bool) -> tuple[str | None, ...]:
    words = (p.label or (p.name if names_are_labels else None) for p in node.parameters)
    if is_operator(node.name.text):
        return (None,) * len(node.parameters)
    return tuple(word.as_label if word else None for word in words)


def _bound_names(
    pattern: tree.Pattern, path: tuple[int, ...]
) -> Iterator[tuple[tree.Word, tuple[int, ...]]]:
    if isinstance(pattern, tree.NameExpr):
        yield pattern.name, path
    elif isinstance(pattern, tree.TupleExpr):
        for index, element in enumerate(pattern.elements):
            inner = (*path, index) if len(pattern.elements) > 1 else path
            yield from _bound_names(element.value, inner)
