"""A short document that can be written as Markdown or as plain text.

Invariant: no text in a document is ever read as markup, whatever characters it holds.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, assert_never
from urllib.parse import quote

from rich.cells import cell_len


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Strong:
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    """To a command of the client's."""

    text: str
    command: str
    argument: object


Inline: TypeAlias = str | Code | Strong | Link
Line: TypeAlias = Sequence[Inline]


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Swift:
    text: str


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    is_numeric: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Inline]]


Block: TypeAlias = Paragraph | Swift | Table


def joined(parts: Iterable[Inline], separator: str = ", ") -> list[Inline]:
    return [each for part in parts for each in (separator, part)][1:]


def markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown_block, blocks))


def plain_text(blocks: Sequence[Block]) -> str:
    """Code and tables are indented under the line before them."""
    return "\n".join(map(_plain_block, blocks))


def _markdown_block(block: Block) -> str:
    match block:
        case Paragraph(lines):
            return "  \n".join("".join(map(_markdown_inline, line)) for line in lines)
        case Swift(text):
            fence = _fence(text, 3)
            return f"{fence}swift\n{text}\n{fence}"
        case Table(columns, rows):
            table = [
                [column.title for column in columns],
                ["--:" if column.is_numeric else ":--" for column in columns],
                *([_markdown_cell(cell) for cell in row] for row in rows),
            ]
            return "\n".join(f"| {' | '.join(line)} |" for line in table)
        case _:
            assert_never(block)


def _markdown_cell(cell: Inline) -> str:
    if isinstance(cell, Code) and "\\|" in cell.text:
        cell = cell.text  # within code, parsers differ on whether this bar ends the cell
    text = _markdown_inline(cell)
    # A table splits its rows before it looks for code.
    return text.replace("|", r"\|") if isinstance(cell, Code) else text


def _markdown_inline(part: Inline) -> str:
    text = _text(part)
    if isinstance(part, Code) and text:
        fence = _fence(text, 1)
        space = " " * (len(fence) > 1)
        return f"{fence}{space}{text}{space}{fence}"
    # A colon or dot inside a word could make it a link.
    escaped = re.sub(r"[\\`*_\[\]<>|&~#$@!]|[:.](?=\S)", r"\\\g<0>", text)
    if isinstance(part, Link):
        # VS Code decodes the query twice, so it must hold no percent sign of its own.
        arguments = json.dumps([part.argument], separators=(",", ":")).replace("%", r"\u0025")
        return f"[{escaped}](command:{part.command}?{quote(arguments, safe='')})"
    return f"**{escaped}**" if isinstance(part, Strong) else escaped


def _fence(text: str, least: int) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(least, longest + 1)


def _plain_block(block: Block) -> str:
    match block:
        case Paragraph(lines):
            return "\n".join("".join(map(_text, line)) for line in lines)
        case Swift(text):
            return "\n".join("  " + line for line in text.split("\n"))
        case Table(columns, rows):
            table = [[column.title for column in columns], *([*map(_text, row)] for row in rows)]
            widths = [max(map(cell_len, cells)) for cells in zip(*table, strict=True)]
            return "\n".join(
                "".join("  " + cell for cell in map(_padded, line, columns, widths)).rstrip()
                for line in table
            )
        case _:
            assert_never(block)


def _padded(text: str, column: Column, width: int) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if column.is_numeric else text + padding


def _text(part: Inline) -> str:
    text = part if isinstance(part, str) else part.text
    return re.sub(r"\s*[\r\n\u2028\u2029]\s*", " ", text)
