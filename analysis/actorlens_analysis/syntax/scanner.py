"""One quick pass over a file that finds its blocks, strings, regex literals and comments.

A literal or comment that is never closed ends with its first line, so that it hides no later code.
"""

from __future__ import annotations

import re

from actorlens_analysis.syntax.braces import pair_braces
from actorlens_analysis.syntax.source import BlockSpan, Source, StringSpan
from actorlens_analysis.syntax.vocabulary import PLACEHOLDER_TAIL, words

# Strings are scanned by recursion, so they get a lower limit than brackets do.
STRING_NESTING_LIMIT = 64

PLAIN_STRING = r'"(?!"")(?:[^"\\\r\n]++|\\[^(\r\n])*+"'
_INERT = rf"""
    //[^\r\n]*+ | {PLAIN_STRING} | `[^`\r\n]++` | ` | <(?:{PLACEHOLDER_TAIL})? | \#++(?!["/])
"""
_SKIP_IN_CODE = re.compile(rf"""(?: [^{{}}"/\#`<]++ | {_INERT} )*+""", re.VERBOSE)
_SKIP_IN_INTERPOLATION = re.compile(rf"""(?: [^{{}}"/\#`<()\r\n]++ | {_INERT} )*+""", re.VERBOSE)
_PREAMBLE = re.compile("\ufeff?(?:#![^\r\n]*)?")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_HASHES = re.compile("#*")
_COMMENT_DELIMITER = re.compile(r"/\*|\*/")
_BLANK_REST = re.compile(r"[ \t]*[\r\n]")
_BARE_REGEX = re.compile(r"/(?![ \t])((?:[^/\\\r\n]|\\[^\r\n])++)/(?![/*])")
_REGEX_GROUPING = re.compile(r"\\.|[()\[\]]")
_LAST_WORD = re.compile(r"(?<![\w.])\w+\Z")
_EXPECTS_OPERAND = re.compile(r"(?:\A|[(\[{,;:=]|\s[-+*/%<>!&|^~?=]+|\btry[?!])(?<!\*/)\Z")
_OPERATOR_CHARACTERS = "/=-+*%<>!&|^~?"
_WORDS_BEFORE_OPERANDS = words("""
    await case else endif guard if in return switch throw try where while yield
""")


def scan(text: str) -> Source:
    source = Source(text, _end_of(_PREAMBLE, text, 0))
    scanner = _Scanner(source)
    braces = []
    position = source.start
    while (position := _end_of(_SKIP_IN_CODE, text, position)) < len(text):
        if text[position] in "{}":
            braces.append(position)
            position += 1
            continue
        try:
            position = scanner.skip_literal(position, 0)
        except _UnfinishedError as error:
            end = error.end or _end_of(_REST_OF_LINE, text, position)
            source.add_unfinished(position, end, str(error))
            position = end
    pair_braces(source, braces)
    return source


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


class _UnfinishedError(Exception):
    end: int | None = None  # of the literal, where that is not the end of its first line


