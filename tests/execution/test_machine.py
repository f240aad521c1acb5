"""The runtime, driven by hand-written LLVM, so that faults no Swift program has can be staged."""

import ctypes

import pytest

from actorlens_codegen.runtime.jit import LinkError
from actorlens_codegen.runtime.machine import Cause, Console, Limits, Machine

DECLARATIONS = """
declare ptr @actorlens_allocate(i64)
declare void @actorlens_deallocate(ptr)
declare void @actorlens_stop(i32, ptr, i64)
declare void @actorlens_write(ptr, i64)
declare i64 @actorlens_scalarProperties(i32)
@actorlens_site = external global i32
@actorlens_stack_limit = external global i64
@actorlens_interrupt = external global i8
@root = global [2 x ptr] zeroinitializer
@text = private constant [4 x i8] c"oops"

define ptr @new() {
  %block = call ptr @actorlens_allocate(i64 24)
  store volatile [3 x i64] zeroinitializer, ptr %block
  ret ptr %block
}
"""


@pytest.fixture(scope="module")
def machine():
    return Machine()


class Run:
    def __init__(self, machine, body, seconds=10, heap=1 << 20, output=1000, optimize=False):
        text = f"{DECLARATIONS}\ndefine void @main() {{\nentry:\n{body}\nret void\n}}"
        image = machine.load(machine.compile(text, optimize=optimize), ["main", "root"])
        self.output = bytearray()
        self.stop = machine.run(
            ctypes.CFUNCTYPE(None)(image.addresses["main"]),
            Limits(seconds, heap, output),
            Console(self.output.extend, lambda: None, print, str),
        )
        self.leaks = machine.find_leaks({image.addresses["root"]: 16})


def test_a_block_that_nothing_points_to_is_a_leak_with_all_it_holds(machine):
    run = Run(machine, "%a = call ptr @new()\n%b = call ptr @new()\nstore ptr %b, ptr %a")
    assert run.leaks == (2, 48)


def test_a_freed_block_is_no_leak(machine):
    assert Run(machine, "%a = call ptr @new()\ncall void @actorlens_deallocate(ptr %a)").leaks == (
        0,
        0,
    )


def test_what_a_global_holds_is_no_leak_even_behind_an_enums_tag(machine):
    body = """
        %a = call ptr @new()
        %b = call ptr @new()
        %lost = call ptr @new()
        store ptr %b, ptr %a
        store ptr %b, ptr %lost
        %bits = ptrtoint ptr %a to i64
        %tagged = or i64 %bits, u0x8000000000000003
        store i64 %tagged, ptr @root
    """
    assert Run(machine, body).leaks == (1, 24)


def test_a_cycle_and_what_hangs_from_it_is_no_leak(machine):
    body = """
        %a = call ptr @new()
        %b = call ptr @new()
        %tail = call ptr @new()
        store ptr %b, ptr %a
        store ptr %a, ptr %b
        %second = getelementptr ptr, ptr %b, i64 1
        store ptr %tail, ptr %second
    """
    assert Run(machine, body).leaks == (0, 0)


def test_a_long_chain_is_searched_without_recursion(machine):
    body = """
        br label %loop
    loop:
        %count = phi i64 [0, %entry], [%next, %loop]
        %last = phi ptr [null, %entry], [%block, %loop]
        %block = call ptr @new()
        store ptr %last, ptr %block
        %next = add i64 %count, 1
        %done = icmp eq i64 %next, 300000
        br i1 %done, label %end, label %loop
    end:
    """
    assert Run(machine, body, heap=1 << 26).leaks == (300_000, 7_200_000)


def test_a_stop_carries_its_message_and_site_and_the_machine_goes_on(machine):
    body = """
        %a = call ptr @new()
        store i32 7, ptr @actorlens_site
        call void @actorlens_write(ptr @text, i64 2)
        call void @actorlens_stop(i32 0, ptr @text, i64 4)
        call void @actorlens_write(ptr @text, i64 4)
    """
    run = Run(machine, body)
    assert (run.stop.cause, run.stop.message, run.stop.site) == (Cause.TRAP, "oops", 7)
    assert run.output == b"oo"
    after = Run(machine, "")
    assert (after.stop, after.leaks) == (None, (0, 0))


@pytest.mark.parametrize("size", [1 << 20, -1, -40, 2**63 - 1])
def test_a_size_beyond_the_limit_is_refused(machine, size):
    run = Run(machine, f"call ptr @actorlens_allocate(i64 {size})")
    assert run.stop.cause is Cause.OUT_OF_MEMORY


def test_empty_blocks_count_against_the_limit(machine):
    body = "br label %loop\nloop:\ncall ptr @actorlens_allocate(i64 0)\nbr label %loop\nend:"
    assert Run(machine, body).stop.cause is Cause.OUT_OF_MEMORY


def test_output_is_kept_up_to_the_limit(machine):
    body = "br label %loop\nloop:\ncall void @actorlens_write(ptr @text, i64 4)\nbr label %loop\nx:"
    run = Run(machine, body, output=10)
    assert (run.stop.cause, run.output) == (Cause.TOO_MUCH_OUTPUT, b"oopsoopsoo")


@pytest.mark.parametrize("optimize", [False, True])
def test_the_deadline_raises_the_interrupt_flag(machine, optimize):
    body = """
        br label %loop
    loop:
        %flag = load volatile i8, ptr @actorlens_interrupt
        %clear = icmp eq i8 %flag, 0
        br i1 %clear, label %loop, label %stop
    stop:
        call void @actorlens_stop(i32 3, ptr null, i64 0)
    """
    assert Run(machine, body, seconds=0.01, optimize=optimize).stop.cause is Cause.TIMEOUT


def test_the_stack_limit_lies_inside_the_stack(machine):
    body = """
        %frame = alloca [4096 x i8]
        store volatile i8 1, ptr %frame
        %here = ptrtoint ptr %frame to i64
        %limit = load i64, ptr @actorlens_stack_limit
        %deep = icmp ult i64 %here, %limit
        br i1 %deep, label %stop, label %again
    stop:
        call void @actorlens_stop(i32 2, ptr null, i64 0)
        unreachable
    again:
        call void @main()
    """
    assert Run(machine, body).stop.cause is Cause.STACK_OVERFLOW


def test_a_failing_host_function_is_raised_instead_of_answering_garbage(machine):
    with pytest.raises(ValueError, match="chr"):
        Run(machine, "call i64 @actorlens_scalarProperties(i32 2000000)")


@pytest.mark.parametrize(
    "declaration",
    [
        "declare ptr @fopen(ptr, ptr)",
        "declare ptr @malloc(i64)",
        "declare void @actorlens_free_all()",
        "@environ = external global ptr",
    ],
)
def test_only_listed_symbols_may_be_declared(machine, declaration):
    with pytest.raises(LinkError, match="may not use the C symbol"):
        machine.compile(declaration, optimize=False)


def test_instructions_that_need_a_helper_find_it(machine):
    body = """
        %slot = alloca i128
        store volatile i128 18446744073709551616000, ptr %slot
        %wide = load volatile i128, ptr %slot
        %quotient = sdiv i128 %wide, 18446744073709551617
        %real = sitofp i128 %quotient to double
        %rest = frem double %real, 7.0
        %half = fptrunc double %rest to half
        %site = fptosi half %half to i32
        store i32 %site, ptr @actorlens_site
        call void @actorlens_stop(i32 0, ptr null, i64 0)
    """
    assert Run(machine, body).stop.site == 999 % 7
