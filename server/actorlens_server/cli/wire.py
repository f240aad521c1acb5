"""Find the changes that break deployed peers."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from actorlens_server.cli.console import CommandError, Status
from actorlens_server.cli.options import add_source_options
from actorlens_server.cli.reports import FORMATS

if TYPE_CHECKING:
    from argparse import _SubParsersAction


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith(("argument --against: expected", "argument --revision: expected")):
            message += "; a revision cannot begin with '-', and such a path is written './-NAME'"
        super().error(message)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="action", required=True, parser_class=_Parser
    )
    diff = _add_action(actions, "diff", "Compare with the build that deployed peers have.")
    add_source_options(diff, FORMATS)
    diff.add_argument(
        "--against",
        metavar="X",
        help="a git revision, a folder or a lock file (default: the nearest wire.lock)",
    )
    diff.add_argument(
        "--rolling",
        action="store_true",
        help="count as errors too a new caller that fails against an old callee, and a misread",
    )
    diff.add_argument(
        "--accept",
        nargs=2,
        action="append",
        default=[],
        metavar=("TARGET", "KIND"),
        help="leave out this break; may be repeated",
    )
    diff.add_argument(
        "--accepted",
        type=Path,
        metavar="FILE",
        help="a list of such breaks (default: the nearest wire.accepted)",
    )
    diff.set_defaults(platform=None)  # a lock file has its own
    lock = _add_action(actions, "lock", "Record what peers rely on, to compare with later.")
    add_source_options(lock)
    lock.add_argument("--output", type=Path, metavar="FILE", help="default: PATH/wire.lock")
    lock.add_argument("--revision", metavar="REV", help="record this git revision of PATH instead")
    lock.add_argument(
        "--check", action="store_true", help="write nothing, and fail if the file is out of date"
    )


def _add_action(actions: _SubParsersAction[_Parser], name: str, summary: str) -> _Parser:
    return actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)


def execute(options: argparse.Namespace) -> Status:
    from actorlens_server.cli import wire_diff, wire_lock
    from actorlens_server.wire.errors import BaselineError

    try:
        return (
            wire_diff.execute(options) if options.action == "diff" else wire_lock.execute(options)
        )
    except BaselineError as error:
        raise CommandError(str(error)) from None
