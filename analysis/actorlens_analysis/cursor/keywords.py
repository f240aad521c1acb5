"""The keywords that fit each place. Where no name can stand, the tokens before it decide."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from actorlens_analysis.cursor.spots import open_brackets
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.lookahead import closure_signature_end
from actorlens_analysis.syntax.vocabulary import DECLARATION_KEYWORDS, MODIFIERS, words

VALUE_WORDS = ("true", "false", "nil", "try", "await")
TYPE_WORDS = ("Any", "AnyObject", "Self", "any", "some")
STATEMENT_WORDS = words("""
    async break case catch continue default defer do else for func guard if let repeat return
    switch throw var while
""")
DECLARATION_WORDS = sorted(
    word
    for word in DECLARATION_KEYWORDS | MODIFIERS | {"actor"}
    if word[0] != "_" and word not in ("reasync", "yielding")
)
AFTER_POUND = words("""
    if elseif else endif available unavailable warning error
    file fileID filePath line column function isolation
""")
_THROWING = ("throws", "rethrows")
_AFTER_BLOCK = {"if": ("else",), "do": ("catch",), "repeat": ("while",)}
_SWITCH = re.compile(r"\bswitch\b")


def line_before(file: SourceFile, tokens: Sequence[Token], start: int) -> list[Token]:
    """From where the line begins, or a bracket or a block that ends on it. Brackets are empty."""
    found: list[Token] = []
    depth, following = 0, start
    for token in reversed([each for each in tokens if each.end <= start]):
        if not depth and re.search(r"[\r\n]", file.text[token.end : following]):
            break
        depth -= token.kind in ("(", "[")
        if depth < 0:
            break
        if not depth:
            found.append(token)
        depth += token.kind in (")", "]")
        following = token.start
    return found[::-1]


def only_introduces(line: Sequence[Token]) -> bool:
    """Whether these are attributes and modifiers, which a declaration's keyword must follow."""
    return all(
        each.text in MODIFIERS or each.kind in "@()" or (index and line[index - 1].kind == "@")
        for index, each in enumerate(line)
    ) and not (line and line[0].kind == "(")


def _may_end_closure_signature(file: SourceFile, tokens: Sequence[Token], start: int) -> bool:
    before = [each for each in tokens if each.end <= start]
    if not file.text[: before[0].start].rstrip().endswith("{"):
        return False
    keyword = replace(before[-1], kind="word", text="in", closer=0)
    return closure_signature_end([*before, keyword]) == len(before) + 1


def continuations(file: SourceFile, tokens: Sequence[Token], start: int) -> Sequence[str]:
    """The words that carry on what the line has begun."""
    line = line_before(file, tokens, start)
    texts = [each.text for each in line]
    if open_brackets(tokens, start):
        return ()
    if not line:
        above = file.text[:start].rstrip()
        opens_switch = above.endswith("{") and _SWITCH.search(above, above.rfind("\n") + 1)
        return ("case", "default") if opens_switch else ()
    if _may_end_closure_signature(file, tokens, start):
        return ("in", "async", "throws") if texts[-1] in (")", "async") else ("in",)
    if line[-1].kind == "block":
        return next((words for first, words in _AFTER_BLOCK.items() if first in texts), ())
    if {"func", "init"} & set(texts) and "->" not in texts:
        return {")": ("async", *_THROWING), "async": _THROWING}.get(texts[-1], ())
    if texts[0] == "guard" and "else" not in texts:
        return ("else",)
    if texts[0] == "for" and texts[1:]:
        return ("where",) if "in" in texts else ("in",)
    return ()
