"""The accessor does what the plan says, even when a test changes the plan."""

import re
from dataclasses import replace

import pytest

from actorlens_analysis.abi.bindings import bind_types
from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.abi.model import Convention
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.types import NominalType
from actorlens_codegen.llvm import accessors
from actorlens_codegen.llvm.interface import AccessorRequest
from actorlens_server.presentation.hovers import method_hover
from actorlens_server.presentation.markup import plain_text

ACTOR = """import Distributed
struct Large: Codable {{ var a = 1, b = 2, c = 3, d = 4, text = "five" }}
struct Empty: Codable {{}}
struct Refusal: Error {{}}
final class Noisy: Codable {{
    var name = "original"
    deinit {{ print("bye \\(name)") }}
}}
enum Hook {{ static var run: () -> Void = {{}} }}
distributed actor Subject {{
    typealias ActorSystem = LocalTestingDistributedActorSystem
    distributed func {}
}}
"""

DRIVER = """
final class Buffers {{
    let arguments: _Pointer<UInt8> = Builtin.allocate(256)
    let result: _Pointer<UInt8> = Builtin.allocate(256)
    let types: _Pointer<Any.Type> = Builtin.allocate(8)
    let substitutions: _Pointer<Any.Type> = Builtin.allocate(8)
    let tables: _Pointer<_Pointer<UInt8>> = Builtin.allocate(8)

    deinit {{
        Builtin.deallocate(arguments)
        Builtin.deallocate(result)
        Builtin.deallocate(types)
        Builtin.deallocate(substitutions)
        Builtin.deallocate(tables)
    }}

    func slot<T>(_ offset: Int) -> _Pointer<T> {{
        Builtin.reinterpret(Builtin.advance(arguments, offset))
    }}
    func put<T>(_ value: T, at offset: Int) {{ Builtin.initialize(slot(offset), value) }}
    func clear<T>(_ type: T.Type, at offset: Int) {{
        let typed: _Pointer<T> = slot(offset)
        _ = Builtin.take(typed)
    }}
    func name<T>(_ type: T.Type, argument: Int) {{
        let metadata: Any.Type = type
        Builtin.initialize(Builtin.advance(types, argument), metadata)
        Builtin.initialize(substitutions, metadata)
    }}
    func enter<R>(returning: R.Type, tables count: Int = 0) async {{
        let subject = Subject(actorSystem: LocalTestingDistributedActorSystem())
        do {{
            try await Builtin.enterAccessor(
                "target", arguments, types, result, substitutions, tables, count, subject)
            let typed: _Pointer<R> = Builtin.reinterpret(result)
            print(Builtin.take(typed))
        }} catch {{
            print("threw \\(error)")
        }}
    }}
}}
func main() async {{
    let buffers = Buffers()
    {}
}}
"""


def enter(swift, method, steps, instances=((),)):
    swift.load(ACTOR.format(method), DRIVER.format(steps))
    types = tuple(tuple(type_named(swift, name) for name in each) for each in instances)
    return swift.run({"target": AccessorRequest(swift.target(), types)})


def type_named(swift, name):
    declared = swift.program.modules["App"].declarations.get(name)
    return NominalType(declared[0]) if declared else library_type(swift.program, name)


@pytest.fixture
def change_parameters(monkeypatch):
    def change(field, values):
        def changed_plan(program, target):
            plan = accessor_plan(program, target)
            pairs = zip(plan.parameters, values, strict=True)
            return replace(plan, parameters=tuple(replace(p, **{field: v}) for p, v in pairs))

        monkeypatch.setattr(accessors, "accessor_plan", changed_plan)

    return change


MIXED = 'mix(_ a: Int8, _ b: Int?, _ c: Empty, _ d: Bool) -> String { "\\(a) \\(b!) \\(d)" }'
FILL = """buffers.put(Int8(-3), at: {})
    buffers.put(Optional(70000), at: {})
    buffers.put(true, at: {})
    await buffers.enter(returning: String.self)"""


def test_a_slot_starts_at_the_end_of_the_last_one_not_at_its_stride(swift):
    assert enter(swift, MIXED, FILL.format(0, 8, 17)).output == "-3 70000 true\n"


def test_offsets_come_from_the_plan(swift, change_parameters):
    change_parameters("offset", (40, 16, 0, 3))
    assert enter(swift, MIXED, FILL.format(40, 16, 3)).output == "-3 70000 true\n"


def test_an_error_is_forwarded(swift):
    steps = "await buffers.enter(returning: Int.self)"
    run = enter(swift, "fail() throws -> Int { throw Refusal() }", steps)
    assert run.output == "threw Refusal()\n"


@pytest.mark.parametrize(
    ("convention", "seen"),
    [
        (Convention.DIRECT_UNOWNED, 1),
        (Convention.DIRECT_GUARANTEED, 1),
        (Convention.DIRECT_OWNED, 1),
        (Convention.INDIRECT_OWNED, 1),
        (Convention.INDIRECT_GUARANTEED, 9),
    ],
)
def test_only_a_guaranteed_indirect_argument_is_the_slot_itself(
    swift, change_parameters, convention, seen
):
    change_parameters("convention", (convention,))
    steps = """buffers.put(Large(), at: 0)
    Hook.run = { buffers.put(9, at: 0) }
    await buffers.enter(returning: Int.self)
    buffers.clear(Large.self, at: 0)"""
    run = enter(swift, "peek(_ large: Large) -> Int { Hook.run(); return large.a }", steps)
    assert run.output == f"{seen}\n"


