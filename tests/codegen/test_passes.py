"""A snapshot of a pass is Swift, a line of dashes, and what the pass makes of it."""

from pathlib import Path

import pytest

from actorlens_analysis.inference.bodies import checked_body
from actorlens_codegen.ir.printer import print_function
from actorlens_codegen.ir.verifier import verify
from actorlens_codegen.llvm.text import symbol
from actorlens_codegen.lowering.functions import lower
from actorlens_codegen.passes.instances import Instance, WitnessSlot
from actorlens_codegen.passes.specialization import specialize

SNAPSHOTS = Path(__file__).with_name("snapshots")


def snapshots(name):
    paths = sorted((SNAPSHOTS / name).glob("*.txt"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def thunk_and_twin(swift):
    decl = swift.function("subject")
    original = lower(swift.program, checked_body(swift.program, decl))
    before = print_function(original)
    thunk = specialize(swift.program, decl, original)
    verify(thunk)
    verify(thunk.twin)
    assert print_function(original) == before
    return print_function(thunk) + "\n"


def instances_and_callees(swift):
    lines = []
    for instance in swift.instances():
        lines.append(str(instance))
        for target in instance.targets.values():
            if isinstance(target, Instance):
                lines.append(f"    calls {target}")
            elif isinstance(target, WitnessSlot):
                lines.append(f"    looks up one of {', '.join(map(str, target.entries.values()))}")
    return "\n".join(lines) + "\n"


@snapshots("specialization")
def test_specialization(swift, path):
    source, expected = path.read_text("utf-8").split("---\n")
    assert thunk_and_twin(swift.load(source)) == expected


@snapshots("instantiation")
def test_instantiation(swift, path):
    source, expected = path.read_text("utf-8").split("---\n")
    assert instances_and_callees(swift.load(source)) == expected


def test_a_thunk_is_inlined_whatever_its_size(swift):
    labels = range(12)
    source = f"""protocol Shape {{ var area: Int {{ get }} }}
    struct Square: Shape {{ let area = 4 }}
    func pick() -> any Shape {{ Square() }}
    func total(_ shape: any Shape, {", ".join(f"_ a{n}: String" for n in labels)}) throws -> Int {{
        shape.area
    }}
    func main() {{ print(try! total(pick(), {", ".join('"a"' for _ in labels)})) }}"""
    text = swift.load(source).compile().text
    (thunk,) = (each for each in swift.instances() if each.function.twin)
    name = symbol(thunk.function.name, thunk.number)
    (header,) = (line for line in text.splitlines() if line.startswith("define") and name in line)
    assert "alwaysinline" in header
    assert swift.run().output == "4\n"
