"""A run for a terminal: each call with its arguments, what it printed, and how it ended."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from actorlens_codegen.execution.calls import Call, Calls, read_calls
from actorlens_codegen.execution.outcomes import (
    Outcome,
    Report,
    Returned,
    StackFrame,
    StopKind,
    Stopped,
    Threw,
)
from actorlens_codegen.execution.trace import MOST_TRACED_CALLS, Sent, Trace
from actorlens_server.cli.console import counted

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def render_report(report: Report, differences: Mapping[int, str | None] | None = None) -> str:
    return "\n".join(_lines(report, differences or {}))


def _lines(report: Report, differences: Mapping[int, str | None]) -> Iterator[str]:
    calls = read_calls(report.calls) if report.calls else Calls(())
    if calls.initializer or report.initializer_output:
        values = ", ".join(f"{key}: {_readable(text)}" for key, text in calls.initializer.items())
        yield f"{calls.actor}({values})"
        yield from _printed(report.initializer_output)
    for index, outcome in enumerate(report.outcomes):
        if index < len(calls.calls):
            yield _heading(calls.calls[index])
        elif not calls.calls and not isinstance(outcome, Stopped):
            yield "main()"
        yield from _printed(outcome.output)
        yield from (line.replace("\n", "\n    ") for line in _ending(outcome))
        if found := differences.get(index):
            yield f"  differs: {found}"
    if (skipped := len(calls.calls) - len(report.outcomes)) > 0:
        yield f"{counted(skipped, 'later call')} did not run"
    if differences:
        matched = sum(each is None for each in differences.values())
        yield f"{matched} of {counted(len(differences), 'recorded outcome')} matched"
    yield from (f"stand-in: {each}" for each in report.stand_ins)
    if report.state is not None:
        yield "\nstate"
        for each in report.state:
            value = each.text if each.reason is None else f"unknown ({each.reason})"
            yield f"  {each.name}: {each.type} = {value}"
    if report.trace is not None:
        yield from _trace(report.trace)
    if report.leak:
        yield f"warning: the compiled code leaked {counted(report.leak.bytes, 'byte')}"


def _trace(trace: Trace) -> Iterator[str]:
    yield "\ntrace"
    pending: dict[int, Sent] = {}
    for event in trace.events:
        if isinstance(event, Sent):
            pending[event.number] = event
            yield from _sent(event)
            continue
        sent = pending.pop(event.number)
        ending = f"returned {event.result or 'a value that has no JSON'}"
        ending = ending if event.error is None else f"threw {event.error}"
        yield f"{event.number:4} {sent.caller or 'run'} <- {sent.callee}: {ending}"
    yield from (f"{n:4} {each.target} had not ended" for n, each in pending.items())
    if trace.is_cut:
        yield f"     only the first {MOST_TRACED_CALLS:,} calls are listed"


def _sent(sent: Sent) -> Iterator[str]:
    how = ", remote" if sent.is_remote else ""
    yield f"{sent.number:4} {sent.caller or 'run'} -> {sent.callee}: {sent.target}{how}"
    yield f"       identifier {sent.identifier or 'unknown'}"
    if not sent.arguments:
        return
    if sent.payload_size is None:
        yield "       payload    unknown, since an argument has no JSON"
    else:
        yield f"       payload    {sent.payload} ({counted(sent.payload_size, 'byte')})"
    yield f"       buffer     {' '.join(textwrap.wrap(sent.buffer, 16)) or 'empty'}"


def _heading(call: Call) -> str:
    values = [*map(_readable, call.arguments), *(f"{n} = {t}" for n, t in call.types.items())]
    return f"{call.target} with {', '.join(values)}" if values else call.target


def _readable(json_text: str) -> str:
    """Arguments travel as ASCII. Numbers keep their text."""
    return _STRING.sub(
        lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), json_text
    )


def _printed(output: str) -> Iterator[str]:
    if output:
        yield from (
            f"  | {line}"
            for line in re.split(r"\r?\n", output.removesuffix("\n").removesuffix("\r"))
        )


def _stack(frames: Sequence[StackFrame]) -> Iterator[str]:
    for frame, repeats in groupby(frames):
        times = f", {count} times" if (count := len(list(repeats))) > 1 else ""
        yield f"  at {frame.file}:{frame.line}:{frame.column} in {frame.function}{times}"


def _ending(outcome: Outcome) -> Iterator[str]:
    match outcome:
        case Returned(result):
            yield f"  returned {result}"
        case Threw(error):
            yield f"  threw {error}"
            yield from _stack(outcome.stack)
        case Stopped():
            yield f"  {outcome.kind.value}: {outcome.message}"
            if outcome.stack:
                yield from _stack(outcome.stack)
            elif outcome.file:
                parts = (outcome.file, outcome.line, outcome.column)
                yield "  at " + ":".join(str(part) for part in parts if part is not None)
            if outcome.kind is StopKind.UNSUPPORTED and outcome.suits_toolchain:
                yield "  where Swift is installed, --engine swiftc can run it"
        case _:
            assert_never(outcome)