@pytest.mark.parametrize(
    ("convention", "order"),
    [
        (Convention.DIRECT_GUARANTEED, ["bye original", "in the method", "()"]),
        (Convention.INDIRECT_GUARANTEED, ["bye original", "in the method", "()"]),
        (Convention.DIRECT_OWNED, ["in the method", "bye original", "()"]),
        (Convention.INDIRECT_OWNED, ["in the method", "bye original", "()"]),
    ],
)
def test_an_owned_argument_is_a_copy_that_ends_with_the_call(
    swift, change_parameters, convention, order
):
    change_parameters("convention", (convention,))
    steps = """buffers.put(Noisy(), at: 0)
    Hook.run = { buffers.clear(Noisy.self, at: 0) }
    await buffers.enter(returning: Void.self)"""
    run = enter(swift, 'hold(_ noisy: Noisy) { Hook.run(); print("in the method") }', steps)
    assert run.output.splitlines() == order


BETWEEN = (
    "between<T: Codable>(_ a: Int8, _ value: T, _ b: Int16) -> T { print(a, b); return value }"
)
GENERIC_CALL = """
    buffers.name({type}.self, argument: 1)
    buffers.put(Int8(1), at: 0)
    buffers.put({value}, at: {offset})
    buffers.put(Int16(2), at: {after})
    await buffers.enter(returning: {type}.self, tables: {tables})
    buffers.clear({type}.self, at: {offset})"""


@pytest.mark.parametrize("convention", [Convention.INDIRECT_GUARANTEED, Convention.INDIRECT_OWNED])
def test_one_accessor_serves_every_substitution(swift, change_parameters, convention):
    plain = Convention.DIRECT_UNOWNED
    change_parameters("convention", (plain, convention, plain))
    calls = {
        "Int8": ("Int8(7)", 1, 2),
        "String": ('"seven"', 8, 24),
        "Large": ("Large()", 8, 56),
        "Empty": ("Empty()", 1, 2),
    }
    steps = "".join(
        GENERIC_CALL.format(type=name, value=value, offset=offset, after=after, tables=2)
        for name, (value, offset, after) in calls.items()
    )
    run = enter(swift, BETWEEN, steps, [(name,) for name in calls])
    large = 'Large(a: 1, b: 2, c: 3, d: 4, text: "five")'
    assert run.output == f"1 2\n7\n1 2\nseven\n1 2\n{large}\n1 2\nEmpty()\n"


def test_a_wrong_count_of_witness_tables_is_an_error(swift):
    steps = GENERIC_CALL.format(type="Int8", value="Int8(7)", offset=1, after=2, tables=1)
    run = enter(swift, BETWEEN, steps, [("Int8",)])
    assert (run.output, run.cause) == ("", "TRAP")
    assert "witness tables" in run.message


SHOWN = """show<T: Codable>(
    _ a: Int8, _ b: Int?, _ c: Bool, _ d: T, _ e: Int16, _ f: T?, _ g: Int32
) { print(a, b!, c, d, e, f!, g) }"""


def offsets_in_hover(program, plan, bindings):
    """Read from the picture of the buffer, in which each slot follows its offset."""
    text = plain_text(method_hover(program, measured_plan(plan), bindings, None, []))
    return {name: int(offset) for offset, name in re.findall(r"(\d+) \[(\w)\b", text)}


def printed_after_filling(swift, method, bound, value, offsets):
    """Nothing but `offsets` tells the driver where to write, and the other bytes are not zeros."""
    values = (
        "Int8(-1)",
        "Optional(2)",
        "true",
        value,
        "Int16(5)",
        f"Optional({value})",
        "Int32(7)",
    )
    steps = [
        "for index in 0..<256 { buffers.put(UInt8(0x5A), at: index) }",
        f"buffers.name(Optional<{bound}>.self, argument: 5)",
        f"buffers.name({bound}.self, argument: 3)",
        *(f"buffers.put({each}, at: {at})" for each, at in zip(values, offsets, strict=True)),
        f"await buffers.enter(returning: Void.self, tables: {2 * ('<T' in method)})",
        f"buffers.clear({bound}.self, at: {offsets[3]})",
        f"buffers.clear(Optional<{bound}>.self, at: {offsets[5]})",
    ]
    instances = [(bound,)] if "<T" in method else [()]
    return enter(swift, method, "\n".join(steps), instances).output.splitlines()[0]


@pytest.mark.parametrize("is_generic", [False, True])
@pytest.mark.parametrize(
    ("bound", "value", "printed"),
    [("Int8", "Int8(4)", "4"), ("Double", "4.5", "4.5"), ("String", '"four"', "four")],
)
def test_hover_shows_the_offsets_that_the_accessor_reads(swift, bound, value, printed, is_generic):
    method = SHOWN if is_generic else SHOWN.replace("<T: Codable>", "").replace("T", bound)
    target = swift.load(ACTOR.format(method)).target()
    bindings = bind_types(swift.program, target, {"T": bound} if is_generic else {})
    plan = accessor_plan(swift.program, target, bindings)
    shown = offsets_in_hover(swift.program, plan, bindings)
    assert shown == {each.name: each.offset for each in plan.parameters}

    offsets, expected = list(shown.values()), f"-1 2 true {printed} 5 {printed} 7"
    assert printed_after_filling(swift, method, bound, value, offsets) == expected
    offsets[-1] += 4
    assert printed_after_filling(swift, method, bound, value, offsets) != expected
