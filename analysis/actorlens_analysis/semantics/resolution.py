"""Turns written types into types. A name that cannot be found is unknown, never an error."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, assert_never

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.semantics import (
    associated_types,
    extensions,
    generics,
    inheritance,
    scopes,
    substitution,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    LocalBlock,
    NominalDecl,
    ancestors,
)
from actorlens_analysis.semantics.library import library_type, optional_of
from actorlens_analysis.semantics.outline import opaque_parameter_name
from actorlens_analysis.semantics.queries import query_or
from actorlens_analysis.semantics.types import (
    ANY,
    HOLE,
    ExistentialType,
    FunctionParameter,
    FunctionType,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    TupleType,
    Type,
    UnknownType,
    is_library_type,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def resolve_type(program: Program, node: tree.TypeNode, context: Decl) -> Type:
    """Generic arguments that are left out, as in `let a: Array = ...`, are holes."""
    return substitution.substitute(program, resolve_written(program, node, context), {}, context)


def resolve_written(program: Program, node: tree.TypeNode, context: Decl) -> Type:
    """Without applying the context's requirements, and so fit for reading those."""
    return Resolver(program, context, in_header=False).resolve_whole(node)


def resolve_header(program: Program, node: tree.TypeNode, context: Decl) -> Type:
    """For what a type's members depend on, which therefore cannot see them."""
    return Resolver(program, context, in_header=True).resolve_whole(node)


def resolve_constraints(
    program: Program, node: tree.TypeNode, context: Decl, in_header: bool = False
) -> list[Type]:
    """The parts of `P & Q`, so that an unknown part does not hide the others."""
    if isinstance(node, tree.AttributedType):
        node = node.base
    members = node.members if isinstance(node, tree.CompositionType) else (node,)
    return list(map(Resolver(program, context, in_header).resolve_whole, members))


@query_or(lambda _, alias: UnknownType(alias.name, f"'{alias.name}' is defined by itself"))
def aliased_type(program: Program, alias: AliasDecl) -> Type:
    if alias.syntax.value is None:
        return UnknownType(alias.name, f"'{alias.name}' has no definition")
    return resolve_written(program, alias.syntax.value, alias)


def compose(members: list[Type]) -> Type:
    merged = ANY
    for member in members:
        if isinstance(member, NominalType):
            member = ExistentialType(superclass=member)
        if not isinstance(member, ExistentialType):
            return member
        protocols = {*merged.protocols, *member.protocols}
        merged = ExistentialType(
            tuple(sorted(protocols, key=lambda protocol: (protocol.name, protocol.module.name))),
            merged.superclass or member.superclass,
            merged.is_class_bound or member.is_class_bound,
            merged.bindings + member.bindings,
        )
    return merged


