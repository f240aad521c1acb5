"""Run for editors that have no lenses, or that drop a command's answer unseen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from lsprotocol import types

from actorlens_server.features.catalog import RUN_AND_SHOW_COMMAND
from actorlens_server.features.lenses import run_argument
from actorlens_server.features.run import runs_of
from actorlens_server.features.session import Session
from actorlens_server.workspace.targets import targets_of

_MOST_CHARACTERS = 2000


async def run_and_show(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    report: dict[str, Any] = await runs_of(session).run(arguments)
    outcomes = report["outcomes"]
    printed = report.get("init_output", "") + "".join(each["output"] for each in outcomes)
    # Some editors show only a message's start, and run its lines together.
    text = "\n".join([*map(_ending, outcomes), *(f" | {e}" for e in printed.splitlines())])
    if len(text) > _MOST_CHARACTERS:
        text = text[:_MOST_CHARACTERS] + "…"
    has_returned = all("result" in each for each in outcomes)
    kind = types.MessageType.Info if has_returned else types.MessageType.Warning
    session.window_show_message(types.ShowMessageParams(type=kind, message=text))
    return report


def run_actions(session: Session, uri: str, line: int) -> Iterator[types.Command]:
    """For the method whose declaration holds the line."""
    analysed = session.analyse(uri)
    for found in targets_of([analysed] if analysed else []):
        decl = found.target.decl
        at = session.range_of(decl.locate_node(decl.syntax))
        if at.start.line <= line <= at.end.line and (argument := run_argument(uri, found)):
            title = f"Run {found.target.name}"
            yield types.Command(title=title, command=RUN_AND_SHOW_COMMAND, arguments=[argument])


def _ending(outcome: Mapping[str, Any]) -> str:
    if "result" in outcome:
        return f"Returned {outcome['result_text']}"
    if "error" in outcome:
        return f"Threw {outcome['error']}"
    place = f" at {PurePath(outcome['file']).name}:{outcome['line']}" if outcome["file"] else ""
    return f"{'Trapped' if outcome.get('trap') else 'Stopped'}{place}: {outcome['message']}"
