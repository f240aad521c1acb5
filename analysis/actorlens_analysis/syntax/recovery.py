"""What to do about a unit that does not parse: where it ends, and what to tell its author."""

from __future__ import annotations

from actorlens_analysis.syntax import lookahead
from actorlens_analysis.syntax.lexer import Token, lex_block
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.units import UnitParser
from actorlens_analysis.syntax.vocabulary import CONTINUATIONS, KEYWORD_TERMINALS

# The first of these that the parser would take names what is missing.
_EXPECTED_CONSTRUCTS = (
    ("NIL", "an expression"),
    ("TILDE", "a type"),
    ("FUNC", "a declaration"),
    ("ACCESSOR", "an accessor such as 'get' or 'set'"),
    ("NAME", "a name"),
    ("LABEL", "a name followed by ':'"),
    ("OPERATOR_NAME", "an operator"),
)
_EXPECTED_SYMBOLS = (
    (("RIGHT_PAREN",), ")"),
    (("RIGHT_BRACKET",), "]"),
    (("RIGHT_ANGLE",), ">"),
    (("GUARD_ELSE",), "else"),
    (("BLOCK", "BODY", "MEMBERS", "CASES", "RELATIONS", "CLOSURE"), "{"),
    (("IN",), "in"),
    (("WHILE",), "while"),
    (("LEFT_PAREN",), "("),
    (("COLON",), ":"),
    (("ARROW",), "->"),
    (("ASSIGN",), "="),
)
_LONGEST_QUOTATION = 30


def broken_unit_end(source: Source, tokens: list[Token], first: int) -> int:
    """The index of the first token after `first` that looks like the start of another unit."""
    if tokens[first].kind == "}":
        return first + 1
    indentation = source.indentation(tokens[first].start)
    # Attributes and modifiers may stand on lines of their own.
    index = lookahead.after_prefixes(tokens, first)
    for prefix in range(first + 1, index + 1):
        if tokens[prefix - 1].kind == "@" and tokens[prefix].starts_line:
            return prefix
    if index > first and tokens[index].kind in ("directive", "end", ";", "}"):
        return index
    is_stray_argument = tokens[first + 1].kind == ":"  # of a call that lacks its `(`
    while True:
        index = _after_brackets(tokens, index)
        token = tokens[index]
        if token.kind in ("end", ";", "directive", "}"):
            return index
        if is_stray_argument and tokens[index - 1].kind == "," and tokens[index + 1].kind == ":":
            continue
        if token.starts_line and (
            _surely_begins_declaration(tokens, index)
            or (source.indentation(token.start) <= indentation and not _continues(token))
        ):
            return index


def _after_brackets(tokens: list[Token], index: int) -> int:
    closer = tokens[index].closer
    # Brackets with a declaration between them are two mistakes that happen to match.
    if closer and not any(
        tokens[inner].starts_line and _surely_begins_declaration(tokens, inner)
        for inner in range(index + 1, closer)
    ):
        return closer + 1
    return index + 1


def _surely_begins_declaration(tokens: list[Token], index: int) -> bool:
    keyword = lookahead.after_prefixes(tokens, index)
    # `let` also begins a line in a condition or a pattern, and any keyword may be a label.
    is_in_list = tokens[index - 1].text in (",", "(", "guard", "if", "while")
    return (
        lookahead.is_declaration_keyword(tokens, keyword)
        and tokens[keyword + 1].kind != ":"
        and not (is_in_list and tokens[index].text in ("let", "var"))
    )


def _continues(token: Token) -> bool:
    return token.kind in (")", "]", ".", ",", "block", "operator") or token.text in CONTINUATIONS


def words_in(source: Source, tokens: list[Token]) -> tuple[str, ...]:
    """Every distinct word in these tokens and in the blocks among them."""
    found: dict[str, None] = {}
    pending = tokens[::-1]
    while pending:
        token = pending.pop()
        if token.kind == "block":
            pending += reversed(lex_block(source, token))
        elif token.kind in ("word", "operator"):
            found[token.text.strip("`")] = None
    return tuple(found)


def explain(
    source: Source, tokens: list[Token], first: int, stop: int, failed: UnitParser
) -> tuple[Token, str]:
    """The token to underline, and the message."""
    index = min(failed.index, stop)
    token, previous = tokens[index], tokens[index - 1]
    if failed.problem:
        return token, failed.problem
    is_cut_short = index > first and (index == stop or token.kind == "end")
    if not is_cut_short and (problem := _problem_of_token(source, token)):
        return token, problem
    if not is_cut_short and failed.automaton.is_complete() and index > first:
        if token.kind == "word" and token.text not in CONTINUATIONS and token.is_spaced:
            return token, f"expected a new line or ';' before {_quoted(token)}"
        return token, f"{_quoted(token)} does not belong here"
    expected = _expected(failed)
    if is_cut_short:
        return previous, f"expected {expected} after {_quoted(previous)}"
    if expected == "a name" and token.text in KEYWORD_TERMINALS:
        return token, f"'{token.text}' is a keyword; as a name it needs backticks"
    return token, f"expected {expected}, found {_quoted(token)}"


def _problem_of_token(source: Source, token: Token) -> str | None:
    if token.kind == "}":
        return "this '}' has no '{' to close"
    if token.kind != "invalid":
        return None
    if token.start in source.unfinished:
        return source.unfinished[token.start][1]
    if token.text == "{":
        return "this '{' has no closing '}'"
    if token.text in ("'", "“", "”", "‘", "’"):
        return "Swift writes strings and characters between straight double quotes"
    shown = f"'{token.text}'" if token.text.isprintable() else f"U+{ord(token.text[0]):04X}"
    return f"the character {shown} has no meaning here"


def _expected(failed: UnitParser) -> str:
    accepts = failed.automaton.accepts
    if accepts("RETURN"):
        return "a statement"
    if accepts("DEFAULT"):
        return "'case' or 'default'"
    if accepts("BLOCK") and accepts("NIL"):
        return "a pattern or '{'"
    for terminal, construct in _EXPECTED_CONSTRUCTS:
        if accepts(terminal):
            return construct
    for terminals, symbol in _EXPECTED_SYMBOLS:
        if any(accepts(terminal) for terminal in terminals):
            return f"',' or '{symbol}'" if symbol in ")]>" and accepts("COMMA") else f"'{symbol}'"
    return "more code"


def _quoted(token: Token) -> str:
    if token.kind == "string":
        return "a string"
    text = token.text.partition("\n")[0].partition("\r")[0]
    return f"'{text[:_LONGEST_QUOTATION]}…'" if len(text) > _LONGEST_QUOTATION else f"'{text}'"
