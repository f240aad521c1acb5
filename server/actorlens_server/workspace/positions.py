"""Converts between offsets in code points and an editor's lines and columns.

Only LF, CR and CRLF end a line. A position past the end of its line is that end, and one inside
a character is that character's start.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.syntax.lines import LineIndex


@dataclass(frozen=True, slots=True)
class ColumnUnit:
    codec: str
    size: int

    def length(self, text: str) -> int:
        # An editor may send half of a surrogate pair while the other half is being typed.
        return len(text.encode(self.codec, "surrogatepass")) // self.size


COLUMN_UNITS = {
    "utf-8": ColumnUnit("utf-8", 1),
    "utf-16": ColumnUnit("utf-16-le", 2),
    "utf-32": ColumnUnit("utf-32-le", 4),
}


@dataclass(frozen=True, slots=True)
class Positions:
    text: str
    lines: LineIndex
    unit: ColumnUnit

    def position(self, offset: int) -> tuple[int, int]:
        line, column = self.lines.position(offset)
        return line, self.unit.length(self.text[offset - column : offset])

    def offset(self, line: int, column: int) -> int:
        content = self.lines.line_text(line)
        if content.isascii():
            return self.lines.offset(line, column)
        start = self.lines.offset(line, 0)
        for index, character in enumerate(content):
            column -= self.unit.length(character)
            if column < 0:
                return start + index
        return start + len(content)
