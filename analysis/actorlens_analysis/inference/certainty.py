"""Whether the sources at hand show everything that a name could mean.

Unread modules and files, macros, unknown supertypes, `@dynamicMemberLookup`, other branches of an
`#if` and the parts of the library that the prelude leaves out can all add members and overloads.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.inference import checked
from actorlens_analysis.semantics import (
    environment,
    generics,
    inheritance,
    scopes,
    unseen,
)
from actorlens_analysis.semantics.declarations import Decl, Module, NominalDecl
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import ExistentialType, NominalType, OpenedType, Type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_SMALL_PROTOCOLS = frozenset(
    [
        "Actor",
        "DistributedActor",
        "Identifiable",
        "Equatable",
        "Hashable",
        "Comparable",
        "Encodable",
        "Decodable",
        "Error",
        "CustomStringConvertible",
        "CustomDebugStringConvertible",
        "RawRepresentable",
        "CaseIterable",
    ]
)
# The members that the library gives those protocols, apart from `init` and `resolve`, of which the
# prelude has every overload.
_THEIR_MEMBERS = frozenset(
    [
        "actorSystem",
        "allCases",
        "asLocalActor",
        "assertIsolated",
        "assumeIsolated",
        "debugDescription",
        "description",
        "encode",
        "hash",
        "hashValue",
        "id",
        "localizedDescription",
        "preconditionIsolated",
        "rawValue",
        "unownedExecutor",
        "whenLocal",
        "withSerialExecutor",
    ]
)
_STANDARD_FUNCTIONS = (
    "abs",
    "all",
    "any",
    "assert",
    "debugPrint",
    "dump",
    "exchange",
    "extendLifetime",
    "extractIsolation",
    "fatalError",
    "getVaList",
    "isKnownUniquelyReferenced",
    "max",
    "min",
    "numericCast",
    "pointwise",
    "precondition",
    "print",
    "readLine",
    "repeatElement",
    "sequence",
    "stride",
    "swap",
    "transcode",
    "type",
    "unsafe",
    "with",
    "zip",
)


def sees_all_modules(program: Program, module: Module) -> bool:
    imports = scopes.module_imports(program, module)
    return not imports.unread and not any(scopes.why_incomplete(program, m) for m in imports.read)


def is_abstract(receiver: checked.Expression | None) -> bool:
    return receiver is not None and isinstance(receiver.type, environment.ABSTRACT_TYPES)


def sees_all_functions(program: Program, name: str, context: Decl) -> bool:
    """At the top level. Foundation brings the whole C library with it."""
    loaded = scopes.module_imports(program, context.module).read
    return (
        sees_all_modules(program, context.module)
        and program.library["Foundation"] not in loaded
        and not name.startswith(_STANDARD_FUNCTIONS)
        and not unseen.may_declare_globally(program, context.file, name)
    )


def sees_all_members(program: Program, owner: Type, name: str, context: Decl) -> bool:
    """Of this name. With `init`, it also tells that no literal conformance can be hidden."""
    if name in _THEIR_MEMBERS or not name[:1].islower():
        return False
    sources = _sources_of_members(program, owner, context)
    return (
        any(not each.module.is_library for each in sources)
        and sees_all_modules(program, context.module)
        and all(_shows_all(program, each, name) for each in sources)
    )


def _sources_of_members(program: Program, owner: Type, context: Decl) -> list[NominalDecl]:
    """Empty where one of them is not known."""
    owner = OpenedType(owner) if isinstance(owner, ExistentialType) else owner
    found: list[NominalDecl] = []
    if isinstance(owner, environment.ABSTRACT_TYPES):
        bounds = environment.bounds(program, owner, generics.generic_scope(context))
        if bounds.unknown or bounds.superclass:
            return []
        found += bounds.protocols
    elif isinstance(owner, NominalType):
        found += (each.decl for each in inheritance.class_chain(program, owner))
    adoptions = [inheritance.adoptions(program, each) for each in found]
    if any(each.unknown for each in adoptions):
        return []
    return [*found, *(protocol for each in adoptions for protocol in each.protocols)]


@query
def _shows_all(program: Program, nominal: NominalDecl, name: str) -> bool:
    if nominal.module.is_library:
        return nominal.name in _SMALL_PROTOCOLS or is_marker(nominal)
    program.queries.watch(nominal.name)
    return not (
        nominal.attribute("dynamicMemberLookup")
        or unseen.may_declare_member(program, nominal, name)
        # Another build may have it adopt a protocol, or declare it otherwise.
        or any(each.words and nominal.name in each.words for each in program.unread)
    )
