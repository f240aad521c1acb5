"""An edit to a payload, as an argument and as a result, which flow in opposite directions."""

import pytest
from support.programs import Project
from support.wire import Edited, compare, contract_of, extracted

TAKES = "\ndistributed actor Depot { distributed func send(_ parcel: P) {} }"
RETURNS = "\ndistributed actor Depot { distributed func last() -> P { fatalError() } }"
DECODE = "init(from decoder: any Decoder) throws { a = 1 }"
E, W = "error", "warning"


def struct(members):
    return f"struct P: Codable {{ {members} }}"


def field(spelled, more=""):
    return f"import Foundation\n{struct(f'var a: {spelled}')}\n{more}"


@pytest.mark.parametrize(
    ("before", "after", "kind", "as_argument", "as_result", "edit"),
    [
        (struct("var a = 1"), struct("var a = 1, b = 2"), "missing-key", E, W, "gained the req"),
        (struct("var a = 1, b = 2"), struct("var a = 1"), "missing-key", W, E, "lost the required"),
        (struct("var a = 1"), struct("var b = 1"), "missing-key", E, E, "'a' of 'P' became 'b'"),
        (struct("let a = 1"), struct("var a = 1"), None, None, None, None),
        (struct("var a = 1"), struct("var a = 1; var b: Int?"), None, None, None, None),
        (struct("var a = 1, b = true"), struct("var b = true, a = 1"), None, None, None, None),
        (struct("var a: Int?"), struct("var b: Int?"), "misread", W, W, "'a' of 'P' became 'b'"),
        (field("Int?"), field("Int"), "missing-key", E, W, "'a' of 'P' is no longer optional"),
        (field("Int"), field("Int?"), "missing-key", W, E, "'a' of 'P' became optional"),
        (field("Int"), field("Double"), "wrong-type", W, E, "'Int', became 'Double'"),
        (field("Int"), field("Int64"), None, None, None, None),
        (field("String"), field("UUID"), "wrong-type", E, W, "'String', became 'UUID'"),
        (field("Double"), field("Date"), "misread", W, W, "'Double', became 'Date'"),
        (field("[Int?]"), field("[Int]"), "wrong-type", E, W, "'[Int?]', became '[Int]'"),
        (field("[Int]"), field("Set<Int>"), None, None, None, None),
        (field("Range<Int>"), field("[Int]"), "wrong-type", W, E, "'Range', became '[Int]'"),
        (field("Range<Int>"), field("ClosedRange<Int>"), "misread", W, W, "became 'ClosedRange'"),
        (field("Int"), field("Q", "struct Q: Codable {}"), "wrong-type", W, E, "became 'Q'"),
        (
            field("Q", "struct Q: Codable { var x = 1 }"),
            field("[String: Int]"),
            *("wrong-type", W, E, "'Q', became '[String: Int]'"),
        ),
        (
            field("String"),
            field("Q", "struct Q: RawRepresentable, Codable { var rawValue: String }"),
            *(None, None, None, None),
        ),
        (
            field("String"),
            field("Q", "enum Q: String, Codable { case x }"),
            *("wrong-type", E, W, "'String', became 'Q'"),
        ),
        (
            "enum P: Codable { case a }",
            "enum P: Codable { case a, b(Int) }",
            *("unknown-case", W, E, "'P' gained the case 'b'"),
        ),
        (
            "enum P: Codable { case a }",
            "enum P: Codable { case a(note: String?) }",
            *(None, None, None, None),
        ),
        (
            "enum P: Codable { case a(Int) }",
            "enum P: Codable { case a(id: Int) }",
            *("missing-key", E, E, "key '_0' of 'P.a' became 'id'"),
        ),
        (
            "enum P: Codable { case a }",
            "enum P: String, Codable { case a }",
            *("wrong-type", E, E, "from an object that names its case to raw values of 'String'"),
        ),
        (
            "enum P: String, Codable { case a, b }",
            'enum P: String, Codable { case a, b = "B" }',
            *("unknown-case", E, E, "the raw value of 'b' in 'P', 'b', became 'B'"),
        ),
        ("enum P: Int, Codable { case a }", "enum P: Int8, Codable { case b }", *[None] * 4),
    ],
)
def test_an_edit_in_each_direction(before, after, kind, as_argument, as_result, edit):
    for actor, severity in ((TAKES, as_argument), (RETURNS, as_result)):
        edited = Edited(before + actor, before, after)
        assert edited.summary == [(severity, kind)] * bool(kind)
        assert all(edit in each.message for each in edited.found)


