"""What a generated module needs from its runtime, and what it offers to a driver.

`llvm.module.compile_module(program, entries, accessors)` returns a `NativeModule`. Its text has no
target triple, and must go through a pass pipeline (O0 is enough), because it holds coroutines.

Imports. A module names no symbol but these:

    void *actorlens_allocate(int64_t size)    aligned to 16, never null; `size` may be 0, and is
                                              negative where computing it overflowed
    void actorlens_deallocate(void *block)    never given null
    void actorlens_stop(int32_t kind, const char *message, int64_t count)
                                              a `StopKind` and UTF-8 text; it must not return
    int32_t actorlens_site                    an index into `NativeModule.sites`, or -1 at first:
                                              the user's code that is running, or that called the
                                              library code that is
    void *actorlens_link
    void actorlens_note_error(void *error, int32_t site)
                                              the records of `runtime/stacks.ll`
    uint64_t actorlens_stack_limit            a stack pointer below it is a stack overflow; leave
                                              1 MB beneath, as only functions that can recur check
    volatile uint8_t actorlens_interrupt      when not 0, loops and recursion stop the run
    actorlens_NAME                            for each `_Host.NAME` of the prelude that is reached
    `C_SYMBOLS`                               from the C library

Heap. Every block comes from `actorlens_allocate`. An object (an instance of a class, a box, a
closure's context) starts with the address of its metadata and a 64-bit count of references. A
reference is the address of its block's start and is stored at a multiple of 8, but an enum may keep
its tag in the bits outside `ADDRESS_MASK`. A block that `Builtin.allocate` returns has no header.

Entries. Each is a `Reference` to a function without a receiver, whose parameters are primitives
(`Int`, `_Pointer<T>`, ...). It is exported as a C function, which runs an `async` entry to its end.
A default argument's generator, and a function whose result is neither a primitive nor Void, takes
first the address at which to leave its result. An error that leaves an entry is a trap, so a driver
catches its own.

Accessors. A driver written in Swift fills the argument buffer at the plan's offsets, then calls

    try await Builtin.enterAccessor("NAME", arguments, argumentTypes, result, substitutions,
                                    witnessTables, witnessTableCount, actor)

where NAME is a literal key of `accessors`. The accessor borrows the arguments, so the driver
destroys them afterwards, and initializes the result buffer unless it throws. `argumentTypes` (one
for each parameter) and `substitutions` (one for each of the method's own generic parameters) point
to values of `Any.Type`; `Builtin.witnessTable(T.self, (any P).self)` makes a table. A target that
is not generic reads none of the three, and takes a count of 0.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from actorlens_analysis.semantics.declarations import FunctionDecl
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import Type
from actorlens_codegen.passes.instances import TargetInstance

HOST_PREFIX = "actorlens_"
OBJECT_HEADER_SIZE = 16
ADDRESS_MASK = 0x00FF_FFFF_FFFF_FFF8

# What `Builtin.math` may name. The `Float` form of each has the suffix `f`.
MATH_FUNCTIONS = frozenset(
    {
        *("sqrt", "cbrt", "pow", "hypot", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p"),
        *("sin", "cos", "tan", "asin", "acos", "atan", "atan2"),
        *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "erf", "erfc", "tgamma", "lgamma"),
        *("floor", "ceil", "trunc", "round", "rint", "nearbyint", "fabs", "copysign", "logb"),
        *("fmod", "remainder", "fmin", "fmax", "fdim", "nextafter"),
    }
)
# LLVM itself turns copies and loops into calls of the first three.
C_SYMBOLS = (
    frozenset({"memcpy", "memmove", "memset", "fma", "fmaf"})
    | MATH_FUNCTIONS
    | {name + "f" for name in MATH_FUNCTIONS}
)


class StopKind(IntEnum):
    TRAP = 0
    UNSUPPORTED = 1
    STACK_OVERFLOW = 2  # its message is empty, as is the next one's
    INTERRUPTED = 3


@dataclass(frozen=True, slots=True)
class Position:
    """In one of the user's files. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    function: str = ""  # a closure goes by the declaration that holds it


@dataclass(frozen=True, slots=True)
class AccessorRequest:
    """A target, and the instances among which its one accessor selects.

    Each instance has a type for each of `parameters_in_scope(distributed_thunk(target))`: a generic
    actor's come first, then the method's own.
    """

    target: Target
    instances: tuple[tuple[Type, ...], ...] = ((),)


@dataclass(frozen=True, slots=True)
class GlobalVariable:
    """Storage that keeps objects alive. It is all zeros until its first use."""

    symbol: str
    size: int


@dataclass(frozen=True, slots=True)
class NativeModule:
    text: str
    entries: dict[str, str]  # the exported symbol for each key of `entries`
    imports: frozenset[str]  # the `actorlens_` symbols that the text declares
    sites: tuple[Position, ...]
    globals: tuple[GlobalVariable, ...]  # exported too, as roots for the search for leaks
    served: tuple[TargetInstance, ...] = ()  # decoder accessors, by `Builtin.runTarget`'s numbers
    reached: frozenset[FunctionDecl] = frozenset()
    watched: tuple[TargetInstance, ...] = ()  # by the numbers that watched calls report
