"""A value's bytes as a tree."""

import pytest
from abi.plans import plans_of, project_of
from support.programs import Project, case_files, cases_of

from actorlens_analysis.abi.anatomy import Role, anatomy


def anatomy_of(written, declarations="", generics=""):
    project = project_of(f"f{generics}(a: {written})", declarations)
    (plan,) = plans_of(project)
    return anatomy(project.program, plan.parameters[0].type, plan.target.decl)


def row(parts):
    return [(part.name or part.role.value, part.offset, part.size) for part in parts]


def test_padding_is_spelled_out_and_a_tail_is_reused():
    declarations = """
    struct Inner { var count: Int32; var flag: Bool }
    struct Outer { var kind: UInt8; var inner: Inner; var last: Int8 }
    """
    outer = anatomy_of("Outer", declarations)
    assert row(outer.children) == [
        ("kind", 0, 1),
        ("padding", 1, 3),
        ("inner", 4, 5),
        ("last", 9, 1),
    ]
    assert row(outer.children[2].children) == [("count", 4, 4), ("flag", 8, 1)]


@pytest.mark.parametrize(
    ("cases", "children", "note"),
    [
        ("a, b, c", [("tag", 0, 1)], "a tag byte"),
        ("a(Int), b", [("payload", 0, 8), ("tag", 8, 1)], "a tag byte"),
        ("a(String), b, c", [("payload", 0, 16)], "2 bit patterns that no payload has"),
        ("a(Bool), b(Bool)", [("payload", 0, 1)], "1 spare bit of the payload (0x80 of byte 0)"),
        ("a(Int8)", [("payload", 0, 1)], "no tag"),
    ],
)
def test_an_enum_says_where_its_tag_is(cases, children, note):
    found = anatomy_of("E", f"enum E {{ case {cases} }}")
    assert row(found.children) == children
    assert note in found.note


def test_cases_are_in_source_order_with_their_values():
    declarations = (
        "struct S { var n: Int8; var e: E }\nenum E { case a, b(x: Bool, Int); indirect case c(E) }"
    )
    cases = anatomy_of("S", declarations).children[-1].cases
    assert [(case.name, case.is_boxed, row(case.parts)) for case in cases] == [
        ("a", False, []),
        ("b", False, [("x", 8, 1), ("padding", 9, 7), ("1", 16, 8)]),
        ("c", True, [("box", 8, 8)]),
    ]


def test_the_prelude_s_own_storage_is_not_shown():
    assert [anatomy_of(name, "import Foundation").children for name in ("String", "UUID")] == [
        (),
        (),
    ]
    assert row(anatomy_of("Range<Int8>").children) == [("lowerBound", 0, 1), ("upperBound", 1, 1)]


def test_an_existential_shows_its_words():
    assert row(anatomy_of("any Codable").children) == [
        ("buffer", 0, 24),
        ("metadata", 24, 8),
        ("witness table", 32, 8),
        ("witness table", 40, 8),
    ]


def test_an_unknown_field_names_its_type_and_hides_only_later_offsets():
    declarations = "import NIO\nstruct S { var a: Int8; var b: ByteBuffer?; var c: Int32 }"
    found = anatomy_of("S", declarations)
    assert row(found.children) == [("a", 0, 1), ("b", None, None), ("c", None, 4)]
    assert found.unknown.culprit == found.children[1].unknown.culprit == "ByteBuffer"
    assert "'NIO'" in found.note


def test_a_generic_field_waits_for_metadata():
    found = anatomy_of("Box<T>", "struct Box<V> { var value: V }", "<T>")
    assert (found.unknown.culprit, found.unknown.needs_metadata) == ("T", True)
    assert row(found.children) == [("value", 0, None)]


def test_a_type_that_contains_itself_is_a_leaf():
    found = anatomy_of("A", "struct A { var next: A? }")
    assert (found.children, found.unknown.is_recursive) == ((), True)


def everything(part):
    yield part
    for inner in (*part.children, *(each for case in part.cases for each in case.parts)):
        yield from everything(inner)


def test_a_huge_tree_is_cut():
    levels = "".join(f"struct S{n + 1} {{ var a, b: S{n} }}\n" for n in range(40))
    parts = list(everything(anatomy_of("S40", f"struct S0 {{}}\n{levels}")))
    assert len(parts) < 3000
    assert any(part.is_cut for part in parts)


def test_children_cover_their_parent_in_every_recorded_case():
    checked = 0
    for case in cases_of("abi"):
        project = Project().open_all(case_files(case))
        for plan in plans_of(project):
            for value in (*plan.parameters, plan.result):
                root = anatomy(project.program, value.type, plan.target.decl)
                for part in everything(root):
                    if part.children and part.size is not None and part.offset is not None:
                        ends = [part.offset, *(each.offset + each.size for each in part.children)]
                        assert ends == [
                            *(each.offset for each in part.children),
                            part.offset + part.size,
                        ]
                        checked += any(each.role is Role.PADDING for each in part.children)
    assert checked > 50