def test_a_finding_says_what_where_who_and_how():
    text = "struct Q: Codable { var zip = 1 }\n" + struct("var stops: [Q]") + TAKES
    [found] = Edited(text, "zip", "code").found
    assert found.message == (
        "key 'zip' of 'Q' became 'code': a new callee cannot decode an old caller's argument, "
        "and gets 'DecodingError.keyNotFound'"
    )
    assert found.location.text == "code"
    assert found.help == "keep the old key with 'CodingKeys'"
    assert found.notes[0].message == "'Depot.send(_:)' takes it as 'parcel.stops[].code'"


def test_raw_values_that_shift_are_misread_which_a_rolling_upgrade_refuses():
    edited = Edited("enum P: Int, Codable { case low, high }" + TAKES, "low, high", "high, low")
    assert edited.summary == [(W, "misread")] * 2
    assert "silently reads 'low' as 'high'" in edited.found[0].message
    assert {e.severity.value for e in compare(edited.old, edited.project, is_rolling=True)} == {E}


def test_one_edit_is_one_finding_for_all_its_targets():
    methods = "".join(f"distributed func m{n}(_ p: P) {{}}\n" for n in range(9))
    text = struct("var a = 1") + f"\ndistributed actor Depot {{ {methods} }}"
    [found] = Edited(text, "var a", "var b").found
    assert found.notes[-1].message == "and 5 more, such as this"


def test_generic_parameters_are_followed_by_their_place():
    text = (
        "struct P<A: Codable & Hashable, B: Codable>: Codable { var all: [A: Q], one: B }\n"
        "struct Q: Codable { var a = 1 }\n"
        "distributed actor Depot { distributed func f<T, U>(_ p: P<T, U>) {} }"
    )
    assert set(Edited(text, "T, U", "U, T").summary) == {("hint", "unchecked")}
    assert (W, "unchecked") in Edited(text, "one: B", "one: A").summary
    assert (E, "missing-key") in Edited(text, "var a =", "var b =").summary


@pytest.mark.parametrize(
    ("before", "after", "severity"),
    [
        ("a = 1 }", "/* one */\n a  = 1 }", "hint"),
        ("var b = 1", "var b = 1\nfunc f() {}", "hint"),
        ("a = 1 }", "a = 2 }", W),
        ("var b = 1", "var c = 1", W),
        (DECODE, "", W),
    ],
)
def test_coding_by_hand_is_never_safe_and_an_edit_to_it_is_pointed_out(before, after, severity):
    text = struct(f"var a: Int; var q: Q?; {DECODE}") + "\nstruct Q: Codable { var b = 1 }" + TAKES
    edited = Edited(text, before, after)
    assert edited.summary == [(severity, "unchecked")]
    assert "'P' has its own 'init(from:)'" in edited.found[0].message


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("var a = 1", "var a = 1; var to: Address", "'Address' is not in these sources"),
        ("var a = 1", "var a: Address", "'Address' is not in these sources"),
        ("var a = 1", "var a = 1; @Defaulted var b: Int", "'@Defaulted'"),
        ("P: Codable", "P: Message", "'Message' may supply"),
    ],
)
def test_what_an_absent_module_decides_is_not_checked(before, after, reason):
    edited = Edited("import Mail\n" + struct("var a = 1") + TAKES, before, after)
    assert {kind for _, kind in edited.summary} == {"unchecked"}
    assert reason in edited.found[0].message


def test_an_overload_that_may_supply_a_missing_key_is_not_checked():
    overload = (
        "extension KeyedDecodingContainer {\n"
        "func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { false } }\n"
    )
    edited = Edited(overload + struct("var a = 1") + TAKES, "var a = 1", "var a = 1, b = true")
    assert edited.summary == [(W, "unchecked")]


@pytest.mark.parametrize(
    ("requirement", "summary"),
    [
        ("Codable & Sendable", [(E, "missing-key")]),
        ("Plain", [(E, "missing-key")]),
        ("Packed", [(W, "unchecked"), ("hint", "unchecked")]),
        ("Absent", [(W, "unchecked"), ("hint", "unchecked")]),
    ],
)
def test_only_a_system_that_requires_codable_is_checked(requirement, summary):
    text = (
        "import Distributed\n"
        "protocol Plain: Codable {}\nprotocol Packed: Codable { var bytes: [UInt8] { get } }\n"
        "struct Net: DistributedActorSystem {\n"
        f"typealias SerializationRequirement = {requirement} }}\n"
        "typealias DefaultDistributedActorSystem = Net\n"
    )
    assert Edited(text + struct("var a = 1") + TAKES, "var a", "var b").summary == summary


def test_only_an_edit_that_can_matter_is_read_again():
    project = Edited(struct(f"var a: Int; {DECODE}") + TAKES).project
    first = extracted(project)[0]
    assert extracted(project.replace("P) {}", "P) { print(1) }"))[0] is first
    edited = contract_of(project.replace("a = 1", "a = 2"))
    assert edited.packages[0] != first.package
    assert edited == contract_of(Project(fresh=True).open(project.program.files["Main.swift"].text))
