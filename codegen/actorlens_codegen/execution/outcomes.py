"""What became of each call of a run, and the JSON that scripts and editors read."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum
from typing import TypeAlias, assert_never

from actorlens_codegen.execution.trace import Trace, trace_json
from actorlens_codegen.runtime.chance import Chance


@dataclass(frozen=True, slots=True)
class StackFrame:
    function: str
    file: str
    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Returned:
    result: str  # JSON text, as the program encoded it; `null` for Void
    output: str = ""
    seconds: float | None = field(default=None, compare=False)  # in the call, if it was timed


@dataclass(frozen=True, slots=True)
class Threw:
    error: str  # its `String(describing:)`
    output: str = ""
    stack: tuple[StackFrame, ...] = ()  # innermost first
    seconds: float | None = field(default=None, compare=False)


class StopKind(Enum):
    """Each value is the outcome's key in JSON."""

    TRAP = "trap"  # also a limit on stack, memory or output, and a worker that died
    TIMEOUT = "timeout"  # also a run that its caller stopped
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True, slots=True)
class Stopped:
    """Ends the run, so it is always the last outcome."""

    kind: StopKind
    message: str
    file: str | None = None  # a `Source`'s path
    line: int | None = None
    column: int | None = None
    output: str = ""
    stack: tuple[StackFrame, ...] = ()
    seconds: float | None = field(default=None, compare=False)
    is_stall: bool = False  # a timeout that no more time would cure
    suits_toolchain: bool = True  # False where it is known that the toolchain engine fails too


Outcome: TypeAlias = Returned | Threw | Stopped


@dataclass(frozen=True, slots=True)
class Leak:
    """Memory that generated code lost: a fault of actorlens, never of the user's program."""

    allocations: int
    bytes: int


@dataclass(frozen=True, slots=True)
class StoredValue:
    name: str
    type: str
    text: str | None
    reason: str | None = None  # why there is no text


@dataclass(frozen=True, slots=True)
class Report:
    outcomes: tuple[Outcome, ...]  # one for each call that was started
    # What was run, as a calls file's text with full target names and the samples filled in.
    calls: str | None = None
    initializer_output: str = ""  # printed while the actor was built
    leak: Leak | None = None
    was_searched_for_leaks: bool = False  # not after a stop, which abandons the heap
    trace: Trace | None = None
    stand_ins: tuple[str, ...] = ()  # a sentence for each thing that is not the real one
    references: tuple[str, ...] = ()  # for each call, a name that no overload shares
    chance: Chance = field(default_factory=Chance, compare=False)
    # These are there only if the request asks for `Keeping`, and no call ends the run.
    state: tuple[StoredValue, ...] | None = None
    replayed_state: tuple[StoredValue, ...] | None = None

    @property
    def all_returned(self) -> bool:
        return all(isinstance(outcome, Returned) for outcome in self.outcomes)


def report_json(
    report: Report, differences: Mapping[int, str | None] | None = None
) -> dict[str, object]:
    """The object that `run --format json` prints. See `expectations.differences`."""
    outcomes = [outcome_json(each) for each in report.outcomes]
    content: dict[str, object] = {"outcomes": outcomes, "stand_ins": list(report.stand_ins)}
    if differences:
        content["as_expected"] = not any(differences.values())
        for index in differences.keys() & range(len(outcomes)):
            outcomes[index]["difference"] = differences[index]
    if report.state is not None:
        content["state"] = list(map(asdict, report.state))
    if report.initializer_output:
        content["init_output"] = report.initializer_output
    if report.was_searched_for_leaks:
        content["leaks"] = asdict(report.leak or Leak(0, 0))
    if report.trace is not None:
        content["trace"] = trace_json(report.trace)
    return content


def outcome_json(outcome: Outcome) -> dict[str, object]:
    return _ending_json(outcome) | {"seconds": outcome.seconds}


def _ending_json(outcome: Outcome) -> dict[str, object]:
    match outcome:
        case Returned(result, output):
            # `result_text` serves readers whose numbers cannot hold every 64-bit integer.
            return {"result": _value(result), "result_text": result, "output": output}
        case Threw(error, output, stack):
            return {"error": error, "output": output, "stack": list(map(asdict, stack))}
        case Stopped():
            return {
                outcome.kind.value: True,
                **({"stalled": True} if outcome.is_stall else {}),
                **({} if outcome.suits_toolchain else {"toolchain": False}),
                "message": outcome.message,
                "file": outcome.file,
                "line": outcome.line,
                "column": outcome.column,
                "output": outcome.output,
                "stack": list(map(asdict, outcome.stack)),
            }
        case _:
            assert_never(outcome)


def _value(text: str) -> object:
    # Swift writes a negative zero as `-0`, which as an integer would lose its sign.
    return json.loads(text, parse_int=lambda digits: -0.0 if digits == "-0" else int(digits))


def timeout_message(seconds: float) -> str:
    return f"the run did not finish within {seconds:g} s"
