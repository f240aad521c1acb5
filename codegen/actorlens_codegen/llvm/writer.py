"""The text of one LLVM function, and the constants and declarations that functions share.

Calling convention: a value that fits a primitive is passed as one, an empty value is not passed,
and any other is passed by address. A result in memory is written to an address that comes first. A
closure's context follows the arguments. Last, a function that throws takes an address at which it
leaves its error or null. An `async` function is a coroutine: it runs at once, returns its handle
when it suspends or ends, writes any result to memory and leaves its error in its promise.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources

from actorlens_analysis.abi.model import WORD
from actorlens_codegen.llvm.interface import HOST_PREFIX, StopKind
from actorlens_codegen.llvm.text import escaped

FIELD_PREFIX = "%field."
REFERENCE_COUNT = 0  # its number among the fields

_SUPPORT_IMPORTS = (
    "allocate",
    "deallocate",
    "stop",
    "site",
    "link",
    "note_error",
    "stack_limit",
    "interrupt",
)


class ModuleText:
    def __init__(self, *, keeps_links: bool = True) -> None:
        self.keeps_links = keeps_links
        self.parts = [resources.files(__package__).joinpath("support.ll").read_text("utf-8")]
        self.imports = {HOST_PREFIX + name for name in _SUPPORT_IMPORTS}
        self.helpers: dict[str, str] = {}  # by their text
        self._texts: dict[bytes, str] = {}
        self._declared: set[str] = set()
        self._count = 0

    def fresh(self, kind: str) -> str:
        self._count += 1
        return f"@{kind}.{self._count}"

    def text(self, data: bytes) -> str:
        if data not in self._texts:
            name = self._texts[data] = self.fresh("text")
            array = f'[{len(data) + 1} x i8] c"{escaped(data)}\\00"'
            self.parts.append(f"{name} = private constant {array}, align 16")
        return self._texts[data]

    def declare(self, result: str, name: str, parameters: list[str], attributes: str = "") -> None:
        if name not in self._declared:
            self._declared.add(name)
            self.parts.append(f"declare {result} @{name}({', '.join(parameters)}) {attributes}")


class Writer:
    def __init__(self, module: ModuleText, *, is_coroutine: bool = False) -> None:
        self.module = module
        self.is_coroutine = is_coroutine
        self.lines: list[str] = []
        self.label = "code" if is_coroutine else "start"
        self._allocas: list[str] = []
        self._error_address: str | None = None
        self._count = 0
        # What a coroutine makes the innermost link again, once other tasks have run.
        self.link = self.load_link() if is_coroutine else None

    def name(self) -> str:
        self._count += 1
        return f"%v{self._count}"

    def emit(self, instruction: str) -> None:
        self.lines.append(instruction)

    def value(self, instruction: str) -> str:
        self._count += 1
        self.lines.append(f"%v{self._count} = {instruction}")
        return f"%v{self._count}"

    def alloca(self, size: int, alignment: int) -> str:
        """Always of a fixed size and in the entry block, as a coroutine's frame requires."""
        name = self.name()
        self._allocas.append(f"{name} = alloca [{size} x i8], align {alignment}")
        return name

    def error_address(self) -> str:
        """Where the functions that this one calls leave their errors."""
        self._error_address = self._error_address or self.alloca(8, 8)
        return self._error_address

    def offset(self, pointer: str, offset: int) -> str:
        return self.value(f"getelementptr i8, ptr {pointer}, i64 {offset}") if offset else pointer

    def field(self, instance: str, offset: int, number: int) -> str:
        """Like `offset`, under a name by which `aliasing` tells the field from other memory."""
        self._count += 1
        name = f"{FIELD_PREFIX}{number}.{self._count}"
        self.emit(f"{name} = getelementptr i8, ptr {instance}, i64 {offset}")
        return name

    def reference_count(self, instance: str) -> str:
        return self.field(instance, WORD, REFERENCE_COUNT)

    def load_pointer(self, pointer: str, offset: int = 0) -> str:
        return self.value(f"load ptr, ptr {self.offset(pointer, offset)}")

    def store_pointer(self, value: str, pointer: str, offset: int = 0) -> None:
        self.emit(f"store ptr {value}, ptr {self.offset(pointer, offset)}")

    def copy_bytes(self, target: str, source: str, size: int | str) -> None:
        if size:
            ends = f"ptr {target}, ptr {source}"
            self.emit(f"call void @llvm.memcpy.p0.p0.i64({ends}, i64 {size}, i1 false)")

    def zero_bytes(self, target: str, size: int) -> None:
        """A few stores compile faster than a call does."""
        if size > 64:
            self.emit(f"call void @llvm.memset.p0.i64(ptr {target}, i8 0, i64 {size}, i1 false)")
            return
        offset = 0
        for width in (8, 4, 2, 1):
            while size - offset >= width:
                self.emit(f"store i{8 * width} 0, ptr {self.offset(target, offset)}, align 1")
                offset += width

    def load_link(self) -> str | None:
        return self.load_pointer("@actorlens_link") if self.module.keeps_links else None

    def store_link(self, link: str | None) -> None:
        if self.module.keeps_links:
            self.store_pointer(link or "null", "@actorlens_link")

    # Control flow

    def new_label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def start(self, label: str) -> None:
        self.label = label
        self.lines.append(f"{label}:")

    @contextmanager
    def when(self, condition: str, *, rejoins: bool = True) -> Iterator[None]:
        then, after = self.new_label(), self.new_label()
        self.emit(f"br i1 {condition}, label %{then}, label %{after}")
        self.start(then)
        yield
        if rejoins:
            self.emit(f"br label %{after}")
        self.start(after)

    def stop(self, kind: StopKind, message: str) -> None:
        data = message.encode(errors="replace")
        text = self.module.text(data)
        self.emit(f"call void @actorlens_stop(i32 {kind.value}, ptr {text}, i64 {len(data)})")
        self.emit("unreachable")

    # Coroutines

    def suspend(self) -> None:
        resumed = self.new_label()
        how = self.value("call i8 @llvm.coro.suspend(token none, i1 false)")
        self.emit(f"switch i8 {how}, label %suspended [i8 0, label %{resumed} i8 1, label %free]")
        self.start(resumed)
        self.store_link(self.link)

    def wait_for(self, task: str) -> str:
        """Returns the error that the task threw, or null."""
        with self.when(self.value(f"call i1 @must_wait(ptr {task}, ptr %frame)")):
            self.suspend()
        return self.value(f"call ptr @collect_task(ptr {task})")

    def finish_coroutine(self, error: str = "null") -> None:
        self.store_pointer(error, "%promise", 8)
        self.emit("br label %finish")

    def definition(self, header: str, attributes: str = "", *, checks_stack: bool = False) -> str:
        """`header` is what stands between `define` and the attributes."""
        lines = [*self._allocas, *(["call void @check_stack()"] if checks_stack else [])]
        if not self.is_coroutine:
            body = "\n".join((*lines, *self.lines))
            return f"define {header} {attributes} {{\nstart:\n{body}\n}}"
        lines += _COROUTINE_START, _LEAVE_DEEP_STACK if checks_stack else "br label %code", "code:"
        body = "\n".join((*lines, *self.lines, _COROUTINE_END))
        return f"define {header} {attributes} presplitcoroutine {{\nstart:\n{body}\n}}"

    def define(self, header: str, attributes: str = "") -> None:
        self.module.parts.append(self.definition(header, attributes))

    def define_shared(self, kind: str, parameters: str) -> str:
        """Many types need the very same helper, which is then compiled once."""
        key = "\n".join((parameters, *self._allocas, *self.lines))
        if key not in self.module.helpers:
            name = self.module.helpers[key] = self.module.fresh(kind)
            self.define(f"internal void {name}({parameters})")
        return self.module.helpers[key]


