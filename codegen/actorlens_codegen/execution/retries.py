"""Which stand-in could get a run past an obstacle that its calls have nothing to do with."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import PurePath

from actorlens_codegen.execution.outcomes import Outcome, StopKind, Stopped
from actorlens_codegen.execution.requests import Request

_MOST_HELD = 3


@dataclass(frozen=True, slots=True)
class Ending:
    outcome: Outcome | str | None  # the last, or why the request was refused
    has_called: bool
    own_system: str | None


def eased(request: Request, ending: Ending) -> Request | None:
    """The request to try next, if any."""
    system = ending.own_system
    match ending.outcome:
        case str(refusal) if system and f"'{system}'" in refusal:
            return replace(request, replaces_system=True)
        case Stopped(kind=StopKind.UNSUPPORTED) as stop:
            # A task's stack ends in the declaration that made it.
            maker = stop.stack[-1].function if stop.stack else ""
            if system and (not ending.has_called or maker.startswith(f"{system}.")):
                return replace(request, replaces_system=True)
            is_new = maker not in dict(request.held_tasks)
            if ".init(" in maker and is_new and len(request.held_tasks) < _MOST_HELD:
                reason = f"{stop.message} ({PurePath(stop.file or '').name}:{stop.line})"
                return replace(request, held_tasks=(*request.held_tasks, (maker, reason)))
    return None
