"""Turns a stretch of code into tokens.

A block is one token, whose inside is lexed only when someone asks for it. Any text gives tokens:
what Swift has no token for becomes an `invalid` one. Positions are absolute.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from sys import intern

from actorlens_analysis.syntax.scanner import PLAIN_STRING
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.vocabulary import (
    COMBINING_MARKS,
    IDENTIFIER_HEAD,
    PLACEHOLDER_TAIL,
    PLAIN_OPERATOR_HEAD,
    VARIATION_SELECTORS,
)

# A list of tokens closes with this many `end` tokens, so that looking ahead needs no bounds check.
LOOKAHEAD = 4


@dataclass(slots=True, eq=False)
class Token:
    """Its kind is a group name of `_TOKEN`, `block`, `regex`, or the punctuation itself."""

    kind: str
    text: str  # with its backticks, so that an escaped word equals no keyword; `{` for a block
    start: int
    end: int
    is_spaced: bool  # blanks or a comment stand before it
    starts_line: bool
    closer: int = 0  # of a `(` or `[`, the index of its partner, if it has one


_BLANKS = r"[ \t\r\n\f\v\0\xa0]*+"
_WORD = rf"(?![0-9{COMBINING_MARKS}])[0-9{IDENTIFIER_HEAD}{COMBINING_MARKS}]++|`[^`\r\n]++`"
_OPERATOR_HEAD = rf"[{PLAIN_OPERATOR_HEAD}]|/(?![/*])|<(?!{PLACEHOLDER_TAIL})"
_OPERATOR_PART = rf"{_OPERATOR_HEAD}|[{COMBINING_MARKS}{VARIATION_SELECTORS}]"
_TOKEN = re.compile(
    rf"""
    {_BLANKS} (?: //[^\r\n]*+ {_BLANKS} )*+
    (?: (?P<word> {_WORD} )
      | (?P<punctuation> [()\[\],;@\\}}] | ::? )
      | (?P<brace> \{{ )
      | (?P<string> {PLAIN_STRING} )
      | (?P<literal> \#*+" | \#++/ | /\* )
      | (?P<operator> (?<![\s(\[{{,;:])(?<!\*/)[?!]
                    | (?:{_OPERATOR_HEAD})(?:{_OPERATOR_PART})*+
                    | \.(?:\.|{_OPERATOR_PART})++ )
      | (?P<dot> \. )
      | (?P<number> (?<=\.)(?<!\.\.)[0-9]++
                  | 0x[0-9a-fA-F][0-9a-fA-F_]*+(?:(?:\.[0-9a-fA-F_]++)?[pP][-+]?[0-9][0-9_]*+)?
                  | 0o[0-7][0-7_]*+ | 0b[01][01_]*+
                  | [0-9][0-9_]*+(?:\.[0-9][0-9_]*+)?(?:[eE][-+]?[0-9][0-9_]*+)? )
      | (?P<directive> \#(?:if|elseif|else|endif)\b )
      | (?P<pound> \# )
      | (?P<placeholder> <{PLACEHOLDER_TAIL} )
      | (?P<invalid> . )
      | (?P<end> \Z ) )
    """,
    re.VERBOSE | re.DOTALL,
)
_UNUSUAL_KINDS = frozenset(("brace", "literal", "operator", "end"))
_OPENERS = {")": "(", "]": "["}


def lex(source: Source, position: int, limit: int) -> list[Token]:
    text, match_token = source.text, _TOKEN.match
    tokens: list[Token] = []
    brackets: list[Token] = []
    is_spaced = starts_line = True
    unopened = {block.start: block for block in source.repaired if block.missing == "{"}
    while match := match_token(text, position, limit):
        kind = match.lastgroup or "end"
        previous_end, (start, position) = position, match.span(match.lastindex or 0)
        if start != previous_end:
            blanks = text[previous_end:start]
            is_spaced = True
            starts_line = starts_line or "\n" in blanks or "\r" in blanks
        spelling = text[start:position]
        if unopened and start in unopened and unopened[start].end <= limit:
            kind, spelling, position = "block", "{", unopened[start].end
        elif kind == "word":
            spelling = intern(spelling)  # trees keep the names, and most are repeated
        elif kind == "punctuation":
            kind = spelling
        elif kind == "dot":
            kind = "."
        elif kind in _UNUSUAL_KINDS:
            if kind == "end":
                break
            if kind == "literal" and start in source.comment_ends:
                position = min(limit, source.comment_ends[start])
                comment = text[start:position]
                is_spaced, starts_line = True, starts_line or "\n" in comment or "\r" in comment
                continue
            kind, position = _settle(source, kind, start, position)
            position = min(limit, position)
            spelling = "{" if kind == "block" else text[start:position]
        token = Token(kind, spelling, start, position, is_spaced, starts_line)
        if kind == "(" or kind == "[":
            brackets.append(token)
        elif kind in _OPENERS and brackets and brackets[-1].kind == _OPENERS[kind]:
            brackets.pop().closer = len(tokens)
        tokens.append(token)
        is_spaced = starts_line = False
    tokens += [Token("end", "", limit, limit, True, True)] * LOOKAHEAD
    return tokens


def lex_block(source: Source, block: Token) -> list[Token]:
    return lex(source, *source.blocks[block.start].content)


def _settle(source: Source, kind: str, start: int, end: int) -> tuple[str, int]:
    """The kind and end of a token whose extent only the scanner knows."""
    if kind == "brace":
        block = source.blocks.get(start)
        return ("block", block.end) if block and block.missing != "{" else ("invalid", end)
    if start in source.regex_ends:
        return "regex", source.regex_ends[start]
    if kind == "operator":
        # In `!/a/` the operator stops where the literal starts.
        slash = source.text.find("/", start, end)
        return kind, slash if slash in source.regex_ends else end
    if start in source.strings:
        return "string", source.strings[start].end
    return "invalid", source.unfinished[start][0] if start in source.unfinished else end