_COROUTINE_START = """%promise = alloca [2 x ptr], align 8
%coroutine = call token @llvm.coro.id(i32 16, ptr %promise, ptr null, ptr null)
%frame_size = call i64 @llvm.coro.size.i64()
%frame_memory = call ptr @actorlens_allocate(i64 %frame_size)
%frame = call ptr @llvm.coro.begin(token %coroutine, ptr %frame_memory)
store ptr null, ptr %promise"""

# Suspending unwinds every caller, so a chain of awaits may be as deep as the heap allows.
_LEAVE_DEEP_STACK = """%is_deep = call i1 @defer_if_deep(ptr %frame)
br i1 %is_deep, label %unwind, label %code
unwind:
%unwound = call i8 @llvm.coro.suspend(token none, i1 false)
switch i8 %unwound, label %suspended [i8 0, label %code i8 1, label %free]"""

_COROUTINE_END = """finish:
%waiter = load ptr, ptr %promise
store ptr %waiter, ptr @next_task
%final = call i8 @llvm.coro.suspend(token none, i1 true)
switch i8 %final, label %suspended [i8 0, label %never i8 1, label %free]
never:
unreachable
free:
%freed = call ptr @llvm.coro.free(token %coroutine, ptr %frame)
call void @actorlens_deallocate(ptr %freed)
br label %suspended
suspended:
call void @llvm.coro.end(ptr %frame, i1 false, token none)
ret ptr %frame"""
