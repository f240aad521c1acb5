"""Plays a script on the machine, and tells the parent each outcome as soon as it is known."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from actorlens_codegen.execution.channel import Channel
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.messages import Calling, Inspected, Running
from actorlens_codegen.execution.outcomes import (
    Leak,
    Outcome,
    Returned,
    StackFrame,
    StopKind,
    Stopped,
    StoredValue,
    Threw,
    timeout_message,
)
from actorlens_codegen.execution.questions import Answerer
from actorlens_codegen.execution.requests import Keeping, RunOptions
from actorlens_codegen.execution.script import (
    SLOT_ALIGNMENT,
    CallScript,
    Inspection,
    Script,
    Slot,
    Step,
)
from actorlens_codegen.llvm.interface import NativeModule, Position
from actorlens_codegen.runtime import stalls
from actorlens_codegen.runtime.chance import Chance, Draws
from actorlens_codegen.runtime.jit import Image
from actorlens_codegen.runtime.machine import STACK_BYTES, Cause, Console, Limits, Machine, Stop

_SUCCESS = 1
_LONGEST_VALUE = 10_000


def perform(
    machine: Machine,
    channel: Channel,
    script: Script,
    module: NativeModule,
    options: RunOptions,
    answerer: Answerer,
    chance: Chance,
    keeping: Keeping | None = None,
) -> Stop | None:
    """Raises RunError for a value that does not decode or an initializer that fails."""
    modules = filter(None, (script.conversions, module))
    code = [(each, machine.compile(each.text, optimize=options.optimize)) for each in modules]
    limits = Limits(options.timeout, options.memory_limit, options.output_limit)
    channel.send(Running())
    started = time.monotonic()
    if len(script.calls) > 1:
        # A user's `init(from:)` can print or change globals, so this has an image of its own. If
        # it stops, so will the run, at the proper call.
        rehearsal = _Performance(machine, channel, script, module, code, answerer)
        stop = rehearsal.play(rehearsal.decode_everything, limits)
        if stop and stop.cause is Cause.TIMEOUT:
            channel.send(rehearsal.outcome_of(stop, options))
            return stop

    performance = _Performance(machine, channel, script, module, code, answerer)
    remaining = limits.seconds - (time.monotonic() - started)
    limits = replace(limits, seconds=remaining)
    machine.draws = Draws(chance)
    replayed = keeping.replayed if keeping else 0
    stop = performance.play(lambda: performance.begin(script.calls[:replayed]), limits)
    if stop is None and replayed:
        performance.inspect(options, is_final=False)
        channel.send(Running())  # the new calls have the whole time limit
    elif stop is None:
        limits = replace(limits, seconds=options.timeout - (time.monotonic() - started))
    stop = stop or performance.go_on(lambda: performance.call(script.calls[replayed:]), limits)
    channel.send(machine.draws.so_far())
    if stop and not performance.has_made_all_calls:
        channel.send(performance.outcome_of(stop, options))
    if stop is None and keeping:
        performance.inspect(options, is_final=True)
    stop = stop or performance.go_on(performance.tear_down, limits)
    if stop is None and not performance.has_lost_track:
        channel.send(performance.find_leaks())
    return stop


class _Performance:
    def __init__(
        self,
        machine: Machine,
        channel: Channel,
        script: Script,
        module: NativeModule,
        code: Iterable[tuple[NativeModule, bytes]],
        answerer: Answerer,
    ) -> None:
        self._machine = machine
        self._channel = channel
        self._script = script
        self._answerer = answerer
        self._module = module
        self._images: list[Image] = []  # dropping one unloads it
        self._entries: dict[str, int] = {}
        self._globals: dict[int, int] = {}  # the size at each address
        for each in code:
            self._load(*each)
        self._scratch = ctypes.create_string_buffer(script.scratch_size + SLOT_ALIGNMENT)
        start = ctypes.addressof(self._scratch)
        self._base = start + -start % SLOT_ALIGNMENT
        self._position = script.position
        self._reported = ""
        self._is_heard = False
        self._call_began: float | None = None
        self._console = Console(self._on_output, channel.flush, self._on_report, answerer.answer)
        self.has_made_all_calls = False
        self.has_lost_track = False  # a stop has left values that nothing will destroy

    def _load(self, module: NativeModule, code: bytes) -> None:
        exports = [*module.entries.values(), *(each.symbol for each in module.globals)]
        self._images.append(image := self._machine.load(code, exports))
        self._entries |= {name: image.addresses[each] for name, each in module.entries.items()}
        self._globals |= {image.addresses[each.symbol]: each.size for each in module.globals}

    def play(self, body: Callable[[], None], limits: Limits) -> Stop | None:
        return self._machine.run(body, limits, self._console)

    def go_on(self, body: Callable[[], None], limits: Limits) -> Stop | None:
        return self._machine.go_on(body, limits, self._console)

    def decode_everything(self) -> None:
        self._do(step for step in self._script.build if step.is_decoding)
        for call in self._script.calls:
            self._position = call.position
            self._do(step for step in (*call.prepare, *call.decodings) if step.is_decoding)

    def begin(self, calls: Iterable[CallScript]) -> None:
        self._is_heard = True
        self._do(self._script.build)
        self.call(calls)

    def call(self, calls: Iterable[CallScript]) -> None:
        for call in calls:
            self._call(call)

    def inspect(self, options: RunOptions, *, is_final: bool) -> None:
        """Describing runs the user's code, so a stop costs just the one value."""
        self._channel.send(Running())
        self._is_heard, draws, self._machine.draws = False, self._machine.draws, Draws(Chance(0))
        values = tuple(self._value(each, options) for each in self._script.inspections)
        self._is_heard, self._machine.draws = True, draws
        self._channel.send(Inspected(is_final, values))

    def _value(self, inspection: Inspection, options: RunOptions) -> StoredValue:
        name, spelled, step = inspection.name, inspection.type, inspection.step
        if isinstance(step, str):
            return StoredValue(name, spelled, None, step)
        options = replace(options, timeout=options.timeout / len(self._script.inspections))
        limits = Limits(options.timeout, options.memory_limit, options.output_limit)
        if stop := self.go_on(lambda: self._do([step]), limits):
            self.has_lost_track = True
            return StoredValue(name, spelled, None, _explain(stop, options)[1])
        text = self._reported
        return StoredValue(
            name, spelled, text[:_LONGEST_VALUE] + "…" * (len(text) > _LONGEST_VALUE)
        )

    def tear_down(self) -> None:
        """The actor is released only to look for leaks: what it does then belongs to no call."""
        self._is_heard = False
        self._do(self._script.tear_down)

    def find_leaks(self) -> Leak:
        return Leak(*self._machine.find_leaks(self._globals))

    def outcome_of(self, stop: Stop, options: RunOptions) -> Stopped:
        place = self._place(stop.site)
        if stop.stall:
            stop = replace(stop, message=stalls.explain(stop.stall, self._name_place))
        stack = self._stack((stop.site, *stop.callers))
        stopped = Stopped(*_explain(stop, options), place.path, place.line, place.column)
        is_stall = stop.cause is Cause.STALL
        return replace(stopped, stack=stack, seconds=self._seconds_in_call(), is_stall=is_stall)

    def _seconds_in_call(self) -> float | None:
        return None if self._call_began is None else time.perf_counter() - self._call_began

    def _stack(self, sites: Iterable[int]) -> tuple[StackFrame, ...]:
        places = (self._module.sites[each] for each in sites if each >= 0)
        return tuple(
            StackFrame(each.function, each.path, each.line, each.column) for each in places
        )

    def _place(self, site: int) -> Position:
        return self._module.sites[site] if site >= 0 else self._position

    def _name_place(self, site: int) -> str:
        place = self._place(site)
        return f"{PurePath(place.path).name}:{place.line}"

    def _call(self, call: CallScript) -> None:
        self._position = call.position
        self._channel.send(Calling())
        self._do(call.prepare)
        self._answerer.watcher.expect_entry(call.target)
        self._call_began = time.perf_counter()
        status = self._enter(call.enter)
        seconds, self._call_began = self._seconds_in_call(), None
        if status < 0:
            raise RunError(f"{call.decodings[-status - 1].complaint}: {self._reported}")
        has_returned = status == _SUCCESS
        outcome: Outcome = Returned("null")
        if not has_returned:
            outcome = Threw(self._reported, stack=self._stack(self._machine.way_of_error))
        self._do(call.destroy_arguments)
        if has_returned and call.encode_result:
            if self._enter(call.encode_result) == _SUCCESS:
                outcome = Returned(self._reported)
            else:
                outcome = Threw(f"the result cannot be encoded as JSON: {self._reported}")
        self._channel.send(replace(outcome, seconds=seconds))
        if call is self._script.calls[-1]:
            self.has_made_all_calls = True
        if has_returned:
            self._do(call.destroy_result)

    def _do(self, steps: Iterable[Step]) -> None:
        for step in steps:
            status = self._enter(step)
            if step.complaint and status != _SUCCESS:
                reason = self._reported if status == 0 else "it returned nil"
                raise RunError(f"{step.complaint}: {reason}")

    def _enter(self, step: Step) -> int:
        """The status means nothing for an entry that returns none."""
        self._machine.forget_site()
        values = [self._base + o.offset if isinstance(o, Slot) else o for o in step.operands]
        types = (ctypes.c_int64 if isinstance(o, int) else ctypes.c_void_p for o in step.operands)
        address = self._entries[step.entry]
        return int(ctypes.CFUNCTYPE(ctypes.c_int64, *types)(address)(*values))

    def _on_output(self, text: bytes) -> None:
        if self._is_heard and not self._answerer.is_muted:
            self._channel.write_output(text)

    def _on_report(self, text: str) -> None:
        self._reported = text


def _explain(stop: Stop, options: RunOptions) -> tuple[StopKind, str]:
    match stop.cause:
        case Cause.TRAP:
            return StopKind.TRAP, stop.message
        case Cause.UNSUPPORTED:
            return StopKind.UNSUPPORTED, stop.message
        case Cause.TIMEOUT:
            return StopKind.TIMEOUT, timeout_message(options.timeout)
        case Cause.STALL:
            return StopKind.TIMEOUT, stop.message
        case Cause.STACK_OVERFLOW:
            return StopKind.TRAP, f"stack overflow: calls nested beyond {_size(STACK_BYTES)}"
        case Cause.OUT_OF_MEMORY:
            return StopKind.TRAP, f"out of memory: a run may use {_size(options.memory_limit)}"
        case Cause.TOO_MUCH_OUTPUT:
            return StopKind.TRAP, f"too much output: a run may print {_size(options.output_limit)}"


def _size(count: int) -> str:
    return f"{count >> 20} MiB" if count % (1 << 20) == 0 else f"{count} bytes"
