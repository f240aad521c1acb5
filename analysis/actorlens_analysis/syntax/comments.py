"""The `//` comments of a file, which the tree leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from actorlens_analysis.syntax.scanner import PLAIN_STRING, scan

_LANDMARK = re.compile(rf'//[^\r\n]*|{PLAIN_STRING}|["/#]')


def line_comments(text: str) -> Iterator[tuple[int, int]]:
    """Their spans. Slashes inside a literal or a block comment are none."""
    source = scan(text)
    ends = {start: span.end for start, span in source.strings.items()}
    ends |= source.regex_ends | source.comment_ends
    position = source.start
    while found := _LANDMARK.search(text, position):
        if found[0].startswith("//"):
            yield found.span()
        position = ends.get(found.start(), found.end())
