"""Find the method behind an identifier from a log, or the nearest one and what differs."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, print_json, print_text, shown_path
from actorlens_server.cli.options import add_source_options

if TYPE_CHECKING:
    from actorlens_server.workspace.identifiers import Lookup, Nearest
    from actorlens_server.workspace.targets import Found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "identifier",
        metavar="IDENTIFIER",
        help="'$s3App4Bank...' or 'App.Bank.deposit(_:note:)', alone or in a line of a log",
    )
    add_source_options(parser)


def execute(options: argparse.Namespace) -> Status:
    from actorlens_server.cli.inputs import complain_of_gaps, read_inputs
    from actorlens_server.workspace.gaps import gaps_in, warnings_json
    from actorlens_server.workspace.identifiers import look_up
    from actorlens_server.workspace.targets import targets_of

    inputs = read_inputs(options)
    inputs.complain_of_unreadable()
    analysed = inputs.analysed()
    files = (each.file for each in analysed)
    gaps = complain_of_gaps(gap for f in files for gap in gaps_in(f.path, f.text, f.tree))
    lookup = look_up(options.identifier, targets_of(analysed))
    if lookup.sought is None:
        raise CommandError(
            "IDENTIFIER holds neither an identifier nor a method's name; "
            "in a shell, '$s...' needs single quotes"
        )
    if lookup.fault and not (lookup.matches or lookup.nearest):
        raise CommandError(f"'{lookup.sought}' is not a method's identifier: {lookup.fault}")
    if options.format == "json":
        print_json(_json(lookup) | warnings_json(gaps))
    else:
        print_text("\n".join(_lines(lookup)))
    return Status.CLEAN if lookup.matches else Status.FOUND_FAULTS


def _json(lookup: Lookup) -> dict[str, object]:
    nearest = lookup.nearest
    return {
        "sought": lookup.sought,
        "decoded": lookup.decoded and str(lookup.decoded),
        "decoded_reason": lookup.fault,
        "matches": [_target(each.found) | {"by": each.spelling.value} for each in lookup.matches],
        "nearest": nearest
        and _target(nearest.found)
        | {"differences": [asdict(each) for each in nearest.differences]},
    }


def _target(found: Found) -> dict[str, object]:
    place = found.target.decl.location
    return {
        "name": found.target.name,
        "module": place.file.module.name,
        "file": shown_path(place.file.path),
        "line": place.line,
        "column": place.column,
        "identifier": found.plan.identifier,
        "identifier_reason": found.plan.identifier_reason,
    }


def _lines(lookup: Lookup) -> Iterator[str]:
    from actorlens_server.workspace.identifiers import Spelling

    for match in lookup.matches:
        is_apples = match.spelling is Spelling.APPLE_IDENTIFIER
        yield _heading(match.found) + " (by Apple's spelling, which is not measured)" * is_apples
    if lookup.matches:
        return
    yield f"No method is known to match {lookup.sought}"
    if lookup.decoded:
        yield f"It means: {lookup.decoded}"
    if lookup.nearest:
        yield f"Nearest: {_heading(lookup.nearest.found)}"
        yield from (f"  {line}" for line in _comparison(lookup.nearest))
    else:
        yield "These files declare no distributed method."


def _heading(found: Found) -> str:
    return "{file}:{line}:{column}: {module}.{name}".format_map(_target(found))


def _comparison(nearest: Nearest) -> Iterator[str]:
    for each in nearest.differences:
        yield f"{each.aspect}: {each.given} in the identifier, but {each.actual} here"
        if each.aspect == "module" and nearest.found.assumed_module:
            yield f"  that name is only assumed; if it is wrong, pass --module {each.given}"
    if nearest.doubt:
        yield f"types were not compared, because its own identifier is unknown: {nearest.doubt}"
