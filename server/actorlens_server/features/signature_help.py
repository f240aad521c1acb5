"""The signatures of the call that is being typed."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.call_help import Overload, overloads_at
from actorlens_server.features.cursors import cursor_at, documented
from actorlens_server.features.session import Session

_OFFERED = "signature_help.signature_information"


def signature_help(
    session: Session, params: types.SignatureHelpParams
) -> types.SignatureHelp | None:
    cursor = cursor_at(session, params)
    found = overloads_at(cursor.source.program, cursor.source.file, cursor.offset) if cursor else []
    if not found:
        return None
    signatures = [_signature(session, each) for each in found]
    active = next((index for index, each in enumerate(found) if each.fits), 0)
    return types.SignatureHelp(signatures, active, signatures[active].active_parameter)


def _signature(session: Session, overload: Overload) -> types.SignatureInformation:
    takes_offsets = session.client_offers(
        f"text_document.{_OFFERED}.parameter_information.label_offset_support"
    )
    length, parameters = session.column_unit.length, []
    start = length(overload.opening)
    for text in overload.parameters:
        parameters.append(
            types.ParameterInformation((start, start + length(text)) if takes_offsets else text)
        )
        start += length(f"{text}, ")
    return types.SignatureInformation(
        overload.opening + ", ".join(overload.parameters) + overload.closing,
        documented(session, overload.documentation, f"{_OFFERED}.documentation_format"),
        parameters,
        # Past the last one, none is marked.
        len(parameters) if overload.active is None else overload.active,
    )
