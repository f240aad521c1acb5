"""Runs compiled code under limits, and always gets control back.

Code runs on a thread of its own. A stop cannot unwind native frames, so it parks that thread for
good, after which the heap is freed as a whole and the machine serves the next run.
"""

from __future__ import annotations

import ctypes
import queue
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from ctypes import CFUNCTYPE, c_double, c_int32, c_int64, c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from importlib import resources
from typing import Any, NoReturn

from actorlens_codegen.llvm.interface import ADDRESS_MASK, HOST_PREFIX, StopKind
from actorlens_codegen.runtime import stacks
from actorlens_codegen.runtime.c_library import allowed_c_symbols, c_symbols
from actorlens_codegen.runtime.chance import Chance, Draws
from actorlens_codegen.runtime.host import HOST_FUNCTIONS, HostFunction, read_bytes, read_text
from actorlens_codegen.runtime.jit import Image, Jit
from actorlens_codegen.runtime.stalls import Stall, read_stall

STACK_BYTES = 64 << 20
# For functions that do not check the limit, and for the Python that a stop calls.
_STACK_RESERVE = 4 << 20
_MOST_KEPT_MODULES = 8
_TICK_SECONDS = 0.02
_RUNTIME = ("heap.ll", "limits.ll", "stacks.ll")
_SHARED = ("allocate", "deallocate", "site", "link", "note_error", "stack_limit", "interrupt")
_PRIVATE = (
    "heap_blocks",
    "heap_bytes",
    "heap_limit",
    "free_all",
    "find_leaks",
    "limit_stack",
    "notes",
    "note_count",
)


class Cause(Enum):
    TRAP = auto()
    UNSUPPORTED = auto()
    STACK_OVERFLOW = auto()
    TIMEOUT = auto()
    OUT_OF_MEMORY = auto()
    TOO_MUCH_OUTPUT = auto()
    STALL = auto()


_CAUSES = {
    StopKind.TRAP: Cause.TRAP,
    StopKind.UNSUPPORTED: Cause.UNSUPPORTED,
    StopKind.STACK_OVERFLOW: Cause.STACK_OVERFLOW,
    StopKind.INTERRUPTED: Cause.TIMEOUT,
}


@dataclass(frozen=True, slots=True)
class Stop:
    cause: Cause
    message: str  # the program's own; empty for a limit
    site: int  # see `NativeModule.sites`
    stall: Stall | None = None
    callers: tuple[int, ...] = ()  # the sites that led there, innermost first


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float
    heap_bytes: int
    output_bytes: int


@dataclass(frozen=True, slots=True)
class Console:
    """Where a run's text goes."""

    write: Callable[[bytes], None]
    flush: Callable[[], None]  # called often while code runs, from another thread
    report: Callable[[str], None]  # what the driver has to say
    ask: Callable[[list[str]], str]  # see `execution.questions`


