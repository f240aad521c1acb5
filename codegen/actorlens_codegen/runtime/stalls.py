"""Who waits for what, in a call that cannot finish. `Stalls.swift` gives the facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

_MOST_LINES = 20


class TaskKind(IntEnum):
    CALL = 0
    UNSTRUCTURED = 1
    DETACHED = 2
    ASYNC_LET = 3
    GROUP_CHILD = 4


class Wait(IntEnum):
    NOTHING = 0
    TASK = 1
    GROUP = 2
    CONTINUATION = 3
    LOST_CONTINUATION = 4
    STREAM = 5
    SLEEP = 6
    ENDLESS_SLEEP = 7
    HELD = 8


@dataclass(frozen=True, slots=True)
class WaitingTask:
    number: int
    kind: int
    parent: int
    origin: int  # this and `site` are as in `Stop.site`
    wait: int
    site: int
    awaited: int


@dataclass(frozen=True, slots=True)
class Stall:
    tasks: tuple[WaitingTask, ...]  # the call comes first
    is_certain: bool  # or else other tasks keep waking, and none has helped for an hour


_KINDS: dict[int, str] = {
    TaskKind.UNSTRUCTURED: "task",
    TaskKind.DETACHED: "detached task",
    TaskKind.ASYNC_LET: "'async let'",
    TaskKind.GROUP_CHILD: "child task",
}
_WAITS: dict[int, str] = {
    Wait.NOTHING: "is ready to run",
    Wait.GROUP: "waits for a child of its task group",
    Wait.CONTINUATION: "waits for a continuation to be resumed",
    Wait.LOST_CONTINUATION: "waits for a continuation that was dropped without being resumed",
    Wait.STREAM: "waits for a stream to yield or finish",
    Wait.SLEEP: "sleeps",
    Wait.ENDLESS_SLEEP: "sleeps for ever",
    Wait.HELD: "is held back",
}


def read_stall(numbers: Sequence[int], is_certain: bool) -> Stall:
    width = len(WaitingTask.__match_args__)
    rows = (numbers[start : start + width] for start in range(0, len(numbers), width))
    return Stall(tuple(WaitingTask(*row) for row in rows), is_certain)


def explain(stall: Stall, place: Callable[[int], str]) -> str:
    """A line for each task, those that hold the call up first. Tasks that are alike share one."""
    tasks = {task.number: task for task in stall.tasks}

    def name(task: WaitingTask) -> str:
        if task.kind == TaskKind.CALL:
            return "the call"
        return f"the {_KINDS[task.kind]} made at {place(task.origin)}"

    def line(task: WaitingTask) -> str:
        wait = _WAITS.get(task.wait) or f"waits for {name(tasks[task.awaited])}"
        return f"at {place(task.site)}, {name(task)} {wait}"

    counts = Counter(map(line, _by_relevance(tasks)))
    lines = [text if n == 1 else f"{text} ({n} such tasks)" for text, n in counts.items()]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"and {sum(list(counts.values())[_MOST_LINES:])} more"]
    heading = (
        "the call can never finish, since every task waits:"
        if stall.is_certain
        else "the call has waited for over an hour of virtual time, while other tasks kept waking:"
    )
    return "\n  ".join((heading, *lines))


def _by_relevance(tasks: dict[int, WaitingTask]) -> list[WaitingTask]:
    children: dict[int, list[int]] = {}
    for task in tasks.values():
        if task.kind == TaskKind.GROUP_CHILD:
            children.setdefault(task.parent, []).append(task.number)
    order: dict[int, None] = {}
    pending = list(reversed(tasks))
    while pending:
        if (number := pending.pop()) not in order:
            order[number], task = None, tasks[number]
            if task.wait == Wait.TASK:
                pending.append(task.awaited)
            elif task.wait == Wait.GROUP:
                pending += reversed(children.get(task.awaited, ()))
    return [tasks[number] for number in order]
