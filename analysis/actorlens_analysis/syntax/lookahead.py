"""Questions about the tokens ahead that one token of lookahead cannot answer.

Each takes a list of tokens and an index into it, and changes nothing.
"""

from __future__ import annotations

from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.vocabulary import (
    ACCESSORS,
    CONTINUATIONS,
    DECLARATION_KEYWORDS,
    KEYWORD_TERMINALS,
    MODIFIERS,
    NESTING_LIMIT,
    OPENING_ACCESSORS,
    words,
)

_EFFECTS = words("async throws rethrows")
_KEYWORDS_IN_TYPES = words("inout repeat throws rethrows")
_OPERAND_KINDS = words("number string regex pound placeholder \\")
_NEVER_IN_SIGNATURES = {"=", *KEYWORD_TERMINALS} - _KEYWORDS_IN_TYPES
_DETAILED_MODIFIERS = words("fileprivate internal nonisolated open package private public unowned")
_KINDS_IN_SIGNATURES = words("word operator number placeholder , . :: @")


def is_name(token: Token) -> bool:
    return token.kind == "word" and token.text not in KEYWORD_TERMINALS


def is_left_bound(tokens: list[Token], index: int) -> bool:
    return not tokens[index].is_spaced and tokens[index - 1].kind not in ("(", "[", ",", ";", ":")


def is_right_bound(following: Token, left_bound: bool) -> bool:
    if following.is_spaced or following.kind in (")", "]", ",", ";", ":"):
        return False
    return not (left_bound and following.text[0] == ".")


def is_word_on_same_line(token: Token) -> bool:
    """Whether the token makes a keyword of a contextual word before it, as in `copy x`."""
    return token.kind == "word" and not token.starts_line and token.text not in CONTINUATIONS


def is_separate_operand(tokens: list[Token], index: int) -> bool:
    """Whether an operand begins here that cannot be read as going on with the word before it."""
    token = tokens[index]
    if token.starts_line:
        return False
    if token.kind == "operator":
        return token.is_spaced and is_right_bound(tokens[index + 1], False)
    if token.kind in ("(", "[", "."):
        return token.is_spaced
    return token.kind in _OPERAND_KINDS or is_word_on_same_line(token)


def begins_type(token: Token) -> bool:
    if token.kind == "word":
        return is_name(token) or token.text in ("inout", "repeat")
    return token.kind in ("(", "[", "@", "placeholder") or token.text == "~"


def is_function_type(tokens: list[Token], opener: int) -> bool:
    """Whether effects or an arrow follow the parentheses that open here."""
    closer = tokens[opener].closer
    if not closer:
        return False
    after = tokens[closer + 1].text
    if after == "async":
        after = tokens[closer + 2].text
    return after in ("->", "throws")


def is_compound_name(tokens: list[Token], opener: int) -> bool:
    """`(_:to:)`."""
    index = opener + 1
    while tokens[index].kind == "word" and tokens[index + 1].kind == ":":
        index += 2
    return index > opener + 1 and tokens[index].kind == ")"


def after_generic_arguments(tokens: list[Token], opener: int) -> int | None:
    """The index past the `>` that matches this `<`, if all between them could be types."""
    angles = brackets = 0
    for index in range(opener, len(tokens)):
        token = tokens[index]
        if token.kind == "operator":
            for character in token.text.replace("->", ""):
                angles += (character == "<") - (character == ">")
                if angles == 0:
                    return None if brackets else index + 1
                if character not in "<>?!&~.-" or angles > NESTING_LIMIT:
                    return None
            if token.text == "&&" or (token.text[0] in "?!" and token.is_spaced):
                return None
        elif token.kind in ("(", "["):
            brackets += 1
        elif token.kind in (")", "]"):
            brackets -= 1
            if brackets < 0:
                return None
        elif token.kind == "word":
            is_label_or_member = brackets or tokens[index - 1].kind == "."
            if not (is_name(token) or token.text in _KEYWORDS_IN_TYPES or is_label_or_member):
                return None
        elif token.kind not in (".", ",", "@", "::", "number", "placeholder") and not (
            token.kind == ":" and brackets
        ):
            return None
    return None


