"""The hover of any name: its declaration, where that stands, and its documentation."""

from __future__ import annotations

import re

from actorlens_analysis.cursor import descriptions
from actorlens_analysis.cursor.doubts import of_other_builds
from actorlens_analysis.cursor.symbols import Mention, Reach, Role
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import is_generic
from actorlens_server.presentation.markup import Block, Code, Inline, Line, Paragraph, Swift

_FENCED = re.compile(r"^[ \t]*```.*\n((?:.*\n)*?)[ \t]*```[ \t]*$", re.MULTILINE)
_LIST_ITEM = re.compile(r"\n(?=\s*(?:[-*+]|\d+\.)\s)")


def hover(program: Program, mention: Mention) -> list[Block]:
    symbol = mention.symbol
    assert symbol is not None
    shown = [symbol, *filter(None, [mention.initializer])]
    blocks: list[Block] = [
        Swift("\n".join(descriptions.declaration_of(program, each, mention.type) for each in shown))
    ]
    remarks: list[Line] = []
    decl, declared = symbol.decl, descriptions.type_of(program, symbol)
    if symbol.role is Role.DECLARATION and not mention.is_declaration:
        remarks.append(
            [
                "In ",
                Code(".".join(filter(None, (decl.module.name, descriptions.container_of(decl))))),
            ]
        )
    if declared and is_generic(declared) and mention.type and mention.type != declared:
        remarks.append(["Here it is ", Code(spell(mention.type))])
    if (held := mention.type or declared) and (reason := descriptions.why_unknown(held)):
        remarks.append([f"Its type is unknown: {reason}"])
    texts = filter(None, map(descriptions.documentation_of, reversed(shown)))
    return blocks + [Paragraph(remarks)] * bool(remarks) + documentation(next(texts, ""))


def unresolved(program: Program, mention: Mention) -> list[Block]:
    """Why a name has no declaration to show. A label shares the doubt of what it is passed to."""
    doubt, file = mention.doubt, mention.location.file
    is_module = mention.text in ("Swift", file.module.name, *(e.module for e in file.imports))
    is_module = is_module and file.text.startswith(".", mention.location.end)
    if doubt is None or is_module or doubt.reach in (Reach.LABEL, Reach.PAYLOAD_LABEL):
        return []
    if elsewhere := of_other_builds(program, mention):
        place = elsewhere[0].location.short_place
        line: Line = [
            f"Declared at {place}, in a branch of ",
            Code("#if"),
            " that this build leaves out. The settings ",
            Code("actorlens.platform"),
            " and ",
            Code("actorlens.defines"),
            " choose the build.",
        ]
        return [Paragraph([line])]
    return [Paragraph([[f"Its declaration is unknown: {doubt.reason}"]])]


def documentation(text: str) -> list[Block]:
    """Only code and paragraphs are told apart, so a comment can bring no link and no image."""
    blocks: list[Block] = []
    for index, part in enumerate(_FENCED.split(text)):
        if index % 2:
            blocks.append(Swift(part.rstrip()))
            continue
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", part)):
            blocks.append(Paragraph([_line(each) for each in _LIST_ITEM.split(paragraph)]))
    return blocks


def _line(text: str) -> list[Inline]:
    parts = re.split(r"`+([^`]+)`+", " ".join(text.split()))
    return [Code(part) if index % 2 else part for index, part in enumerate(parts) if part]
