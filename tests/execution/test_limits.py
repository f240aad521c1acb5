"""However a program misbehaves, the run ends with a message and keeps what came before."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from actorlens_codegen.execution import runner as runner_module
from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.outcomes import Returned, StopKind
from actorlens_codegen.execution.runner import Runner, RunOptions

UNRULY = """
    func descend(_ n: Int) -> Int { descend(n &+ 1) &+ 1 }
    distributed actor A {
        distributed func fine() -> Int { print("first"); return 1 }
        distributed func overflow(_ n: Int) -> Int { print("so far"); return n + Int.max }
        distributed func recur() -> Int { print("so far"); return descend(0) }
        distributed func spin() { print("so far"); while true {} }
        distributed func flood() { while true { print("so far") } }
        distributed func hoard() {
            print("so far"); var all: [[Int]] = []; while true { all.append([1, 2, 3]) }
        }
        distributed func grab() -> Int {
            print("so far"); return [Int](repeating: 0, count: 1 << 62).count
        }
    }
"""


@pytest.mark.parametrize(
    ("target", "options", "kind", "message", "line"),
    [
        ("overflow", {}, "trap", "overflow", 4),
        ("recur", {}, "trap", "stack overflow", 1),
        ("spin", {"timeout": 0.5}, "timeout", "did not finish within 0.5 s", 6),
        ("spin", {"timeout": 0.5, "optimize": True}, "timeout", "did not finish within 0.5 s", 6),
        ("flood", {"output_limit": 70_006}, "trap", "too much output", 7),
        ("hoard", {"memory_limit": 8 << 20}, "trap", "out of memory: a run may use 8 MiB", 9),
        ("grab", {}, "trap", "out of memory", 12),
    ],
)
def test_a_stop_ends_the_run_and_loses_nothing(run, target, options, kind, message, line):
    first, last = run(UNRULY, "fine", target, "fine", **options)["outcomes"]
    assert (first["result"], first["output"]) == (1, "first\n")
    assert last[kind] is True
    assert message in last["message"]
    assert (last["file"], last["line"]) == ("A.swift", line)
    assert last["output"] == "so far\n" * (10_000 if target == "flood" else 1)


@pytest.mark.parametrize(
    ("declaration", "statement"),
    [
        ('@_silgen_name("creat") func creat(_ p: Int, _ m: Int) -> Int', "_ = creat(0, 0)"),
        ('@_extern(c, "getpid") func getpid() -> Int32', "_ = getpid()"),
        ('@_silgen_name("actorlens_deallocate") func drop(_ p: Int)', "drop(8)"),
        ("import Glibc", "_ = fopen(path, 'w')"),
        ("import Foundation", "try 'x'.write(toFile: path, atomically: true, encoding: .utf8)"),
        ("", "_ = Builtin.allocate(1) as _Pointer<Int>"),
        ("enum _Host { static func randomBits() -> UInt64 }", "_ = _Host.randomBits()"),
    ],
)
def test_there_is_no_way_out_to_c(run, tmp_path, declaration, statement):
    text = f"""
        {declaration}
        func attempt(_ path: String) throws {{ {statement.replace("'", '"')} }}
        distributed actor A {{ distributed func go(_ path: String) throws {{ try attempt(path) }} }}
    """
    (outcome,) = run(text, {"target": "go", "args": [str(tmp_path / "made")]})["outcomes"]
    assert outcome["unsupported"] is True
    assert outcome["file"] == "A.swift"
    assert list(tmp_path.iterdir()) == []


class Interrupter:
    """Acts on a run's worker once its second call has printed."""

    def __init__(self, monkeypatch, action):
        receive = runner_module.WorkerProcess.receive

        def watch(worker, seconds):
            event = receive(worker, seconds)
            if event == b"so far\n":
                action(worker)
            return event

        monkeypatch.setattr(runner_module.WorkerProcess, "receive", watch)


FINE_THEN_SPIN = Calls((Call("fine"), Call("spin")))


def test_a_crashed_worker_is_an_outcome_and_the_next_run_works(runner, source, monkeypatch):
    Interrupter(monkeypatch, lambda worker: os.kill(worker.pid, signal.SIGTERM))
    first, last = runner.run([source(UNRULY)], FINE_THEN_SPIN).outcomes
    assert first == Returned("1", "first\n")
    assert (last.kind, last.output) == (StopKind.TRAP, "so far\n")
    assert "the worker process died" in last.message
    assert runner.run([source(UNRULY)], Calls((Call("fine"),))).all_returned


def test_a_run_can_be_stopped(runner, source, monkeypatch):
    Interrupter(monkeypatch, lambda _: runner.stop())
    first, last = runner.run([source(UNRULY)], FINE_THEN_SPIN, RunOptions(timeout=600)).outcomes
    assert first == Returned("1", "first\n")
    assert (last.message, last.output) == ("the run was stopped", "so far\n")


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be frozen by a signal")
def test_a_worker_that_ignores_its_deadline_is_killed(runner, source, monkeypatch):
    monkeypatch.setattr(runner_module, "_GRACE_SECONDS", 0)
    Interrupter(monkeypatch, lambda worker: os.kill(worker.pid, signal.SIGSTOP))
    report = runner.run([source(UNRULY)], FINE_THEN_SPIN, RunOptions(timeout=1))
    assert report.outcomes[-1].kind is StopKind.TIMEOUT


def test_a_run_that_is_stopped_before_it_starts_says_so(source):
    stop = threading.Event()
    stop.set()
    with Runner() as runner:
        (outcome,) = runner.run([source(UNRULY)], FINE_THEN_SPIN, stop=stop).outcomes
    assert outcome.message == "the run was stopped"


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_a_timeout_must_be_positive(runner, timeout):
    with pytest.raises(RunError, match="positive number"):
        runner.run([], FINE_THEN_SPIN, RunOptions(timeout=timeout))


PARENT = """
import json, os, sys
from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.process import WorkerProcess
from actorlens_codegen.execution.requests import Request, RunOptions, Source

worker = WorkerProcess()
sources = (Source("A.swift", "App", sys.argv[1]),)
worker.send(Request(sources, Calls((Call("spin"),)), RunOptions(60)))
assert any(worker.receive(1) == b"so far\\n" for _ in range(60))
print(json.dumps(worker.pid), flush=True)
os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_busy_worker_does_not_outlive_its_parent(source):
    command = [sys.executable, "-c", PARENT, source(UNRULY).text]
    pid = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def is_running():
        try:
            with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
                return status.read().rpartition(")")[2].split()[0] != "Z"
        except (FileNotFoundError, ProcessLookupError):
            return False

    deadline = time.monotonic() + 20
    while is_running() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_running()


def test_the_parent_never_loads_llvm():
    modules = "runner", "samples", "calls", "outcomes"
    imports = "; ".join(f"import actorlens_codegen.execution.{name}" for name in modules)
    check = f"{imports}; import sys; print('llvmlite' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