def opens_generic_arguments(tokens: list[Token], opener: int) -> bool:
    """Tells `f(A<B, C>(d))` from `f(a < b, c > d)`."""
    after = after_generic_arguments(tokens, opener)
    if after is None or (tokens[opener].is_spaced and tokens[after - 1].is_spaced):
        return False
    following = tokens[after]
    if following.starts_line:
        return True
    return not (is_name(following) or following.kind in _OPERAND_KINDS) or following.text == "of"


def after_attribute(tokens: list[Token], at: int) -> int:
    index = at + 1
    while tokens[index].kind == "word" and not tokens[index].starts_line:
        index += 1
        if tokens[index].text.startswith("<"):
            index = after_generic_arguments(tokens, index) or index
        if tokens[index].kind not in (".", "::"):
            break
        index += 1
    return _after_parentheses(tokens, index)


def _after_parentheses(tokens: list[Token], index: int) -> int:
    token = tokens[index]
    if token.kind == "(" and token.closer and not token.starts_line:
        return token.closer + 1
    return index


def after_prefixes(tokens: list[Token], index: int) -> int:
    """The index past all that could be attributes and modifiers."""
    while True:
        token = tokens[index]
        if token.kind == "@":
            index = after_attribute(tokens, index)
        elif token.text in MODIFIERS and (
            token.text != "class" or is_class_modifier(tokens, index)
        ):
            has_detail = tokens[index + 1].closer == index + 3 and tokens[index + 1].kind == "("
            index += 4 if has_detail and token.text in _DETAILED_MODIFIERS else 1
        else:
            return index


def is_class_modifier(tokens: list[Token], index: int) -> bool:
    """Tells `class func f()` and `class final var v` from `class final: Base`."""
    following = tokens[index + 1]
    if following.text in MODIFIERS:
        return tokens[index + 2].kind in ("word", "(") and tokens[index + 2].text != "where"
    return following.text in DECLARATION_KEYWORDS


def is_declaration_keyword(tokens: list[Token], index: int) -> bool:
    text, following = tokens[index].text, tokens[index + 1]
    if text in ("actor", "macro"):
        is_announced = index > 0 and tokens[index - 1].text == "distributed"
        return is_name(following) and (is_announced or not following.starts_line)
    return text in DECLARATION_KEYWORDS


def begins_declaration(tokens: list[Token], index: int) -> bool:
    return is_declaration_keyword(tokens, after_prefixes(tokens, index))


def begins_case_label(tokens: list[Token], index: int) -> bool:
    if tokens[index].kind == "@":
        index = after_attribute(tokens, index)
    return tokens[index].text in ("case", "default")


def first_accessor(tokens: list[Token]) -> str | None:
    """The keyword of the accessor that begins a block; None if the block is a getter's body."""
    index = after_prefixes(tokens, 0)
    keyword = tokens[index].text
    if keyword not in (ACCESSORS if index else OPENING_ACCESSORS):
        return None
    following = tokens[index + 1]
    if following.kind == "(" and following.closer == index + 3:
        return keyword if tokens[index + 4].kind == "block" else None
    is_accessor = following.kind in ("block", "end", "@", ";") or any(
        following.text in group for group in (_EFFECTS, ACCESSORS, MODIFIERS)
    )
    return keyword if is_accessor else None


def closure_signature_end(tokens: list[Token]) -> int:
    """The index past the `in` of the closure with these tokens, or 0 if it has none."""
    index = 0
    while True:
        token = tokens[index]
        if token.text == "in" and tokens[index - 1].kind != ".":
            return index + 1
        if token.closer:
            index = token.closer
        elif token.kind not in _KINDS_IN_SIGNATURES or token.text in _NEVER_IN_SIGNATURES:
            return 0
        index += 1
