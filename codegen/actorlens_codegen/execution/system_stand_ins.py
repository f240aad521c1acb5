"""The Swift that puts the embedded actor system in the place of one that cannot be built."""

from __future__ import annotations

import json
import re

from actorlens_analysis.semantics import scopes, storage
from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.extensions import written_members
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import NominalType, UnknownType
from actorlens_analysis.semantics.unset import why_unreadable
from actorlens_codegen.execution.driver_source import path_of
from actorlens_codegen.execution.initializers import members_of
from actorlens_codegen.execution.sample_values import sample_value

_EMBEDDED = "LocalTestingDistributedActorSystem"
_DEFAULT = "DefaultDistributedActorSystem"
_PARTS = {
    "InvocationEncoder": "LocalTestingInvocationEncoder",
    "InvocationDecoder": "LocalTestingInvocationDecoder",
    "ResultHandler": "LocalTestingInvocationResultHandler",
}
# The end of a sample UUID, or else the first string or number that is no key.
_UUID_END = re.compile(r'(?<=-)[0-9A-F]{12}(?=")')
_SCALAR = re.compile(r'"[^"]*":|"(?P<text>[^"]*)"|(?P<number>\d+)')


def aliases_for(program: Program, actor: NominalDecl, system: UnknownType) -> list[str]:
    """Each may give the actor a system. The first serves the module's other actors too."""
    taken = (
        parameter.type.name
        for member in members_of(program, actor)
        if isinstance(member, FunctionDecl) and member.kind is FunctionKind.INITIALIZER
        for parameter in signature(program, member).parameters
        if parameter.label == "actorSystem" and isinstance(parameter.type, UnknownType)
    )
    names = (_DEFAULT if each == "ActorSystem" else each for each in (system.name, *taken))
    aliases = "".join(
        f"typealias `{name}` = {_EMBEDDED}\n"
        for name in dict.fromkeys(names)
        if name.isidentifier() and not scopes.top_level(program, actor.file, name)
    )
    own = f"extension {path_of(actor)} {{ typealias ActorSystem = {_EMBEDDED} }}"
    return [aliases, aliases + own]


def reduction_of(program: Program, system: NominalType) -> tuple[set[str], str]:
    """The nested types to take out of the system, and the extension that completes what is left."""
    aliases = dict(_PARTS)
    identity = project(program, system, "ActorID", None)
    is_usable = not why_unreadable(program, identity) and is_conforming(
        program, identity, library_decl(program, "Decodable")
    )
    first = json.dumps(sample_value(program, identity, "id"))
    numbered = _numbered(first) if is_usable else None
    if numbered is None:
        aliases["ActorID"], first, numbered = "LocalTestingActorID", '"1"', ('"#"', "#")
    elif not written_members(program, system.decl, "ActorID"):
        aliases["ActorID"] = spell(identity)
    # The first actor has the sample ID, so that a sample reference to an actor is to that one.
    first, others, mark = (json.dumps(each) for each in (first, *numbered))
    declared = "".join(f"public typealias {name} = {held}\n" for name, held in aliases.items())
    name = path_of(system.decl)
    for each in members_of(program, system.decl):
        if not isinstance(each, PropertyDecl) or not each.is_static:
            continue
        if storage.field_type(program, each) == system:
            declared += f"static let `{each.name}` = {name}()\n"
    return set(aliases), (
        f"extension {name}: _StandInSystem {{\n{declared}"
        f"static func _identity(_ number: _Count) -> ActorID {{\n"
        f"_standInIdentity(number, number == 1 ? {first} : {others}, {mark})\n}}\n}}"
    )


def _numbered(sample: str) -> tuple[str, str] | None:
    """The sample with a mark in the place of one value, and that mark."""
    if "#" in sample or "\\" in sample:
        return None
    if found := _UUID_END.search(sample):
        span = found.span()
    elif found := next((each for each in _SCALAR.finditer(sample) if each.lastgroup), None):
        span = found.span(found.lastgroup or 0)
    else:
        return None
    mark = "#" * (12 if found.re is _UUID_END else 1)
    return sample[: span[0]] + mark + sample[span[1] :], mark
