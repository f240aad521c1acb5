"""The exact value of the text in a string literal.

Line ends become LF, the closing delimiter's indentation is removed, and escapes are replaced.
Text that has no value is left out, and noted as a problem.
"""

from __future__ import annotations

import re
from functools import cache
from typing import TypeAlias

from actorlens_analysis.syntax.source import StringSpan

Problem: TypeAlias = tuple[int, int, str]  # a start, an end and a message

_ESCAPES = {"0": "\0", "t": "\t", "n": "\n", "r": "\r", '"': '"', "'": "'", "\\": "\\"}
_OPENING_LINE = re.compile(r"[ \t]*(?=[\r\n])")
_LINE_END = r"(?:\r\n?|\n)"


def text_segments(text: str, start: int, span: StringSpan, problems: list[Problem]) -> list[str]:
    """The text before, between and after the interpolations: one more than there are of those."""
    delimiter = span.hashes + (3 if span.is_multiline else 1)
    first, last = start + delimiter, span.end - delimiter
    margin = ""
    drops_first_line_end = False
    if span.is_multiline:
        content = text[first:last].rstrip(" \t")
        margin = text[first + len(content) : last]
        last = first + len(content) - (2 if content.endswith("\r\n") else 1)
        if blanks := _OPENING_LINE.match(text, first):
            first, drops_first_line_end = blanks.end(), True
        else:
            problems.append(
                (start, first, 'the text of a multi-line string starts on the line after \'"""\'')
            )
    segments = []
    for opener, end in span.interpolations:
        segments.append(
            _value(text, first, opener - 1 - span.hashes, span.hashes, margin, problems)
        )
        first = end
    segments.append(_value(text, first, last, span.hashes, margin, problems))
    if drops_first_line_end:
        segments[0] = segments[0][1:]
    return segments


@cache
def _special_text(hashes: int) -> re.Pattern[str]:
    backslash = r"\\" + "#" * hashes
    return re.compile(
        rf"(?P<joined>{backslash}[ \t]*)?{_LINE_END}(?P<indentation>[ \t]*)"
        rf"|{backslash}(?:u\{{(?P<scalar>[0-9a-fA-F]{{1,8}})\}}|(?P<escape>.?))"
    )


def _value(
    text: str, start: int, end: int, hashes: int, margin: str, problems: list[Problem]
) -> str:
    def replace(match: re.Match[str]) -> str:
        first, last = start + match.start(), start + match.end()
        if (indentation := match["indentation"]) is not None:
            is_empty_line = not indentation and text[last] in "\r\n"
            if not indentation.startswith(margin) and not is_empty_line:
                message = 'this line must be indented at least as far as the closing \'"""\''
                problems.append((last - len(indentation), last + 1, message))
            return ("" if match["joined"] else "\n") + indentation[len(margin) :]
        if match["scalar"]:
            scalar = int(match["scalar"], 16)
            if scalar <= 0x10FFFF and not 0xD800 <= scalar <= 0xDFFF:
                return chr(scalar)
            problems.append((first, last, f"'{match[0]}' is not a Unicode scalar"))
        elif match["escape"] in _ESCAPES:
            return _ESCAPES[match["escape"]]
        elif match["escape"] == "u":
            problems.append(
                (first, last, "a Unicode escape takes one to eight hex digits in braces")
            )
        elif match["escape"].strip():
            problems.append((first, last, f"'{match[0]}' is not an escape that Swift knows"))
        elif not hashes or last < end:  # a raw string may join its last line to nothing
            problems.append((first, last, "this backslash has nothing to escape"))
        return ""

    return _special_text(hashes).sub(replace, text[start:end])
