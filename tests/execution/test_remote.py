"""Remote runs on the embedded system, injected failures, traces, and the decoder form."""
# ruff: noqa: E501

import pytest

from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import RunError, RunOptions
from actorlens_codegen.execution.trace import MOST_TRACED_CALLS

STORE = """
struct Note: Codable {
    var text: String
    var seen = 0
    enum CodingKeys: CodingKey { case text }
    func encode(to encoder: any Encoder) throws {
        print("encoding")
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(text, forKey: .text)
    }
}
final class Tally: Codable, @unchecked Sendable { var count = 0 }
enum Coded: Error, Codable { case refused(Int) }
enum Plain: Error { case refused }

distributed actor Store {
    var total = 0
    distributed func add(_ small: Int8, _ large: Int32) -> Int { total += Int(small) + Int(large); return own() }
    distributed func own() -> Int { total }
    distributed func seen(_ note: Note) -> Int { note.seen }
    distributed func bump(_ tally: Tally) { tally.count += 1 }
    distributed func fail(coded: Bool) throws { throw coded ? Coded.refused(3) : Plain.refused }
    distributed func isLocal(_ other: Front) async -> Bool { await other.whenLocal { _ in true } ?? false }
    distributed func echo<T: Codable>(_ value: T) -> T { value }
}

distributed actor Front {
    lazy var store = Store(actorSystem: actorSystem)

    distributed func probe() async throws -> [String] {
        let tally = Tally()
        try await store.bump(tally)
        var found = ["\\(try await store.seen(Note(text: "a", seen: 5)))", "\\(tally.count)"]
        for coded in [true, false] {
            do { try await store.fail(coded: coded) }
            catch Coded.refused(let number) { found.append("coded \\(number)") }
            catch Plain.refused { found.append("plain") }
            catch { found.append("other \\(error)") }
        }
        return found + ["\\(try await store.isLocal(self))", try await store.echo("x")]
    }

    distributed func addThrice() async throws -> [Int?] {
        var found: [Int?] = []
        for _ in 1...3 { found.append(try? await store.add(1, 258)) }
        return found
    }

    distributed func flood(_ count: Int) async throws { for _ in 0..<count { _ = try await store.own() } }
    distributed func crash() async throws { _ = try await store.add(1, 2) / total }
    var total = 0
}
"""


@pytest.fixture
def ask(runner, source):
    def ask(text, *calls, options=None, **keys):
        listed = [{"target": each} if isinstance(each, str) else each for each in calls]
        content = keys | ({"calls": listed} if calls else {})
        report = runner.run([source(text)], parse_calls(content), options or RunOptions(timeout=60))
        assert report.leak is None
        return report_json(report)

    return ask


def test_a_remote_run_shows_what_a_local_one_hides(ask):
    (local,) = ask(STORE, "probe")["outcomes"]
    (remote,) = ask(STORE, "probe", remote=True)["outcomes"]
    assert local["result"] == ["5", "1", "coded 3", "plain", "true", "x"]
    assert remote["result"] == ["0", "0", "coded 3", "other refused", "false", "x"]
    assert (local["output"], remote["output"]) == ("", "encoding\n")


def test_tracing_changes_neither_results_nor_output(ask):
    (traced,), (plain,) = (ask(STORE, "probe", trace=each)["outcomes"] for each in (True, False))
    assert (traced["result"], traced["output"]) == (plain["result"], plain["output"])


def test_a_trace_has_each_call_that_could_be_remote(ask):
    entry, first, *others = ask(STORE, "addThrice", trace=True, remote=True)["trace"]["calls"]
    assert (entry["caller"], entry["remote"], entry["sent"], entry["ended"]) == (None, False, 0, 7)
    assert [each["target"] for each in others] == ["Store.add(_:_:)"] * 2
    del first["arguments"]
    assert first == {
        "number": 2,
        "during": 0,
        "caller": {"type": "Front", "id": "1"},
        "callee": {"type": "Store", "id": "2"},
        "target": "Store.add(_:_:)",
        "identifier": "$s3App5StoreC3addySis4Int8V_s5Int32VtYaKFTE",
        "remote": True,
        "payload": "[1,258]",
        "payload_size": 7,
        "buffer": "01......02010000",
        "outcome": {"result_text": "259"},
        "sent": 1,
        "ended": 2,
    }


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"fail": [3]}, [259, None, 518]),
        ({"fail_reply": [3]}, [259, None, 777]),
        ({"fail": ["Store.add"], "remote": True}, [None, None, None]),
    ],
)
def test_a_chosen_call_fails_as_a_transport_would(ask, keys, expected):
    assert ask(STORE, "addThrice", **keys)["outcomes"][0]["result"] == expected


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"fail": ["nothing"]}, "nothing"),
        ({"fail": [0]}, "the number of a call from 1"),
        ({"fail": "add"}, "fail must be an array"),
        ({"remote": "yes"}, "remote must be true or false"),
        ({"main": True}, "'calls' cannot go with 'main'"),
    ],
)
def test_a_bad_choice_is_refused(ask, keys, message):
    with pytest.raises(RunError, match=message):
        ask(STORE, "addThrice", **keys)


def test_a_trace_outlives_a_trap_and_is_cut_when_long(ask):
    flood = {"target": "flood", "args": [MOST_TRACED_CALLS]}
    trace = ask(STORE, flood, trace=True)["trace"]
    assert (len(trace["calls"]), trace["is_cut"]) == (MOST_TRACED_CALLS, True)
    found = ask(STORE, "crash", trace=True)
    assert found["outcomes"][0]["trap"]
    assert [each["outcome"] for each in found["trace"]["calls"]] == [None, {"result_text": "3"}]


def test_the_decoder_form_takes_defaults_and_names_a_bad_argument(ask):
    text = """
    distributed actor Shop {
        distributed func buy<T: Codable>(_ item: T, count: Int, note: String = "none") -> String {
            "\\(item) \\(count) \\(note)"
        }
    }
    """
    decoder = RunOptions(uses_decoder=True)
    call = {"target": "buy", "types": {"T": "[Int8]"}, "args": [[1], 2]}
    assert ask(text, call, options=decoder)["outcomes"][0]["result"] == "[1] 2 none"
    with pytest.raises(RunError, match=r"argument 2 \('count'\) .* is not a valid 'Int'"):
        ask(text, call | {"args": [[1], "two"]}, options=decoder)


def test_a_call_that_swift_mishandles_does_not_quietly_work(ask):
    text = """
    private struct Secret: Codable {}
    distributed actor Vault {
        fileprivate distributed func keep(_ secret: Secret) -> Int { 1 }
        distributed func go() async throws -> Int { try await Vault(actorSystem: actorSystem).keep(Secret()) }
    }
    """
    assert ask(text, "go")["outcomes"][0]["result"] == 1
    (stop,) = ask(text, "go", remote=True)["outcomes"]
    assert stop["unsupported"] and "private-payload" in stop["message"] and stop["line"] == 4


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        (
            '@main struct A { static func main() { print("hi") } }',
            {"result": None, "output": "hi\n"},
        ),
        (
            """struct Oops: Error {}
            protocol Tool {}
            extension Tool { static func main() async throws { throw Oops() } }
            enum Outer { @main final class A: Tool {} }""",
            {"error": "Oops()"},
        ),
    ],
)
def test_main_runs_through_its_entry_point(ask, declaration, expected):
    (outcome,) = ask(declaration, main=True)["outcomes"]
    assert {key: outcome.get(key) for key in expected} == expected


def test_main_must_exist(ask):
    with pytest.raises(RunError, match="no type is marked '@main'"):
        ask(STORE, main=True)
