"""A quick fix that writes the members that a conformance lacks."""

from __future__ import annotations

import re
from collections.abc import Iterable

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.conformances.access import access_prefix
from actorlens_analysis.rules.conformances.matching import Conformance
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalKind,
    StorageDecl,
)
from actorlens_analysis.semantics.program import Program

_BODY = '{ fatalError("not implemented") }'


def stubs_fix(
    program: Program, conformance: Conformance, requirements: Iterable[Decl], constraint: str = ""
) -> Fix:
    """`constraint` is for the last generic parameter of each ad-hoc requirement."""
    missing = list(requirements)
    lines = [_stub(program, conformance, each, constraint) for each in missing]
    title = (
        f"Add a stub for '{missing[0].full_name}'" if len(missing) == 1 else "Add the missing stubs"
    )
    return Fix(title, (edits.add_members(conformance.holder, lines),))


def _stub(program: Program, conformance: Conformance, requirement: Decl, constraint: str) -> str:
    nominal, syntax = conformance.nominal, requirement.syntax
    start = syntax.attributes[-1].end - syntax.start if syntax.attributes else 0
    header = " ".join(requirement.header[start:].partition("\0")[0].split()).rstrip(" {")
    header = header.replace("( ", "(").replace(" )", ")")
    if constraint and requirement.attribute("_adHoc"):
        header = header.replace(">(", f": {constraint}>(", 1)
    if nominal.is_reference:
        header = re.sub(r"\bmutating ", "", header)
    is_method = not requirement.is_static and requirement.name != "init"
    is_marked = requirement.modifiers & {"distributed", "nonisolated"}
    if nominal.kind is NominalKind.ACTOR and is_method and not is_marked:
        header = f"nonisolated {header}"
    return f"{access_prefix(program, nominal)}{header} {_body(requirement)}"


def _body(requirement: Decl) -> str:
    if not isinstance(requirement, StorageDecl):
        return _BODY
    accessors = [each for each in requirement.members if isinstance(each, FunctionDecl)]
    if [(each.kind, each.header.strip()) for each in accessors] == [(FunctionKind.GETTER, "get")]:
        return _BODY
    return "{ " + " ".join(f"{each.header.strip()} {_BODY}" for each in accessors) + " }"
