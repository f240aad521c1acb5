import pytest
from support.programs import SYSTEM, Project

from actorlens_analysis.semantics.conformance import Conforms, Lacks, Undecided, conforms
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.selection import SelectionError, select_target
from actorlens_analysis.semantics.signatures import property_type, signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import targets_in
from actorlens_analysis.semantics.types import UnknownType


def type_of(written, declarations=""):
    project = Project().open(f"{declarations}\nvar value: {written}")
    return project, property_type(project.program, project.decl("value"))


@pytest.mark.parametrize(
    ("declarations", "written", "expected"),
    [
        ("", "Swift.Optional<Array<Int>>", "[Int]?"),
        ("", "(any Codable)?", "(any Codable)?"),
        ("", "(inout Int, String...) async -> Void", "(inout Int, [String]) async -> Void"),
        ("typealias Table<T> = [String: T]", "Table<Bool>", "[String: Bool]"),
        ("struct A<T> { struct B<U> {} }", "A<Int>.B<Bool>", "A<Int>.B<Bool>"),
        ("struct A<T> {}\nextension A { typealias L = [T] }", "A<Int>.L", "[Int]"),
        ("", "[Int8].SubSequence.Element", "Int8"),
        (
            "struct Down: Sequence, IteratorProtocol { mutating func next() -> UInt8? { nil } }",
            "(Down.Element, Down.Iterator)",
            "(UInt8, Down)",
        ),
        (
            f"{SYSTEM}distributed actor Shop {{}}",
            "Shop.ID",
            "LocalTestingActorID",
        ),
    ],
)
def test_resolves_written_types(declarations, written, expected):
    assert spell(type_of(written, declarations)[1]) == expected


@pytest.mark.parametrize(
    ("declarations", "written", "reason"),
    [
        ("import NIO", "ByteBuffer", "the source of 'NIO' is not available"),
        ("", "UUID", "neither in these sources nor in the library"),
        ("typealias A = B\ntypealias B = A", "A", "defined by itself"),
        ("struct A {}\nstruct A {}", "A", "declared more than once"),
    ],
)
def test_an_unknown_type_has_its_reason(declarations, written, reason):
    found = type_of(written, declarations)[1]
    assert isinstance(found, UnknownType)
    assert reason in found.reason


def test_equal_function_types_keep_their_own_attributes_as_member_types():
    _, found = type_of("([() -> Void].Element, [@Sendable () -> Void].Element)")
    assert ["Sendable" in each.attributes for each in found.elements] == [False, True]


def test_same_type_requirements_choose_one_spelling():
    project = Project().open(
        "func f<S: Sequence, T: Collection>(_ a: S.Iterator.Element, _ b: T.SubSequence.Element)"
        " where T.Element == Int {}"
    )
    parameters = signature(project.program, project.decl("f")).parameters
    assert [spell(each.type) for each in parameters] == ["S.Element", "Int"]


@pytest.mark.parametrize(
    ("declarations", "written", "verdict"),
    [
        ("", "[String: [Int?]]", Conforms),
        ("struct A {}", "[String: [A?]]", Lacks),
        ("import Models", "[Order]", Undecided),
        ("class A: Codable {}\nclass B: A {}", "B", Conforms),
        ("class A: B {}\nclass B: A {}", "B", Lacks),
        ("protocol P: Q {}\nprotocol Q: P {}\nstruct A: P {}", "A", Lacks),
        ("", "any Encodable", Lacks),
    ],
)
def test_conformance_has_three_answers(declarations, written, verdict):
    project, subject = type_of(written, declarations)
    encodable = library_decl(project.program, "Encodable")
    assert type(conforms(project.program, subject, encodable, project.decl("value"))) is verdict


SHOP = f"""{SYSTEM}distributed actor Shop {{
    distributed func buy(_ item: Int) {{
    }}
    distributed func buy(named item: String) {{}}
    distributed var stock: Int {{ 0 }}
}}"""


def select(text):
    project = Project().open(SHOP)
    targets = targets_in(project.program, project.program.files["Main.swift"])
    return select_target(project.program, text, targets).name


@pytest.mark.parametrize("text", ["App.Shop.buy(_:)", "Shop.buy(_:)", "buy(_:)", "Main.swift:5"])
def test_selects_a_target_by_any_of_its_names(text):
    assert select(text) == "Shop.buy(_:)"


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(SelectionError, match=r"(?s)buy\(_:\).*Main.swift:4.*buy\(named:\)"):
        select("buy")


def test_a_wrong_name_offers_the_nearest():
    with pytest.raises(SelectionError, match=r"nearest are:\n  Shop.stock"):
        select("Shop.stok")


def test_an_alias_of_a_bare_generic_type_takes_its_arguments():
    text = "typealias Table = Dictionary\nfunc f(a: Table<String, Int>, b: Table<Int>) "
    text += "{ let c = a, d = b }"
    assert Project().open(text).variables("f") == {"c": "[String: Int]", "d": "Table"}
