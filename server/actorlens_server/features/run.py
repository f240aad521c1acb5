"""The commands `actorlens.run`, `actorlens.reset` and `actorlens.parameters`.

A run takes the texts as they stand when it is asked for. It then leaves the event loop, so the
editor is served meanwhile, and cancelling its request stops it.
"""

from __future__ import annotations

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from actorlens_analysis.semantics.selection import SelectionError
from actorlens_analysis.semantics.targets import qualified_name
from actorlens_codegen.execution.calls import Calls, parse_calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.expectations import differences
from actorlens_codegen.execution.outcomes import Report, report_json
from actorlens_codegen.execution.requests import Keeping
from actorlens_codegen.execution.runner import Runner, Source
from actorlens_server.features.commands import answer
from actorlens_server.features.instances import Instances, instance_key, module_key
from actorlens_server.features.parameters import form_json
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.session import Session
from actorlens_server.workspace.gaps import Gap, gaps_in, warnings_json
from actorlens_server.workspace.targets import select_called, targets_of, without_identifiers
from actorlens_server.workspace.workspace import Analysed

OUTPUT_NOTIFICATION = "actorlens/output"
# What a request may hold beyond a calls file's keys and `uri`.
_REQUEST_KEYS = {"keep": bool, "reset": bool, "token": str, "engine": str}

Answer = TypeVar("Answer")


@dataclass(frozen=True, slots=True)
class _Job:
    sources: list[Source]
    calls: Calls
    target_paths: list[str]
    gaps: list[Gap]
    instance: Hashable | None  # None for `main`
    packages: tuple[Path, ...]


class Runs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._runner = Runner(keep_warm=True)
        session.closings.callback(self._runner.close)
        self._instances = Instances()
        self._is_prepared = False

    def prepare(self) -> None:
        """Starts a worker once there is something to run, so that the first click is quick."""
        if self._session.is_trusted and not self._is_prepared:
            self._is_prepared = True
            self._runner.warm_up()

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
        content, options = _content(arguments), self._session.run_options
        on_output = self._streaming(content["token"]) if "token" in content else None
        if content.get("engine") == "swiftc":
            return await self._run_built(job, content.get("token"), on_output)
        if content.get("reset"):
            self._instances.reset(job.instance)

        def work(runner: Runner, stop: threading.Event) -> dict[str, object]:
            def run(calls: Calls, keeping: Keeping | None) -> Report:
                return runner.run(
                    job.sources,
                    calls,
                    options,
                    target_paths=job.target_paths,
                    stop=stop,
                    keeping=keeping,
                    on_output=on_output,
                )

            if not content.get("keep") or job.instance is None:
                report = run(job.calls, None)
                return report_json(report, differences(job.calls, report))
            step = self._instances.call(job.instance, job.calls, run, stop)
            found = differences(job.calls, step.report)
            return report_json(step.report, found) | {"instance": step.json()}

        return await self.in_worker(work) | warnings_json(job.gaps)

    async def _run_built(
        self, job: _Job, token: object, on_output: Callable[[str], None] | None
    ) -> dict[str, object]:
        """No instance is kept, since making its calls again could do real things twice."""
        # It brings in the compiler, which the server otherwise does without.
        from actorlens_server.toolchain.engine import ToolchainJob, run_with_toolchain

        session, loop = self._session, asyncio.get_running_loop()
        built = ToolchainJob(
            job.sources,
            job.packages,
            job.calls,
            job.target_paths,
            session.run_options,
            session.toolchain_system,
        )

        def on_progress(step: str) -> None:
            if token is not None:
                told = {"token": token, "text": "", "step": step}
                loop.call_soon_threadsafe(session.protocol.notify, OUTPUT_NOTIFICATION, told)

        report = await self.in_worker(
            lambda _, stop: run_with_toolchain(built, stop, on_progress, on_output)
        )
        return report_json(report, differences(job.calls, report))

    def _streaming(self, token: object) -> Callable[[str], None]:
        """For the thread that runs. A flood of prints becomes few notifications."""
        loop, pending = asyncio.get_running_loop(), deque[str]()

        def send() -> None:
            if text := "".join(pending.popleft() for _ in range(len(pending))):
                self._session.protocol.notify(OUTPUT_NOTIFICATION, {"token": token, "text": text})

        def on_output(text: str) -> None:
            pending.append(text)
            loop.call_soon_threadsafe(send)

        return on_output

    def reset(self, arguments: Sequence[object]) -> bool:
        content = _content(arguments)
        if not isinstance(actor := content.get("actor"), str):
            raise RunError("the command takes one argument: an object with 'uri' and 'actor'")
        analysed = _analysed(self._session, content)
        return self._instances.reset(instance_key(self._session, analysed, actor))


@cache
def runs_of(session: Session) -> Runs:
    return Runs(session)


async def run(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    return await runs_of(session).run(arguments)


def reset(session: Session, arguments: Sequence[object]) -> bool:
    return answer(session, lambda: runs_of(session).reset(arguments))


def parameters(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    return answer(session, lambda: _form(session, *_request(session, arguments)))


def _form(session: Session, analysed: Analysed, calls: Calls) -> dict[str, object]:
    return form_json(analysed, calls) | {"module_key": module_key(session, analysed)}


def _content(arguments: Sequence[object]) -> dict[str, object]:
    content = arguments[0] if len(arguments) == 1 else None
    if not isinstance(content, dict) or not isinstance(content.get("uri"), str):
        raise RunError("the command takes one argument: an object with 'uri' and 'calls'")
    for key, kind in _REQUEST_KEYS.items():
        if not isinstance(content.get(key, kind()), kind):
            raise RunError(f"'{key}' must be {'a string' if kind is str else 'true or false'}")
    if content.get("engine", "jit") not in ("jit", "swiftc"):
        raise RunError("'engine' must be 'jit' or 'swiftc'")
    return content


def _request(session: Session, arguments: Sequence[object]) -> tuple[Analysed, Calls]:
    content = _content(arguments)
    calls = parse_calls({key: each for key, each in content.items() if key not in _REQUEST_KEYS})
    return _analysed(session, content), calls


def _analysed(session: Session, content: dict[str, object]) -> Analysed:
    analysed = session.analyse(str(content["uri"]))
    if analysed is None:
        raise RunError(f"{content['uri']} is not open, and cannot be read")
    return analysed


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
        None if calls.is_main else instance_key(session, analysed, _actor_of(calls, files)),
        session.files.membership.place_of(Path(analysed.file.path)).group.local_packages,
    )


def _actor_of(calls: Calls, files: Sequence[Analysed]) -> str:
    if calls.actor is not None:
        return calls.actor
    try:
        found = select_called(calls, calls.calls[0], targets_of(files))
    except SelectionError:
        return ""  # the run says what is wrong with the target
    return qualified_name(found.analysed.program, found.target.actor)
