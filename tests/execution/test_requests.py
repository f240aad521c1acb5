"""From the names and values of a calls file to outcomes, or to a refusal that says why."""

import re

import pytest

from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.outcomes import Returned

SHOP = """
    struct Order: Codable { var items: [Int8] }
    enum Closed: Error { case until(Int) }
    distributed actor Shop {
        var made: String
        init(actorSystem: ActorSystem) { self.actorSystem = actorSystem; made = "plain" }
        init(name: String, floors: Int, note: String = "none", actorSystem: ActorSystem) {
            self.actorSystem = actorSystem; made = "\\(name) \\(floors) \\(note)"; print("opened")
        }
        init?(size: Int, actorSystem: ActorSystem) {
            if size < 0 { return nil }
            self.actorSystem = actorSystem; made = "sized"
        }
        init(hour: Int?, system: ActorSystem) async throws {
            if let hour, hour < 9 { throw Closed.until(9) }
            self.actorSystem = system; made = "timed"
        }
        distributed var origin: String { made }
        distributed func place(_ order: Order, count: UInt8) -> Int { order.items.count }
        distributed func echo<T: Codable & Equatable>(_ value: T) -> T { value }
        distributed func greet(_ name: String, mark: String = "!") -> String { name + mark }
        distributed func ratio(_ a: Double) -> Double { a / a }
        distributed func fail() { fatalError() }
    }
    distributed actor Cache<Value: Codable> {
        var last: Value?
        distributed func swap(_ value: Value) -> Value? { defer { last = value }; return last }
    }
    typealias Names = Cache<String>
"""


def call(target, *args, **types):
    return {"target": target, "args": args, "types": types}


@pytest.mark.parametrize(
    ("init", "origin"),
    [
        ({}, "plain"),
        ({"floors": 2, "name": "Ada's"}, "Ada's 2 none"),
        ({"note": "x"}, "name 11 x"),
        ({"size": 1}, "sized"),
        ({"hour": None}, "timed"),
    ],
)
def test_the_keys_choose_the_initializer(results, init, origin):
    assert results(SHOP, "origin", init=init) == [origin]


def test_what_the_initializer_prints_belongs_to_no_call(run):
    report = run(SHOP, "origin", init={"floors": 1})
    assert (report["init_output"], report["outcomes"][0]["output"]) == ("opened\n", "")


def test_missing_arguments_take_defaults_or_samples(run):
    report = run(SHOP, "greet", call("greet", "Bo"), call("greet", "Bo", "?"))
    assert [each["result"] for each in report["outcomes"]] == ["name!", "Bo!", "Bo?"]
    assert report["ran"]["calls"][0] == {
        "target": "Shop.greet(_:mark:)",
        "types": {},
        "args": ["name"],
    }


def test_one_generic_accessor_serves_each_substitution(results):
    calls = call("echo", [1], T="[Int8]"), call("echo", "x", T="String?"), call("echo", 7)
    assert results(SHOP, *calls) == [[1], "x", 7]


@pytest.mark.parametrize("actor", ["Cache<String>", "App.Cache<String>", "Names"])
def test_a_generic_actor_takes_its_arguments_from_its_name(results, actor):
    assert results(SHOP, call("swap", "a"), call("swap", "b"), actor=actor) == [None, "a"]


def test_a_generic_actor_takes_its_arguments_from_types(run):
    assert run(SHOP, call("swap", True, Value="Bool"))["ran"]["actor"] == "Cache<Bool>"


def test_text_that_looks_like_code_stays_text(results):
    text = '"); fatalError("\\(1)\n\0`é'
    assert results(SHOP, call("greet", text, "")) == [text]


def test_a_result_that_json_cannot_hold_is_an_error_and_the_run_goes_on(results):
    first, second = results(SHOP, call("ratio", 0), call("ratio", 2))
    assert first["error"].startswith("the result cannot be encoded as JSON")
    assert second == 1


@pytest.mark.parametrize(
    ("calls", "keys", "words"),
    [
        ([call("place", {"items": [1, 300]}, 1)], {}, ["argument 1 ('order')", "items[1]", "Int8"]),
        ([call("place", {}, 1)], {}, ["'Order'", "items"]),
        ([call("place", {"items": []}, -1)], {}, ["argument 2 ('count')", "'UInt8'", "-1"]),
        (["fail", call("greet", 5)], {}, ["call 2, argument 1 ('name')", "'String'"]),
        ([call("ratio", 1, 2)], {}, ["takes 1 argument, not 2"]),
        (["origin"], {"init": {"size": "big"}}, ["'size' of the initializer", "'Int'"]),
        (["origin"], {"init": {"size": -1}}, ["'Shop' could not be built", "returned nil"]),
        (["origin"], {"init": {"hour": 5}}, ["'Shop' could not be built", "until(9)"]),
        (["origin"], {"init": {"colour": 1}}, ["no initializer", "'colour'", "'floors'"]),
        (["nothing"], {}, ["nothing"]),
        (["origin", "swap"], {}, ["'Shop'", "swap"]),
        (["origin"], {"actor": "Shed"}, ["no distributed actor 'Shed'", "'Shop'"]),
        (["swap"], {"actor": "Cache<Closed>"}, ["'Cache' requires", "'Closed'"]),
        (["swap"], {"actor": "Cache<Nope>"}, ["Nope"]),
        ([call("echo", T="Order")], {}, ["'T' conforms to 'Equatable'", "'Order'"]),
        ([call("echo", U="Int")], {}, ["no generic parameter 'U'", "'T'"]),
        ([call("echo", T="[Int")], {}, ["'[Int' is not a Swift type"]),
        ([call("echo", T="Array")], {}, ["'Array'"]),
        ([call("swap", Value="Int")], {"actor": "Names"}, ["'Value' cannot be 'Int'"]),
    ],
)
def test_a_refusal_says_what_is_wrong(run, calls, keys, words):
    with pytest.raises(RunError, match=".*".join(map(re.escape, words))):
        run(SHOP, *calls, **keys)


