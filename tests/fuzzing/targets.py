"""What the fuzzer drives. Each target takes any text, and may refuse it only in its own words."""

import json
from contextlib import suppress

from actorlens_analysis.abi.demangler import UndecodableError, demangle
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lexer import lex, lex_block
from actorlens_analysis.syntax.parser import FileParser, parse_file, parse_type
from actorlens_analysis.syntax.scanner import scan
from actorlens_codegen.execution.calls import parse_arguments, read_calls
from actorlens_codegen.execution.errors import RunError


def lexer(text):
    source = scan(text)
    pending = [lex(source, source.start, len(text))]
    for tokens in pending:
        bounds = [bound for token in tokens for bound in (token.start, token.end)]
        assert bounds == sorted(bounds)
        pending += (lex_block(source, token) for token in tokens if token.kind == "block")


def parser(text):
    def outline(parsed):
        placed = (each for each in parsed.members if isinstance(each, tree.Placed))
        faults = [(fault.start, fault.end, fault.message) for fault in parsed.faults()]
        return [(each.offset, type(each.node)) for each in placed], faults

    fresh = parse_file(text)
    assert all(0 <= fault.start <= fault.end <= len(text) for fault in fresh.faults())
    reusing = FileParser()
    reusing.parse(text[: len(text) * 2 // 3])
    assert outline(reusing.parse(text)) == outline(fresh)
    parse_type(text[:80])


def identifiers(text):
    with suppress(UndecodableError):
        demangle(text)


def arguments(text):
    with suppress(RunError):
        for each in parse_arguments(text, "--args"):
            json.loads(each, parse_int=str)
    with suppress(RunError):
        read_calls(text)


TARGETS = {each.__name__: each for each in (lexer, parser, identifiers, arguments)}
