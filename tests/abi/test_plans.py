"""What a plan says beyond the recorded facts: reasons, formulas, signatures and reuse."""

import pytest
from abi.plans import json_of, plan_of, plans_of, project_of, targets_of
from support.programs import SYSTEM, Project

from actorlens_analysis.abi import plan as planning
from actorlens_analysis.abi.bindings import BindingError, bind_types
from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.abi.model import Convention


def column(plan, key):
    return [parameter[key] for parameter in json_of(plan)["parameters"]]


def test_an_unknown_type_hides_only_what_follows_it():
    plan = plan_of("f(a: Int8, b: ByteBuffer, c: Int32) -> Bool", "import NIO")
    assert column(plan, "offset") == [0, None, None]
    assert column(plan, "size") == [1, None, 4]
    assert column(plan, "convention") == ["direct_unowned", None, "direct_unowned"]
    assert ["'NIO'" in (each or "") for each in column(plan, "reason")] == [False, True, True]
    assert (plan.buffer_size, plan.buffer_size_formula, plan.result.size) == (None, None, 1)


def test_an_array_of_an_unknown_type_is_still_one_reference():
    assert column(plan_of("f(a: [ByteBuffer])", "import NIO"), "size") == [8]


@pytest.mark.parametrize(
    ("declarations", "reason"),
    [
        ("import Macros\n@Model struct A { var x: Int }", "the macro '@Model'"),
        ("import Fluent\nstruct A { @Field var x: Int }", "'@Field'"),
        ("import Macros\nstruct A { #fields }", "in 'A'"),
        ("import NIO\nenum A { case none, some(ByteBuffer) }", "'ByteBuffer'"),
        ("import Wire\nprotocol P: Message {}\nstruct A { var x: any P }", "bound to classes"),
        ("struct A { var next: A? }", "'A' contains itself"),
        ("enum A { case end, pair(B) }\nstruct B { var both: (Int, A) }", "contains itself"),
        ("struct G<T> { var next: G<[T]>? }\ntypealias A = G<Int>", "'G' contains itself"),
        ("struct A { var call: @convention(c) () -> Void }", "'@convention'"),
        ("struct P { var x, y: Int }\ntypealias A = SIMD2<P>", "the storage of 'SIMD2<P>'"),
        ("typealias A = B\ntypealias B = A", "is defined by itself"),
    ],
)
def test_an_unknown_layout_has_its_reason(declarations, reason):
    (parameter,) = measured_plan(plan_of("f(a: A)", declarations)).parameters
    assert (parameter.size, parameter.convention) == (None, None)
    assert reason in parameter.reason


def test_a_type_that_grows_through_an_associated_type_ends():
    declarations = """
    protocol Chain { associatedtype Next: Chain }
    struct Link<T>: Chain { typealias Next = Link<[T]> }
    struct Holder<C: Chain> { var rest: Holder<C.Next>? }
    """
    assert plan_of("f(a: Holder<Link<Int>>)", declarations).parameters[0].size is None


@pytest.mark.parametrize(
    "member", ["struct S{0} {{ var a, b: S{1}? }}", "enum S{0} {{ case a(S{1}), b(S{1}) }}"]
)
def test_a_long_cycle_is_walked_once(member):
    project = project_of("f(a: S0)", "\n".join(member.format(n, (n + 1) % 60) for n in range(60)))
    (plan,) = plans_of(project)
    assert "contains itself" in plan.parameters[0].reason


def test_a_size_that_keeps_doubling_is_given_up():
    levels = "".join(f"struct S{n + 1} {{ var a, b: S{n} }}\n" for n in range(60))
    plan = plan_of("f(a: S60)", f"struct S0 {{ var a: Bool }}\n{levels}")
    assert plan.parameters[0].reason == "'S17' takes more than 64 KiB"


def test_a_box_ends_recursion():
    declarations = "indirect enum Tree { case leaf, node(Tree, Tree) }"
    assert column(plan_of("f(a: Tree)", declarations), "size") == [8]


def test_a_library_type_is_told_from_its_namesake():
    plan = plan_of("f(a: Duration, b: Swift.Duration)", "struct Duration { var minutes: UInt16 }")
    assert column(plan, "size") == [2, 16]


