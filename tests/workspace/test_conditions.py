"""Which branch of `#if` a build takes, and what the other branches may still declare."""

import pytest
from support.programs import Project
from support.sources import CODING_EXTENSION, ORDER, PLACE, actor

from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.semantics.inactive import inactive_member
from actorlens_analysis.semantics.targets import targets_in

MAC = Build("macos")


@pytest.mark.parametrize(
    ("condition", "build", "holds"),
    [
        ("os(Linux)", Build(), True),
        ("os(Linux)", MAC, False),
        ("os(OSX) && arch(arm64) && _runtime(_ObjC)", MAC, True),
        ("os(iOS) || os(macOS) && A", Build("ios"), True),
        ("(os(iOS) || os(macOS)) && A", Build("ios"), False),
        ("!A && B", Build(defines=frozenset("B")), True),
        ("canImport(Glibc)", MAC, False),
        ("canImport(Darwin.C)", MAC, True),
        ("canImport(NIO)", Build(), False),
        ("canImport(NIO, _version: 2)", Build(modules=frozenset(["NIO"])), True),
        ("_pointerBitWidth(_32)", Build("wasi"), True),
        ("compiler(>=6.0.3) && compiler(<6.0.4)", Build(), True),
        ("compiler(>=5.10) && swift(<6)", Build(language_version=(5, 10)), True),
    ],
)
def test_a_condition_is_judged_by_the_build(condition, build, holds):
    text = f"#if {condition}\nstruct Yes {{}}\n#else\nstruct No {{}}\n#endif"
    file = Project().program.set_file("Main.swift", text, "App", build)
    assert file.members[0].name == ("Yes" if holds else "No")


def test_a_new_build_reaches_the_bodies_that_were_already_checked():
    body = "func f(shop: Shop) async throws {\n#if A\ntry shop.g()\n#endif\n}"
    project = Project().open(actor("distributed func g() {}") + body)
    assert project.codes() == []
    project.program.set_build(project.program.modules["App"], Build(defines=frozenset("A")))
    assert project.codes() == ["missing-await"]


@pytest.mark.parametrize(
    ("condition", "inside", "is_error"),
    [
        ("os(macOS)", CODING_EXTENSION, False),
        ("false", CODING_EXTENSION, True),
        ("os(macOS)", "struct View { var order: Order; func show(_: Order) {} }", True),
    ],
)
def test_only_a_branch_that_could_cure_an_error_hides_it(condition, inside, is_error):
    project = Project().open(f"{ORDER}{actor(PLACE)}#if {condition}\n{inside}\n#endif")
    assert project.codes() == ["unserializable-parameter"] * is_error


def test_a_branch_inside_a_type_may_declare_a_nested_type_otherwise():
    nested = ("#if A", "struct Order: Codable {}", "#else", "struct Order {}", "#endif")
    assert Project().open(actor(*nested, PLACE)).codes() == []


@pytest.mark.parametrize(
    "text",
    [
        "struct Box {\n#if A\ntypealias Item = Int\n#endif\n}",
        "struct Box {}\nextension Box {\n#if A\ntypealias Item = Int\n#endif\n}",
        "struct Box {}\n#if A\nextension Box { typealias Item = Int }\n#endif",
    ],
)
def test_a_type_tells_which_members_another_build_may_give_it(text):
    project = Project().open(text)
    assert "'#if'" in inactive_member(project.program, project.decl("Box"), "Item")
    assert inactive_member(project.program, project.decl("Box"), "Other") is None


def test_an_inactive_field_leaves_the_layout_known():
    order = "struct Order: Codable {\nvar id: Int32\n#if A\nvar extra: Int\n#endif\n}\n"
    program = Project().open(order + actor(PLACE)).program
    [target] = targets_in(program, program.files["Main.swift"])
    assert accessor_plan(program, target).buffer_size == 4
