"""The worker's side of the prelude's `Watching.swift`: it numbers calls, and decides their fate."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from actorlens_analysis.abi.anatomy import Part, Role, anatomy
from actorlens_analysis.abi.model import AccessorPlan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import VOID
from actorlens_codegen.execution.trace import (
    MOST_TRACED_CALLS,
    Answered,
    Participant,
    Sent,
    TracedArgument,
)
from actorlens_codegen.passes.instances import TargetInstance
from actorlens_codegen.passes.remote_calls import has_embedded_system


@dataclass(frozen=True, slots=True)
class Watch:
    """What a request asks about the calls that could be remote. A number is one in the trace."""

    is_traced: bool = False
    is_remote: bool = False
    lost_requests: frozenset[int | Target] = frozenset()
    lost_replies: frozenset[int | Target] = frozenset()

    @property
    def is_needed(self) -> bool:
        return self != UNWATCHED


UNWATCHED = Watch()


@dataclass(slots=True)
class _Draft:
    instance: TargetInstance
    is_proxy: bool
    callee: Participant
    caller: Participant | None
    arguments: list[tuple[str, str]] = field(default_factory=list)


class Watcher:
    def __init__(
        self,
        program: Program,
        watch: Watch,
        sites: Sequence[TargetInstance],
        report: Callable[[Sent | Answered], None],
    ) -> None:
        self._program, self._watch, self._sites, self._report = program, watch, sites, report
        self._numbers, self._times = count(1), count()
        self._draft: _Draft | None = None
        self._without_result: set[int] = set()
        self._entry = -1
        self._entered: Target | None = None
        self.fate = ""  # of the call that was sent last

    def expect_entry(self, target: Target | None) -> None:
        self._entry, self._entered = self._entry + 1, target

    def begin(self, site: str, proxy: str, *names: str) -> None:
        callee, caller = _participant(*names[:2]), _participant(*names[2:]) if names[2:] else None
        self._draft = _Draft(self._sites[int(site)], bool(proxy), callee, caller)

    def add_argument(self, text: str, digits: str) -> None:
        assert self._draft is not None
        self._draft.arguments.append((text, digits))

    def send(self) -> int:
        draft, number, watch = self._draft, next(self._numbers), self._watch
        assert draft is not None
        target = draft.instance.target
        is_entry = draft.caller is None and target == self._entered
        self._entered = None if is_entry else self._entered
        self.fate = "entry" if is_entry else ""
        # A target that is chosen to fail may be the one that the run itself calls.
        names = {number} if is_entry else {number, target}
        if names & watch.lost_requests:
            self.fate = "lose request"
        elif names & watch.lost_replies:
            self.fate = "lose reply"
        if watch.is_traced and number <= MOST_TRACED_CALLS + 1:
            self._report(self._sent(draft, number, is_entry))
        return number

    def end(self, number: int, *, result: str = "", error: str | None = None) -> None:
        if self._watch.is_traced and number <= MOST_TRACED_CALLS:
            is_void = error is None and number in self._without_result
            self._report(
                Answered(number, next(self._times), error, "null" if is_void else result or None)
            )

    def _sent(self, draft: _Draft, number: int, is_entry: bool) -> Sent:
        program, instance = self._program, draft.instance
        plan = accessor_plan(program, instance.target, instance.bindings(program))
        if plan.result.type == VOID:
            self._without_result.add(number)
        is_forced = self._watch.is_remote and has_embedded_system(program, instance.actor)
        return Sent(
            number,
            next(self._times),
            self._entry,
            draft.caller,
            draft.callee,
            instance.target.name,
            plan.identifier,
            draft.is_proxy or (is_forced and not is_entry),
            tuple(self._arguments(plan, draft)),
        )

    def _arguments(self, plan: AccessorPlan, draft: _Draft) -> Iterator[TracedArgument]:
        for parameter, (text, digits) in zip(plan.parameters, draft.arguments, strict=True):
            assert parameter.offset is not None
            for start, end in _padding(anatomy(self._program, parameter.type)):
                digits = digits[: 2 * start] + ".." * (end - start) + digits[2 * end :]
            name, spelled = parameter.name, spell(parameter.type)
            yield TracedArgument(name, spelled, text or None, parameter.offset, digits)


def _participant(type_name: str, identity: str) -> Participant:
    """An ID comes as JSON where it has any, and a string needs no quotes."""
    try:
        value = json.loads(identity)
    except ValueError:
        value = None
    return Participant(type_name, value if isinstance(value, str) else identity)


def _padding(part: Part) -> Iterator[tuple[int, int]]:
    if part.role is Role.PADDING and part.offset is not None and part.size is not None:
        yield part.offset, part.offset + part.size
    for child in part.children:
        yield from _padding(child)
