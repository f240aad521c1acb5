"""Pairs the braces of a file.

Braces that balance are paired as Swift pairs them, whatever the indentation. Where they do not,
as few as possible are left without a partner, chosen so that the most pairs line up. Indentation
then tells where each missing partner belongs.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import islice

from actorlens_analysis.syntax.source import BlockSpan, Source

# Each search reads all braces. Past this many, the outermost ones are taken to be the odd ones.
_CAREFUL_SEARCHES = 16

_CODE_LINE = re.compile(r"(?<![^\r\n])([ \t]*+)(?!//)([^\r\n]+)")
_CONTINUES_HEADER = re.compile(r"(?:where|throws|rethrows|async(?! let))\b|->|&&|\|\||[:,]")
_CONTINUED_ON_NEXT_LINE = (",", "(", "&&", "||", " where")
_CASE_LABEL = re.compile(r"(?:case|default|@unknown)\b")
_DIRECTIVE = re.compile(r"[\r\n][ \t]*+#(if|elseif|else|endif)\b")


def pair_braces(source: Source, braces: list[int]) -> None:
    """Fills in `source.blocks`, given the position of every brace outside literals."""
    pairs, odd = _match(source.text, braces, "{")
    if odd or 2 * len(pairs) < len(braces):
        _Repair(source, braces).run()
    else:
        source.blocks.update((start, BlockSpan(start, end + 1)) for start, end in pairs.items())


def _match(text: str, braces: list[int], opener: str) -> tuple[dict[int, int], list[int]]:
    """The pairs, and the openers left over. Read backwards, `}` is the opener."""
    pairs = {}
    stack = []
    for brace in braces:
        if text[brace] == opener:
            stack.append(brace)
        elif stack:
            pairs[stack.pop()] = brace
    return pairs, stack


@dataclass(slots=True)
class _Line:
    start: int  # of its code
    text: str
    indentation: int
    header_indentation: int  # of the line on which its statement begins


def _code_lines(source: Source) -> list[_Line]:
    hidden = sorted(
        [(start, span.end) for start, span in source.strings.items()]
        + [(start - 1, end) for start, end in source.comment_ends.items()]
        + list(source.regex_ends.items()),
        reverse=True,
    )
    lines: list[_Line] = []
    hidden_until = 0
    for match in _CODE_LINE.finditer(source.text):
        start, text, indentation = match.start(2), match[2].rstrip(), len(match[1])
        while hidden and hidden[-1][0] < start:
            hidden_until = max(hidden_until, hidden.pop()[1])
        if start < hidden_until or text.startswith(("#if", "#else", "#endif")):
            continue
        header_indentation = indentation
        if lines and (
            _CONTINUES_HEADER.match(text) or lines[-1].text.endswith(_CONTINUED_ON_NEXT_LINE)
        ):
            header_indentation = min(indentation, lines[-1].header_indentation)
        lines.append(_Line(start, text, indentation, header_indentation))
    return lines or [_Line(0, "", 0, 0)]


def _is_inside(line: _Line, header_indentation: int, may_be_label: bool) -> bool:
    """The labels of a `switch` are usually not indented."""
    is_label = may_be_label and _CASE_LABEL.match(line.text) is not None
    return line.indentation + is_label > header_indentation


class _Repair:
    def __init__(self, source: Source, braces: list[int]) -> None:
        self._source = source
        self._text = source.text
        self._braces = braces
        self._lines = _code_lines(source)
        starts = [line.start for line in self._lines]
        self._line_of = {brace: max(0, bisect_right(starts, brace) - 1) for brace in braces}
        self._is_indented = any(line.indentation for line in self._lines)

    def run(self) -> None:
        stray = self._odd_ones(self._braces[::-1], "}")
        rest = [brace for brace in self._braces if brace not in stray]
        unclosed = self._odd_ones(rest, "{")
        pairs, _ = _match(self._text, [brace for brace in rest if brace not in unclosed], "{")
        blocks = self._source.blocks
        blocks.update((start, BlockSpan(start, end + 1)) for start, end in pairs.items())
        # Inner blocks come first, so that outer ones can step over them.
        for brace in sorted(unclosed, reverse=True):
            self._add(self._unclosed_block(brace))
        for brace in sorted(stray)[:_CAREFUL_SEARCHES]:
            if block := self._unopened_block(brace):
                self._add(block)

    def _add(self, block: BlockSpan) -> None:
        self._source.blocks[block.start] = block
        self._source.repaired.append(block)

    def _odd_ones(self, braces: list[int], opener: str) -> set[int]:
        odd: set[int] = set()
        while True:
            pairs, left_over = _match(self._text, braces, opener)
            if not left_over or len(odd) == _CAREFUL_SEARCHES:
                return odd | set(left_over)
            culprit = self._culprit(braces[braces.index(left_over[-1]) :], pairs)
            odd.add(culprit)
            braces = [brace for brace in braces if brace != culprit]

    def _culprit(self, braces: list[int], pairs: dict[int, int]) -> int:
        """The first of these braces is left over, but one inside it may have taken its partner.

        Setting a brace aside hands its partner to the brace around it, and so on outwards.
        """
        best, best_gain = braces[0], 0
        enclosing = [(best, 0)]
        for brace in braces[1:]:
            if brace in pairs:
                parent, gain = enclosing[-1]
                gain += self._fit(parent, pairs[brace]) - self._fit(brace, pairs[brace])
                enclosing.append((brace, gain))
                if gain > best_gain:
                    best, best_gain = brace, gain
            else:
                enclosing.pop()
        return best

    def _fit(self, one: int, other: int) -> int:
        first, last = self._line_of[min(one, other)], self._line_of[max(one, other)]
        opening, closing = self._lines[first], self._lines[last]
        if first == last:
            return 3
        if closing.indentation not in (opening.indentation, opening.header_indentation):
            return 0
        return 2 if closing.start == max(one, other) else 1

    def _unclosed_block(self, opener: int) -> BlockSpan:
        blocks, braces = self._source.blocks, self._braces
        end = self._end_of_branch(opener, self._end_by_indentation(opener))
        # The block takes whole the blocks that begin in it, and stays inside the one around it.
        inner_end = opener + 1
        while (index := bisect_left(braces, inner_end)) < len(braces) and braces[index] < end:
            if braces[index] not in blocks:
                end = braces[index]
                break
            inner_end = blocks[braces[index]].end
        return BlockSpan(opener, max(inner_end, self._end_of_code(end)), "}")

    def _end_by_indentation(self, opener: int) -> int:
        header = self._lines[self._line_of[opener]]
        if self._is_indented:
            for line in islice(self._lines, self._line_of[opener] + 1, None):
                if not _is_inside(line, header.header_indentation, "switch" in header.text):
                    return line.start
        return len(self._text)

    def _end_of_branch(self, start: int, limit: int) -> int:
        """A block that begins in a branch of an `#if` ends in it."""
        depth = 0
        for directive in _DIRECTIVE.finditer(self._text, start, limit):
            if depth == 0 and directive[1] != "if":
                return directive.start()
            depth += (directive[1] == "if") - (directive[1] == "endif")
        return limit

    def _end_of_code(self, limit: int) -> int:
        """Leaves the blank lines and the `#if` before the next member outside of a block."""
        last_line = self._lines[bisect_left(self._lines, limit, key=lambda line: line.start) - 1]
        end = min(limit, last_line.start + len(last_line.text))
        for match in _CODE_LINE.finditer(self._text, end, limit):
            if match[2].startswith("#if"):
                break
            end = match.end()
        return end

    def _unopened_block(self, closer: int) -> BlockSpan | None:
        """The deeper lines above a stray `}`, if they follow a line that it lines up with."""
        lines, last = self._lines, self._line_of[closer]
        first = last
        while first and _is_inside(lines[first - 1], lines[last].indentation, True):
            first -= 1
        while first < last and lines[first].header_indentation < lines[first].indentation:
            first += 1
        if lines[last].start != closer or first in (0, last):
            return None
        start, header = lines[first].start, lines[first - 1]
        if header.header_indentation != lines[last].indentation or start in self._source.blocks:
            return None
        for block in self._source.blocks.values():
            if (block.start < start < block.end) != (block.start < closer < block.end):
                return None
        return BlockSpan(start, closer + 1, "{")
