"""Chooses the terminal that a word, an operator or a block stands for.

Swift's ambiguities live here and not in the grammar. Each choice asks the parser which terminals
could come next, so where several could, the order of the questions decides.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from actorlens_analysis.syntax import lookahead, vocabulary
from actorlens_analysis.syntax.lexer import Token, lex_block
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.vocabulary import KEYWORD_TERMINALS, words

Accepts: TypeAlias = Callable[[str], bool]

_CONTEXTUAL_WORDS = (
    vocabulary.MODIFIERS
    | vocabulary.SPECIFIERS
    | vocabulary.TYPE_PREFIXES
    | vocabulary.OPERAND_MARKS
    | vocabulary.ACCESSORS
    | words("actor await discard macro of unsafe yield")
)
_SPECIAL_WORDS = _CONTEXTUAL_WORDS.union(KEYWORD_TERMINALS)
_AFTER_LABELS = words(": :: word")
_JUMPS = words("break continue")
SIMPLE_TERMINALS = {
    "number": "NUMBER",
    "regex": "REGEX",
    ":": "COLON",
    "::": "DOT",
    "\\": "BACKSLASH",
}
_TYPE_LEVEL_OPERATORS = {
    "=": "ASSIGN",
    "->": "ARROW",
    "&": "AMPERSAND",
    "==": "SAME_TYPE",
    "...": "ELLIPSIS",
    "~": "TILDE",
    "-": "MINUS",
}
_ATTRIBUTES_WITHOUT_ARGUMENTS = words("autoclosure concurrent escaping MainActor Sendable")
_TYPE_ATTRIBUTES_WITH_ARGUMENTS = words("convention differentiable isolated")


def plain_terminal(tokens: list[Token], index: int) -> str | None:
    """For the two thirds of all tokens that leave nothing to ask the parser."""
    token = tokens[index]
    if token.kind == "word":
        is_plain = (
            token.text not in _SPECIAL_WORDS
            and tokens[index + 1].kind not in _AFTER_LABELS
            and tokens[index - 1].text not in _JUMPS
            and token.text[0] not in "`$"
        )
        return "NAME" if is_plain else None
    if token.kind == ".":
        return None if tokens[index + 1].is_spaced else "DOT"
    return SIMPLE_TERMINALS.get(token.kind)


# Words


def choose_word(tokens: list[Token], index: int, accepts: Accepts) -> str:
    text, following = tokens[index].text, tokens[index + 1]
    previous = tokens[index - 1]
    if previous.kind in (".", "::", "@", "pound") and not tokens[index].starts_line:
        return "NAME"
    if following.kind == ":":
        if label := _label(tokens, index, accepts):
            return label
    elif following.kind == "word" and tokens[index + 2].kind == ":" and accepts("FIRST_NAME"):
        return "FIRST_NAME"
    if text in KEYWORD_TERMINALS:
        return _keyword(tokens, index, accepts)
    is_after_jump = previous.text in _JUMPS and not tokens[index].starts_line
    if is_after_jump and accepts("JUMP_TARGET"):
        return "JUMP_TARGET"
    return _contextual_word(tokens, index, accepts) if text in _CONTEXTUAL_WORDS else "NAME"


def _label(tokens: list[Token], index: int, accepts: Accepts) -> str | None:
    labeled = tokens[index + 2]
    if accepts("LABEL"):
        return "LABEL"
    if labeled.kind == "block" and tokens[index].text != "default" and accepts("CLOSURE_LABEL"):
        return "CLOSURE_LABEL"
    is_statement = labeled.text in vocabulary.LABELED_STATEMENTS
    if is_statement and lookahead.is_name(tokens[index]) and accepts("STATEMENT_LABEL"):
        return "STATEMENT_LABEL"
    return None


def _keyword(tokens: list[Token], index: int, accepts: Accepts) -> str:
    token = tokens[index]
    text = token.text
    if text in vocabulary.IMPORT_KINDS and not token.starts_line and accepts("IMPORT_KIND"):
        return "IMPORT_KIND"
    match text:
        case "else":
            return "ELSE" if accepts("ELSE") else "GUARD_ELSE"
        case "case" if accepts("ENUM_CASE"):
            return "ENUM_CASE"
        case "init" if accepts("ACCESSOR"):
            return "ACCESSOR"
        case "class" if lookahead.is_class_modifier(tokens, index):
            return "MODIFIER"
        case "class" if not lookahead.is_name(tokens[index + 1]) and accepts("TYPE_PREFIX"):
            return "NAME"  # `protocol P: class`
        case "repeat" if tokens[index + 1].kind != "block":
            return "TYPE_PREFIX" if accepts("TYPE_PREFIX") else "MARK"
    return KEYWORD_TERMINALS[text]


def _contextual_word(tokens: list[Token], index: int, accepts: Accepts) -> str:
    text, following = tokens[index].text, tokens[index + 1]
    if text in vocabulary.ACCESSORS:
        return "ACCESSOR" if accepts("ACCESSOR") else "NAME"
    # First in a closure's signature, `async` is a parameter.
    if text in ("async", "reasync") and index > 0 and accepts("ASYNC"):
        begins_binding = tokens[index].starts_line and following.text in ("let", "var")
        return "MODIFIER" if begins_binding and not following.starts_line else "ASYNC"
    if text in vocabulary.MODIFIERS and _is_modifier(tokens, index, accepts):
        return "MODIFIER"
    if text in ("weak", "unowned") and following.kind in ("word", "(") and accepts("OWNERSHIP"):
        return "OWNERSHIP"
    if text in vocabulary.SPECIFIERS and lookahead.begins_type(following) and accepts("SPECIFIER"):
        has_detail = text == "nonisolated" and tokens[index + 2].text == "nonsending"
        return "DETAILED_SPECIFIER" if has_detail else "SPECIFIER"
    is_type_prefix = text in vocabulary.TYPE_PREFIXES and lookahead.begins_type(following)
    if is_type_prefix and accepts("TYPE_PREFIX"):
        return "TYPE_PREFIX"
    is_binder = text == "borrowing" and lookahead.is_word_on_same_line(following)
    if is_binder and accepts("BINDER") and accepts("IS"):
        return "BINDER"
    terminal = _word_before_operand(tokens, index)
    return terminal if terminal and accepts(terminal) else "NAME"


def _is_modifier(tokens: list[Token], index: int, accepts: Accepts) -> bool:
    if not accepts("MODIFIER"):
        return False
    if not accepts("RETURN"):
        return True  # no expression could start here
    after = lookahead.after_prefixes(tokens, index)
    if tokens[after].kind == "pound":
        return not tokens[after].starts_line
    return lookahead.is_declaration_keyword(tokens, after)


def _word_before_operand(tokens: list[Token], index: int) -> str | None:
    text, following = tokens[index].text, tokens[index + 1]
    match text:
        case "actor" | "macro" if lookahead.is_declaration_keyword(tokens, index):
            return "TYPE_KEYWORD" if text == "actor" else "MACRO"
        case "of":
            return None if tokens[index].starts_line else "OF"
        case "await":
            is_operand = following.kind in ("(", "[", "block") or (
                following.starts_line and following.kind != "end"
            )
            return (
                "MARK" if is_operand or lookahead.is_separate_operand(tokens, index + 1) else None
            )
        case "unsafe" if lookahead.is_separate_operand(tokens, index + 1):
            return "MARK"
        case "yield" if lookahead.is_separate_operand(tokens, index + 1):
            return "YIELD"
        case "discard" if lookahead.is_word_on_same_line(following):
            return "YIELD"
    is_mark = text in vocabulary.OPERAND_MARKS and lookahead.is_word_on_same_line(following)
    return "MARK" if is_mark else None


def begins_type_expression(tokens: list[Token], index: int, accepts: Accepts) -> bool:
    """Whether a type that would not parse as an expression starts here, where one is expected."""
    token, following = tokens[index], tokens[index + 1]
    if token.kind == "(":
        is_type = lookahead.is_function_type(tokens, index)
    elif token.text in ("any", "some"):
        is_type = not following.starts_line and (
            (lookahead.is_name(following) and following.text != "of")
            or (following.text == "~" and lookahead.is_right_bound(tokens[index + 2], False))
            or (following.kind == "(" and following.is_spaced)
        )
    else:
        # At the start of a statement, an attribute or `nonisolated` belongs to a declaration.
        is_type = (
            (token.kind == "@" or tokens[index + 2].text == "nonsending")
            and tokens[index - 1].kind in ("(", "[", ",", ":")
            and not accepts("FUNC")
        )
    return is_type and accepts("TYPE_START")


def takes_arguments(tokens: list[Token], opener: int, is_on_declaration: bool) -> bool:
    """Tells the parentheses of `@convention(c)` from those of `@escaping (Int) -> Void`."""
    token, name = tokens[opener], tokens[opener - 1].text
    if token.starts_line or not token.closer:
        return False
    if is_on_declaration:
        return True
    if lookahead.is_function_type(tokens, opener) or name in _ATTRIBUTES_WITHOUT_ARGUMENTS:
        return False
    return not token.is_spaced or name in _TYPE_ATTRIBUTES_WITH_ARGUMENTS


# Operators


def choose_operator(
    tokens: list[Token], index: int, text: str, accepts: Accepts
) -> tuple[str, int]:
    """The terminal that the rest of an operator token begins with, and its length.

    Types take an operator apart: in `[A<B<C>>?]` each of `>>?` is a terminal.
    """
    token, following = tokens[index], tokens[index + 1]
    left_bound = text != token.text or lookahead.is_left_bound(tokens, index)
    first = text[0]
    if accepts("OPERATOR_NAME"):
        opens_generics = len(text) > 1 and text[-1] == "<" and following.kind == "word"
        is_function = tokens[index - 1].text == "func"
        return "OPERATOR_NAME", len(text) - (opens_generics and is_function)
    if first in "?!" and (
        left_bound or (tokens[index - 1].text == "init" and accepts("LEFT_PAREN"))
    ):
        return ("OPTIONAL" if first == "?" else "UNWRAP"), 1
    if first == ">" and accepts("RIGHT_ANGLE"):
        return "RIGHT_ANGLE", 1
    if (
        first == "<"
        and accepts("LEFT_ANGLE")
        and (not accepts("BINARY") or _opens_generic_arguments(tokens, index, text))
    ):
        return "LEFT_ANGLE", 1
    if text in _TYPE_LEVEL_OPERATORS and accepts(_TYPE_LEVEL_OPERATORS[text]):
        return _TYPE_LEVEL_OPERATORS[text], len(text)
    if not accepts("BINARY"):
        if tokens[index - 1].kind == "::":
            return "NAME", len(text)
        if following.kind in (")", ",", "]") and tokens[index - 1].kind in ("(", ",", "[", ":"):
            return "OPERATOR_VALUE", len(text)
        if not accepts("PREFIX"):
            for spelling in ("...", "->", "&", "."):
                terminal = _TYPE_LEVEL_OPERATORS.get(spelling, "DOT")
                if text.startswith(spelling) and accepts(terminal):
                    return terminal, len(spelling)
    elif text[:2] in (".", ".?", ".!") and left_bound and not accepts("POSTFIX"):
        return "DOT", 1  # in a key path, such as `\A.?.b`
    return _operator_by_spacing(text, left_bound, following), len(text)


def _opens_generic_arguments(tokens: list[Token], index: int, text: str) -> bool:
    # Operators such as `<>`, `<&>` and `<<` are common, and no generic arguments begin that way.
    if text == "<>":
        return not tokens[index].is_spaced and tokens[index + 1].kind in (".", "(")
    return text in ("<", "<~", "<-") and lookahead.opens_generic_arguments(tokens, index)


def _operator_by_spacing(text: str, left_bound: bool, following: Token) -> str:
    if text == "?":
        return "QUESTION"
    if text == "->":
        return "ARROW"
    if text == "=" or left_bound == lookahead.is_right_bound(following, left_bound):
        return "BINARY"
    return "POSTFIX" if left_bound else "PREFIX"


# Blocks


def choose_block(source: Source, tokens: list[Token], index: int, accepts: Accepts) -> str:
    token = tokens[index]
    may_trail = accepts("TRAILING_CLOSURE")
    if accepts("BLOCK"):
        is_closure = may_trail and _condition_goes_on(tokens[index + 1])
        return "TRAILING_CLOSURE" if is_closure else "BLOCK"
    if accepts("CASES"):
        is_closure = (
            may_trail
            and _condition_goes_on(tokens[index + 1])
            and not lookahead.begins_case_label(lex_block(source, token), 0)
        )
        return "TRAILING_CLOSURE" if is_closure else "CASES"
    if accepts("ACCESSORS") and not (may_trail and not _holds_observers(source, token)):
        return "ACCESSORS"
    if may_trail:
        return "TRAILING_CLOSURE"
    return next((kind for kind in ("BODY", "MEMBERS", "RELATIONS") if accepts(kind)), "CLOSURE")


def _condition_goes_on(following: Token) -> bool:
    """Whether the braces before this token are a closure in a condition, and not the body."""
    if following.kind in ("block", ",") or following.text == "where":
        return True
    continues = following.kind in (".", "(", "[", "operator") or following.text in ("as", "is")
    return continues and not following.starts_line


def _holds_observers(source: Source, block: Token) -> bool:
    return lookahead.first_accessor(lex_block(source, block)) in vocabulary.OBSERVERS
