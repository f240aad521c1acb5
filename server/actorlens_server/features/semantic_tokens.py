"""Colours each name by what it stands for, and marks the calls that may leave the process."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from actorlens_analysis.cursor.descriptions import Kind, kind_of
from actorlens_analysis.cursor.mentions import Wanted, mentions_in, reading, units
from actorlens_analysis.cursor.symbols import Mention, Role
from actorlens_analysis.semantics.declarations import Location, PropertyDecl
from actorlens_server.features.catalog import LEGEND
from actorlens_server.features.protocol import ContentModified
from actorlens_server.features.session import Session
from actorlens_server.features.slices import in_slices
from actorlens_server.workspace.workspace import Analysed

_TYPES = {
    Kind.STRUCT: "struct",
    Kind.ENUM: "enum",
    Kind.CLASS: "class",
    Kind.ACTOR: "class",
    Kind.PROTOCOL: "interface",
    Kind.ALIAS: "type",
    Kind.TYPE_PARAMETER: "typeParameter",
    Kind.CASE: "enumMember",
    Kind.FUNCTION: "function",
    Kind.METHOD: "method",
    Kind.PROPERTY: "property",
    Kind.VARIABLE: "variable",
    Kind.PARAMETER: "parameter",
}
_KEYWORDS = ("self", "subscript", "deinit")  # the editor's grammar colours these


async def whole(
    session: Session, params: types.SemanticTokensParams
) -> types.SemanticTokens | None:
    return await _tokens(session, params.text_document.uri, None)


async def part(
    session: Session, params: types.SemanticTokensRangeParams
) -> types.SemanticTokens | None:
    return await _tokens(session, params.text_document.uri, params.range)


async def _tokens(
    session: Session, uri: str, within: types.Range | None
) -> types.SemanticTokens | None:
    """A file's first answer checks all its bodies, so other requests are let in between them."""
    analysed = session.attempt(lambda: session.analyse(uri), lambda _: None)
    if analysed is None:
        return None
    text, positions = analysed.file.text, session.positions(analysed.file)
    start, end = 0, len(text)
    if within:
        start, end = (positions.offset(at.line, at.character) for at in (within.start, within.end))

    def wanted(at: Location) -> bool:
        return at.start <= end and start <= at.end

    def steps() -> Iterator[None]:
        for decl, _ in units(analysed.program, analysed.file.members, wanted, other_builds=False):
            reading(analysed.program, decl)
            yield
            if analysed.file.text is not text:
                raise ContentModified

    await in_slices(session, steps())
    return session.attempt(
        lambda: types.SemanticTokens([*_encoded(session, analysed, wanted)]), lambda _: None
    )


def _encoded(session: Session, analysed: Analysed, wanted: Wanted) -> Iterator[int]:
    positions, previous = session.positions(analysed.file), (0, 0)
    for mention in mentions_in(analysed.program, analysed.file, wanted, other_builds=False):
        kind = kind_of(mention.symbol) if mention.symbol else None
        if kind not in _TYPES or mention.text in _KEYWORDS or not wanted(at := mention.location):
            continue
        line, column = positions.position(at.start)
        yield line - previous[0]
        yield column - previous[1] * (line == previous[0])
        yield positions.unit.length(at.text)
        yield LEGEND.token_types.index(_TYPES[kind])
        yield sum(is_set << bit for bit, is_set in enumerate(_modifiers(mention)))
        previous = line, column


def _modifiers(mention: Mention) -> tuple[bool, ...]:
    """In the legend's order."""
    assert mention.symbol is not None
    decl, is_own = mention.symbol.decl, mention.symbol.role is Role.DECLARATION
    return (
        mention.is_declaration,
        is_own and decl.is_static,
        is_own and isinstance(decl, PropertyDecl) and decl.is_let,
        decl.module.is_library,
        is_own and decl.is_distributed,
        mention.is_remote,
    )
