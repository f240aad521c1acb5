"""Reads the inside of blocks and strings, and completes the nodes that were waiting for them.

The bodies of functions and accessors stay unread until someone asks for them.
"""

from __future__ import annotations

from functools import cached_property

from actorlens_analysis.syntax import lookahead, tree
from actorlens_analysis.syntax.builders.expressions import ClosureSignature
from actorlens_analysis.syntax.findings import Findings
from actorlens_analysis.syntax.lexer import LOOKAHEAD, Token, lex, lex_block
from actorlens_analysis.syntax.sequences import Place, Reading, SequenceReader
from actorlens_analysis.syntax.source import Source, StringSpan
from actorlens_analysis.syntax.strings import Problem, text_segments
from actorlens_analysis.syntax.units import Enclosed


def read_enclosed(reading: Reading) -> None:
    """Reads all that is waiting, and all that turns up in it."""
    while reading.waiting:
        enclosed, outer = reading.waiting.pop()
        place = Place(outer.origin, outer.findings, enclosed.depth, outer.closure)
        owner = enclosed.terminal.owner
        if isinstance(owner, tree.StringLiteral):
            owner.segments = _string_segments(reading, enclosed.token, place)
        elif enclosed.terminal_type == "BODY":
            assert isinstance(owner, tree.FunctionDecl | tree.Accessor)
            owner.body = _lazy_body(reading.source, enclosed.token, place)
        else:
            _read_block(reading, enclosed, place)


def _read_block(reading: Reading, enclosed: Enclosed, place: Place) -> None:
    source, braces, owner = reading.source, enclosed.token, enclosed.terminal.owner
    tokens = lex_block(source, braces)
    if isinstance(owner, tree.Binding | tree.FunctionDecl) and not lookahead.first_accessor(tokens):
        owner.accessors = (_implicit_getter(source, braces, place),)
        return
    _report_missing_brace(source, braces, place)
    if isinstance(owner, tree.ClosureExpr):
        place = Place(place.origin, place.findings, place.depth, owner)
    reader = SequenceReader(reading, tokens, place)
    match owner:
        case tree.Block():
            owner.statements = reader.statements()
        case tree.ClosureExpr():
            _read_closure(reader, lookahead.closure_signature_end(tokens), owner)
        case tree.SwitchExpr():
            owner.cases = reader.cases()
        case tree.TypeDecl() | tree.ExtensionDecl():
            owner.members = reader.members("member")
        case tree.Binding() | tree.FunctionDecl():
            owner.accessors = _read_accessors(reader)
        case tree.PrecedenceGroupDecl():
            _read_relations(reader, owner, place)


def _report_missing_brace(source: Source, braces: Token, place: Place) -> None:
    missing = source.blocks[braces.start].missing
    if missing == "}":
        place.report(braces.start, braces.start + 1, "this '{' has no closing '}'")
    elif missing == "{":
        place.report(braces.end - 1, braces.end, "this '}' has no '{' to close")


def _read_closure(reader: SequenceReader, signature_end: int, closure: tree.ClosureExpr) -> None:
    signature = reader.unit("closure_signature", signature_end) if signature_end else None
    if isinstance(signature, ClosureSignature):
        closure.attributes = signature.attributes
        closure.captures = signature.captures
        closure.parameters = signature.parameters
        closure.effects = signature.effects
        closure.result = signature.result
    broken = (signature,) if isinstance(signature, tree.Broken) else ()
    closure.body.statements = broken + reader.statements()


def _read_accessors(reader: SequenceReader) -> tuple[tree.Accessor, ...]:
    accessors = []
    while not reader.is_at_end:
        accessors.append(reader.unit("accessor"))
    return tuple(each for each in accessors if isinstance(each, tree.Accessor))


def _read_relations(reader: SequenceReader, group: tree.PrecedenceGroupDecl, place: Place) -> None:
    while not reader.is_at_end:
        match reader.unit("relation"):
            case tree.Word(text="higherThan"), names:
                group.higher_than += names
            case tree.Word(text="lowerThan"), names:
                group.lower_than += names
            case tree.Word(text="associativity"), ["left" | "right" | "none" as side]:
                group.associativity = side
            case tree.Word(text="assignment"), ["true" | "false" as truth]:
                group.is_assignment = truth == "true"
            case tree.Word() as name, _:
                message = (
                    "a precedence group takes 'higherThan', 'lowerThan', "
                    "'associativity' (left, right or none) and 'assignment' (true or false)"
                )
                place.findings.faults.append(tree.SyntaxFault(name.start, name.end, message))


def _string_segments(
    reading: Reading, literal: Token, place: Place
) -> tuple[str | tree.Interpolation, ...]:
    source = reading.source
    span = source.strings.get(literal.start)
    if span is None and "\\" not in literal.text:
        return (literal.text[1:-1],) if len(literal.text) > 2 else ()
    span = span or StringSpan(literal.end)
    problems: list[Problem] = []
    texts = text_segments(source.text, literal.start, span, problems)
    if problems:
        place.report(*problems[0])  # a misplaced delimiter would otherwise blame every line
    segments: list[str | tree.Interpolation] = [texts[0]]
    for (start, end), text in zip(span.interpolations, texts[1:], strict=True):
        tokens = lex(source, start, end)
        reader = SequenceReader(reading, tokens, place)
        parsed = reader.unit("interpolation", len(tokens) - LOOKAHEAD)
        if isinstance(parsed, tree.Broken):
            value = tree.UnreadExpr(parsed.start, parsed.end, "a broken interpolation")
            argument = tree.Argument(parsed.start, parsed.end, None, value)
            parsed = tree.Interpolation(parsed.start, parsed.end, (argument,))
        segments += (parsed, text)
    return tuple(segment for segment in segments if segment != "")


def _implicit_getter(source: Source, braces: Token, place: Place) -> tree.Accessor:
    body = _lazy_body(source, braces, place)
    keyword = tree.Word(body.start, body.start + 1, "get")
    return tree.Accessor(body.start, body.end, (), (), keyword, None, tree.NO_EFFECTS, body)


def _lazy_body(source: Source, braces: Token, place: Place) -> tree.Body:
    body = _LazyBody(source, braces, place.origin, place.depth)
    place.findings.bodies.append(body.findings)
    return tree.Body(braces.start - place.origin, braces.end - place.origin, body.parse)


class _LazyBody:
    def __init__(self, source: Source, braces: Token, origin: int, depth: int) -> None:
        self._state: Source | tuple[tree.Block, Findings] = source
        self._braces = braces
        self._origin = origin
        self._depth = depth

    def findings(self) -> Findings:
        return self._read()[1]

    def parse(self) -> tuple[tree.Block, tuple[tree.SyntaxFault, ...]]:
        return self._answer

    @cached_property
    def _answer(self) -> tuple[tree.Block, tuple[tree.SyntaxFault, ...]]:
        block, findings = self._read()
        return block, findings.all_faults()

    def _read(self) -> tuple[tree.Block, Findings]:
        state = self._state
        if isinstance(state, Source):
            braces, origin = self._braces, self._origin
            reading, place = Reading(state), Place(origin, Findings(), self._depth)
            _report_missing_brace(state, braces, place)
            statements = SequenceReader(reading, lex_block(state, braces), place).statements()
            read_enclosed(reading)
            block = tree.Block(braces.start - origin, braces.end - origin, statements)
            # Letting go of the source keeps a reused member from holding an old version of a file.
            self._state = state = (block, place.findings)
        return state
