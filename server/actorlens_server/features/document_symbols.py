"""The outline of a file."""

from __future__ import annotations

from collections.abc import Iterable

from lsprotocol import types

from actorlens_analysis.cursor.contents import listed, members_of
from actorlens_analysis.cursor.descriptions import Kind, container_of, kind_of
from actorlens_analysis.cursor.symbols import declared
from actorlens_analysis.semantics.declarations import Decl
from actorlens_server.features.session import Session

_KINDS = {
    Kind.STRUCT: types.SymbolKind.Struct,
    Kind.ENUM: types.SymbolKind.Enum,
    Kind.CLASS: types.SymbolKind.Class,
    Kind.ACTOR: types.SymbolKind.Class,
    Kind.PROTOCOL: types.SymbolKind.Interface,
    Kind.EXTENSION: types.SymbolKind.Namespace,
    Kind.ALIAS: types.SymbolKind.TypeParameter,
    Kind.TYPE_PARAMETER: types.SymbolKind.TypeParameter,
    Kind.CASE: types.SymbolKind.EnumMember,
    Kind.FUNCTION: types.SymbolKind.Function,
    Kind.METHOD: types.SymbolKind.Method,
    Kind.INITIALIZER: types.SymbolKind.Constructor,
    Kind.OPERATOR: types.SymbolKind.Operator,
    Kind.PROPERTY: types.SymbolKind.Property,
    Kind.VARIABLE: types.SymbolKind.Variable,
}


def symbol_kind(decl: Decl) -> types.SymbolKind:
    return _KINDS[kind_of(declared(decl))]


def outline(
    session: Session, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    uri = params.text_document.uri
    analysed = session.analyse(uri)
    decls = list(listed(analysed.file.members if analysed else ()))
    if session.client_offers("text_document.document_symbol.hierarchical_document_symbol_support"):
        return _nested(session, decls)
    for decl in decls:
        decls += members_of(decl)
    return [
        types.SymbolInformation(
            types.Location(uri, session.range_of(decl.locate_node(decl.syntax))),
            decl.full_name,
            symbol_kind(decl),
            container_name=container_of(decl) or None,
        )
        for decl in sorted(decls, key=lambda decl: decl.location.start)
    ]


def _nested(session: Session, decls: Iterable[Decl]) -> list[types.DocumentSymbol]:
    return [
        types.DocumentSymbol(
            name=decl.full_name,
            kind=symbol_kind(decl),
            range=session.range_of(decl.locate_node(decl.syntax)),
            selection_range=session.range_of(decl.location),
            detail="distributed" if decl.is_distributed else None,
            children=_nested(session, members_of(decl)),
        )
        for decl in decls
    ]
