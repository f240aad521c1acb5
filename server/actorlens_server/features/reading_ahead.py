"""Does in slices the slow part of a request about the whole workspace, so others are served.

It only fills caches. The request then works out its answer in one piece, from the texts as they
stand by then.
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.cursor.mentions import holding, reading, units
from actorlens_analysis.cursor.search import is_confined
from actorlens_analysis.semantics.targets import targets_in
from actorlens_server.features.cursors import Positioned, cursor_at
from actorlens_server.features.session import Session
from actorlens_server.features.slices import in_slices, unless_edited
from actorlens_server.workspace.workspace import Analysed


async def read_targets(session: Session) -> None:
    def steps() -> Iterator[None]:
        for each in _files_mentioning(session, "distributed"):
            if each:
                targets_in(each.program, each.file)
            yield

    await in_slices(session, steps())


async def read_uses(session: Session, at: Positioned) -> None:
    """Of the name at a position. Raises ContentModified if its document is edited meanwhile."""

    def steps() -> Iterator[None]:
        cursor = cursor_at(session, at)
        shared = [each for each in cursor.symbols() if not is_confined(each)] if cursor else []
        for name in {each.name for each in shared}:
            yield from _uses(session, name)

    with unless_edited(session, at.text_document.uri):
        await in_slices(session, steps())


def _uses(session: Session, name: str) -> Iterator[None]:
    for each in _files_mentioning(session, name):
        if each:
            text, wanted = each.file.text, holding(each.file, name)
            for decl, _ in units(each.program, each.file.members, wanted):
                reading(each.program, decl)
                yield
                if each.file.text is not text:
                    break
        yield


def _files_mentioning(session: Session, word: str) -> Iterator[Analysed | None]:
    """None stands for a step on the way to the next."""
    for path in [path for path, text in session.texts() if word in text]:
        yield from session.files.load_ahead(path)
        analysed = session.files.analyse(path)
        yield analysed if isinstance(analysed, Analysed) else None
