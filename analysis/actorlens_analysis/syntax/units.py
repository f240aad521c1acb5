"""Parses one unit, such as a member or a statement, from a list of tokens.

The grammar itself finds where a unit ends: at the first token that begins a line and cannot go on
with it. Blocks and strings inside the unit are handed back unread.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from actorlens_analysis.syntax import choices, directives, lookahead
from actorlens_analysis.syntax.automaton import Automaton, RejectedError
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.terminal import Enclosure, Terminal
from actorlens_analysis.syntax.vocabulary import NESTING_LIMIT, words

TOO_DEEP = f"the code nests more than {NESTING_LIMIT} levels deep here"

_SEPARATORS = words("; directive }")
_LABEL_STARTS = words("@ case default")
_TYPE_OPENING_WORDS = words("any some nonisolated")
# Others, such as `get set` or `case 1: f()`, need no line end between them.
_NEEDS_SEPARATOR = words("member statement")


@dataclass(slots=True)
class Enclosed:
    """A block or a string, which is read once the unit around it has parsed."""

    terminal_type: str
    terminal: Enclosure
    token: Token
    depth: int


class UnitParser:
    """After `parse`, `index` is past the unit, or at the token that does not fit."""

    def __init__(
        self, source: Source, tokens: list[Token], start_symbol: str, origin: int, depth: int
    ) -> None:
        self.automaton = Automaton(start_symbol)
        self.index = 0
        self.enclosed: list[Enclosed] = []
        self.placeholders: list[Token] = []
        self.anonymous_parameter_count = 0
        self.problem: str | None = None  # where the grammar cannot explain a failure
        self._source = source
        self._tokens = tokens
        self._origin = origin
        self._accepts = self.automaton.accepts
        self._needs_separator = start_symbol in _NEEDS_SEPARATOR
        self._outer_depth = self._depth = depth
        self._may_end = False
        self._has_attribute = self._attribute_is_on_declaration = False
        self._conditional_attributes_end = 0

    def parse(self, index: int, stop: int) -> bool:
        """Whether a whole unit starts at the index. No token from `stop` on is part of it."""
        tokens, origin, feed = self._tokens, self._origin, self.automaton.feed
        first = self.index = index
        try:
            while index < stop:
                token = tokens[index]
                if self._depth != self._outer_depth or index == first:
                    may_end = False
                else:
                    may_end = (
                        token.starts_line
                        or not self._needs_separator
                        or token.kind in _SEPARATORS
                        or (
                            token.text in _LABEL_STARTS
                            and lookahead.begins_case_label(tokens, index)
                        )
                    )
                self._may_end = may_end
                if not may_end and (kind := choices.plain_terminal(tokens, index)):
                    feed(kind, Terminal(token.start - origin, token.end - origin, token.text))
                    index += 1
                else:
                    index += _READERS.get(token.kind, UnitParser._read_other)(self, token)
                self.index = index
        except RejectedError:
            if self.problem or not self._may_end:
                return False
        return self.automaton.is_complete()

    def _feed(self, terminal_type: str, text: str, start: int, end: int) -> None:
        if self._may_end:
            self._go_on_with(terminal_type)
        self.automaton.feed(terminal_type, Terminal(start - self._origin, end - self._origin, text))

    def _go_on_with(self, terminal_type: str) -> None:
        """A rejected terminal can leave reductions behind, so ask first where the unit may end."""
        if not self._accepts(terminal_type):
            raise RejectedError
        self._may_end = False

    def _feed_token(self, terminal_type: str, token: Token) -> int:
        self._feed(terminal_type, token.text, token.start, token.end)
        return 1

    def _feed_through(self, terminal_type: str, text: str, last: int) -> int:
        """Feeds all tokens up to and including the last as one terminal."""
        tokens = self._tokens
        self._feed(terminal_type, text, tokens[self.index].start, tokens[last].end)
        return last + 1 - self.index

    def _fail(self, problem: str) -> RejectedError:
        self.problem = problem
        return RejectedError()

    # Each of these feeds what begins with the token, and tells how many tokens that took.

    def _read_other(self, token: Token) -> int:
        return self._feed_token(choices.SIMPLE_TERMINALS.get(token.kind, "INVALID"), token)

    def _read_closer(self, token: Token) -> int:
        kind = "RIGHT_PAREN" if token.kind == ")" else "RIGHT_BRACKET"
        self._feed(kind, token.text, token.start, token.end)
        self._depth -= 1
        return 1

    def _read_comma(self, token: Token) -> int:
        return 1 if self._is_trailing_comma() else self._feed_token("COMMA", token)

    def _read_placeholder(self, token: Token) -> int:
        self._feed_token("PLACEHOLDER" if self._accepts("PLACEHOLDER") else "NAME", token)
        self.placeholders.append(token)
        return 1

    def _announce_type(self, token: Token) -> None:
        if choices.begins_type_expression(self._tokens, self.index, self._accepts):
            self._feed("TYPE_START", "", token.start, token.start)

    def _read_word(self, token: Token) -> int:
        tokens, index, text = self._tokens, self.index, token.text
        following = tokens[index + 1]
        is_selector = following.kind == "::" and tokens[index - 1].kind in (".", "pound")
        if is_selector and not self._accepts("FUNC"):
            return 2  # a member or a macro is looked up without its module selector
        if text in _TYPE_OPENING_WORDS:
            self._announce_type(token)
        kind = choices.choose_word(tokens, index, self._accepts)
        if text[0] == "`":
            text = text[1:-1]
        elif text[0] == "$":
            self._note_anonymous_parameter(text)
        elif kind == "NAME":
            if text == "class" and tokens[index - 1].kind in (":", ","):
                text = "AnyObject"
        elif text in ("try", "as") and following.text in ("?", "!") and not following.is_spaced:
            return self._feed_through(kind, text + following.text, index + 1)
        self._feed(kind, text, token.start, token.end)
        return 1

    def _note_anonymous_parameter(self, name: str) -> None:
        digits = name[1:]
        if name[0] == "$" and digits.isascii() and digits.isdigit() and len(digits) < 6:
            self.anonymous_parameter_count = max(self.anonymous_parameter_count, int(digits) + 1)

    def _read_dot(self, token: Token) -> int:
        is_left_bound = lookahead.is_left_bound(self._tokens, self.index)
        following = self._tokens[self.index + 1]
        self._feed_token("DOT", token)
        # Swift allows `a . b`, but no blank after a dot that has none before it.
        if following.is_spaced and is_left_bound:
            raise self._fail("expected a member's name directly after '.'")
        return 1

    def _read_at_sign(self, token: Token) -> int:
        self._announce_type(token)
        self._has_attribute = True
        self._attribute_is_on_declaration = self._accepts("MODIFIER")
        self._feed_token("AT", token)
        if self._tokens[self.index + 1].starts_line:
            raise self._fail("expected an attribute's name directly after '@'")
        return 1

    def _read_opener(self, token: Token) -> int:
        tokens, index, accepts = self._tokens, self.index, self._accepts
        if self._depth >= NESTING_LIMIT and not self._may_end:
            raise self._fail(TOO_DEEP)
        if token.kind == "[":
            is_subscript = not token.starts_line and accepts("SUBSCRIPT_BRACKET")
            kind = "SUBSCRIPT_BRACKET" if is_subscript else "LEFT_BRACKET"
        elif (
            self._has_attribute
            and accepts("ATTRIBUTE_ARGUMENTS")
            and choices.takes_arguments(tokens, index, self._attribute_is_on_declaration)
        ):
            inside = self._source.text[token.end : tokens[token.closer].start]
            return self._feed_through("ATTRIBUTE_ARGUMENTS", inside, token.closer)
        elif lookahead.is_compound_name(tokens, index) and accepts("COMPOUND_LABELS"):
            # No name can hold a line end, though a raw identifier can hold a colon.
            labels = "\n".join(
                each.text.strip("`") for each in tokens[index + 1 : token.closer : 2]
            )
            return self._feed_through("COMPOUND_LABELS", labels, token.closer)
        elif not token.starts_line and accepts("CALL_PAREN"):
            kind = "CALL_PAREN"
        else:
            self._announce_type(token)
            kind = "LEFT_PAREN"
        self._feed_token(kind, token)
        self._depth += 1
        return 1

    def _is_trailing_comma(self) -> bool:
        following = self._tokens[self.index + 1]
        if following.kind in (")", "]"):
            closer = "RIGHT_PAREN" if following.kind == ")" else "RIGHT_BRACKET"
        elif following.text.startswith(">"):
            closer = "RIGHT_ANGLE"
        else:
            return False
        return self._accepts("COMMA") and self._accepts(closer)

    def _read_operator(self, token: Token) -> int:
        start, text = token.start, token.text
        while text:
            kind, length = choices.choose_operator(self._tokens, self.index, text, self._accepts)
            self._feed(kind, text[:length], start, start + length)
            start, text = start + length, text[length:]
            self._depth += (kind == "LEFT_ANGLE") - (kind == "RIGHT_ANGLE")
            if self._depth > NESTING_LIMIT:
                raise self._fail(TOO_DEEP)
        return 1

    def _read_enclosed(self, token: Token) -> int:
        kind = "STRING"
        if token.kind == "block":
            kind = choices.choose_block(self._source, self._tokens, self.index, self._accepts)
        if self._may_end:
            self._go_on_with(kind)
        terminal = Enclosure(token.start - self._origin, token.end - self._origin, token.text)
        self.automaton.feed(kind, terminal)
        if self._depth >= NESTING_LIMIT and kind != "STRING":
            raise self._fail(TOO_DEEP)
        self.enclosed.append(Enclosed(kind, terminal, token, self._depth + 1))
        return 1

    def _read_pound(self, token: Token) -> int:
        name, opener = self._tokens[self.index + 1], self._tokens[self.index + 2]
        if name.text in ("available", "unavailable") and opener.kind == "(" and opener.closer:
            return self._feed_through("AVAILABILITY", name.text, opener.closer)
        return self._feed_token("INVALID" if name.is_spaced else "POUND", token)

    def _read_directive(self, token: Token) -> int:
        tokens, index = self._tokens, self.index
        if token.text == "#if" and index >= self._conditional_attributes_end:
            if self._accepts("CONDITIONAL_MEMBERS"):
                if end := directives.after_conditional_members(tokens, index):
                    for inner in tokens[index:end]:
                        self._note_anonymous_parameter(inner.text)
                    return self._feed_through("CONDITIONAL_MEMBERS", "", end - 1)
            elif self._accepts("AT"):
                end = directives.after_conditional_attributes(tokens, index)
                self._conditional_attributes_end = end or 0
        if index < self._conditional_attributes_end:
            # The declaration gets the attributes of every branch.
            return directives.after_directive(tokens, index) - index
        raise RejectedError


_READERS: dict[str, Callable[[UnitParser, Token], int]] = {
    "word": UnitParser._read_word,
    ".": UnitParser._read_dot,
    "(": UnitParser._read_opener,
    "[": UnitParser._read_opener,
    ")": UnitParser._read_closer,
    "]": UnitParser._read_closer,
    "operator": UnitParser._read_operator,
    ",": UnitParser._read_comma,
    "block": UnitParser._read_enclosed,
    "string": UnitParser._read_enclosed,
    "@": UnitParser._read_at_sign,
    "pound": UnitParser._read_pound,
    "directive": UnitParser._read_directive,
    "placeholder": UnitParser._read_placeholder,
}