class Machine:
    """Runs one thing at a time."""

    def __init__(self) -> None:
        self._jit = Jit()
        self.compile = lru_cache(_MOST_KEPT_MODULES)(self._compile)
        self._callbacks: list[object] = []
        self._endings: queue.SimpleQueue[Stop | BaseException | None] = queue.SimpleQueue()
        self._console: Console | None = None
        self._output_room = 0
        self._question: list[str] = []
        self._answer = b""
        self.draws = Draws(Chance())
        self.way_of_error: tuple[int, ...] = ()  # of the latest that left a call

        folder = resources.files(__package__)
        text = "\n".join((folder / name).read_text("utf-8") for name in _RUNTIME)
        refuse = HostFunction(lambda: self._stop(Cause.OUT_OF_MEMORY), None, ())
        needed = c_symbols(("malloc", "free")) | {"actorlens_out_of_memory": self._export(refuse)}
        self._runtime = self._jit.link(
            self._jit.compile(text, needed, optimize=False),
            needed,
            [HOST_PREFIX + name for name in _SHARED + _PRIVATE],
        )
        functions = HOST_FUNCTIONS | {
            "stop": HostFunction(self._on_stop, None, (c_int32, c_void_p, c_int64)),
            "stall": HostFunction(self._on_stall, None, (c_void_p, c_int64, c_int64)),
            "write": HostFunction(self._on_write, None, (c_void_p, c_int64)),
            "report": HostFunction(self._on_report, None, (c_void_p, c_int64)),
            "threw": HostFunction(self._on_threw, None, (c_uint64,)),
            "currentTime": HostFunction(
                lambda ahead: self.draws.current_time(ahead), c_double, (c_double,)
            ),
            "randomBits": HostFunction(lambda: self.draws.random_bits(), c_uint64, ()),
            "tell": HostFunction(self._on_tell, None, (c_void_p, c_int64)),
            "ask": HostFunction(self._on_ask, c_int64, ()),
            "copyAnswer": HostFunction(self._on_copy_answer, None, (c_void_p,)),
        }
        self._imports = (
            allowed_c_symbols()
            | {HOST_PREFIX + name: self._address(name) for name in _SHARED}
            | {HOST_PREFIX + name: self._export(each) for name, each in functions.items()}
        )

    def _compile(self, text: str, *, optimize: bool) -> bytes:
        return self._jit.compile(text, self._imports, optimize=optimize)

    def load(self, code: bytes, exports: Iterable[str]) -> Image:
        """Each image has globals of its own."""
        return self._jit.link(code, self._imports, exports)

    def run(self, body: Callable[[], None], limits: Limits, console: Console) -> Stop | None:
        """Calls `body`, which enters compiled code, on an empty heap. None means that it returned.

        Code that never polls the interrupt flag keeps this waiting; the parent then ends it.
        """
        self.free_heap()
        self._output_room = limits.output_bytes
        return self.go_on(body, limits, console)

    def go_on(self, body: Callable[[], None], limits: Limits, console: Console) -> Stop | None:
        """Like `run`, on the heap as that was left, even by a stop."""
        self._console = console
        self._question = []
        c_int64.from_address(self._address("heap_limit")).value = limits.heap_bytes
        self.forget_site()
        interrupt = c_uint8.from_address(self._address("interrupt"))
        interrupt.value = 0

        deadline = time.monotonic() + limits.seconds
        usual_stack = threading.stack_size(STACK_BYTES)
        threading.Thread(target=self._enter, args=(body,), daemon=True).start()
        threading.stack_size(usual_stack)
        while True:
            try:
                ending = self._endings.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                console.flush()
                interrupt.value = time.monotonic() > deadline
                continue
            if isinstance(ending, BaseException):
                raise ending
            return ending

    def find_leaks(self, roots: Mapping[int, int]) -> tuple[int, int]:
        """The count and the bytes of the blocks that hang from no cycle and from no root.

        `roots` gives the sizes of ranges of memory by their addresses.
        """
        blocks = c_int64.from_address(self._address("heap_blocks")).value
        capacity = 1 << (2 * blocks).bit_length()
        ranges = (c_uint64 * (2 * len(roots)))(*(each for root in roots.items() for each in root))
        table, lost, lost_bytes = (c_uint64 * capacity)(), (c_uint64 * blocks)(), (c_int64 * 1)()
        types = (c_void_p, c_int64, c_uint64, c_void_p, c_int64, c_void_p, c_void_p)
        search = self._function("find_leaks", c_int64, *types)
        count = search(ranges, len(roots), ADDRESS_MASK, table, capacity, lost, lost_bytes)
        return count, lost_bytes[0]

    def forget_site(self) -> None:
        c_int32.from_address(self._address("site")).value = -1
        c_void_p.from_address(self._address("link")).value = None

    def free_heap(self) -> None:
        self._function("free_all", None)()

    def _enter(self, body: Callable[[], None]) -> None:
        try:
            self._function("limit_stack", None, c_int64)(STACK_BYTES - _STACK_RESERVE)
            body()
        except BaseException as error:
            self._endings.put(error)
        else:
            self._endings.put(None)

    def _on_stop(self, kind: int, message: int | None, count: int) -> NoReturn:
        self._stop(_CAUSES[StopKind(kind)], read_text(message, count))

    def _on_stall(self, numbers: int, count: int, is_certain: int) -> NoReturn:
        stall = read_stall((c_int64 * count).from_address(numbers)[:], bool(is_certain))
        self._park(Stop(Cause.STALL, "", stall.tasks[0].site, stall))

    def _on_write(self, text: int | None, count: int) -> None:
        assert self._console is not None
        self._console.write(read_bytes(text, min(count, self._output_room)))
        self._output_room -= count
        if self._output_room < 0:
            self._stop(Cause.TOO_MUCH_OUTPUT)

    def _on_report(self, text: int | None, count: int) -> None:
        assert self._console is not None
        self._console.report(read_text(text, count))

    def _on_tell(self, text: int | None, count: int) -> None:
        self._question.append(read_text(text, count))

    def _on_ask(self) -> int:
        assert self._console is not None
        question, self._question = self._question, []
        self._answer = self._console.ask(question).encode()
        return len(self._answer)

    def _on_copy_answer(self, answer: int) -> None:
        ctypes.memmove(answer, self._answer, len(self._answer))

    def _stop(self, cause: Cause, message: str = "") -> NoReturn:
        site = c_int32.from_address(self._address("site")).value
        callers = stacks.callers(c_void_p.from_address(self._address("link")).value)
        self._park(Stop(cause, message, site, callers=callers))

    def _on_threw(self, error: int) -> None:
        count = c_uint32.from_address(self._address("note_count")).value
        self.way_of_error = stacks.way_of_error(error, self._address("notes"), count)

    def _park(self, ending: Stop | BaseException) -> NoReturn:
        self._endings.put(ending)
        while True:
            threading.Event().wait()

    def _export(self, host: HostFunction) -> int:
        function = host.function

        def guarded(*arguments: object) -> object:
            # ctypes would swallow the exception, and native code would go on with garbage.
            try:
                return function(*arguments)
            except BaseException as error:
                self._park(error)

        callback = CFUNCTYPE(host.result, *host.parameters)(guarded)
        self._callbacks.append(callback)
        return ctypes.cast(callback, c_void_p).value or 0

    def _address(self, name: str) -> int:
        return self._runtime.addresses[HOST_PREFIX + name]

    def _function(self, name: str, result: Any, *parameters: Any) -> Any:
        return CFUNCTYPE(result, *parameters)(self._address(name))