def test_a_layout_that_only_actorlens_has_is_run_but_not_shown():
    plan = plan_of("f(a: Int8, b: Kind, c: Int8) -> Kind", "struct Kind { var type: Int.Type }")
    assert [each.offset for each in plan.parameters] == [0, 8, 16]
    assert column(plan, "offset") == [0, None, None]
    assert column(plan, "size") == [1, None, 1]
    assert ["metatype" in (each or "") for each in column(plan, "reason")] == [False, True, True]
    shown = json_of(plan)
    assert (shown["buffer_size"], shown["result"]["size"]) == (None, None)
    assert "metatype" in shown["result"]["reason"]


GENERIC = "f<T: Codable>(a: Int8, b: T, c: Int32, d: Bool) -> T"


def test_offsets_after_a_generic_parameter_are_formulas():
    plan = plan_of(GENERIC)
    start = "align(1, alignment(T))"
    assert column(plan, "offset_formula") == [
        None,
        start,
        f"align({start} + size(T), 4)",
        f"align({start} + size(T), 4) + 4",
    ]
    assert plan.buffer_size_formula == f"align({start} + size(T), 4) + 5"


def test_a_formula_aligns_only_where_it_must():
    plan = plan_of("f<T: Codable>(a: T, b: Int, c: Bool, d: Int32)")
    start = "align(size(T), 8)"
    assert column(plan, "offset_formula") == ["0", start, f"{start} + 8", f"{start} + 12"]


def bound_plan(header, types, declarations=""):
    project = project_of(header, declarations)
    (target,) = targets_of(project)
    bindings = bind_types(project.program, target, types)
    return planning.accessor_plan(project.program, target, bindings)


@pytest.mark.parametrize(
    ("header", "types", "message"),
    [
        (GENERIC, {"U": "Int"}, "has no generic parameter 'U'; it has 'T'"),
        (GENERIC, {"T": "[Int"}, "is not a Swift type"),
        (GENERIC, {"T": "Array"}, "is not concrete"),
        (GENERIC, {"T": "Missing"}, "cannot be used"),
        (GENERIC, {"T": "Plain"}, "'T' conforms to 'Decodable', which is not so for 'Plain'"),
        ("f<T>(a: Set<T>)", {"T": "Plain"}, "'T' conforms to 'Hashable', which is not so"),
        ("f<T: Comparable>(a: T)", {"T": "Bool"}, "which is not known of 'Bool'"),
        ("f<T: AnyObject>(a: T)", {"T": "Int"}, "'T' is a class"),
    ],
)
def test_bad_bindings_are_refused(header, types, message):
    with pytest.raises(BindingError, match=message):
        bound_plan(header, types, "struct Plain {}")


def test_some_parameters_may_stay_unbound():
    plan = bound_plan("f<T, U>(a: T, b: U, c: Int8)", {"T": "Int16"})
    assert column(plan, "offset_formula")[1:2] == ["align(2, alignment(U))"]


@pytest.mark.parametrize(
    ("argument", "offsets", "size"), [("Bool", [0, 1, 4, 8], 9), ("String", [0, 8, 24, 28], 29)]
)
def test_bindings_give_numbers_but_keep_conventions(argument, offsets, size):
    plan = bound_plan(GENERIC, {"T": argument})
    assert ([each.offset for each in plan.parameters], plan.buffer_size) == (offsets, size)
    assert plan.parameters[1].convention is Convention.INDIRECT_GUARANTEED
    assert plan.result.is_indirect


def test_witness_tables_are_in_the_order_of_the_canonical_signature():
    plan = plan_of("f<K, V: Encodable & Sendable>(a: [K: V]) where K: Equatable, K: Decodable")
    tables = [(each.subject.name, each.protocol.name) for each in plan.witness_tables]
    assert tables == [("K", "Decodable"), ("K", "Hashable"), ("V", "Encodable")]


def test_witness_tables_of_an_unread_protocol_are_unknown():
    plan = plan_of("f<T: Message>(a: T)", "import Wire")
    assert plan.witness_tables is None
    assert "'Wire'" in plan.witness_tables_reason


