"""An actor that lives on between runs.

Each run is compiled for the calls that it makes, so no object can outlive it. An instance is kept
as its history instead: the earlier calls are made again, unseen, with the same random numbers and
clock readings. If they now end otherwise or leave another state, the instance is dropped.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.expectations import difference, expectation_of, recorded_text
from actorlens_codegen.execution.outcomes import Report, Stopped
from actorlens_codegen.execution.requests import Keeping
from actorlens_codegen.execution.trace import trace_from

Run = Callable[[Calls, Keeping], Report]


@dataclass(frozen=True, slots=True)
class Step:
    """What a request added to an instance."""

    report: Report  # of the new calls alone
    count: int  # of all calls on the instance
    reset: str | None  # why the earlier instance was dropped
    calls_text: str

    def json(self) -> dict[str, object]:
        return {"count": self.count, "reset": self.reset, "calls_text": self.calls_text}


class KeptInstance:
    """Not for two threads at once."""

    def __init__(self) -> None:
        self._history: tuple[Calls, Report] | None = None

    def call(self, calls: Calls, run: Run, was_stopped: Callable[[], bool]) -> Step:
        """Raises RunError, after which the instance is as it was."""
        reset = self._why_unfit(calls)
        if self._history and reset is None:
            earlier, last = self._history
            whole = replace(calls, calls=earlier.calls + calls.calls, chance=last.chance)
            try:
                report = run(whole, Keeping(len(earlier.calls)))
            except RunError as error:
                # The fault lies with the earlier calls only if the new ones run without them.
                reset = f"the earlier calls can no longer be made: {error}"
            else:
                if was_stopped():
                    raise RunError("the run was stopped")
                if (reset := _why_changed(last, report)) is None:
                    return self._keep(whole, report, len(earlier.calls), None)
        report = run(calls, Keeping())
        if was_stopped():
            raise RunError("the run was stopped")
        return self._keep(calls, report, 0, reset)

    def _why_unfit(self, calls: Calls) -> str | None:
        if self._history is None:
            return None
        earlier, last = self._history
        if isinstance(last.outcomes[-1], Stopped):
            return "the last call ended its run"
        if calls.initializer != earlier.initializer:
            return "the initializer's arguments have changed"
        return None

    def _keep(self, calls: Calls, report: Report, replayed: int, reset: str | None) -> Step:
        self._history = calls, report
        shown = replace(
            report,
            outcomes=report.outcomes[replayed:],
            initializer_output="" if replayed else report.initializer_output,
            trace=trace_from(report.trace, replayed) if report.trace and replayed else report.trace,
        )
        return Step(shown, len(report.outcomes), reset, recorded_text(calls, report))


def _why_changed(last: Report, report: Report) -> str | None:
    for number, (before, now) in enumerate(zip(last.outcomes, report.outcomes, strict=False), 1):
        # What a call prints is no part of the instance.
        if found := difference(replace(expectation_of(before), output=None), now):
            return f"earlier call {number} now ends otherwise: {found}"
    before_state, state = (
        {each.name: each for each in found or ()} for found in (last.state, report.replayed_state)
    )
    for name in {**before_state, **state}:
        if before_state.get(name) != state.get(name):
            return f"the earlier calls no longer leave the same '{name}'"
    return None
