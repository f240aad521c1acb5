"""The command `actorlens.emit`: an accessor and its target as code. None of it is run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.abi.bindings import type_key
from actorlens_codegen.execution.emission import Stage, emit
from actorlens_codegen.execution.requests import Source
from actorlens_server.features.anchors import anchor_of, anchored, type_texts
from actorlens_server.features.commands import answer
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.run import runs_of
from actorlens_server.features.session import Session


@dataclass(frozen=True, slots=True)
class _Job:
    anchor: dict[str, object]
    sources: list[Source]
    place: str
    stage: Stage
    types: dict[str, str]


async def listing(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    job = answer(session, lambda: _job(session, arguments))
    listed = await runs_of(session).in_worker(
        lambda runner, stop: emit(
            runner, job.sources, job.place, job.stage, types=job.types, stop=stop
        )
    )
    return {"anchor": job.anchor, **listed.json()}


def _job(session: Session, arguments: Sequence[object]) -> _Job:
    found, request = anchored(session, arguments)
    stages = [each.value for each in Stage]
    if (stage := request.get("stage", Stage.IR.value)) not in stages:
        raise Refusal(f"'stage' must be one of {', '.join(stages)}")
    # An edit may have removed a generic parameter since the view was opened.
    keys = {type_key(each) for each in found.plan.generic_parameters}
    types = {key: text for key, text in type_texts(request).items() if key in keys}
    sources = session.files.sources_for(Path(found.analysed.file.path))
    return _Job(anchor_of(session, found), sources, found.place, Stage(stage), types)
