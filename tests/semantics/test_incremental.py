"""An edit recomputes only what depends on it, and leaves the answers of a fresh start."""

import random

from support.programs import SYSTEM, Project, case_files, cases_of
from support.sources import CODING_EXTENSION

from actorlens_analysis import rules
from actorlens_analysis.abi.layout import layout_of
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.inference.relevance import functions_in
from actorlens_analysis.semantics.extensions import written_members
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell

SOURCE = """
struct Point { var x = 0 }
func a() -> Int { 1 }
func b() -> Int { a() }
func c() -> Int { Point().x }
"""


def check_bodies(project):
    """Everything known about every body, in a form that two programs can compare."""
    return [
        (function.locate(node.start, node.end).start, type(node).__name__, spell(node.type))
        for _, file in sorted(project.program.files.items())
        for function in functions_in(file.members)
        for node in traversal.descendants(checked_body(project.program, function))
        if isinstance(node, checked.Expression)
    ]


def recomputed(query, old, new):
    project = Project().open(SOURCE)
    check_bodies(project)
    with project.record(query) as names:
        check_bodies(project.replace(old, new))
    return names


def test_editing_a_body_rechecks_only_that_body():
    assert recomputed(checked_body, "{ 1 }", "{ 1 +\n 2 }") == ["a()"]


def test_editing_a_body_recomputes_no_signature_of_the_file():
    assert not {"a()", "b()", "c()"} & set(recomputed(signature, "{ 1 }", "{ 2 }"))


def test_moving_declarations_rechecks_nothing():
    assert recomputed(checked_body, "struct", "// A comment.\n\nstruct") == []


def test_editing_a_declaration_rechecks_only_its_dependents():
    assert recomputed(checked_body, "func a() ->", "func a(_: Int = 0) ->") == ["a(_:)"] * 2 + [
        "b()"
    ]
    assert recomputed(checked_body, "var x = 0", "var x = 0, y = 1")[-1:] == ["c()"]
    assert "b()" not in recomputed(checked_body, "var x = 0", "var x = 0, y = 1")


def test_a_body_that_names_its_line_follows_edits_above_it():
    project = Project().open("func f() -> Int { #line }")
    assert project.nodes(checked.Literal, "f")[0].value == 1
    assert project.replace("func", "\n\nfunc").nodes(checked.Literal, "f")[0].value == 3


def test_a_conformance_in_another_file_comes_and_goes():
    shop = "struct Order {}\ndistributed actor Shop { distributed func f(_ o: Order) {} }"
    project = Project().open(SYSTEM + shop)
    assert project.codes() == ["unserializable-parameter"]
    assert project.open(CODING_EXTENSION, "Coding.swift").codes() == []
    project.program.remove_file("Coding.swift")
    assert project.codes() == ["unserializable-parameter"]


def summary(project):
    found = [(d.code, d.location.file.path, d.location.start) for d in project.diagnostics()]
    return found, check_bodies(project)


def test_any_edits_leave_the_answers_of_a_fresh_start():
    chance = random.Random(7)
    edited, other = Project(), Project(fresh=True)
    for case in chance.sample(cases_of("check"), 25):
        files = case_files(case)
        edited = Project().open_all(files)
        for _ in range(4):
            summary(edited)
            path = chance.choice(sorted(files))
            lines = files[path].splitlines(keepends=True)
            moved = lines.pop(chance.randrange(len(lines)))
            if chance.random() < 0.5:
                lines.insert(chance.randrange(len(lines) + 1), moved)
            files[path] = "".join(lines) or "\n"
            edited.open(files[path], path)
        for path in list(other.program.files):
            other.program.remove_file(path)
        assert summary(edited) == summary(other.open_all(files)), case.name


def test_an_edit_reruns_the_rules_only_for_what_it_touches():
    methods = "distributed func a() { print(1) }\ndistributed func b(_ x: Int) {}"
    project = Project().open(f"{SYSTEM}distributed actor Shop {{\n{methods}\n}}")
    project.codes()
    with project.record(rules._is_sound) as rechecked:
        assert project.replace("print(1)", "\nprint(22)").codes() == []
    assert rechecked == []
    with project.record(rules._is_sound) as rechecked:
        assert project.replace("x: Int", "x: inout Int").codes() == ["inout-parameter"]
    assert sorted(rechecked) == ["Shop", "b(_:)"]


def test_extensions_that_change_places_are_listed_in_their_new_order():
    first, second = (f"extension Point {{ func f(_: {each}) {{}} }}\n" for each in ("Int", "Bool"))
    project = Project().open(f"struct Point {{}}\n{first}{second}")

    def parameters():
        found = written_members(project.program, project.decl("Point"), "f")
        return [spell(signature(project.program, each).parameters[0].type) for each in found]

    assert parameters() == ["Int", "Bool"]
    project.replace(first + second, second + first)
    assert parameters() == ["Bool", "Int"]


def test_an_unknown_type_keeps_its_own_reason():
    project = Project().open("import Absent\nfunc f(_: Gone) {}")
    project.open("func g(_: Gone) {}", "Other.swift")
    functions = project.decl("f"), project.decl("g", path="Other.swift")
    types = (signature(project.program, each).parameters[0].type for each in functions)
    assert ["Absent" in layout_of(project.program, each).reason for each in types] == [True, False]


def test_an_edit_is_heeded_even_after_the_bookkeeping_has_stopped():
    project = Project(fresh=True).open(SOURCE)
    project.program.queries.stop_watching()
    check_bodies(project)
    project.replace("var x = 0", "var x = 0.5")
    assert check_bodies(project) == check_bodies(Project().open(SOURCE.replace("= 0", "= 0.5")))
