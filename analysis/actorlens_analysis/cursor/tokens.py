"""The tokens of a text, which tell code from comments and strings even where it does not parse."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from actorlens_analysis.syntax.lexer import LOOKAHEAD, Token, lex, lex_block
from actorlens_analysis.syntax.scanner import scan
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.vocabulary import KEYWORD_TERMINALS


def words_like(text: str, name: str) -> Iterator[Token]:
    """Each word of code that is `name`, or is derived from it as `$name` or `_name` may be."""
    spellings = (name, f"${name}", f"_{name}")
    for tokens in token_lists(scan(text), lambda each: name in text[each.start : each.end]):
        yield from (t for t in tokens if t.kind == "word" and t.text.strip("`") in spellings)


def token_lists(source: Source, enters: Callable[[Token], bool]) -> Iterator[list[Token]]:
    """The file's, and those inside each block and string that is to be entered."""
    pending = [lex(source, source.start, len(source.text))]
    while pending:
        yield (tokens := pending.pop())
        for token in tokens:
            if token.kind in ("block", "string") and enters(token):
                pending += _inside(source, token)


def spelled(name: str) -> str:
    """With backticks, if it is a keyword."""
    return f"`{name}`" if name in KEYWORD_TERMINALS else name


def _inside(source: Source, token: Token) -> list[list[Token]]:
    if token.kind == "block":
        return [lex_block(source, token)]
    span = source.strings.get(token.start)
    return [lex(source, *each) for each in span.interpolations] if span else []


def tokens_around(text: str, offset: int, *, in_literal: bool = False) -> list[Token] | None:
    """Those of the innermost block or interpolation. None in a comment or a literal.

    With `in_literal`, a literal counts as the code that holds it.
    """
    source = scan(text)
    start, end = source.start, len(text)
    while True:
        tokens = lex(source, start, end)[:-LOOKAHEAD]
        before = next((each for each in reversed(tokens) if each.start < offset), None)
        if before and before.kind == "block":
            inner = source.blocks[before.start].content
            if offset <= inner[1]:
                start, end = inner
                continue
        if before and offset < before.end and before.kind in ("string", "regex"):
            span = source.strings.get(before.start)
            spans = (s for s in span.interpolations if s[0] < offset < s[1]) if span else ()
            if (found := next(iter(spans), None)) is None:
                return tokens if in_literal else None
            start, end = found
            continue
        if before and before.kind == "invalid" and offset <= before.end and len(before.text) > 1:
            # A literal or a comment that is not closed yet.
            return tokens if in_literal and '"' in before.text[:2] else None
        return None if _is_in_comment(source, before.end if before else start, offset) else tokens


def _is_in_comment(source: Source, position: int, offset: int) -> bool:
    """Only blanks and comments stand between the two places."""
    text = source.text
    while position < offset:
        if position in source.comment_ends:
            position = source.comment_ends[position]
            if position > offset:
                return True
        elif text.startswith("//", position):
            while position < offset and text[position] not in "\r\n":
                position += 1
            if position == offset:
                return True
        else:
            position += 1
    return False
