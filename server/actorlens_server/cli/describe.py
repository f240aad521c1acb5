"""Show the thunk, buffers, identifier and accessor of each distributed method."""

from __future__ import annotations

import argparse
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.jobs import bound_types
from actorlens_server.cli.options import add_source_options, add_target_option

if TYPE_CHECKING:
    from actorlens_analysis.abi.model import AccessorPlan
    from actorlens_server.workspace.targets import Found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    add_target_option(parser)
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        metavar="T=TYPE",
        help="bind a generic parameter of each target that has it: 'T=[Int]'; may be repeated",
    )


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
    described = list(zip(found, _plans(found, bound_types(options)), strict=True))
    if options.format == "json":
        print_json(
            {
                "targets": [_json(*each) for each in described if each[0].has_thunk],
                "requirements": [_json(*each) for each in described if not each[0].has_thunk],
            }
        )
    else:
        print_text(_text(described) if described else "No distributed methods.")
    return Status.FOUND_FAULTS if has_unreadable or gaps else Status.CLEAN


def _plans(found: Sequence[Found], texts: Mapping[str, str]) -> list[AccessorPlan]:
    from actorlens_analysis.abi.bindings import BindingError, bind_types, type_key
    from actorlens_analysis.abi.plan import accessor_plan

    keys = [[*map(type_key, each.plan.generic_parameters)] for each in found]
    known = dict.fromkeys(key for own in keys for key in own)
    if stray := next((name for name in texts if name not in known), None):
        listed = ", ".join(f"'{each}'" for each in known) or "none"
        raise CommandError(f"--type: there is no generic parameter '{stray}'; there is {listed}")
    plans = []
    for each, own in zip(found, keys, strict=True):
        program = each.analysed.program
        try:
            bindings = bind_types(program, each.target, {k: texts[k] for k in own if k in texts})
        except BindingError as error:
            raise CommandError(f"--type: {error}") from None
        plans.append(accessor_plan(program, each.target, bindings))
    return plans


def _json(found: Found, plan: AccessorPlan) -> dict[str, object]:
    from actorlens_analysis.abi.describe import plan_json

    return {**plan_json(found.analysed.program, plan), "file": shown_path(found.analysed.file.path)}


def _text(described: Sequence[tuple[Found, AccessorPlan]]) -> str:
    from actorlens_analysis.abi.describe import measured_plan
    from actorlens_server.presentation.accessor import describe_accessor, describe_forms
    from actorlens_server.presentation.markup import plain_text

    texts = []
    for found, plan in described:
        place = f"{shown_path(found.analysed.file.path)}:{found.target.decl.location.line}"
        blocks = describe_accessor(
            found.analysed.program, measured_plan(plan), found.assumed_module
        )
        texts.append(
            "\n  ".join([f"{found.target.name} ({place})", *plain_text(blocks).split("\n")])
        )
    return "\n\n".join([*texts, plain_text(list(describe_forms()))])
