"""A document's diagnostics, and their form in the protocol."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from actorlens_analysis.diagnostics import Diagnostic, Severity
from actorlens_analysis.rules.guard import INTERNAL_ERROR
from actorlens_server.features.session import Session, path_of
from actorlens_server.features.slices import in_slices
from actorlens_server.presentation.pages import page_of
from actorlens_server.workspace.checking import check_in_steps, reported
from actorlens_server.workspace.workspace import Analysed

SOURCE = "actorlens"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def find_in_steps(session: Session, uri: str, found: list[Diagnostic]) -> Iterator[None]:
    """Fills `found` for the text as it stands at the last step. An edit starts it afresh."""
    files, path = session.files, path_of(uri)
    yield from files.load_ahead(path)
    while analysed := session.analyse(uri):
        revision, edits = files.revision, analysed.program.queries.edits
        raw: list[Diagnostic] = []
        for part in check_in_steps(files, analysed):
            raw += part
            yield
            if files.revision != revision:
                revision = files.revision
                if files.analyse(path) != analysed or analysed.program.queries.edits != edits:
                    break
        else:
            found += _completed(session, analysed, raw)
            return


def _completed(session: Session, analysed: Analysed, raw: list[Diagnostic]) -> list[Diagnostic]:
    found = reported(session.files, analysed, raw, session.ignored)
    for each in found:
        if each.code == INTERNAL_ERROR:
            session.announce_fault(f"{Path(analysed.file.path).name}: {each.message}")
    return found + [each for find in session.other_findings for each in find(analysed)]


async def diagnose(session: Session, uri: str) -> list[types.Diagnostic]:
    shown: list[types.Diagnostic] = []

    def steps() -> Iterator[None]:
        found: list[Diagnostic] = []
        yield from find_in_steps(session, uri, found)
        shown.extend(convert(session, each) for each in found)
        for path, fault in session.files.unreadable_beside(path_of(uri)).items():
            message = f"what {path.name} declares is missing, because {fault.reason}"
            shown.append(_file_warning("unreadable-file", message))

    fault = await in_slices(session, steps())
    return [_file_warning(INTERNAL_ERROR, f"this file is unchecked: {fault}")] if fault else shown


def convert(session: Session, diagnostic: Diagnostic) -> types.Diagnostic:
    lines = [diagnostic.message]
    related = []
    has_links = session.client_offers(
        "text_document.publish_diagnostics.related_information"
    ) or session.client_offers("text_document.diagnostic.related_information")
    for note in diagnostic.notes:
        file = note.location.file
        if file.is_users:
            place = types.Location(
                uri=session.uri_of(file.path), range=session.range_of(note.location)
            )
            related.append(types.DiagnosticRelatedInformation(location=place, message=note.message))
        if not (file.is_users and has_links):
            lines.append(f"note: {note.message}")
    if diagnostic.help:
        lines.append(f"help: {diagnostic.help}")
    return types.Diagnostic(
        range=session.range_of(diagnostic.location),
        message="\n".join(lines),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        code_description=_link(diagnostic.code),
        source=SOURCE,
        related_information=related or None,
    )


def _file_warning(code: str, message: str) -> types.Diagnostic:
    start = types.Position(line=0, character=0)
    return types.Diagnostic(
        range=types.Range(start=start, end=start),
        message=message,
        severity=types.DiagnosticSeverity.Warning,
        code=code,
        code_description=_link(code),
        source=SOURCE,
    )


def _link(code: str) -> types.CodeDescription:
    return types.CodeDescription(href=page_of(code).as_uri())
