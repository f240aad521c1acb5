"""Runs calls in a worker process.

Whatever the compiled program does, `run` comes back in bounded time, with the outcomes and the
output so far, and leaves the calling process as it was.
"""

from __future__ import annotations

import codecs
import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Self, assert_never

from actorlens_codegen.execution import retries
from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.messages import (
    Calling,
    Emitted,
    Finished,
    Inspected,
    Message,
    Planned,
    Refused,
    Running,
    Staged,
)
from actorlens_codegen.execution.outcomes import (
    Leak,
    Outcome,
    Report,
    Returned,
    StopKind,
    Stopped,
    Threw,
    timeout_message,
)
from actorlens_codegen.execution.process import Ended, WorkerProcess
from actorlens_codegen.execution.requests import Keeping, Request, RunOptions, Source
from actorlens_codegen.execution.trace import MOST_TRACED_CALLS, Answered, Sent, Trace
from actorlens_codegen.runtime.chance import Chance

__all__ = ["RunError", "RunOptions", "Runner", "Source"]

_COMPILE_SECONDS = 300.0
# The worker keeps the time limit itself, and can then name the line. Killing it is the fallback.
_GRACE_SECONDS = 2.0
_POLL_SECONDS = 0.05


class Runner:
    """Safe to use from several threads at once: each run has a worker to itself.

    With `keep_warm`, a worker waits between runs, with the prelude already checked.
    """

    def __init__(self, *, keep_warm: bool = False) -> None:
        self._keep_warm = keep_warm
        self._lock = threading.Lock()
        self._spare: WorkerProcess | None = None
        self._active: dict[WorkerProcess, threading.Event] = {}
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Starts the next run's worker now, and returns without waiting for it."""
        with self._lock:
            if self._spare is None and not self._is_closed:
                self._spare = WorkerProcess()

    def run(
        self,
        sources: Iterable[Source],
        calls: Calls,
        options: RunOptions | None = None,
        *,
        target_paths: Iterable[str] = (),
        stop: threading.Event | None = None,
        keeping: Keeping | None = None,
        on_output: Callable[[str], None] | None = None,
    ) -> Report:
        """Blocks until the run ends. Setting `stop` ends it early, with a last outcome.

        `on_output` gets what is printed as it arrives, but not that of replayed calls.

        Raises RunError if the request cannot be carried out.
        """
        options = options or RunOptions()
        if not (math.isfinite(options.timeout) and options.timeout > 0):
            raise RunError(f"the timeout must be a positive number, not {options.timeout:g}")
        request = Request(tuple(sources), calls, options, tuple(target_paths), keeping=keeping)
        request = replace(request, will_run_again=self._keep_warm)
        transcript = self._exchange(request, stop, on_output)
        tried = transcript
        while eased := retries.eased(request, tried.ending()):
            request, tried = eased, self._exchange(eased, stop, on_output)
            if tried.ending().outcome != transcript.ending().outcome:
                transcript = tried
        return transcript.report()

    def emit(self, request: Request, stop: threading.Event | None) -> Emitted:
        """For a request with a stage; `emission.emit` makes one. Raises RunError."""
        transcript = self._exchange(request, stop)
        outcomes = transcript.report().outcomes
        if transcript.emitted is None:
            raise RunError(
                "; ".join(each.message for each in outcomes if isinstance(each, Stopped))
            )
        return transcript.emitted

    def _exchange(
        self,
        request: Request,
        stop: threading.Event | None,
        on_output: Callable[[str], None] | None = None,
    ) -> _Transcript:
        stop = stop or threading.Event()
        worker = self._take_worker(stop)
        transcript = _Transcript(request, on_output)
        try:
            worker.send(request)
            _follow(worker, transcript, stop)
        finally:
            self._put_back(worker, transcript.is_worker_reusable)
        return transcript

    def stop(self) -> None:
        """Ends every run in progress."""
        with self._lock:
            for stop in self._active.values():
                stop.set()

    def close(self) -> None:
        """Ends every run and every worker."""
        with self._lock:
            self._is_closed = True
            workers = [*self._active, *([self._spare] if self._spare else [])]
            self._spare = None
        self.stop()
        for worker in workers:
            worker.kill()

    def _take_worker(self, stop: threading.Event) -> WorkerProcess:
        with self._lock:
            if self._is_closed:
                raise RunError("the runner is closed")
            spare, self._spare = self._spare, None
            worker = spare if spare and spare.is_alive else WorkerProcess()
            self._active[worker] = stop
            return worker

    def _put_back(self, worker: WorkerProcess, is_reusable: bool) -> None:
        with self._lock:
            del self._active[worker]
            if is_reusable and self._keep_warm and self._spare is None and not self._is_closed:
                self._spare = worker
                return
        worker.kill()
        if self._keep_warm:
            self.warm_up()


