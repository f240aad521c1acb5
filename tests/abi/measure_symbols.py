"""Asks swiftc how each type of the prelude is named, and prints `abi/library_symbols.tsv`.

Run it as a script after declaring a type in the prelude. A type is left out if the real library
has no such type, or has only an alias for another public type.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from actorlens_analysis.abi.library_names import library_name
from actorlens_analysis.semantics.declarations import NominalDecl
from actorlens_analysis.semantics.program import Program

HEADER = ["import Distributed", "import Foundation", "import Synchronization"]
# The name of a method in an extension holds the name of the extended type.
PROBE = re.compile(r"^sil hidden .*@(\$s(\w+)5ProbeE\w+) :", re.M)
DEMANGLED = re.compile(
    r"\(extension in Probe\):(?:\(extension in (?P<extender>\w+)\):)*"
    r"(?P<module>\w+)\.(?P<name>[\w.]+?)(?:<.*>)?\.m(?P<index>\d+)\(\) -> \(\)"
)


def type_names(decls):
    for decl in decls:
        if not decl.name.startswith("_") and decl.name != "Builtin":
            if isinstance(decl, NominalDecl):
                yield library_name(decl)
            yield from type_names(decl.members)


def compile_lines(lines, action):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.swift").write_text("\n".join(lines))
        command = ["swiftc", "-module-name", "Probe", "-suppress-warnings", action, "probe.swift"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def measure():
    files = [file for module in Program().library.values() for file in module.files.values()]
    names = sorted({name for file in files for name in type_names(file.members)})
    lines = HEADER + [f"extension {name} {{ func m{n}() {{}} }}" for n, name in enumerate(names)]
    errors = compile_lines(lines, "-typecheck").stderr
    refused = {int(line) for line in re.findall(r"probe\.swift:(\d+):\d+: error", errors)}
    lines = [line for number, line in enumerate(lines, 1) if number not in refused]
    symbols = PROBE.findall(compile_lines(lines, "-emit-silgen").stdout)
    command = ["swift-demangle", "--compact", *(symbol for symbol, _ in symbols)]
    demangled = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    yield "name", "module", "code", "alias_of"
    for (_, context), text in zip(symbols, demangled.splitlines(), strict=True):
        found = DEMANGLED.fullmatch(text)
        name = found and names[int(found["index"])]
        if name and found["name"] in (name, f"_{name}"):
            standard = re.fullmatch(r"(Sc?\w)P?", context)
            module = found["extender"] or found["module"]
            code = standard[1] if standard else context[-1]
            yield name, module, code, "" if found["name"] == name else found["name"]


def table():
    return "".join("\t".join(row) + "\n" for row in measure())


if __name__ == "__main__":
    sys.stdout.write(table())
