"""Real projects run with stand-ins, which are listed, and touching what is absent stops the run."""

import pytest

from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import Source


@pytest.fixture
def run(runner):
    def run(text, *calls, init=None, others=(), **more):
        listed = [{"target": each} if isinstance(each, str) else each for each in calls]
        content = parse_calls({"calls": listed, "init": init or {}, **more})
        sources = [Source("A.swift", "App", text), *others]
        report = runner.run(sources, content, target_paths=["A.swift"])
        assert report.leak is None
        return report_json(report)

    return run


def endings(report):
    return [each.get("result", each.get("message")) for each in report["outcomes"]]


SHOP = """import Store
distributed actor Shop {
    typealias ActorSystem = StoreSystem
    let db: Database
    let cache = Cache(size: 1)
    var entry: Entry?
    var sold = 0
    init(db: Database, // é
         actorSystem: StoreSystem, limit: Int, pool: Pool) {
        self.db = db; self.actorSystem = actorSystem; sold = limit
    }
    distributed func sell(_ saves: Bool) -> String {
        sold += 1
        if saves { _ = entry }
        return "\\(id.id) \\(sold)"
    }
}
struct Entry { let row: Row }
"""


def test_an_absent_system_and_unreadable_properties(run):
    calls = [{"target": "sell", "args": [saves]} for saves in (False, True)]
    report = run(SHOP, *calls, init={"limit": 4, "db": None})
    result, stop = endings(report)
    assert result == "1 5"
    assert stop.startswith("'entry' is unset: 'Row' is not in these sources")
    assert (report["outcomes"][1]["line"], report["outcomes"][1]["column"]) == (14, 24)
    assert [each.partition(":")[0] for each in report["stand_ins"]] == [
        "the embedded actor system stands in for that of 'Shop'",
        "the initializer of 'Shop' gets no 'db'",
        "the initializer of 'Shop' gets no 'pool'",
        "'Shop.cache' stays unset",
        "'Shop.db' stays unset",
        "'Shop.entry' stays unset",
    ]


OWN_SYSTEM = """import Distributed
import Foundation
import NIO
struct Address: Codable, Hashable { let host: String }
class Net: DistributedActorSystem {
    typealias ActorID = ID_TYPE
    typealias SerializationRequirement = Codable
    static let shared = Net()
    init() { bind(port: 80) }
}
distributed actor Node {
    typealias ActorSystem = Net
    distributed func ids() throws -> [ID_TYPE] {
        let other = Node(actorSystem: .shared)
        return try [id, Node.resolve(id: other.id, using: actorSystem).id]
    }
}
"""
UUID = "00000000-0000-4000-8000-00000000000"


@pytest.mark.parametrize(
    ("name", "ids"),
    [("Address", [{"host": "host"}, {"host": "2"}]), ("UUID", [f"{UUID}1", f"{UUID}2"])],
)
def test_a_system_that_cannot_be_built_keeps_its_type_of_id(run, name, ids):
    report = run(OWN_SYSTEM.replace("ID_TYPE", name), "ids")
    assert endings(report) == [ids]
    assert report["stand_ins"] == [
        "the embedded actor system stands in for 'Net', which cannot be built here"
    ]


CLUSTER = """import DistributedCluster
import Logging
import os
distributed actor Worker {
    typealias ActorSystem = ClusterSystem
    distributed func work(_ n: Int) -> Int { n * 2 }
}
distributed actor Boss {
    typealias ActorSystem = ClusterSystem
    lazy var log = Logging.Logger(actor: self)
    distributed func lead() async throws -> Int {
        await actorSystem.receptionist.checkIn(Worker(actorSystem: actorSystem), with: "crew")
        log[metadataKey: "team"] = "a"
        log.debug("hidden")
        log.info("found", metadata: ["port": "\\(actorSystem.cluster.node.port)"])
        os.Logger(subsystem: "app", category: "boss").error("n=\\(2, privacy: .public)")
        let key: DistributedReception.Key<Worker> = "crew"
        return try await actorSystem.receptionist.lookup(key).first!.work(21)
    }
}
"""


@pytest.mark.parametrize("others", [(), [Source("L.swift", "Logging", "public struct Logger {}")]])
def test_a_cluster_and_loggers_whether_or_not_their_source_is_there(run, others):
    report = run(CLUSTER, "lead", others=others, remote=True)
    (outcome,) = report["outcomes"]
    assert outcome["result"] == 42
    assert outcome["output"] == "info Boss 1: found port=7337 team=a\nerror boss: n=2\n"
    assert len(report["stand_ins"]) == 3


LOCAL = "import Distributed\n"
LOCAL += "typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem\n"


def test_an_initializer_gets_other_actors_objects_and_idle_values(run):
    text = """final class Till { let cash: Int; init(cash: Int) { self.cash = cash } }
    distributed actor Fork {
        let name: String
        init(name: String, actorSystem: ActorSystem) {
            self.actorSystem = actorSystem; self.name = name
        }
        distributed func take() -> String { name + id.id }
    }
    distributed actor Guest {
        let forks: [Fork], till: Till, done: (Int) -> Void
        init(left: Fork, right: Fork, till: Till, done: @escaping (Int) -> Void,
             spares: [Till], actorSystem: ActorSystem) {
            self.actorSystem = actorSystem
            forks = [left, right]; self.till = till; self.done = done
        }
        distributed func eat() async throws -> String {
            done(1)
            return try await "\\(forks[0].take()) \\(forks[1].take()) \\(till.cash) \\(id.id)"
        }
    }"""
    report = run(LOCAL + text, "eat", init={"left": {"name": "L"}, "till": {"cash": 3}})
    assert endings(report) == ["L1 name2 3 3"]
    assert report["stand_ins"] == [
        "the initializer of 'Guest' gets a function that does nothing as 'done'",
        "the initializer of 'Guest' gets an empty collection as 'spares'",
    ]


def test_a_task_of_the_initializer_is_held_back_and_one_of_the_call_stops_it(run):
    text = """import NIO
    distributed actor Sensor {
        init(actorSystem: ActorSystem) {
            self.actorSystem = actorSystem
            Task { print("started"); await listen() }
        }
        distributed func read() async -> Int { await Task.yield(); return 7 }
        distributed func wait() async { await Task { print("begun"); await listen() }.value }
    }"""
    report = run(LOCAL + text, "read", "wait")
    first, second = report["outcomes"]
    assert (first["result"], first["output"]) == (7, "")
    assert (second["unsupported"], second["output"], second["line"]) == (True, "begun\n", 10)
    (note,) = report["stand_ins"]
    assert note.startswith("the tasks that Sensor.init(actorSystem:) starts are held back")


def test_a_declared_macro_is_left_out_but_an_absent_wrapper_is_not_guessed(run):
    text = """import Kit
    @attached(accessor) macro Watched() = #externalMacro(module: "M", type: "W")
    @Served distributed actor List {
        @Watched var count = 1
        @Clamped(0...5) var level = 9
        distributed func add() -> Int { count += 1; return count }
        distributed func read() -> Int { level }
    }"""
    report = run(LOCAL + text, "add", "read")
    assert endings(report) == [2, "'level' is unset: the source of '@Clamped' is not available"]
    assert report["stand_ins"][1:] == [
        "the macro '@Served' on 'List' is not expanded",
        "the macro '@Watched' is not expanded, so 'List.count' is a plain variable",
    ]
