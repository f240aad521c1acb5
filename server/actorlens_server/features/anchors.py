"""How a link, a lens or an open view names a target, and finds it again after edits.

An anchor is `{uri, key, position}`. The key survives a move, and the position, which the client
carries through its edits, survives a change of name. A method that was removed has neither.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from actorlens_analysis.abi.headers import thunk_signature
from actorlens_analysis.cursor.subjects import is_in_header
from actorlens_analysis.semantics.extensions import written_members
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.session import Session
from actorlens_server.workspace.targets import Found, targets_of

SHOW_LAYOUT, SHOW_CODE, COPY = "actorlens.showLayout", "actorlens.showCode", "actorlens.copy"


def client_runs(session: Session, command: str) -> bool:
    """Whether it lists the command under its capability `experimental.actorlensCommands`."""
    match session.client_capabilities.experimental:
        case {"actorlensCommands": list(commands)}:
            return command in commands
    return False


def views_of(session: Session, found: Found) -> dict[str, str]:
    """The client's commands that can show the target, by their titles."""
    views = {"Layout": SHOW_LAYOUT} | ({"IR": SHOW_CODE} if found.target.has_body else {})
    return {title: command for title, command in views.items() if client_runs(session, command)}


def anchor_of(session: Session, found: Found) -> dict[str, object]:
    decl = found.target.decl
    namesakes = written_members(found.analysed.program, found.target.actor, decl.name)
    is_overloaded = sum(each.full_name == decl.full_name for each in namesakes) > 1
    start = session.range_of(decl.location).start
    return {
        "uri": session.uri_of(decl.file.path),
        "key": _long_key(found) if is_overloaded else found.target.name,
        "position": {"line": start.line, "character": start.character},
    }


def anchored(session: Session, arguments: Sequence[object]) -> tuple[Found, dict[str, Any]]:
    """The target that a command's one argument names, and that argument."""
    request = arguments[0] if len(arguments) == 1 else None
    if not isinstance(request, dict) or not isinstance(request.get("uri"), str):
        raise Refusal("the command takes one argument: an object with 'uri', 'key' and 'position'")
    analysed = session.analyse(request["uri"])
    if analysed is None:
        raise Refusal(f"{request['uri']} is not open, and cannot be read")
    key, candidates = request.get("key"), targets_of([analysed])
    named = [each for each in candidates if key in (each.target.name, _long_key(each))]
    match request.get("position"):
        case {"line": int(line), "character": int(column)} if min(line, column) >= 0:
            offset = session.positions(analysed.file).offset(line, column)
            placed = [each for each in named or candidates if is_in_header(each.target, offset)]
            named = placed or named
    if len(named) != 1:
        name = f"'{str(key).partition(' as ')[0]}'" if key else "a distributed method there"
        file = PurePath(analysed.file.path).name
        raise Refusal(
            f"{file} declares {name} more than once" if named else f"{file} does not declare {name}"
        )
    return named[0], request


def type_texts(request: dict[str, Any]) -> dict[str, str]:
    """The request's `types`, without those that are left blank."""
    texts = request.get("types", {})
    if not isinstance(texts, dict) or not all(isinstance(each, str) for each in texts.values()):
        raise Refusal('\'types\' must be an object of strings, such as {"T": "[Int]"}')
    return {name: text for name, text in texts.items() if text.strip()}


def _long_key(found: Found) -> str:
    return f"{found.target.name} as {thunk_signature(found.analysed.program, found.target)}"