@pytest.mark.parametrize(
    ("header", "thunk"),
    [
        ("f()", "func f() async throws"),
        ("f(_ a: Int8, b: Int = 1) -> Int", "func f(_ a: Int8, b: Int) async throws -> Int"),
        ("f(to a: sending [Int]) throws", "func f(to a: sending [Int]) async throws"),
        (
            "f<T: Codable>(a: T) async -> T? where T:\n  Hashable",
            "func f<T: Codable>(a: T) async throws -> T? where T: Hashable",
        ),
    ],
)
def test_the_thunk_is_always_async_throws(header, thunk):
    assert plan_of(header).thunk_signature == thunk


@pytest.mark.parametrize("parameter", ["inout Int", "Int..."])
def test_some_parameters_have_no_accessor(parameter):
    assert "'a' is" in plan_of(f"f(a: {parameter})").no_lowering_reason


def test_json_holds_what_is_inside_a_value():
    plan = plan_of("f(a: Pair)", "import NIO\nstruct Pair { var on: Bool?; var data: ByteBuffer }")
    (root,) = column(plan, "anatomy")
    first, second = root["parts"]
    assert (root["hidden_by"], second["name"], second["offset"]) == ("ByteBuffer", "data", None)
    assert (first["size"], [each["name"] for each in first["cases"]]) == (1, ["none", "some"])


def test_json_lists_generic_arguments_and_labels_the_decoder_form():
    shown = json_of(plan_of("f<T: Encodable, U>(a: T, b: U)"))
    assert shown["substitutions"] == ["T", "U"]
    assert shown["conformances"] == [{"type": "T", "protocol": "Encodable"}]
    assert shown["decoder_form"]["decoder"] == "LocalTestingInvocationDecoder"
    assert shown["decoder_form"]["compiled"] is False


def test_the_machine_signature_names_its_registers():
    declarations = "struct Mixed { var a: Int8; var b: Int16; var c: Float }"
    plan = plan_of(
        "f<T: Decodable>(_ m: Mixed, _ t: T, _ v: Never, _ s: String) -> T", declarations
    )
    assert column(plan, "passing") == ["merged", "by_pointer", "empty", "exploded"]
    assert plan.machine_signature.text == (
        "(ptr %result, ptr swiftasync %context, i32 %m.0, float %m.1, ptr %t, i64 %s.0, ptr %s.1, "
        "ptr %T, ptr %T.Decodable, ptr swiftself %actor) -> ()"
    )


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("f(a: Frame)", "'Frame'"),
        ("f() -> (Int, Int)", "'(Int, Int)'"),
        ("f(a: inout Int)", "inout"),
    ],
)
def test_an_unknown_machine_signature_has_its_reason(header, reason):
    plan = plan_of(header, "import NIO")
    assert plan.machine_signature is None
    assert reason in plan.machine_signature_reason


BANK = f"""{SYSTEM}
struct Note {{ var flag: Bool }}
distributed actor Bank {{
  distributed func add(amount: Int) -> Int {{ amount }}
  distributed func keep(note: Note) {{}}
}}
"""


def replanned(old, new):
    """The plans after an edit, and the names of those that it made stale."""
    project = Project().open(BANK)
    plans_of(project)
    project.program.queries.log = log = []
    plans = plans_of(project.replace(old, new))
    project.program.queries.log = None
    return plans, [key[1].name for key in log if key[0] is planning._plan]


def test_a_body_edit_recomputes_no_plan():
    plans, stale = replanned("{ amount }", "{\n\n amount + 1 }")
    assert stale == []
    assert [json_of(plan)["line"] for plan in plans] == [6, 9]


def test_a_header_edit_updates_its_own_plan():
    (add, _), stale = replanned("amount: Int)", "amount: Int8)")
    assert stale == ["Bank.add(amount:)"]
    assert (add.identifier, add.buffer_size) == ("$s3App4BankC3add6amountSis4Int8V_tYaKFTE", 1)


def test_a_new_field_updates_the_plans_that_hold_it():
    (_, keep), stale = replanned("var flag: Bool", "var flag: Bool; var count: Int32")
    assert (stale, keep.buffer_size) == (["Bank.keep(note:)"], 8)


def test_a_change_of_kind_updates_the_identifier():
    (_, keep), _ = replanned("struct Note", "final class Note")
    assert keep.identifier == "$s3App4BankC4keep4noteyAA4NoteC_tYaKFTE"
