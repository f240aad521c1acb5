"""Show the thunk, buffers, identifier and accessor of each distributed method."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.options import add_source_options, add_target_option

if TYPE_CHECKING:
    from actorlens_server.workspace.targets import Found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    add_target_option(parser)


def execute(options: argparse.Namespace) -> Status:
    from actorlens_analysis.semantics.selection import SelectionError
    from actorlens_server.cli.inputs import complain_of_gaps, read_inputs
    from actorlens_server.workspace.gaps import gaps_in
    from actorlens_server.workspace.targets import select, targets_of

    inputs = read_inputs(options)
    has_unreadable = inputs.complain_of_unreadable()
    analysed = inputs.analysed()
    files = (each.file for each in analysed)
    gaps = complain_of_gaps(gap for f in files for gap in gaps_in(f.path, f.text, f.tree))
    found = targets_of(analysed)
    if options.target is not None:
        try:
            found = [select(options.target, found)]
        except SelectionError as error:
            raise CommandError(str(error)) from None
    if options.format == "json":
        print_json(
            {
                "targets": [_json(each) for each in found if _is_callable(each)],
                "requirements": [_json(each) for each in found if not _is_callable(each)],
            }
        )
    else:
        print_text("\n\n".join(map(_text, found)) or "No distributed methods.")
    return Status.FOUND_FAULTS if has_unreadable or gaps else Status.CLEAN


def _is_callable(found: Found) -> bool:
    return not found.target.is_requirement or found.target.is_resolvable


def _json(found: Found) -> dict[str, object]:
    from actorlens_analysis.abi.describe import plan_json

    return {**plan_json(found.plan), "file": shown_path(found.analysed.file.path)}


def _text(found: Found) -> str:
    from actorlens_server.presentation.accessor import describe_accessor
    from actorlens_server.presentation.markup import plain_text

    place = f"{shown_path(found.analysed.file.path)}:{found.target.decl.location.line}"
    lines = plain_text(describe_accessor(found.plan, found.assumed_module)).split("\n")
    return "\n  ".join([f"{found.target.name} ({place})", *lines])
