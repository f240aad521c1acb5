"""An edit leaves the other members as the same objects, and bodies wait until they are needed."""

import gc

import pytest

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import FileParser, parse_file
from actorlens_analysis.syntax.units import UnitParser

TEXT = """\
struct A {
    @inlinable
    func f() { first() }
    #if DEBUG
    var b = 1
    #endif
    func g() { let = 2 }
}
struct C { func h() {} }
print(1)
"""


def nodes_by_name(source_tree):
    a, c, call = (member.node for member in source_tree.members)
    f, config, g = a.members
    b = config.clauses[0].items[0]
    return {
        "A": a,
        "f": f.node,
        "b": b.node,
        "g": g.node,
        "C": c,
        "h": c.members[0].node,
        "print": call,
    }


def changed_by(parser, before, text):
    after = nodes_by_name(parser.parse(text))
    return [name for name in before if after[name] is not before[name]]


@pytest.fixture
def units(monkeypatch):
    """The first token of every unit that is parsed."""
    parsed = []
    parse = UnitParser.parse

    def record(self, index, stop):
        parsed.append(self._tokens[index].text)
        return parse(self, index, stop)

    monkeypatch.setattr(UnitParser, "parse", record)
    return parsed


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("first()", "second()", ["A", "f"]),
        ("first()", "if x {", ["A", "f"]),
        ("b = 1", "b = 1\n        + 2", ["A", "b"]),
        ("struct A", "// moved\n\nstruct A", []),
        ("struct C", "final class C", ["C"]),
        ("print(1)", "print(1)\n.next", ["print"]),
    ],
)
def test_only_edited_members_and_their_types_are_new(old, new, changed):
    parser = FileParser()
    before = nodes_by_name(parser.parse(TEXT))
    assert changed_by(parser, before, TEXT.replace(old, new)) == changed


def test_members_of_a_reused_type_are_still_remembered():
    parser = FileParser()
    before = nodes_by_name(parser.parse(TEXT))
    parser.parse(TEXT + "\n")
    assert changed_by(parser, before, TEXT.replace("struct C", "enum C")) == ["C"]


def test_twins_keep_their_nodes():
    parser = FileParser()
    text = "struct A { var x = 1 }\nstruct B { var x = 1 }"
    before = [member.node.members[0].node for member in parser.parse(text).members]
    after = parser.parse(text.replace("struct", "class")).members
    assert [member.node.members[0].node for member in after] == before


def test_faults_move_with_their_member():
    parser = FileParser()
    (before,) = parser.parse(TEXT).faults()
    (after,) = parser.parse("\n\n\n" + TEXT).faults()
    assert (before.start, after.start) == (TEXT.index("= 2"), TEXT.index("= 2") + 3)


def test_old_versions_are_forgotten():
    def live_functions():
        gc.collect()
        return sum(type(each) is tree.FunctionDecl for each in gc.get_objects())

    parser = FileParser()
    parser.parse(TEXT)
    before = live_functions()
    for version in range(20):
        parser.parse(TEXT.replace("first", f"call{version}"))
    assert live_functions() == before


def test_a_body_is_parsed_when_first_asked_for_and_only_then(units):
    body = parse_file("func f() { first() }").members[0].node.body
    assert units == ["func"]
    assert body.block is body.block
    assert units == ["func", "first"]


def test_an_edit_parses_no_other_member_of_its_type(units):
    parser = FileParser()
    text = "struct A {\n" + "".join(f"    func f{n}() {{ call{n}() }}\n" for n in range(9)) + "}"
    parser.parse(text).faults()
    units.clear()
    parser.parse(text.replace("call4", "edited")).faults()
    assert units == ["struct", "func", "edited"]


@pytest.mark.parametrize(
    ("member", "later"), [('func f() {"\\("""\n}\n', '"""'), ('func f() {\n"""\n}\n', "\\(")]
)
def test_later_text_can_change_why_a_members_string_is_unclosed(member, later):
    def about_string(parsed):
        return next(each.message for each in parsed.faults() if "string" in each.message)

    parser = FileParser()
    versions = [about_string(parser.parse(text)) for text in (member, member + later, member)]
    unclosed = 'this string has no closing \'"""\' at the start of a line'
    assert versions == [unclosed, "an interpolation in this string has no closing ')'", unclosed]
