"""A file's text, with the extent of everything in it that nests or hides braces.

Given a `Source`, any stretch of code can be lexed alone, and a block can be skipped unread.
All positions here are absolute.
"""

from __future__ import annotations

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

    def indentation(self, offset: int) -> int:
        """How many blanks begin the line that holds the offset."""
        start = self.text.rfind("\n", 0, offset) + 1
        start = max(start, self.text.rfind("\r", start, offset) + 1)
        before = self.text[start:offset]
        return len(before) - len(before.lstrip(" \t"))
