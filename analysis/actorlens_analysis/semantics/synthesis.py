"""The members that the compiler writes for a type, as Swift text that is read like any other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    attributes,
    derived,
    derived_coding,
    extensions,
    inheritance,
    storage,
    substitution,
    wrapping,
)
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.outline import outline
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import MemberType, NominalType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@query_or(lambda *_: ())
def synthesized_members(program: Program, nominal: NominalDecl, name: str) -> tuple[Decl, ...]:
    if nominal.is_protocol:
        return ()
    sources = [
        *_implicit(program, nominal, name),
        *derived.members(program, nominal, name),
        *derived_coding.members(program, nominal, name),
    ]
    if not sources:
        return ()
    file = _generated_file(nominal, "struct Generated {\n" + "\n".join(sources) + "\n}")
    (placed,) = file.tree.members
    assert isinstance(placed, tree.Placed) and isinstance(placed.node, tree.TypeDecl)
    return tuple(outline(file, nominal, placed.node.members))


def _generated_file(served: Decl, text: str) -> SourceFile:
    path = f"<generated for {served.name}>"
    return SourceFile(path, served.module, text, parse_file(text), generated_for=served.file)


def _implicit(program: Program, nominal: NominalDecl, name: str) -> list[str]:
    if name in ("id", "actorSystem") and nominal.is_distributed_actor:
        if any(not m.is_static for m in extensions.written_members(program, nominal, name)):
            return []
        return [f"nonisolated let {name}: {'ID' if name == 'id' else 'ActorSystem'}"]
    return _initializers(program, nominal) if name == "init" else []


def _initializers(program: Program, nominal: NominalDecl) -> list[str]:
    written = (m for m in extensions.own_members(program, nominal) if m.name == "init")
    if nominal.kind is NominalKind.ENUM or any("convenience" not in m.modifiers for m in written):
        return []
    if nominal.module.is_library and not nominal.name.startswith("_") and nominal.parent is None:
        # Its initializers would be public API that the real library lacks.
        return [_memberwise(program, nominal)] if _has_hidden_fields(program, nominal) else []
    if storage.hidden_storage(program, nominal) or inheritance.superclass(program, nominal):
        return []
    if nominal.is_distributed_actor:
        return ["init(actorSystem: ActorSystem) { self.actorSystem = actorSystem }"]
    properties = storage.written_properties(program, nominal)
    default = ["init() {}"] * all(wrapping.initial_storage(program, p) for p in properties)
    if nominal.kind is not NominalKind.STRUCT:
        return default
    # The memberwise one serves every call, but cannot be the witness of a protocol's `init()`.
    is_needed = _memberwise_properties(program, nominal) and _adopts_empty_initializer(
        program, nominal
    )
    return [_memberwise(program, nominal), *(default if is_needed else ())]


def _adopts_empty_initializer(program: Program, nominal: NominalDecl) -> bool:
    protocols = inheritance.adoptions(program, nominal).protocols
    asked = (m for each in protocols for m in extensions.written_members(program, each, "init"))
    return any(each.is_requirement and each.full_name == "init()" for each in asked)


def _has_hidden_fields(program: Program, nominal: NominalDecl) -> bool:
    properties = _memberwise_properties(program, nominal)
    is_struct = nominal.kind is NominalKind.STRUCT
    return is_struct and bool(properties) and properties[0].name.startswith("_")


def _memberwise_properties(program: Program, nominal: NominalDecl) -> list[PropertyDecl]:
    return [
        each
        for each in storage.written_properties(program, nominal)
        if not (each.is_let and each.accessor(FunctionKind.INITIAL_VALUE))
        and "lazy" not in each.modifiers
    ]


def _memberwise(program: Program, nominal: NominalDecl) -> str:
    """The parameters' types and defaults come from `memberwise_property`."""
    properties = _memberwise_properties(program, nominal)
    parameters = ", ".join(
        f"`{each.name}` value{index}: _" for index, each in enumerate(properties)
    )
    names = ("_" * wrapping.is_passed_as_wrapper(program, each) + each.name for each in properties)
    values = (
        f"value{index}"
        + "()"
        * (wrapping.is_deferred(program, each) and not wrapping.is_passed_as_wrapper(program, each))
        for index, each in enumerate(properties)
    )
    body = "; ".join(f"self.`{name}` = {value}" for name, value in zip(names, values, strict=True))
    return f"@_memberwise init({parameters}) {{ {body} }}"


def is_memberwise(decl: Decl) -> bool:
    return decl.file.generated_for is not None and decl.attribute("_memberwise") is not None


def memberwise_property(program: Program, decl: Decl, position: int) -> PropertyDecl | None:
    if is_memberwise(decl) and isinstance(decl.parent, NominalDecl):
        return _memberwise_properties(program, decl.parent)[position]
    return None


@query
def resolvable_stub(program: Program, protocol: Decl) -> Decl | None:
    """The actor `$Name` that `@Resolvable` declares."""
    if not isinstance(protocol, NominalDecl) or not protocol.is_protocol:
        return None
    if not protocol.attribute("Resolvable") or attributes.attached_macro(program, protocol):
        return None
    system = MemberType(protocol.generic_parameters[0], "ActorSystem")
    is_fixed = isinstance(substitution.substitute(program, system, {}, protocol), NominalType)
    parameters = "" if is_fixed else "<ActorSystem: DistributedActorSystem>"
    access = "public " if protocol.modifiers & {"public", "package"} else ""
    text = f"{access}distributed actor ${protocol.name}{parameters}: `{protocol.name}` {{}}"
    file = _generated_file(protocol, text)
    return next(iter(outline(file, None, file.tree.members)), None)
