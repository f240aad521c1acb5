"""The prelude is read lazily, so a fault in it would otherwise show only when a run reached it."""

import pytest

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics.declarations import FunctionDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.types import first_unknown


@pytest.fixture(scope="module")
def program():
    return Program()


def files(program):
    return [file for module in program.library.values() for file in module.files.values()]


def functions(program):
    pending = [decl for file in files(program) for decl in file.members]
    while pending:
        decl = pending.pop()
        pending += decl.members
        if isinstance(decl, FunctionDecl):
            yield decl


def test_it_parses(program):
    assert [(file.path, fault) for file in files(program) for fault in file.tree.faults()] == []


def test_every_signature_names_known_types(program):
    unknown = []
    for function in functions(program):
        found = signature(program, function)
        for subject in (found.result, *(each.type for each in found.parameters)):
            if missing := first_unknown(subject):
                unknown.append((function.file.path, function.location.line, missing.reason))
    assert unknown == []


def test_every_body_is_fully_typed(program):
    unresolved = [
        (function.file.path, function.locate(node.start, node.end).line, node.reason)
        for function in functions(program)
        for node in traversal.descendants(checked_body(program, function))
        if isinstance(node, checked.Unresolved)
    ]
    assert unresolved == []
