"""Reads the tokens of a block as a sequence of members, statements or cases, with their `#if`s.

A unit that does not parse becomes one `Broken` node and one fault, and reading goes on after it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from actorlens_analysis.syntax import directives, lookahead, recovery, tree
from actorlens_analysis.syntax.findings import Findings, MemberKey, ParsedMember
from actorlens_analysis.syntax.lexer import LOOKAHEAD, Token
from actorlens_analysis.syntax.source import Source
from actorlens_analysis.syntax.units import TOO_DEEP, Enclosed, UnitParser
from actorlens_analysis.syntax.vocabulary import NESTING_LIMIT

Item: TypeAlias = tree.Placed | tree.Statement | tree.SwitchCase

# A member's attributes and modifiers may each have a line, and each of them looks like a start.
_REUSE_ATTEMPTS = 4


@dataclass(slots=True)
class Place:
    """Where some code stands."""

    origin: int
    findings: Findings
    depth: int = 0
    closure: tree.ClosureExpr | None = None  # whose `$0` a `$0` here is

    def report(self, start: int, end: int, message: str) -> None:
        """Takes absolute positions."""
        self.findings.faults.append(
            tree.SyntaxFault(start - self.origin, end - self.origin, message)
        )


@dataclass(slots=True)
class Reading:
    """What all sequences of one parse share."""

    source: Source
    reusable: Mapping[MemberKey, ParsedMember] = field(default_factory=dict)
    parsed: dict[MemberKey, ParsedMember] = field(default_factory=dict)
    # Enclosed code waits here instead of being read by recursion, which deep nesting would end.
    waiting: list[tuple[Enclosed, Place]] = field(default_factory=list)


@dataclass(slots=True)
class _OpenConfig:
    keyword: Token
    outer_items: list[Item]
    clauses: list[tree.ConfigClause] = field(default_factory=list)


class SequenceReader:
    def __init__(self, reading: Reading, tokens: list[Token], place: Place) -> None:
        self._reading = reading
        self._source = reading.source
        self._tokens = tokens
        self._place = place
        self._index = 0

    @property
    def is_at_end(self) -> bool:
        while self._tokens[self._index].kind == ";":
            self._index += 1
        return self._tokens[self._index].kind == "end"

    def members(self, start_symbol: str) -> tuple[Any, ...]:
        return self._items(lambda: self._member(start_symbol), tuple)

    def statements(self) -> tuple[Any, ...]:
        return self._items(lambda: self.unit("statement"), tuple)

    def cases(self) -> tuple[Any, ...]:
        def label_or_statement() -> Any:
            is_label = lookahead.begins_case_label(self._tokens, self._index)
            return self._case_label() if is_label else self.unit("statement")

        return self._as_cases(self._items(label_or_statement, self._clause_of_switch))

    # Units

    def unit(self, start_symbol: str, stop: int | None = None) -> Any:
        """What the start symbol builds, or `Broken`. Given a stop, the unit must reach it."""
        node, parser = self._parse(start_symbol, self._place, stop)
        self._accept(parser, self._place)
        return node

    def _parse(
        self, start_symbol: str, place: Place, stop: int | None = None
    ) -> tuple[Any, UnitParser | None]:
        source, tokens, first = self._source, self._tokens, self._index
        parser = UnitParser(source, tokens, start_symbol, place.origin, place.depth)
        is_whole = parser.parse(first, stop or len(tokens)) and stop in (None, parser.index)
        end = parser.index if is_whole else stop or recovery.broken_unit_end(source, tokens, first)
        if parser.index > end:
            # The unit ran on into the next one, so look for a mistake at its own end.
            parser = UnitParser(source, tokens, start_symbol, place.origin, place.depth)
            is_whole = parser.parse(first, end)
        if is_whole:
            self._index = parser.index
            node = parser.automaton.finish()
            if tokens[first].kind == "directive":  # around attributes
                node.start = tokens[first].start - place.origin
            return node, parser
        culprit, message = recovery.explain(source, tokens, first, end, parser)
        place.report(*_underlined(culprit), message)
        self._index = end
        start, last = tokens[first].start - place.origin, tokens[end - 1].end - place.origin
        return tree.Broken(start, last, recovery.words_in(source, tokens[first:end])), None

    def _accept(self, parser: UnitParser | None, place: Place) -> None:
        if parser is None:
            return
        self._reading.waiting += [(enclosed, place) for enclosed in parser.enclosed]
        for token in parser.placeholders:
            place.report(token.start, token.end, "this placeholder is still to be filled in")
        if (closure := place.closure) and parser.anonymous_parameter_count:
            count = max(closure.anonymous_parameter_count, parser.anonymous_parameter_count)
            closure.anonymous_parameter_count = count

    # Members

    def _member(self, start_symbol: str) -> tree.Placed:
        origin = self._tokens[self._index].start
        member = self._unchanged_declaration(start_symbol)
        if member is None:
            place = Place(origin, Findings(), self._place.depth)
            node, parser = self._parse(start_symbol, place)
            key = self._key(start_symbol, origin, self._index, *place.findings.faults)
            # Twins share a node from the start; otherwise one would lose its own to the other.
            member = self._reading.reusable.get(key) or self._reading.parsed.get(key)
            if member is None:
                member = self._reading.parsed[key] = ParsedMember(key, node, place.findings)
                self._accept(parser, place)
        offset = origin - self._place.origin
        self._place.findings.members.append((offset, member))
        return tree.Placed(offset, member.node)

    def _unchanged_declaration(self, start_symbol: str) -> ParsedMember | None:
        """Finds a reusable member without parsing: nothing runs on into another declaration."""
        tokens, index = self._tokens, self._index
        origin = tokens[index].start
        attempts = _REUSE_ATTEMPTS if self._reading.reusable else 0
        while attempts and tokens[index].kind != "end":
            index = (tokens[index].closer or index) + 1
            token = tokens[index]
            if not token.starts_line:
                continue
            if (
                token.kind == "end"
                or token.text == "case"
                or lookahead.begins_declaration(tokens, index)
            ):
                member = self._reading.reusable.get(self._key(start_symbol, origin, index))
                # At the top level, a statement can run on into what looks like a declaration.
                is_type = member and isinstance(member.node, tree.TypeDecl | tree.ExtensionDecl)
                if member and token.text != "async" and (start_symbol == "member" or is_type):
                    self._index = index
                    return member
                attempts -= 1
        return None

    def _key(
        self, start_symbol: str, start: int, stop: int, fault: tree.SyntaxFault | None = None
    ) -> MemberKey:
        end = self._tokens[stop - 1].end
        repairs = tuple(
            (block.start - start, block.end - start)
            for block in self._source.repaired
            if start <= block.start < end
        )
        reason = (fault.start, fault.message) if fault else None
        unfinished = self._source.unfinished_within(start, end) if self._source.unfinished else ()
        return MemberKey(start_symbol, self._source.text[start:end], repairs, unfinished, reason)

    # Conditional compilation

    def _items(
        self, read_item: Callable[[], Item], gather: Callable[[list[Item]], tuple[Item, ...]]
    ) -> tuple[Item, ...]:
        tokens, place = self._tokens, self._place
        items: list[Item] = []
        configs: list[_OpenConfig] = []
        while not self.is_at_end or configs:
            token = tokens[self._index]
            if token.kind not in ("directive", "end") or (
                token.text == "#if" and directives.after_conditional_attributes(tokens, self._index)
            ):
                items.append(read_item())
            elif token.text == "#if" and self._place.depth >= NESTING_LIMIT:
                place.report(token.start, token.end, TOO_DEEP)
                self._index = directives.after_endif(tokens, self._index) or len(tokens) - LOOKAHEAD
            elif token.text == "#if":
                configs.append(_OpenConfig(token, items))
                items = []
                self._open_clause(configs[-1])
            elif not configs:
                place.report(token.start, token.end, f"this '{token.text}' follows no '#if'")
                self._index = directives.after_directive(tokens, self._index)
            elif token.text in ("#elseif", "#else"):
                self._close_clause(configs[-1], gather(items))
                items = []
                self._open_clause(configs[-1])
            else:
                if token.kind == "end":
                    keyword = configs[-1].keyword
                    place.report(keyword.start, keyword.end, "this '#if' has no '#endif'")
                items = self._close_config(configs.pop(), gather(items))
            if self._place.depth != place.depth + len(configs):
                self._place = replace(place, depth=place.depth + len(configs))
        return tuple(items)

    def _open_clause(self, config: _OpenConfig) -> None:
        place, keyword = self._place, self._tokens[self._index]
        start, end = keyword.start - place.origin, keyword.end - place.origin
        stop = directives.after_directive(self._tokens, self._index)
        self._index += 1
        if config.clauses and config.clauses[-1].condition is None:
            place.report(keyword.start, keyword.end, f"'{keyword.text}' cannot follow '#else'")
        condition: tree.Expr | None = None
        if keyword.text != "#else":
            parsed = self.unit("expression", stop) if stop > self._index else None
            if parsed is None:
                place.report(keyword.start, keyword.end, f"'{keyword.text}' needs a condition")
            is_read = parsed is not None and not isinstance(parsed, tree.Broken)
            condition = parsed if is_read else tree.UnreadExpr(start, end, "a broken condition")
        header_end = self._tokens[stop - 1].end - place.origin
        config.clauses.append(tree.ConfigClause(start, header_end, condition, ()))

    def _close_clause(self, config: _OpenConfig, items: tuple[Item, ...]) -> None:
        place, clause = self._place, config.clauses[-1]
        header_end = clause.end
        clause.items = items
        clause.end = self._tokens[self._index - 1].end - place.origin
        if directives.may_go_unread([each.condition for each in config.clauses]):
            place.findings.unread.append((header_end, clause.end))

    def _close_config(self, config: _OpenConfig, items: tuple[Item, ...]) -> list[Item]:
        self._close_clause(config, items)
        self._index += self._tokens[self._index].kind != "end"
        end = self._tokens[self._index - 1].end - self._place.origin
        config.outer_items.append(
            tree.IfConfig(config.clauses[0].start, end, tuple(config.clauses))
        )
        return config.outer_items

    # Cases

    def _case_label(self) -> tree.SwitchCase:
        label = self.unit("case_label")
        if isinstance(label, tree.SwitchCase):
            return label
        # The statements after a broken label still need a case, which may match anything.
        pattern = tree.UnreadExpr(label.start, label.end, "a broken pattern")
        item = tree.CaseItem(label.start, label.end, pattern, None)
        body = tree.Block(label.start, label.end, (label,))
        return tree.SwitchCase(label.start, label.end, (item,), body)

    def _clause_of_switch(self, items: list[Item]) -> tuple[Item, ...]:
        return self._as_cases(tuple(items)) if any(map(_holds_cases, items)) else tuple(items)

    def _as_cases(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """Moves each statement into the case whose label precedes it."""
        groups: list[tuple[Any, list[tree.Statement]]] = [(None, [])]
        for item in items:
            if _holds_cases(item):
                groups.append((item, []))
            else:
                groups[-1][1].append(item)
        for head, statements in groups:
            if isinstance(head, tree.IfConfig):
                for clause in head.clauses:
                    if not any(map(_holds_cases, clause.items)):
                        self._report_caseless(clause.items)
                        clause.items = ()
            if not isinstance(head, tree.SwitchCase):
                self._report_caseless(tuple(statements))
            elif statements:
                head.body.statements += tuple(statements)
                head.end = head.body.end = statements[-1].end
        return tuple(head for head, _ in groups[1:])

    def _report_caseless(self, statements: tuple[Any, ...]) -> None:
        for statement in statements:
            # `#warning` and an empty `#if` may stand between cases; `Broken` has its fault.
            if not isinstance(statement, tree.MacroExpr | tree.IfConfig | tree.Broken):
                message = "a statement in a 'switch' needs a 'case' or 'default' before it"
                fault = tree.SyntaxFault(statement.start, statement.end, message)
                self._place.findings.faults.append(fault)
                return


def _holds_cases(item: Item) -> bool:
    pending = [item]
    while pending:
        current = pending.pop()
        if isinstance(current, tree.SwitchCase):
            return True
        if isinstance(current, tree.IfConfig):
            pending += [clause.items[0] for clause in current.clauses if clause.items]
    return False


def _underlined(token: Token) -> tuple[int, int]:
    return (token.start, token.start + 1) if token.kind == "block" else (token.start, token.end)