@pytest.mark.parametrize(
    ("parameter", "word"), [("inout Int", "inout"), ("Int...", "variadic"), ("Plain", "Plain")]
)
def test_a_faulty_signature_is_refused_and_spoils_no_other_target(results, parameter, word):
    text = f"""
        struct Plain {{}}
        distributed actor A {{
            distributed func bad(_ value: {parameter}) {{}}
            distributed func good() -> Int {{ 1 }}
        }}
    """
    with pytest.raises(RunError, match=rf"cannot be run: .*{word}.*\(A.swift:3:"):
        results(text, "bad")
    assert results(text, "good") == [1]


def test_the_driver_is_at_home_among_awkward_names(results):
    text = """
        enum Builtin { case print }
        struct Int: Codable { var error: Bool }
        enum `Type` {
            private struct Secret: Codable { var `in`: Int }
            private distributed actor `default` {
                let held: Secret
                private init(`for` held: Secret, actorSystem: ActorSystem) {
                    self.held = held; self.actorSystem = actorSystem
                }
                distributed func `repeat`() -> Secret { held }
            }
        }
    """
    assert results(text, "repeat") == [{"in": {"error": True}}]


def test_a_method_of_a_protocol_extension_runs_on_an_actor_that_conforms(results):
    text = """
        protocol Named: DistributedActor where ActorSystem == LocalTestingDistributedActorSystem {}
        extension Named { distributed func name() -> String { "\\(Self.self)" } }
        distributed actor Other {}
        distributed actor First: Named {}
        distributed actor Second: Named {}
    """
    assert results(text, "name") == ["First"]
    assert results(text, "name", actor="Second") == ["Second"]


def test_trying_arguments_ahead_leaves_no_trace(run):
    text = """
        var decoded = 0
        struct Loud: Codable {
            init(from decoder: any Decoder) throws { decoded += 1; print("decoding") }
        }
        distributed actor A { distributed func take(_ value: Loud) -> Int { decoded } }
    """
    outcomes = run(text, "take", "take")["outcomes"]
    assert [(each["result"], each["output"]) for each in outcomes] == [
        (1, "decoding\n"),
        (2, "decoding\n"),
    ]


def test_a_cycle_that_the_program_made_is_no_leak(run):
    text = """
        final class Link { var next: Link?; var name = "link" }
        distributed actor A { distributed func tie() { let link = Link(); link.next = link } }
    """
    assert run(text, "tie")["leaks"] == {"allocations": 0, "bytes": 0}


def test_an_actor_is_passed_by_its_id(results):
    text = """
        struct Invitation: Codable { var host: A }
        distributed actor A {
            distributed func spawn() -> A { A(actorSystem: actorSystem) }
            distributed func hosts(_ party: Invitation) -> Bool { party.host.id == id }
        }
    """
    assert results(text, "spawn", call("hosts", {"host": "2"}), "hosts") == ["2", False, True]


def test_a_warm_worker_follows_edits_and_removals(runner, source):
    actor = source("distributed actor A { distributed func f() -> Int { answer() } }")
    for number, path in enumerate(["B.swift", "B.swift", "C.swift"]):
        helper = type(actor)(path, "App", f"func answer() -> Int {{ {number} }}")
        report = runner.run([actor, helper], Calls((Call("f"),)))
        assert report.outcomes == (Returned(str(number)),)


def test_a_raw_value_cannot_smuggle_code_into_a_derived_member(run):
    text = r"""
        enum Sly: String, Codable { case a = "\(Builtin.size(Int.self))" }
        distributed actor A { distributed func f() -> Sly { .a } }
    """
    [outcome] = run(text, "f")["outcomes"]
    assert outcome["unsupported"]
    assert "not a literal" in outcome["message"]


def test_derived_members_take_any_names_and_raw_values(results):
    text = r"""
        enum Mark: String, Codable, CaseIterable { case `a"b`, slash = #"\n"#, quote = "\"\\(1)" }
        struct Cell: Codable { var stringValue: String; var intValue: Int; var values: [Mark] }
        distributed actor A {
            distributed func f() -> Cell {
                Cell(stringValue: "", intValue: 1, values: Mark.allCases)
            }
        }
    """
    marks = ['a"b', "\\n", '"\\(1)']
    assert results(text, "f") == [{"stringValue": "", "intValue": 1, "values": marks}]


@pytest.mark.parametrize("uses_decoder", [False, True])
def test_an_object_builds_the_actor_that_is_passed(run, uses_decoder):
    text = """
        distributed actor Guest {
            let name: String
            init(name: String, actorSystem: ActorSystem) {
                self.actorSystem = actorSystem
                self.name = name
            }
            distributed func card() -> String { "\\(name) \\(id.id)" }
        }
        distributed actor Desk {
            distributed func greet(_ guest: Guest) async throws -> String { try await guest.card() }
        }
    """
    calls = "greet", *({"target": "greet", "args": [each]} for each in ({"name": "Zoë"}, "2"))
    report = run(text, *calls, uses_decoder=uses_decoder)
    assert [each["result"] for each in report["outcomes"]] == ["name 2", "Zoë 3", "name 2"]
    assert report["ran"]["calls"][0]["args"] == [{}]
