"""What `run` and `emit` hand to a worker, from a command line."""

from __future__ import annotations

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError

if TYPE_CHECKING:
    from actorlens_codegen.execution.calls import Calls
    from actorlens_codegen.execution.requests import Source
    from actorlens_server.cli.inputs import Inputs
    from actorlens_server.workspace.gaps import Gap


@dataclass(frozen=True, slots=True)
class Job:
    sources: list[Source]
    calls: Calls
    target_paths: list[str]
    gaps: list[Gap]
    packages: tuple[Path, ...]


def add_compile_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        metavar="T=TYPE",
        help="bind a generic parameter: 'T=[Int]'; may be repeated",
    )
    parser.add_argument("--optimize", action="store_true", help="compile slower to run faster")


def bound_types(options: argparse.Namespace) -> dict[str, str]:
    return dict(map(_binding, options.type))


def _binding(text: str) -> tuple[str, str]:
    name, _, bound = (part.strip() for part in text.partition("="))
    if not name or not bound:
        raise CommandError(f"--type takes a name and a type, as in 'T=[Int]', not {text!r}")
    return name, bound


def read_job(options: argparse.Namespace, calls: Calls) -> Job:
    """Names on standard error whatever it has to leave out."""
    from actorlens_analysis.syntax.parser import parse_file
    from actorlens_server.cli.inputs import complain_of_gaps, read_inputs
    from actorlens_server.workspace.gaps import gaps_in

    inputs = read_inputs(options)
    inputs.complain_of_unreadable()
    home, calls = _locate(inputs, calls)
    sources = inputs.workspace.sources_for(home)
    if not sources:
        raise CommandError("there is nothing to compile")
    gaps = complain_of_gaps(
        gap for each in sources for gap in gaps_in(each.path, each.text, parse_file(each.text))
    )
    named = {str(path) for path in inputs.paths}
    targeted = [each.path for each in sources if each.path in named]
    packages = inputs.workspace.membership.place_of(home).group.local_packages
    return Job(sources, calls, targeted, gaps, packages)


def _locate(inputs: Inputs, calls: Calls) -> tuple[Path, Calls]:
    """A file of the module to run, and `calls` in the terms that a worker knows."""
    place_of = inputs.workspace.membership.place_of
    modules = {(place_of(path).group.identity, place_of(path).module) for path in inputs.paths}
    if calls.is_main:
        return _home_of_main(inputs), calls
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


def _home_of_main(inputs: Inputs) -> Path:
    from actorlens_codegen.execution.entry_points import only_main

    return Path(only_main(each.file for each in inputs.analysed()).file.path)
