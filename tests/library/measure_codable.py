"""Asks swiftc which of the prelude's types are Encodable and Decodable, and prints `codable.tsv`.

Run it as a script, with swiftc on the PATH, after declaring a type in the prelude.
"""

import itertools
import re
import subprocess
import tempfile
from pathlib import Path

from actorlens_analysis.semantics.declarations import NominalDecl, ancestors
from actorlens_analysis.semantics.extensions import nominal_of
from actorlens_analysis.semantics.program import Program

HEADER = """import Distributed
import Foundation
import Synchronization
enum Plain: Hashable, Comparable, Error, CodingKey { case only }
struct Written: Hashable, Comparable, Error, Encodable {
    static func < (a: Written, b: Written) -> Bool { false }
}
"""
# Each generic parameter is tried with all of these; swiftc discards those that it does not allow.
ARGUMENTS = ("Int", "Plain", "Written", "[[Int]]", "UnitLength", "SIMD2<Int>", "AsyncStream<Int>")
# What only a type of one parameter is tried with, to keep the table small.
LONE_ARGUMENTS = ("AnyIterator<Int>",)


def public_types(program):
    """Each as the declarations on the path to it, outermost first."""

    def visit(decls):
        for decl in decls:
            if decl.name.startswith("_") or decl.name == "Builtin":
                continue
            if isinstance(decl, NominalDecl) and not decl.is_protocol:
                yield [nominal_of(program, each) for each in ancestors(decl)[::-1]]
            yield from visit(decl.members)

    for module in program.library.values():
        for file in module.files.values():
            yield from visit(file.members)


def spellings(path):
    def forms(decl):
        if not decl.generic_parameters:
            return [decl.name]
        count = len(decl.generic_parameters)
        lists = itertools.product(ARGUMENTS + LONE_ARGUMENTS * (count == 1), repeat=count)
        return [f"{decl.name}<{', '.join(each)}>" for each in lists]

    return [".".join(parts) for parts in itertools.product(*map(forms, path))]


def accepted(lines):
    """Whether swiftc takes each line."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.swift").write_text(HEADER + "\n".join(lines))
        command = ["swiftc", "-typecheck", "-suppress-warnings", "main.swift"]
        errors = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr
    refused = {int(line) for line in re.findall(r"main\.swift:(\d+):\d+: error", errors)}
    return [number not in refused for number, _ in enumerate(lines, HEADER.count("\n") + 1)]


def main():
    types = [text for path in public_types(Program()) for text in spellings(path)]
    types = sorted(itertools.compress(types, accepted([f"_ = {each}.self" for each in types])))
    columns = [
        accepted([f"let _: any {protocol}.Type = {each}.self" for each in types])
        for protocol in ("Encodable", "Decodable")
    ]
    print("type\tEncodable\tDecodable")
    for row in zip(types, *columns, strict=True):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
