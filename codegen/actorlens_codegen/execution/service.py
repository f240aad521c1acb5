"""Serves one request after another in a worker, which keeps its Program and its machine warm."""

from __future__ import annotations

from actorlens_analysis.failures import describe_failure
from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.channel import Channel
from actorlens_codegen.execution.driver import compile_main, compile_run
from actorlens_codegen.execution.entry_points import choose_main
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.listings import list_code
from actorlens_codegen.execution.messages import Finished, Planned, Refused
from actorlens_codegen.execution.outcomes import StopKind, Stopped
from actorlens_codegen.execution.performance import perform
from actorlens_codegen.execution.planning import (
    UnrunnableError,
    UnsupportedError,
    plan_as_calls,
    plan_run,
    plan_watch,
    references_of,
)
from actorlens_codegen.execution.questions import Answerer
from actorlens_codegen.execution.requests import Request, Source, Stage
from actorlens_codegen.execution.staging import Staging
from actorlens_codegen.runtime.jit import HAS_LLVM, WITHOUT_LLVM, LinkError
from actorlens_codegen.runtime.machine import Cause, Machine

# LLVM keeps a few megabytes for each run, and each stop leaves a thread behind.
_MOST_RUNS = 40
# These leave the worker holding memory that it cannot give back.
_EXHAUSTING = (Cause.STACK_OVERFLOW, Cause.OUT_OF_MEMORY)
_SAMPLE = Source(
    "<sample>",
    "Sample",
    """import Distributed
struct Note: Codable { var text: String; var marks: [Int]; var weight: Double? }
distributed actor Sample {
    typealias ActorSystem = LocalTestingDistributedActorSystem
    var notes: [Note] = []
    distributed func echo(_ note: Note) -> Note { print("\\(note)"); return note }
}""",
)


class Service:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._staging = Staging()
        self._program = self._staging.program
        self._machine = Machine() if HAS_LLVM else None
        self._runs = 0

    def rehearse(self) -> None:
        """Checks the parts of the prelude that every run needs, ahead of the first."""
        self._staging.load([_SAMPLE], ())
        plan = plan_run(self._program, Calls((Call("echo"),)), ())
        compile_run(self._program, plan, shows_state=True)

    def serve(self, request: Request) -> None:
        self._runs += 1
        is_reusable = self._runs < _MOST_RUNS
        try:
            is_reusable &= self._run(request) not in _EXHAUSTING
        except RunError as error:
            self._channel.send(Refused(str(error)))
        except UnsupportedError as error:
            place = error.location.file.path, error.location.line, error.location.column
            suits = not isinstance(error, UnrunnableError)
            self._channel.send(
                Stopped(StopKind.UNSUPPORTED, str(error), *place, suits_toolchain=suits)
            )
        except LinkError as error:
            self._channel.send(Stopped(StopKind.UNSUPPORTED, str(error)))
        except Exception as error:
            self._channel.send(Refused(f"this cannot be run: {describe_failure(error)}"))
            is_reusable = False
        self._channel.send(Finished(is_reusable))
        if self._machine:
            self._machine.free_heap()

    def _run(self, request: Request) -> Cause | None:
        if not HAS_LLVM and request.stage is not Stage.IR:
            raise RunError(WITHOUT_LLVM)
        self._staging.load(request.sources, request.target_paths)
        if request.stage is not None:
            self._channel.send(list_code(self._program, request, request.stage))
            return None
        assert self._machine is not None
        program, calls, options = self._program, request.calls, request.options
        watch = plan_watch(program, calls)
        if calls.is_main:
            home = choose_main(program, request.target_paths)
            script, module = compile_main(program, home, watch, options)
        else:
            calls = self._staging.prepare(request)
            self._channel.send(self._staging.message())
            plan = plan_run(program, calls, request.target_paths)
            home = plan.actor.type.decl
            self._channel.send(Planned(plan_as_calls(plan), references_of(program, plan)))
            script, module = compile_run(
                program,
                plan,
                watch,
                options,
                shows_state=request.keeping is not None,
                held_tasks=dict(request.held_tasks),
                will_run_again=request.will_run_again and not options.optimize,
            )
        self._channel.send(self._staging.message(module.reached))
        answerer = Answerer(program, module, home, watch, self._channel)
        stop = perform(
            self._machine,
            self._channel,
            script,
            module,
            options,
            answerer,
            calls.chance,
            request.keeping,
        )
        return stop.cause if stop else None
