"""`--engine swiftc` builds a copy of the package, and gives the embedded engine's outcomes."""

import json
import shutil
import threading
from pathlib import Path

import pytest

from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.requests import RunOptions, Source
from actorlens_server.cli.main import main
from actorlens_server.toolchain.engine import ToolchainJob, run_with_toolchain

CASES = Path(__file__).parent.parent / "conformance" / "cases" / "run"
needs_swift = pytest.mark.skipif(shutil.which("swift") is None, reason="swift is not on PATH")

MANIFEST = """// swift-tools-version:6.0
import PackageDescription
let package = Package(name: "%s", %s)
"""
SHOP = """import Distributed
import Prices
private distributed actor Shop {
    typealias ActorSystem = LocalTestingDistributedActorSystem
    var total: Int
    init(start: Int, actorSystem: ActorSystem) { self.actorSystem = actorSystem; total = start }
    distributed func buy(_ item: Item) throws -> Int {
        print("sold", item.name)
        total += try price(of: item)
        precondition(total < 20, "too dear")
        return total
    }
}
"""
# Debian's 6.0.3 fails an assertion in writing a module with a `distributed var` requirement.
CRASHES_SWIFT = "async_protocol_actors"
PRICES = """public struct Item: Codable, Sendable { public let name: String }
struct Unknown: Error {}
public func price(of item: Item) throws -> Int {
    while item.name == "slow" {}
    if item.name.isEmpty { throw Unknown() }
    return item.name.count
}
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "actorlens_server.toolchain.scratch.user_cache_path", lambda _: tmp_path / "cache"
    )


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["run", *map(str, arguments), "--engine", "swiftc", "--format", "json"])
        printed, complaint = capsys.readouterr()
        return complaint if status == 2 else json.loads(printed)["outcomes"]

    return run


@needs_swift
def test_a_package_with_a_local_dependency(run, write, tmp_path):
    shop = 'targets: [.target(name: "my-shop", dependencies: ["Prices"])]'
    library = 'products: [.library(name: "Prices", targets: ["Prices"])], '
    uses = 'dependencies: [.package(path: "../Prices")], '
    write("own/Shop/Package.swift", MANIFEST % ("Shop", uses + shop))
    write("own/Shop/Sources/my-shop/Shop.swift", SHOP)
    prices = library + 'targets: [.target(name: "Prices")]'
    write("own/Prices/Package.swift", MANIFEST % ("Prices", prices))
    write("own/Prices/Sources/Prices/Prices.swift", PRICES)
    calls = [{"target": "buy", "args": [{"name": name}]} for name in ("tea", "", "x" * 20)]
    write("calls.json", json.dumps({"init": {"start": 1}, "calls": calls}))
    package, own = tmp_path / "own/Shop", tmp_path / "own"
    before = {each: each.stat().st_mtime_ns for each in own.rglob("*")}

    sold, threw, trap = run(package, "--calls", tmp_path / "calls.json")

    assert (sold["result"], sold["output"], threw["error"]) == (4, "sold tea\n", "Unknown()")
    assert (trap["message"], Path(trap["file"]).name, trap["line"]) == (
        "too dear",
        "Shop.swift",
        10,
    )
    assert {each: each.stat().st_mtime_ns for each in own.rglob("*")} == before

    (program,) = tmp_path.glob("cache/**/*-*/debug/ActorlensDriver")
    built = program.stat().st_mtime_ns
    (slow,) = run(package, "--target", "buy", "--args", '[{"name": "slow"}]', "--timeout", "0.3")
    assert (slow["timeout"], slow["output"]) == (True, "sold slow\n")
    assert program.stat().st_mtime_ns == built

    assert "argument 1 ('item')" in run(package, "--target", "buy", "--args", "[1]")
    assert "in making the actor system" in run(package, "--target", "buy", "--system", "nope()")
    write("own/Prices/Sources/Prices/Prices.swift", PRICES + "let x: Int = true\n")
    assert f"{own}/Prices/Sources/Prices/Prices.swift:8:14: " in run(package, "--target", "buy")


@needs_swift
def test_a_build_shows_progress_and_can_be_stopped(tmp_path):
    source = Source(str(tmp_path / "Shop.swift"), "App", SHOP)
    job = ToolchainJob([source], (), Calls((Call("buy", (), {}),)), [], RunOptions(), None)
    stop, steps = threading.Event(), []
    report = run_with_toolchain(job, stop, lambda step: (steps.append(step), stop.set()))
    assert (steps, report.outcomes[0].message) == (["Building with Swift"], "the run was stopped")


@needs_swift
@pytest.mark.slow
def test_a_crash_of_the_compiler_is_named(run):
    calls = CASES / f"{CRASHES_SWIFT}.calls.json"
    complaint = run(CASES / f"{CRASHES_SWIFT}.swift", "--calls", calls)
    assert "the compiler crashed: While serializing _distributed_getter" in complaint


def test_without_swift(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "needs `swift` on PATH" in run(CASES / "core_bank.swift", "--target", "deposit")


@needs_swift
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name == "generic_actor_cache" else [pytest.mark.slow])
        for name in sorted(p.name.removesuffix(".calls.json") for p in CASES.glob("*.calls.json"))
        if not name.startswith("bench_") and name != CRASHES_SWIFT
    ],
)
def test_the_recorded_cases(run, name):
    source = CASES / name if (CASES / name).is_dir() else CASES / f"{name}.swift"
    calls = CASES / f"{name}.calls.json"
    outcomes = run(source, "--module", "App", "--calls", calls, "--timeout", "120")
    expected = json.loads((CASES / f"{name}.json").read_text("utf-8"))["outcomes"]
    assert not isinstance(outcomes, str), outcomes
    pairs = zip(outcomes, expected, strict=True)
    assert [{key: found.get(key) for key in wanted} for found, wanted in pairs] == expected
