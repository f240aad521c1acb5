import subprocess
import sys

import pytest
from support.programs import SYSTEM

from actorlens_codegen.execution.emission import Stage, emit
from actorlens_codegen.execution.runner import RunError, Runner, Source

DESK = f"""{SYSTEM}import Cluster
distributed actor Desk {{
  distributed func añadir(_ a: Int8, b: Int) -> Int {{ [b].map {{ $0 + 1 }}[0] }}
  distributed func echo<T: Codable>(_ flag: Bool, _ value: T) -> T {{ value }}
  distributed func foreign() -> Int {{ absentFunction() }}
  distributed func hidden(_ frame: Frame) {{}}
  distributed func measure() -> Int {{ helper() }}
  func helper() -> Int {{ length(of: 1) }}
  func length(of value: any CustomStringConvertible) -> Int {{ value.description.count }}
  distributed func change(_ a: inout Int) {{}}
}}
protocol Counter: DistributedActor {{ distributed func count() }}
"""


@pytest.fixture(scope="module")
def listing():
    with Runner(keep_warm=True) as runner:
        sources = [Source("Desk.swift", "App", DESK)]
        yield lambda target, stage, **options: emit(runner, sources, target, stage, **options)


def test_ir_shows_the_plan_the_thunk_and_the_method(listing):
    accessor, thunk, method, decoder, compiled = listing("echo", Stage.IR).sections.items()
    assert "%1: address T = lend %arguments + align(1, alignment(T))" in accessor[1]
    assert "call Desk.echo(_:_:) <T>" in thunk[1]
    assert method[1].startswith("func Desk.echo(_:_:) <T>")
    assert "_recordArgument" in thunk[1]
    assert compiled[1].count("call _decodeArgument") == 2
    assert "LocalTestingInvocationDecoder.decodeNextArgument" in decoder[1]


def test_ir_shows_the_thunks_and_twins_that_the_method_reaches(listing):
    code = listing("measure", Stage.IR).sections["Thunk and generic twin of Desk.length(of:)"]
    assert code.startswith("always_inline func Desk.length(of:)")
    assert "func Desk.length(of:) [generic twin] <Opened1>" in code


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("stage", [Stage.LLVM, Stage.ASM])
def test_native_code_holds_the_target_s_functions_alone(listing, stage, optimize):
    found = listing("añadir", stage, optimize=optimize)
    starts = ("define ",) if stage is Stage.LLVM else ('"',)
    for code, name in zip(found.sections.values(), ("accessor", "thunk", "Desk.a"), strict=True):
        headers = [line for line in code.splitlines() if line.startswith(starts)]
        assert headers
        assert all(name in header for header in headers)
    assert "closure 1 in" in found.sections["Method"]


def test_optimizing_changes_the_code(listing):
    plain, optimized = (listing("añadir", Stage.LLVM, optimize=each) for each in (False, True))
    assert "llvm.coro.begin" in plain.text
    assert "llvm.coro.begin" not in optimized.text


def test_a_generic_target_is_compiled_for_one_instance(listing):
    assert listing("echo", Stage.LLVM).types == {"T": "Int"}
    found = listing("echo", Stage.LLVM, types={"T": "[Int]"})
    assert found.text.startswith("; Desk.echo(_:_:), T = [Int]\n")
    assert 'define dso_local ptr @"-1 accessor Desk.echo(_:_:).select"' in found.text


@pytest.mark.parametrize("stage", Stage)
def test_code_that_cannot_be_compiled_is_noted(listing, stage):
    (note,) = listing("foreign", stage).notes
    assert "absentFunction" in note


def test_an_absent_type_leaves_only_the_ir(listing):
    assert "unknown %arguments + unknown" in listing("hidden", Stage.IR).text
    with pytest.raises(RunError, match=r"cannot be compiled.*'Frame'"):
        listing("hidden", Stage.LLVM)


@pytest.mark.parametrize(
    ("target", "types", "message"),
    [
        ("change", {}, "cannot be compiled.*inout"),
        ("count", {}, "has no body"),
        ("missing", {}, "there is no target"),
        ("echo", {"U": "Int"}, "no generic parameter 'U'"),
    ],
)
def test_a_clear_error_where_there_is_no_code(listing, target, types, message):
    with pytest.raises(RunError, match=message):
        listing(target, Stage.ASM, types=types)


def test_the_command_takes_an_identifier_and_prints_json(actorlens, write):
    write("Desk.swift", DESK)
    done = actorlens("emit", "--target", "$s4main4DeskC7foreignSiyYaKFTE", "--format", "json")
    assert (done.status, done.json["target"], done.json["stage"]) == (1, "Desk.foreign()", "ir")
    assert done.json["sections"][0]["code"] in done.json["text"]


def test_options_that_would_do_nothing_are_refused(actorlens):
    done = actorlens("emit", "--target", "f", "--optimize")
    assert (done.status, "--stage llvm or asm" in done.err) == (2, True)


def test_llvm_never_loads_in_the_asking_process(write):
    script = """import sys
from actorlens_server.cli.main import main
status = main(["emit", sys.argv[1], "--target", "echo", "--stage", "asm"])
sys.exit(status or "llvmlite" in sys.modules)"""
    command = [sys.executable, "-c", script, write("Desk.swift", DESK)]
    assert b"# Accessor, buffer form" in subprocess.check_output(command)
