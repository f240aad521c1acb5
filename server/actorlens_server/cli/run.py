"""Compile a distributed method and call it through its accessor."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.jobs import Job, add_compile_options, bound_types, read_job
from actorlens_server.cli.options import add_source_options, add_target_option

if TYPE_CHECKING:
    from actorlens_codegen.execution.calls import Calls
    from actorlens_codegen.execution.outcomes import Report
    from actorlens_codegen.execution.requests import RunOptions
    from actorlens_codegen.execution.runner import Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    what = parser.add_mutually_exclusive_group(required=True)
    add_target_option(what)
    what.add_argument("--calls", type=Path, metavar="FILE", help="JSON: calls to one instance")
    what.add_argument("--main", action="store_true", help="run the type that is marked @main")
    parser.add_argument("--args", metavar="JSON", help="an array: '[5, \"x\"]' (default: samples)")
    parser.add_argument("--init", metavar="JSON", help="initializer arguments: '{\"limit\": 100}'")
    parser.add_argument("--state", action="store_true", help="show the actor's properties after")
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="write the calls, each expecting its outcome"
    )
    add_compile_options(parser)
    parser.add_argument(
        "--engine",
        choices=("jit", "swiftc"),
        default="jit",
        help="the embedded compiler, or your Swift, which runs the package with your rights",
    )
    parser.add_argument(
        "--system", metavar="SWIFT", help="for swiftc: the expression that makes the actor system"
    )
    parser.add_argument(
        "--accessor", choices=("buffer", "decoder"), default="buffer", help="the form to enter"
    )
    parser.add_argument("--trace", action="store_true", help="list the calls between actors")
    parser.add_argument(
        "--remote", action="store_true", help="encode and decode the calls between actors"
    )
    for flag, lost in (("--fail", "request"), ("--fail-reply", "reply")):
        parser.add_argument(
            flag,
            action="append",
            default=[],
            metavar="CALL",
            help=f"lose the {lost} of each call of a target, or of the call with a trace's number",
        )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="limit the running time (default: 10)"
    )


def execute(options: argparse.Namespace) -> Status:
    from actorlens_codegen.execution.errors import RunError
    from actorlens_codegen.execution.expectations import differences, is_as_expected
    from actorlens_codegen.execution.outcomes import report_json
    from actorlens_codegen.execution.runner import Runner
    from actorlens_server.cli.transcript import render_report
    from actorlens_server.workspace.gaps import warnings_json

    is_embedded = options.engine == "jit"
    if options.system if is_embedded else options.state:
        flag, other = ("--system", "swiftc") if is_embedded else ("--state", "jit")
        raise CommandError(f"{flag} goes with --engine {other}")
    try:
        calls = _with_flags(_read_calls(options), options)
        if calls.sources and options.paths == [Path()]:
            options.paths = [options.calls.parent / calls.sources]
        with Runner() as runner:
            if is_embedded:
                runner.warm_up()  # it loads while this process reads the files
            job = read_job(options, calls)
            report = _run(runner, job, options) if is_embedded else _run_built(job, options)
    except RunError as error:
        raise CommandError(str(error)) from None
    if options.save:
        _save(options, calls, report)
    found = {} if options.save else differences(calls, report)
    if options.format == "json":
        print_json(report_json(report, found) | warnings_json(job.gaps))
    else:
        print_text(render_report(report, found))
    is_clean = report.all_returned if options.save else is_as_expected(calls, report)
    return Status.CLEAN if is_clean else Status.FOUND_FAULTS


def _save(options: argparse.Namespace, calls: Calls, report: Report) -> None:
    from actorlens_codegen.execution.expectations import recorded_text
    from actorlens_server.workspace.saving import write_atomically

    if len(report.outcomes) < len(calls.calls):
        raise CommandError(f"{options.save} is not written, since some of the calls did not run")
    (first, *others), folder = options.paths, options.save.parent
    sources = None if others else Path(os.path.relpath(first, folder)).as_posix()
    try:
        write_atomically(options.save, recorded_text(replace(calls, sources=sources), report))
    except OSError as error:
        raise CommandError(f"{options.save} cannot be written: {error.strerror}") from None


def _read_calls(options: argparse.Namespace) -> Calls:
    from actorlens_codegen.execution import calls
    from actorlens_server.workspace.texts import Unreadable, read_text

    if options.target is not None:
        arguments = () if options.args is None else calls.parse_arguments(options.args, "--args")
        initializer = (
            {} if options.init is None else calls.parse_initializer(options.init, "--init")
        )
        call = calls.Call(options.target, arguments, bound_types(options))
        return calls.Calls((call,), initializer=initializer)
    if options.args is not None or options.init is not None or options.type:
        raise CommandError("--args, --init and --type go with --target; a calls file has its own")
    if options.main:
        return calls.Calls((), is_main=True)
    text = read_text(options.calls)
    if isinstance(text, Unreadable):
        raise CommandError(f"{options.calls}: {text.reason}")
    return calls.read_calls(text, str(options.calls))


def _with_flags(calls: Calls, options: argparse.Namespace) -> Calls:
    from actorlens_codegen.execution.calls import parse_failure

    requests = (parse_failure(each, "--fail") for each in options.fail)
    replies = (parse_failure(each, "--fail-reply") for each in options.fail_reply)
    return replace(
        calls,
        is_traced=calls.is_traced or options.trace,
        is_remote=calls.is_remote or options.remote,
        lost_requests=(*calls.lost_requests, *requests),
        lost_replies=(*calls.lost_replies, *replies),
    )


def _settings(options: argparse.Namespace) -> RunOptions:
    from actorlens_codegen.execution.requests import RunOptions

    settings = RunOptions(optimize=options.optimize, uses_decoder=options.accessor == "decoder")
    return settings if options.timeout is None else replace(settings, timeout=options.timeout)


def _run(runner: Runner, job: Job, options: argparse.Namespace) -> Report:
    from actorlens_codegen.execution.requests import Keeping

    keeping = Keeping() if options.state and not job.calls.is_main else None
    report = runner.run(
        job.sources, job.calls, _settings(options), target_paths=job.target_paths, keeping=keeping
    )
    return _with_shown_paths(report)


def _run_built(job: Job, options: argparse.Namespace) -> Report:
    import threading

    from actorlens_server.cli.progress import status_line
    from actorlens_server.toolchain.engine import ToolchainJob, run_with_toolchain

    built = ToolchainJob(
        job.sources, job.packages, job.calls, job.target_paths, _settings(options), options.system
    )
    with status_line() as show:
        return _with_shown_paths(run_with_toolchain(built, threading.Event(), show))


def _with_shown_paths(report: Report) -> Report:
    from actorlens_codegen.execution.outcomes import Outcome, Returned, Stopped

    def shown(outcome: Outcome) -> Outcome:
        if isinstance(outcome, Returned):
            return outcome
        if isinstance(outcome, Stopped) and outcome.file:
            outcome = replace(outcome, file=shown_path(outcome.file))
        stack = (replace(each, file=shown_path(each.file)) for each in outcome.stack)
        return replace(outcome, stack=tuple(stack))

    return replace(report, outcomes=tuple(map(shown, report.outcomes)))
