"""The checker trusts the prelude on what is Codable, so the prelude must agree with swiftc."""

import csv
from pathlib import Path

from library.measure_codable import HEADER, public_types, spellings

from actorlens_analysis.semantics.conformance import Conforms, Lacks, conforms
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import resolve_type
from actorlens_analysis.syntax.parser import parse_type

TABLE = Path(__file__).with_name("codable.tsv").read_text(encoding="utf-8")
ROWS = list(csv.DictReader(TABLE.splitlines(), delimiter="\t"))


def test_every_public_type_has_been_measured():
    measured = {row["type"] for row in ROWS}
    paths = public_types(Program())
    assert [spellings(path)[0] for path in paths if measured.isdisjoint(spellings(path))] == []


def test_conformances_are_those_of_swiftc():
    program = Program()
    context = program.set_file("main.swift", HEADER, "App").members[-1]
    differences = []
    for row in ROWS:
        subject = resolve_type(program, parse_type(row["type"]), context)
        for protocol in ("Encodable", "Decodable"):
            verdict = conforms(program, subject, library_decl(program, protocol), context)
            if not isinstance(verdict, Conforms if row[protocol] == "True" else Lacks):
                differences.append((row["type"], protocol, type(verdict).__name__))
    assert differences == []
