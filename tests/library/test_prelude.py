"""The prelude is read lazily, so a fault in it would otherwise show only when a run reached it."""

import pytest

from actorlens_analysis.abi.layout import layout_of
from actorlens_analysis.abi.library_types import measured_layouts
from actorlens_analysis.abi.model import Layout
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics.declarations import FunctionDecl, NominalDecl, NominalKind
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import resolve_type
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.types import NominalType, first_unknown
from actorlens_analysis.syntax.parser import parse_type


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


def test_a_type_whose_methods_have_bodies_can_be_stored(program):
    """A struct without fields counts as only declared, so one that runs needs a placeholder."""
    lacking = set()
    for function in functions(program):
        owner = function.parent
        if function.body and function.is_member and isinstance(owner, NominalDecl):
            is_value = owner.kind is NominalKind.STRUCT and not parameters_in_scope(program, owner)
            if is_value and not isinstance(layout_of(program, NominalType(owner)), Layout):
                lacking.add(owner.name)
    assert lacking == set()


def test_running_a_type_does_not_cost_it_its_measured_layout():
    program = Program()
    context = program.set_file("A.swift", "import Foundation\nstruct A {}", "App").members[-1]
    subjects = {
        name: resolve_type(program, parse_type(name), context) for name in measured_layouts()
    }
    layouts = {
        name: layout_of(program, subject)
        for name, subject in subjects.items()
        if isinstance(subject, NominalType) and not parameters_in_scope(program, subject.decl)
    }
    assert "URL" in layouts
    lost = {name for name, layout in layouts.items() if layout.unmeasured_reason}
    assert lost <= {"ObjectIdentifier", "StaticString"}