class _Transcript:
    """Gathers a worker's events into a report."""

    def __init__(self, request: Request, on_output: Callable[[str], None] | None) -> None:
        self.timeout = request.options.timeout
        self._replayed = request.keeping.replayed if request.keeping else 0
        self._on_output = on_output
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.deadline = time.monotonic() + _COMPILE_SECONDS
        self.is_running = False
        self.is_finished = False
        self.is_worker_reusable = False
        self.emitted: Emitted | None = None
        self._report = Report(())
        self._outcomes: list[Outcome] = []
        self._output = bytearray()
        self._refusal: str | None = None
        self._own_system: str | None = None
        self._has_called = False
        self._traced: list[Sent | Answered] | None = [] if request.calls.is_traced else None

    def add(self, event: bytes | Message) -> None:
        match event:
            case bytes():
                self._output += event
                if self._on_output and len(self._outcomes) >= self._replayed:
                    self._on_output(self._decoder.decode(event))
            case Planned(calls, references):
                self._report = replace(self._report, calls=calls, references=tuple(references))
            case Staged(stand_ins, own_system):
                self._report = replace(self._report, stand_ins=tuple(stand_ins))
                self._own_system = own_system
            case Inspected(is_final=True):
                self._report = replace(self._report, state=event.state)
            case Chance():
                self._report = replace(self._report, chance=event)
            case Inspected():
                self._report = replace(self._report, replayed_state=event.state)
            case Running():
                self.is_running = True
                self.deadline = time.monotonic() + self.timeout + _GRACE_SECONDS
            case Calling():
                self._has_called = True
                if not self._outcomes:
                    self._report = replace(self._report, initializer_output=self._take_output())
            case Returned() | Threw() | Stopped():
                if not (self._outcomes and isinstance(self._outcomes[-1], Stopped)):
                    self._outcomes.append(replace(event, output=self._take_output()))
            case Leak():
                leak = event if event.allocations else None
                self._report = replace(self._report, leak=leak, was_searched_for_leaks=True)
            case Sent() | Answered():
                assert self._traced is not None
                self._traced.append(event)
            case Emitted():
                self.emitted = event
            case Refused(message):
                self._refusal = message
            case Finished(is_reusable):
                self.is_finished = True
                self.is_worker_reusable = is_reusable
            case _:
                assert_never(event)

    def ending(self) -> retries.Ending:
        last = self._refusal or next(reversed(self._outcomes), None)
        return retries.Ending(last, self._has_called, self._own_system)

    def report(self) -> Report:
        if self._refusal is not None:
            raise RunError(self._refusal)
        trace = None
        if self._traced is not None:
            kept = tuple(each for each in self._traced if each.number <= MOST_TRACED_CALLS)
            trace = Trace(kept, is_cut=len(kept) < len(self._traced))
        return replace(self._report, outcomes=tuple(self._outcomes), trace=trace)

    def _take_output(self) -> str:
        text = self._output.decode(errors="replace")
        self._output.clear()
        return text


def _follow(worker: WorkerProcess, transcript: _Transcript, stop: threading.Event) -> None:
    was_killed = False
    while not transcript.is_finished:
        if not was_killed and (stop.is_set() or time.monotonic() > transcript.deadline):
            worker.kill()
            was_killed = True
        event = worker.receive(_POLL_SECONDS)
        if isinstance(event, Ended):
            transcript.add(_explain_end(event, transcript, stop.is_set(), was_killed))
            return
        if event is not None:
            transcript.add(event)


def _explain_end(
    end: Ended, transcript: _Transcript, was_stopped: bool, was_killed: bool
) -> Stopped | Refused:
    if was_stopped:
        return Stopped(StopKind.TIMEOUT, "the run was stopped")
    if transcript.is_running and was_killed:
        return Stopped(StopKind.TIMEOUT, timeout_message(transcript.timeout))
    if transcript.is_running:
        return Stopped(StopKind.TRAP, f"the worker process died ({end.reason})")
    if was_killed:
        return Refused(f"compiling did not finish within {_COMPILE_SECONDS:g} s")
    return Refused(f"the worker process died before the program started ({end.reason})")
