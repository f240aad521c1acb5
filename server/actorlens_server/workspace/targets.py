"""The distributed methods of analysed files, and the ways in which a user names one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from actorlens_analysis.abi.model import AccessorPlan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.selection import SelectionError, select_target
from actorlens_analysis.semantics.targets import Target, targets_in
from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.samples import sample_call
from actorlens_server.workspace.workspace import Analysed


@dataclass(frozen=True, slots=True)
class Found:
    analysed: Analysed
    target: Target

    @property
    def plan(self) -> AccessorPlan:
        return accessor_plan(self.analysed.program, self.target)

    @property
    def has_thunk(self) -> bool:
        """A protocol's requirement has one only on the stub that `@Resolvable` generates."""
        return not self.target.is_requirement or self.target.is_resolvable

    @property
    def assumed_module(self) -> str | None:
        return self.analysed.file.module.name if self.analysed.is_module_name_assumed else None

    @property
    def place(self) -> str:
        """`FILE:LINE:COLUMN`, which tells overloads apart."""
        return self.target.decl.location.place

    def sample_call(self) -> dict[str, object]:
        """A calls file's object that runs as it stands."""
        content = sample_call(self.analysed.program, self.target)
        calls = content["calls"]
        assert isinstance(calls, list)
        # An overload comes named by its line, but its identifier outlasts lines added above it.
        if calls[0]["target"] != self.target.name and self.plan.identifier:
            return {**content, "calls": [{**calls[0], "target": self.plan.identifier}]}
        return content


def targets_of(files: Iterable[Analysed]) -> list[Found]:
    return [Found(each, target) for each in files for target in targets_in(each.program, each.file)]


def is_identifier(text: str) -> bool:
    return text.startswith("$s")


def select(text: str, candidates: Sequence[Found]) -> Found:
    """Raises SelectionError unless `text` names exactly one of `candidates`."""
    if not candidates:
        raise SelectionError("these files declare no distributed method")
    if not is_identifier(text):
        by_target = {each.target: each for each in candidates}
        return by_target[select_target(candidates[0].analysed.program, text, by_target)]
    matches = [each for each in candidates if each.plan.identifier == text]
    if not matches:
        raise SelectionError(
            f"no distributed method has the identifier '{text}'; an identifier includes the "
            "module's name, and `actorlens find` shows the nearest one"
        )
    if len(matches) > 1:
        places = "".join(f"\n  {each.place}" for each in matches)
        raise SelectionError(f"more than one method has the identifier '{text}':{places}")
    return matches[0]


def select_called(calls: Calls, call: Call, candidates: Sequence[Found]) -> Found:
    """Like `select`, but among the members of the actor that `calls` names, if it names one."""
    if calls.actor is not None:
        actor = calls.actor.partition("<")[0].rpartition(".")[2].strip()
        own = [each for each in candidates if each.target.actor.name == actor]
        candidates = own or [each for each in candidates if each.target.actor.is_protocol]
        if not candidates:
            raise SelectionError(f"no distributed actor named '{actor}' has a distributed method")
    return select(call.target, candidates)


def without_identifiers(calls: Calls, candidates: Sequence[Found]) -> Calls:
    """Names by its place each target that was given by its identifier."""
    named = (
        replace(call, target=select(call.target, candidates).place)
        if is_identifier(call.target)
        else call
        for call in calls.calls
    )
    return replace(calls, calls=tuple(named))
