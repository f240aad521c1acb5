"""Each file in `snapshots/` is Swift, a line of dashes, and the IR of its function `subject`."""

from pathlib import Path

import pytest

from actorlens_analysis.inference.bodies import checked_body
from actorlens_codegen.ir.printer import print_function
from actorlens_codegen.ir.verifier import verify
from actorlens_codegen.lowering.functions import lower

SNAPSHOTS = sorted(Path(__file__).with_name("snapshots").glob("*.txt"))


def lowered(swift, name):
    return lower(swift.program, checked_body(swift.program, swift.function(name)))


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: path.stem)
def test_prints(swift, path):
    source, expected = path.read_text("utf-8").split("---\n")
    function = lowered(swift.load(source), "subject")
    verify(function)
    assert print_function(function) + "\n" == expected


def test_editing_one_body_keeps_the_ir_of_the_others(swift):
    source = "func edited() -> Int {{ {} }}\nfunc kept() -> Int {{ edited() }}"
    swift.load(source.format(1))
    edited, kept = lowered(swift, "edited"), lowered(swift, "kept")
    swift.load(source.format(22))
    assert lowered(swift, "kept") is kept
    assert lowered(swift, "edited") is not edited
