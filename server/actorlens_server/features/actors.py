"""The command `actorlens.actors`: the modules, distributed actors and targets of the workspace."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from actorlens_analysis.semantics.declarations import Decl, Module, NominalDecl
from actorlens_analysis.semantics.inventory import declarations_in
from actorlens_analysis.semantics.targets import qualified_name
from actorlens_server.features.anchors import anchor_of
from actorlens_server.features.commands import answer
from actorlens_server.features.lenses import run_argument
from actorlens_server.features.reading_ahead import read_targets
from actorlens_server.features.session import Session
from actorlens_server.workspace.targets import Found, targets_of
from actorlens_server.workspace.workspace import Analysed


async def actors(session: Session, _: Sequence[object]) -> dict[str, object]:
    await read_targets(session)
    return answer(session, lambda: {"modules": _modules(session)})


def _modules(session: Session) -> list[dict[str, object]]:
    files: dict[Module, list[Analysed]] = {}
    for analysed in session.analyse_mentioning("distributed"):
        files.setdefault(analysed.file.module, []).append(analysed)
    # Open files come first in the search, and no row may move because one was opened.
    for own in files.values():
        own.sort(key=lambda each: each.file.path)
    return [
        {"name": module.name, "actors": listed}
        for module in sorted(
            files, key=lambda each: (each.name.casefold(), files[each][0].file.path)
        )
        if (listed := list(_actors(session, files[module])))
    ]


def _actors(session: Session, files: list[Analysed]) -> Iterator[dict[str, object]]:
    program = files[0].program
    declared = (decl for each in files for decl in declarations_in(program, each.file))
    targets: dict[NominalDecl, list[Found]] = {
        decl: [] for decl in declared if isinstance(decl, NominalDecl) and decl.is_distributed_actor
    }
    for found in targets_of(files):
        targets.setdefault(found.target.actor, []).append(found)
    for actor in sorted(targets, key=lambda actor: qualified_name(program, actor).casefold()):
        # A type of the library has no file to open, but its extension has.
        shown = actor if actor.file.is_users else targets[actor][0].target.decl.parent
        yield {
            "name": qualified_name(program, actor),
            **_place(session, shown or actor),
            "targets": [_target(session, each) for each in targets[actor]],
        }


def _target(session: Session, found: Found) -> dict[str, object]:
    decl = found.target.decl
    return {
        "name": decl.full_name,
        **_place(session, decl),
        "identifier": found.plan.identifier,
        "run": run_argument(session.uri_of(decl.file.path), found),
        "layout": anchor_of(session, found),
    }


def _place(session: Session, decl: Decl) -> dict[str, object]:
    return {"uri": session.uri_of(decl.file.path), "range": session.range_of(decl.location)}
