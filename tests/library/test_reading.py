"""The prelude is read piece by piece, which must give what reading it whole would."""

import pytest
from support.sources import BANK

from actorlens_analysis import rules
from actorlens_analysis.semantics import prelude
from actorlens_analysis.semantics.declarations import ExtensionDecl
from actorlens_analysis.semantics.outline import outline
from actorlens_analysis.semantics.program import LIBRARY_MODULES, Program


def summary(decl):
    span = decl.locate_node(decl.syntax)
    members = list(map(summary, decl.members))
    return type(decl), decl.name, decl.header, span.start, span.end, members


def assert_found_by_name(holder):
    for member in holder.members:
        namesakes = [each for each in holder.members if each.name == member.name]
        assert holder.members_named(member.name) == namesakes, member.location.place
        assert_found_by_name(member)


@pytest.mark.parametrize("name", LIBRARY_MODULES)
def test_its_layout_shows_every_declaration(name):
    module = prelude.LibraryModule(name)
    for file in module.files.values():
        whole = outline(file, None, file.tree.members)
        assert list(map(summary, file.members)) == list(map(summary, whole)), file.path
        for decl in file.members:
            if isinstance(decl, ExtensionDecl):
                assert decl in module.extensions(decl.syntax.extended.name.text)
            else:
                assert decl in module.declared(decl.name), decl.location.place
            assert_found_by_name(decl)


def test_a_check_parses_little_of_it(monkeypatch):
    parsed, parse = [], prelude._syntax
    monkeypatch.setattr(
        prelude, "_syntax", lambda text, depth: parsed.append(text) or parse(text, depth)
    )
    program = Program()
    assert rules.check_file(program, program.set_file("Bank.swift", BANK, "main")) == []
    assert 0 < len(parsed) < 300
