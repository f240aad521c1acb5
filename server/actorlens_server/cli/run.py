"""Compile a distributed method and call it through its accessor."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.jobs import Job, add_compile_options, bound_types, read_job
from actorlens_server.cli.options import add_source_options, add_target_option

if TYPE_CHECKING:
    from actorlens_codegen.execution.calls import Calls
    from actorlens_codegen.execution.outcomes import Report
    from actorlens_codegen.execution.runner import Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    what = parser.add_mutually_exclusive_group(required=True)
    add_target_option(what)
    what.add_argument("--calls", type=Path, metavar="FILE", help="JSON: calls to one instance")
    what.add_argument("--main", action="store_true", help="run the type that is marked @main")
    parser.add_argument("--args", metavar="JSON", help="an array: '[5, \"x\"]' (default: samples)")
    parser.add_argument("--init", metavar="JSON", help="initializer arguments: '{\"limit\": 100}'")
    add_compile_options(parser)
    parser.add_argument("--engine", default="jit", metavar="jit", help="the embedded compiler")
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
    from actorlens_codegen.execution.outcomes import report_json
    from actorlens_codegen.execution.runner import Runner
    from actorlens_server.cli.transcript import render_report
    from actorlens_server.workspace.gaps import warnings_json

    if options.engine != "jit":
        raise CommandError(
            f"--engine {options.engine} is not available; this version has only 'jit'"
        )
    try:
        calls = _with_flags(_read_calls(options), options)
        with Runner() as runner:
            runner.warm_up()  # it loads while this process reads the files
            job = read_job(options, calls)
            report = _run(runner, job, options)
    except RunError as error:
        raise CommandError(str(error)) from None
    if options.format == "json":
        print_json(report_json(report) | warnings_json(job.gaps))
    else:
        print_text(render_report(report))
    return Status.CLEAN if report.all_returned else Status.FOUND_FAULTS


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


def _run(runner: Runner, job: Job, options: argparse.Namespace) -> Report:
    from actorlens_codegen.execution.requests import RunOptions

    settings = RunOptions(optimize=options.optimize, uses_decoder=options.accessor == "decoder")
    if options.timeout is not None:
        settings = replace(settings, timeout=options.timeout)
    report = runner.run(job.sources, job.calls, settings, target_paths=job.target_paths)
    return _with_shown_paths(report)


def _with_shown_paths(report: Report) -> Report:
    from actorlens_codegen.execution.outcomes import Stopped

    outcomes = (
        replace(each, file=shown_path(each.file))
        if isinstance(each, Stopped) and each.file
        else each
        for each in report.outcomes
    )
    return replace(report, outcomes=tuple(outcomes))
