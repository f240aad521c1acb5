"""A file's text, with the extent of everything in it that nests or hides braces.

Given a `Source`, any stretch of code can be lexed alone, and a block can be skipped unread.
All positions here are absolute.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class BlockSpan:
    """Code in braces. A missing brace has no width."""

    start: int
    end: int
    missing: Literal["{", "}"] | None = None

    @property
    def content(self) -> tuple[int, int]:
        return self.start + (self.missing != "{"), self.end - (self.missing != "}")


@dataclass(slots=True)
class StringSpan:
    end: int
    hashes: int = 0
    is_multiline: bool = False
    interpolations: tuple[tuple[int, int], ...] = ()  # each with its parentheses


@dataclass(slots=True)
class Source:
    """Each table is keyed by where its entries start."""

    text: str
    start: int  # past a byte order mark and a shebang line
    blocks: dict[int, BlockSpan] = field(default_factory=dict)
    strings: dict[int, StringSpan] = field(default_factory=dict)  # all but the plainest
    regex_ends: dict[int, int] = field(default_factory=dict)
    comment_ends: dict[int, int] = field(default_factory=dict)  # of `/* */` comments
    unfinished: dict[int, tuple[int, str]] = field(default_factory=dict)  # an end, and why
    repaired: list[BlockSpan] = field(default_factory=list)  # the blocks that lack a brace
    _unfinished_starts: list[int] = field(default_factory=list)

    def add_unfinished(self, start: int, end: int, reason: str) -> None:
        """In the order of the text."""
        self.unfinished[start] = end, reason
        self._unfinished_starts.append(start)

    def unfinished_within(self, start: int, end: int) -> tuple[tuple[int, int, str], ...]:
        """Each one's extent, counted from `start`, and why."""
        starts = self._unfinished_starts
        within = starts[bisect_left(starts, start) : bisect_left(starts, end)]
        entries = ((each, *self.unfinished[each]) for each in within)
        return tuple((first - start, last - start, reason) for first, last, reason in entries)

    def indentation(self, offset: int) -> int:
        """How many blanks begin the line that holds the offset."""
        start = self.text.rfind("\n", 0, offset) + 1
        start = max(start, self.text.rfind("\r", start, offset) + 1)
        before = self.text[start:offset]
        return len(before) - len(before.lstrip(" \t"))