class _Scanner:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._text = source.text

    def skip_literal(self, start: int, depth: int) -> int:
        """Passes whatever begins at a `"`, `#` or `/`, and records it."""
        text = self._text
        if text.startswith("/*", start):
            return self._skip_comment(start)
        hashes = _end_of(_HASHES, text, start) - start
        if text[start + hashes] == '"':
            return self._skip_string(start, hashes, depth)
        end = self._extended_regex_end(start, hashes) if hashes else _bare_regex_end(text, start)
        if end is None:
            return start + 1
        self._source.regex_ends[start] = end
        return end

    def _skip_comment(self, start: int) -> int:
        depth = 0
        for delimiter in _COMMENT_DELIMITER.finditer(self._text, start):
            depth += 1 if delimiter[0] == "/*" else -1
            if depth == 0:
                self._source.comment_ends[start] = delimiter.end()
                return delimiter.end()
        raise _UnfinishedError("this comment has no closing '*/'")

    def _extended_regex_end(self, start: int, hashes: int) -> int:
        content = start + hashes + 1
        closer = "/" + "#" * hashes
        excluded = "" if _BLANK_REST.match(self._text, content) else r"\r\n"
        pattern = re.compile(rf"(?:\\.|[^\\{excluded}])*?{closer}", re.DOTALL)
        if match := pattern.match(self._text, content):
            return match.end()
        raise _UnfinishedError(f"this regex literal has no closing '{closer}'")

    def _skip_string(self, start: int, hashes: int, depth: int) -> int:
        if depth >= STRING_NESTING_LIMIT:
            raise _UnfinishedError(f"strings nest more than {STRING_NESTING_LIMIT} deep here")
        text, fence = self._text, "#" * hashes
        position = start + hashes
        is_multiline = text.startswith('"""', position)
        if is_multiline and hashes:
            # `#"""#` is a string of one quotation mark.
            line_end = _end_of(_REST_OF_LINE, text, position)
            is_multiline = text.find('"' + fence, position + 2, line_end) < 0
        quotes = '"""' if is_multiline else '"'
        closer = quotes + fence
        stops = re.compile(
            rf"\\{fence}([^\r\n])|{closer}" + ("" if is_multiline else r"|[\r\n]"),
        )
        position += len(quotes)
        interpolations = []
        while stop := stops.search(text, position):
            position = stop.end()
            if stop[1] == "(":
                try:
                    position = self._skip_interpolation(position, is_multiline, depth)
                except _UnfinishedError as error:
                    error.end = _end_of_multiline_string(text, start, position, closer)
                    raise
                interpolations.append((stop.end() - 1, position))
            elif stop[1] is None:
                if stop[0] != closer or (is_multiline and not _closes(text, start, stop.start())):
                    break
                span = StringSpan(position, hashes, is_multiline, tuple(interpolations))
                self._source.strings[start] = span
                return position
        where = " at the start of a line" if is_multiline else ""
        raise _UnfinishedError(f"this string has no closing '{closer}'{where}")

    def _skip_interpolation(self, position: int, may_span_lines: bool, depth: int) -> int:
        text = self._text
        parentheses = 1
        open_braces = []
        while (position := _end_of(_SKIP_IN_INTERPOLATION, text, position)) < len(text):
            character = text[position]
            if character in '"#/':
                position = self.skip_literal(position, depth + 1)
                continue
            if character in "\r\n" and not may_span_lines:
                break
            if character == "{":
                open_braces.append(position)
            elif character == "}" and open_braces:
                opener = open_braces.pop()
                self._source.blocks[opener] = BlockSpan(opener, position + 1)
            position += 1
            parentheses += (character == "(") - (character == ")")
            if parentheses == 0:
                return position
        raise _UnfinishedError("an interpolation in this string has no closing ')'")


def _closes(text: str, opener: int, quotes: int) -> bool:
    """Whether these three quotes close a multi-line string, rather than open a later one."""
    line_start = quotes
    while text[line_start - 1] in " \t":
        line_start -= 1
    if text[line_start - 1] not in "\r\n":
        return False
    # A line outside the margin is a mistake in any case. Counting quotes tells which mistake.
    outside_margin = re.compile(rf"[\r\n](?![\r\n]|{text[line_start:quotes]})")
    return not (outside_margin.search(text, opener, quotes) and text.count('"""', opener) % 2)


def _end_of_multiline_string(text: str, opener: int, position: int, closer: str) -> int | None:
    """Where a string most likely ends, when its interpolations cannot be followed."""
    quotes = text.find(closer, position) if closer.startswith('"""') else -1
    return quotes + len(closer) if quotes >= 0 and _closes(text, opener, quotes) else None


def _bare_regex_end(text: str, slash: int) -> int | None:
    """Tells `/a+/` from the operators that hold a slash."""
    match = _BARE_REGEX.match(text, slash)
    if not match or not _may_begin_operand(text, slash):
        return None
    pattern = match[1]
    if pattern[-1] in " \t" and not pattern[:-1].endswith("\\"):
        return None
    # In `f(/a).g(/b)` the text between the slashes closes a group that it never opened.
    groups = classes = 0
    for symbol in _REGEX_GROUPING.findall(pattern):
        classes = max(0, classes + (symbol == "[") - (symbol == "]"))
        if not classes:
            groups += (symbol == "(") - (symbol == ")")
        if groups < 0:
            return None
    return match.end()


def _may_begin_operand(text: str, slash: int) -> bool:
    start, end = slash, slash
    while start and text[start - 1] in _OPERATOR_CHARACTERS:
        start -= 1
    while end < len(text) and text[end] in _OPERATOR_CHARACTERS:
        end += 1
    if start and text[start - 1] not in " \t\r\n([{,;:":
        return text[start:slash] == "="
    while start and text[start - 1].isspace():
        start -= 1
    before = text[max(0, start - 16) : start]
    last_word = _LAST_WORD.search(before)
    if last_word and last_word[0] in ("func", "operator"):
        return False
    if not text[end : end + 1].isspace():
        return True
    # A blank on both sides makes an infix operator, as in `a /= b/c`, if an operand precedes it.
    if last_word:
        return last_word[0] in _WORDS_BEFORE_OPERANDS
    return _EXPECTS_OPERAND.search(before) is not None
