"""Offsets to lines and columns, and back.

Lines and columns count from 0, and columns count code points. A line ends only at LF, CRLF or CR:
a form feed or U+2028 is ordinary text, to Swift and to editors alike.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from io import StringIO
from itertools import accumulate

LINE_END = re.compile(r"\r\n?|\n")


class LineIndex:
    def __init__(self, text: str) -> None:
        self._text = text
        # With the blank, there is a last line even after a final terminator.
        self._starts = [*accumulate(map(len, StringIO(f"{text} ", newline="")), initial=0)][:-1]

    @property
    def line_count(self) -> int:
        """A final terminator opens one more, empty, line."""
        return len(self._starts)

    def position(self, offset: int) -> tuple[int, int]:
        offset = max(0, min(offset, len(self._text)))
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    def offset(self, line: int, column: int) -> int:
        """A position outside the text, or outside its line, gives the nearest one inside."""
        if line < 0:
            return 0
        if line >= self.line_count:
            return len(self._text)
        return self._starts[line] + max(0, min(column, len(self.line_text(line))))

    def line_text(self, line: int) -> str:
        """The line without its terminator; empty where there is no such line."""
        if not 0 <= line < self.line_count:
            return ""
        end = self._starts[line + 1] if line + 1 < self.line_count else len(self._text)
        return self._text[self._starts[line] : end].rstrip("\r\n")
