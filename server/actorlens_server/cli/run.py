"""Compile a distributed method and call it through its accessor."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.options import add_source_options, add_target_option

if TYPE_CHECKING:
    from actorlens_codegen.execution.calls import Calls
    from actorlens_codegen.execution.outcomes import Report
    from actorlens_codegen.execution.runner import Runner
    from actorlens_server.cli.inputs import Inputs
    from actorlens_server.workspace.gaps import Gap


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    what = parser.add_mutually_exclusive_group(required=True)
    add_target_option(what)
    what.add_argument("--calls", type=Path, metavar="FILE", help="JSON: calls to one instance")
    parser.add_argument("--args", metavar="JSON", help="an array: '[5, \"x\"]' (default: samples)")
    parser.add_argument("--init", metavar="JSON", help="initializer arguments: '{\"limit\": 100}'")
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        metavar="T=TYPE",
        help="bind a generic parameter: 'T=[Int]'; may be repeated",
    )
    parser.add_argument("--engine", default="jit", metavar="jit", help="the embedded compiler")
    parser.add_argument("--accessor", default="buffer", metavar="buffer", help="the form to enter")
    parser.add_argument("--optimize", action="store_true", help="compile slower to run faster")
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="limit the running time (default: 10)"
    )


def execute(options: argparse.Namespace) -> Status:
    from actorlens_codegen.execution.errors import RunError
    from actorlens_codegen.execution.outcomes import report_json
    from actorlens_codegen.execution.runner import Runner
    from actorlens_server.cli.transcript import render_report
    from actorlens_server.workspace.gaps import warnings_json

    for flag, given, offered in (
        ("--engine", options.engine, "jit"),
        ("--accessor", options.accessor, "buffer"),
    ):
        if given != offered:
            raise CommandError(
                f"{flag} {given} is not available; this version has only '{offered}'"
            )
    try:
        calls = _read_calls(options)
        with Runner() as runner:
            runner.warm_up()  # it loads while this process reads the files
            report, gaps = _run(runner, calls, options)
    except RunError as error:
        raise CommandError(str(error)) from None
    if options.format == "json":
        print_json(report_json(report) | warnings_json(gaps))
    else:
        print_text(render_report(report))
    return Status.CLEAN if report.all_returned else Status.FOUND_FAULTS


def _read_calls(options: argparse.Namespace) -> Calls:
    from actorlens_codegen.execution import calls
    from actorlens_server.workspace.texts import Unreadable, read_text

    if options.calls is None:
        arguments = () if options.args is None else calls.parse_arguments(options.args, "--args")
        initializer = (
            {} if options.init is None else calls.parse_initializer(options.init, "--init")
        )
        call = calls.Call(options.target, arguments, dict(map(_binding, options.type)))
        return calls.Calls((call,), initializer=initializer)
    if options.args is not None or options.init is not None or options.type:
        raise CommandError("--args, --init and --type go with --target; a calls file has its own")
    text = read_text(options.calls)
    if isinstance(text, Unreadable):
        raise CommandError(f"{options.calls}: {text.reason}")
    return calls.read_calls(text, str(options.calls))


def _binding(text: str) -> tuple[str, str]:
    name, _, bound = (part.strip() for part in text.partition("="))
    if not name or not bound:
        raise CommandError(f"--type takes a name and a type, as in 'T=[Int]', not {text!r}")
    return name, bound


def _run(runner: Runner, calls: Calls, options: argparse.Namespace) -> tuple[Report, list[Gap]]:
    from actorlens_analysis.syntax.parser import parse_file
    from actorlens_codegen.execution.requests import RunOptions
    from actorlens_server.cli.inputs import complain_of_gaps, read_inputs
    from actorlens_server.workspace.gaps import gaps_in

    inputs = read_inputs(options)
    inputs.complain_of_unreadable()
    home, calls = _locate(inputs, calls)
    sources = inputs.workspace.sources_for(home)
    if not sources:
        raise CommandError("there is nothing to run")
    gaps = complain_of_gaps(
        gap for each in sources for gap in gaps_in(each.path, each.text, parse_file(each.text))
    )
    named = {str(path) for path in inputs.paths}
    settings = RunOptions(optimize=options.optimize)
    if options.timeout is not None:
        settings = replace(settings, timeout=options.timeout)
    target_paths = [source.path for source in sources if source.path in named]
    return _with_shown_paths(runner.run(sources, calls, settings, target_paths=target_paths)), gaps


def _locate(inputs: Inputs, calls: Calls) -> tuple[Path, Calls]:
    """A file of the module to run, and `calls` in the terms that a worker knows."""
    place_of = inputs.workspace.membership.place_of
    modules = {(place_of(path).group.identity, place_of(path).module) for path in inputs.paths}
    # A worker picks targets by name itself, which spares this process an analysis.
    if len(modules) == 1 and not any(call.target.startswith("$s") for call in calls.calls):
        return inputs.paths[0], calls

    from actorlens_analysis.semantics.selection import SelectionError
    from actorlens_server.workspace.targets import select_called, targets_of, without_identifiers

    candidates = targets_of(inputs.analysed())
    try:
        first = select_called(calls, calls.calls[0], candidates)
        return Path(first.analysed.file.path), without_identifiers(calls, candidates)
    except SelectionError as error:
        raise CommandError(str(error)) from None


def _with_shown_paths(report: Report) -> Report:
    from actorlens_codegen.execution.outcomes import Stopped

    outcomes = (
        replace(each, file=shown_path(each.file))
        if isinstance(each, Stopped) and each.file
        else each
        for each in report.outcomes
    )
    return replace(report, outcomes=tuple(outcomes))