@dataclass(slots=True)
class Resolver:
    program: Program
    context: Decl
    in_header: bool

    def resolve_whole(self, node: tree.TypeNode) -> Type:
        try:
            return self.resolve(node)
        except TooComplexError as error:
            return UnknownType("_", str(error))

    def resolve(self, node: tree.TypeNode) -> Type:
        program, resolve = self.program, self.resolve
        match node:
            case tree.NamedType():
                return self._named(node)
            case tree.OptionalType():
                return optional_of(program, resolve(node.wrapped))
            case tree.ArrayType():
                return library_type(program, "Array", resolve(node.element))
            case tree.DictionaryType():
                return library_type(program, "Dictionary", resolve(node.key), resolve(node.value))
            case tree.TupleType(elements=(only,)):
                return resolve(only.type)
            case tree.TupleType():
                return TupleType(
                    tuple(resolve(each.type) for each in node.elements),
                    tuple(each.label.as_label if each.label else None for each in node.elements),
                )
            case tree.FunctionType():
                return FunctionType(
                    tuple(self.parameter(each.type, each.is_variadic) for each in node.parameters),
                    resolve(node.result),
                    node.effects.is_async,
                    self.throws(node.effects),
                    thrown=resolve(node.effects.thrown_type) if node.effects.thrown_type else None,
                )
            case tree.CompositionType():
                return compose([resolve(member) for member in node.members])
            case tree.PrefixedType():
                return self._prefixed(node)
            case tree.AttributedType():
                base = resolve(node.base)
                if not isinstance(base, FunctionType):
                    return base
                marks = {a.name for a in node.attributes} | {s.text for s in node.specifiers}
                return replace(base, attributes=base.attributes | marks)
            case tree.InlineArrayType() | tree.IntegerType():
                return UnknownType("InlineArray", "integer generic arguments are not modelled")
            case _:
                assert_never(node)

    def parameter(self, node: tree.TypeNode, is_variadic: bool) -> FunctionParameter:
        resolved, marks = self.resolve(node), specifiers_of(node)
        if is_variadic:
            resolved = library_type(self.program, "Array", resolved)
        return FunctionParameter(resolved, "inout" in marks, "isolated" in marks)

    def throws(self, effects: tree.Effects) -> bool:
        if effects.thrown_type is None:
            return effects.throws is not None
        return not is_library_type(self.resolve(effects.thrown_type), "Never")

    def _prefixed(self, node: tree.PrefixedType) -> Type:
        if node.keyword == "~":
            return ANY
        base = self.resolve(node.base)
        if node.keyword in ("each", "repeat"):
            return UnknownType("repeat each _", "parameter packs are not modelled")
        if node.keyword == "any":
            return base
        name = opaque_parameter_name(node)
        for decl in ancestors(self.context):
            for parameter in decl.generic_parameters:
                if parameter.name == name:
                    return parameter
        bounds = compose([base])
        if not isinstance(bounds, ExistentialType):
            return bounds
        arguments = generics.parameters_in_scope(self.program, self.context)
        return OpaqueType(self.context, bounds, arguments)

    def _named(self, node: tree.NamedType) -> Type:
        name = node.name.text
        arguments = tuple(map(self.resolve, node.arguments))
        file = self.context.file
        if file.module.is_stand_in and name == "Unlisted":
            # It stands for what the stand-in leaves out, and would mean nothing to a user.
            module_name = file.module.name
            return UnknownType(module_name, f"the source of '{module_name}' is not available")
        if node.base is None:
            found = self.lookup(name, arguments)
            return found or UnknownType(name, scopes.why_missing(self.program, file, name))
        base = self.resolve(node.base)
        if isinstance(base, UnknownType):
            module = scopes.module_named(self.program, file, base.name)
            decls = scopes.in_module(self.program, module, name, file) if module else []
            if found := self.choose(decls, None, arguments):
                return found
            reason = scopes.why_missing(self.program, file, name) if module else base.reason
            return UnknownType(f"{base.name}.{name}", reason)
        found = self.member(base, name, arguments, is_grouped=isinstance(node.base, tree.TupleType))
        return found or UnknownType(name, scopes.why_missing(self.program, file, name))

    def member(
        self, base: Type, name: str, arguments: tuple[Type, ...], *, is_grouped: bool = False
    ) -> Type | None:
        if name in ("Type", "Protocol"):
            opens = isinstance(base, ExistentialType) and name == "Type" and not is_grouped
            return MetatypeType(base, opens)
        if isinstance(base, ExistentialType):
            decls = [
                decl
                for protocol in base.protocols
                for decl in associated_types.protocol_aliases(self.program, protocol, name)
                if not decl.is_associated_type
            ]
            return self.choose([*decls[:1]], None, arguments)
        if not isinstance(base, NominalType):
            return MemberType(base, name)
        owner, decls_found = associated_types.nested_types(self.program, base, name)
        visible = [decl for decl in decls_found if scopes.is_accessible(decl, self.context.file)]
        if visible[1:]:
            # Modules that do not import each other may each nest a type of this name.
            own = self.context.module
            loaded = scopes.module_imports(self.program, own).read
            visible.sort(key=lambda decl: (decl.module is not own, decl.module not in loaded))
        if visible:
            return self.choose(visible[:1], owner, arguments)
        if decls_found or associated_types.may_be_inferred(self.program, base, name):
            return associated_types.member_type(self.program, base, name)
        return None

    def lookup(self, name: str, arguments: tuple[Type, ...] = ()) -> Type | None:
        for scope in ancestors(self.context):
            if found := self.lookup_in(scope, name, arguments):
                return found
        found = self.choose(
            list(scopes.top_level(self.program, self.context.file, name)), None, arguments
        )
        return found or _BUILT_IN.get(name)

    def lookup_in(self, scope: Decl, name: str, arguments: tuple[Type, ...]) -> Type | None:
        for parameter in scope.generic_parameters:
            if parameter.name == name:
                return parameter
        if isinstance(scope, LocalBlock):
            return self.choose([m for m in scope.members if m.name == name], None, arguments)
        if not isinstance(scope, NominalDecl | ExtensionDecl):
            return None
        if self.in_header and scope is self.context:
            return None
        nominal = extensions.nominal_of(self.program, scope)
        if nominal is None:
            # The extended type may nest a type of any name, but seldom one of the library's.
            visible = scopes.top_level(self.program, scope.file, name)
            if name in _BUILT_IN or visible:
                return None
            return UnknownType(name, f"'{name}' may belong to '{scope.name}', which is not known")
        if name == "Self":
            return generics.self_type(self.program, nominal)
        found = self._type_member(nominal, name, arguments)
        if found is None and nominal.is_protocol and isinstance(scope, ExtensionDecl):
            required = inheritance.required_of_self(self.program, scope)
            if any(associated_types.protocol_aliases(self.program, p, name) for p in required):
                return MemberType(nominal.generic_parameters[0], name)
        if found is None and scope.file.generated_for and isinstance(scope, ExtensionDecl):
            # Generated members stand for ones written inside the type, and see what those see.
            outer = (self.lookup_in(each, name, arguments) for each in ancestors(nominal.parent))
            return next(filter(None, outer), None)
        return found

    def _type_member(
        self, nominal: NominalDecl, name: str, arguments: tuple[Type, ...]
    ) -> Type | None:
        program = self.program
        if nominal.is_protocol:
            aliases = associated_types.protocol_aliases(program, nominal, name)
            if aliases and aliases[0].generic_parameters:
                return self.choose([aliases[0]], None, arguments)
            return MemberType(nominal.generic_parameters[0], name) if aliases else None
        declared = generics.declared_type(program, nominal)
        for parameter in reversed(generics.parameters_in_scope(program, nominal)):
            if parameter.name == name:
                return parameter
        if found := self.member(declared, name, arguments) if name != "Protocol" else None:
            return found
        if name == nominal.name and nominal.parent is not None:
            return self.choose([nominal], None, arguments)
        return None

    def choose(
        self, candidates: list[Decl], owner: NominalType | None, arguments: tuple[Type, ...]
    ) -> Type | None:
        """The type that the first of these declares, as a member of `owner`."""
        decls = [decl for decl in candidates if isinstance(decl, NominalDecl | AliasDecl)]
        if not decls:
            return None
        decl, file = decls[0], self.context.file
        if decls[1:] and scopes.shadowing_rank(decl, file) == scopes.shadowing_rank(decls[1], file):
            return UnknownType(decl.name, f"'{decl.name}' is declared more than once")
        if isinstance(decl, NominalDecl) and decl.is_protocol:
            names = (each.name.text for each in decl.syntax.generic_parameters)
            return ExistentialType((decl,), bindings=tuple(zip(names, arguments, strict=False)))
        own = decl.generic_parameters
        if not arguments:
            arguments = own if self._is_inside(decl) else (HOLE,) * len(own)
        if isinstance(decl, AliasDecl) and arguments and not own:
            # After `typealias Stream = AsyncStream`, the arguments are those of the aliased type.
            bare, count = self.choose([decl], owner, ()), len(arguments)
            if isinstance(bare, NominalType) and bare.arguments.count(HOLE) == count:
                return NominalType(bare.decl, bare.arguments[:-count] + arguments)
        if len(arguments) != len(own):
            return UnknownType(decl.name, f"the generic arguments do not fit '{decl.name}'")
        bindings = generics.bindings_of(self.program, owner) if owner else {}
        bindings.update(zip(own, arguments, strict=True))
        if isinstance(decl, AliasDecl):
            return substitution.substitute(self.program, aliased_type(self.program, decl), bindings)
        parameters = generics.parameters_in_scope(self.program, decl)
        return NominalType(decl, tuple(bindings.get(each, each) for each in parameters))

    def _is_inside(self, decl: Decl) -> bool:
        """Inside a generic type, its bare name means the type with its own parameters."""
        if not decl.generic_parameters or self.in_header:
            return False
        chain = ancestors(self.context)
        return any(extensions.nominal_of(self.program, scope) is decl for scope in chain)


_BUILT_IN: dict[str, Type] = {
    "Any": ANY,
    "AnyObject": ExistentialType(is_class_bound=True),
    "class": ExistentialType(is_class_bound=True),
    "_": HOLE,
}


def specifiers_of(node: tree.TypeNode) -> frozenset[str]:
    if isinstance(node, tree.AttributedType):
        return frozenset(word.text for word in node.specifiers)
    return frozenset()
