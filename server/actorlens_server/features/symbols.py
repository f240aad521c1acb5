"""Workspace symbols: the distributed methods, by name or by what a log says of a remote call."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_server.features.session import Session
from actorlens_server.workspace.identifiers import Nearest, Spelling, look_up
from actorlens_server.workspace.targets import Found, targets_of


def register(session: Session) -> None:
    @session.feature(types.WORKSPACE_SYMBOL)
    def symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        return session.attempt(lambda: _symbols(session, params.query.strip()), lambda _: [])


def _symbols(session: Session, query: str) -> list[types.SymbolInformation]:
    candidates = targets_of(session.analyse_mentioning("distributed"))
    if named := [each for each in candidates if _abbreviates(query, each.target.name)]:
        return [_symbol(session, each, each.target.name, "") for each in named]
    lookup = look_up(query, candidates)

    def pasted(found: Found, title: str, remark: str) -> types.SymbolInformation:
        # Editors drop a result whose name does not hold the query.
        return _symbol(session, found, f"{title}{found.target.name} · {query}", remark)

    # Half a name, still being typed, is near to everything.
    is_whole = lookup.decoded or lookup.fault or (lookup.sought or "").endswith(")")
    if lookup.nearest and is_whole:
        return [pasted(lookup.nearest.found, "Nearest: ", "; ".join(_differences(lookup.nearest)))]
    on_apple = {Spelling.APPLE_IDENTIFIER: "by Apple's spelling, which is not measured"}
    return [pasted(each.found, "", on_apple.get(each.spelling, "")) for each in lookup.matches]


def _abbreviates(query: str, name: str) -> bool:
    letters = iter(name.casefold())
    return all(each in letters for each in query.casefold() if not each.isspace())


def _differences(nearest: Nearest) -> Iterator[str]:
    for each in nearest.differences:
        yield f"{each.aspect} is {each.actual} here, not {each.given}"
        if each.aspect == "module" and nearest.found.assumed_module:
            yield "that name is only assumed, and the 'module' setting changes it"
    if nearest.doubt:
        yield f"its own identifier is unknown: {nearest.doubt}"


def _symbol(session: Session, found: Found, name: str, remark: str) -> types.SymbolInformation:
    decl = found.target.decl
    is_property = isinstance(decl, PropertyDecl)
    return types.SymbolInformation(
        name=name,
        kind=types.SymbolKind.Property if is_property else types.SymbolKind.Method,
        location=types.Location(
            uri=session.uri_of(decl.file.path), range=session.range_of(decl.location)
        ),
        container_name=remark or decl.module.name,
    )
