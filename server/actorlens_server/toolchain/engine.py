"""Builds and runs calls with the user's own Swift. This runs their package's code, unconfined."""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.outcomes import Report, StopKind, Stopped, timeout_message
from actorlens_codegen.execution.requests import RunOptions, Source
from actorlens_server.toolchain.driver import Driver, write_driver
from actorlens_server.toolchain.events import Events
from actorlens_server.toolchain.processes import SwiftProcess
from actorlens_server.toolchain.scratch import PRODUCT, Scratch

_CRASH_STEP = re.compile(r"^\d+\.\t(While .*)\n(?=Stack dump)", re.MULTILINE)  # the innermost
_ERROR = re.compile(r"^(.+?\.swift):(\d+):(\d+): error: (.*)$", re.MULTILINE)
_STEP = re.compile(r"^(\[\d+/\d+\]|Fetching|Computing|Building).*", re.MULTILINE)
# A compiler that has assertions on fails this check of its own for any `distributed var`.
_COMPILER_FLAGS = "-Xfrontend", "-validate-tbd-against-ir=none"
_MOST_ERRORS = 10
_STOPPED = Stopped(StopKind.TIMEOUT, "the run was stopped")
# Two runs of one package would fill one scratch folder.
_TURN = threading.Lock()


@dataclass(frozen=True, slots=True)
class ToolchainJob:
    sources: Sequence[Source]
    packages: Sequence[Path]  # the target's own and its local dependencies; none for loose files
    calls: Calls
    target_paths: Sequence[str]
    options: RunOptions
    system: str | None  # the expression that makes the actor system


def run_with_toolchain(
    job: ToolchainJob,
    stop: threading.Event,
    on_progress: Callable[[str], None],
    on_output: Callable[[str], None] | None = None,
) -> Report:
    """Raises RunError."""
    driver = _driver(job)
    scratch = Scratch(job.packages, driver.home.module)
    flags: list[str | Path] = ["--package-path", scratch.package]
    flags += ["--configuration", "release" if job.options.optimize else "debug"]
    with _TURN:
        try:
            scratch.fill({each.path: each.text for each in job.sources}, driver)
            (scratch.folder / "script.json").write_text(driver.script, encoding="utf-8")
        except OSError as error:
            raise RunError(f"{error.filename} cannot be copied: {error.strerror}") from None
        defines = sorted(driver.home.module.build.defines) if not job.packages else []
        given = (*_COMPILER_FLAGS, *(f"-D{name}" for name in defines))
        passed = [word for each in given for word in ("-Xswiftc", each)]
        if not _build([*flags, *passed], scratch, driver, stop, on_progress):
            return Report((_STOPPED,), driver.calls)
        return _perform(flags, scratch, Events(driver, on_output), job, stop)


def _driver(job: ToolchainJob) -> Driver:
    calls = job.calls
    if calls.is_traced or calls.is_remote or calls.lost_requests or calls.lost_replies:
        raise RunError("only the embedded engine can trace, encode or fail calls between actors")
    if job.options.uses_decoder:
        raise RunError("the toolchain engine calls a method directly, through no accessor")
    if not job.packages and len({each.module for each in job.sources}) > 1:
        raise RunError("the toolchain engine builds a Swift package, or the files of one module")
    program = Program()
    for each in job.sources:
        program.set_file(each.path, each.text, each.module, each.build)
    program.stand_in_for({i.module for file in program.files.values() for i in file.imports})
    return write_driver(program, calls, job.target_paths, job.system)


def _build(
    flags: Sequence[str | Path],
    scratch: Scratch,
    driver: Driver,
    stop: threading.Event,
    on_progress: Callable[[str], None],
) -> bool:
    """False if it was stopped."""
    log = ""
    on_progress("Building with Swift")
    with SwiftProcess(["build", *flags, "--product", PRODUCT], scratch.folder) as process:
        for _, text in process.output():
            if stop.is_set():
                return False
            log += text
            for step in _STEP.finditer(text):
                on_progress(step[0])
        if process.status():
            raise RunError("\n".join(["Swift cannot build this:", *_errors(log, scratch, driver)]))
    return True


def _errors(log: str, scratch: Scratch, driver: Driver) -> list[str]:
    home, found = driver.home.file, []
    for path, line, column, message in dict.fromkeys(_ERROR.findall(log)):
        original = scratch.original_of(path) or path
        if original == home.path and int(line) > home.text.count("\n") + 1:
            code = driver.text.split("\n")[int(line) - home.text.count("\n") - 1 :][:1]
            is_system = any(each.startswith("let system") for each in code)
            where = "in making the actor system" if is_system else "in the calls"
            found.append(f"{where}: {message}")
        else:
            found.append(f"{original}:{line}:{column}: {message}")
    found += (f"the compiler crashed: {each}" for each in dict.fromkeys(_CRASH_STEP.findall(log)))
    lines = log.strip().splitlines()
    placeless = [each for each in dict.fromkeys(lines) if "error:" in each]
    return (found or placeless)[:_MOST_ERRORS] or lines[-_MOST_ERRORS:]


def _perform(
    flags: Sequence[str | Path],
    scratch: Scratch,
    events: Events,
    job: ToolchainJob,
    stop: threading.Event,
) -> Report:
    options, deadline = job.options, None
    command = ["run", *flags, "--skip-build", PRODUCT, scratch.folder / "script.json"]
    with SwiftProcess(command, scratch.folder) as process:
        for is_error, text in process.output():
            events.add(is_error, text)
            if events.has_started:
                deadline = deadline or time.monotonic() + options.timeout
            if events.is_complete:
                return events.report(None)
            if stop.is_set():
                return events.report(_STOPPED)
            if deadline and time.monotonic() > deadline:
                return events.report(Stopped(StopKind.TIMEOUT, timeout_message(options.timeout)))
            if events.printed > options.output_limit:
                message = f"too much output: a run may print {options.output_limit:,} characters"
                return events.report(Stopped(StopKind.TRAP, message))
        return events.report(events.crash(process.status(), [e.path for e in job.sources]))
