"""The commands `actorlens.run` and `actorlens.parameters`.

A run takes the texts as they stand when it is asked for. It then leaves the event loop, so the
editor is served meanwhile, and cancelling its request stops it.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from actorlens_analysis.semantics.selection import SelectionError
from actorlens_codegen.execution.calls import Calls, parse_calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import Runner, Source
from actorlens_server.features.commands import answer
from actorlens_server.features.parameters import form_json
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.session import Session
from actorlens_server.workspace.gaps import Gap, gaps_in, warnings_json
from actorlens_server.workspace.targets import select_called, targets_of, without_identifiers
from actorlens_server.workspace.workspace import Analysed

RUN_COMMAND = "actorlens.run"
PARAMETERS_COMMAND = "actorlens.parameters"

Answer = TypeVar("Answer")


@dataclass(frozen=True, slots=True)
class _Job:
    sources: list[Source]
    calls: Calls
    target_paths: list[str]
    gaps: list[Gap]


class Runs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._runner = Runner(keep_warm=True)
        self._is_prepared = False

    def prepare(self) -> None:
        """Starts a worker once there is something to run, so that the first click is quick."""
        if self._session.is_trusted and not self._is_prepared:
            self._is_prepared = True
            self._runner.warm_up()

    def close(self) -> None:
        self._runner.close()

    async def in_worker(self, work: Callable[[Runner, threading.Event], Answer]) -> Answer:
        """The event is set if the request is cancelled."""
        stop = threading.Event()
        try:
            return await asyncio.to_thread(work, self._runner, stop)
        except RunError as error:
            raise Refusal(str(error)) from None
        except asyncio.CancelledError:
            stop.set()
            raise

    async def run(self, arguments: Sequence[object]) -> dict[str, object]:
        if not self._session.is_trusted:
            raise Refusal("running is turned off, because this workspace is not trusted")
        job = answer(
            self._session, lambda: _job(self._session, *_request(self._session, arguments))
        )
        options = self._session.run_options
        report = await self.in_worker(
            lambda runner, stop: runner.run(
                job.sources, job.calls, options, target_paths=job.target_paths, stop=stop
            )
        )
        return report_json(report) | warnings_json(job.gaps)


def register(session: Session, runs: Runs) -> None:
    @session.command(RUN_COMMAND)
    async def run(arguments: Sequence[object]) -> dict[str, object]:
        return await runs.run(arguments)

    @session.command(PARAMETERS_COMMAND)
    async def parameters(arguments: Sequence[object]) -> dict[str, object]:
        return answer(session, lambda: form_json(*_request(session, arguments)))


def _request(session: Session, arguments: Sequence[object]) -> tuple[Analysed, Calls]:
    content = arguments[0] if len(arguments) == 1 else None
    if not isinstance(content, dict) or not isinstance(content.get("uri"), str):
        raise RunError("the command takes one argument: an object with 'uri' and 'calls'")
    calls = parse_calls(content)
    analysed = session.analyse(content["uri"])
    if analysed is None:
        raise RunError(f"{content['uri']} is not open, and cannot be read")
    return analysed, calls


def _job(session: Session, analysed: Analysed, calls: Calls) -> _Job:
    files = [analysed]
    try:
        in_file = targets_of(files)
        for call in calls.calls:
            select_called(calls, call, in_file)
    except SelectionError:
        # An extension in another file may have the method.
        files = session.files.module_of(analysed)
    sources = session.files.sources_for(Path(analysed.file.path))
    parsed = (analysed.program.files[each.path] for each in sources)
    return _Job(
        sources,
        without_identifiers(calls, targets_of(files)),
        [each.file.path for each in files],
        [gap for each in parsed for gap in gaps_in(each.path, each.text, each.tree)],
    )
