"""The command `actorlens.replay`: runs a calls file, which does not say where its actor is."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from actorlens_analysis.semantics.selection import SelectionError
from actorlens_codegen.execution.calls import Calls, parse_calls
from actorlens_codegen.execution.entry_points import main_types
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.json_text import load_json
from actorlens_server.features.commands import answer
from actorlens_server.features.run import runs_of
from actorlens_server.features.session import Session, path_of
from actorlens_server.workspace import disk
from actorlens_server.workspace.targets import select_called, targets_of
from actorlens_server.workspace.workspace import Analysed


async def replay(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    return await runs_of(session).run([answer(session, lambda: _request(session, arguments))])


def _request(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    match arguments:
        case [{"uri": str(uri), "text": str(text)}]:
            path = path_of(uri)
        case _:
            raise RunError("the command takes one argument: an object with 'uri' and 'text'")
    content = load_json(text, path.name)
    calls = parse_calls(content)
    assert isinstance(content, dict)

    def distance(analysed: Analysed) -> tuple[int, bool, int]:
        file = Path(analysed.file.path)
        is_namesake = file.stem == path.name.partition(".")[0]
        return -len({*file.parents} & {*path.parents}), not is_namesake, len(file.parts)

    files = session.analyse_mentioning("@main" if calls.is_main else "distributed")
    if isinstance(sources := content.get("sources"), str):
        limit = disk.absolute(path.parent / sources)
        files = [each for each in files if Path(each.file.path).is_relative_to(limit)]
    for analysed in sorted(files, key=distance):
        if _declares_entry(analysed, calls):
            return {**content, "uri": session.uri_of(analysed.file.path)}
    wanted = "an @main type" if calls.is_main else f"'{calls.calls[0].target}'"
    owner = f" of '{calls.actor}'" if calls.actor else ""
    raise RunError(f"no Swift file of the workspace declares {wanted}{owner} exactly once")


def _declares_entry(analysed: Analysed, calls: Calls) -> bool:
    if calls.is_main:
        return bool(list(main_types(analysed.file)))
    try:
        select_called(calls, calls.calls[0], targets_of([analysed]))
    except SelectionError:
        return False
    return True
