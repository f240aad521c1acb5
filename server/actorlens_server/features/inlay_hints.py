"""Inlay hints for a method's implicit `async throws` and its parameters' offsets.

Each is off until the setting `inlayHints.effects` or `inlayHints.offsets` is true.
"""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.cursor.effects import unwritten_effects
from actorlens_server.features.session import Session
from actorlens_server.presentation.pieces import slot_offset
from actorlens_server.workspace.targets import Found, targets_of


def inlay_hints(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    return session.attempt(lambda: list(_hints(session, params)), lambda _: [])


def _hints(session: Session, params: types.InlayHintParams) -> Iterator[types.InlayHint]:
    on = session.inlay_hints
    analysed = session.analyse(params.text_document.uri) if on else None
    if analysed is None:
        return
    positions = session.positions(analysed.file)
    start, end = (
        positions.offset(at.line, at.character) for at in (params.range.start, params.range.end)
    )
    for found in targets_of([analysed]):
        whole = found.target.decl.locate_node(found.target.decl.syntax)
        if whole.end < start or end < whole.start:
            continue
        for offset, label, tooltip in _labels(found, on):
            if start <= offset <= end:
                position = types.Position(*positions.position(offset))
                yield types.InlayHint(position, label, tooltip=tooltip, padding_left=True)


def _labels(found: Found, on: frozenset[str]) -> Iterator[tuple[int, str, str]]:
    target = found.target
    if "offsets" in on and not found.plan.no_lowering_reason:
        plan = measured_plan(found.plan)
        for node, parameter in zip(target.function.parameters, plan.parameters, strict=True):
            offset = slot_offset(plan, parameter)
            label = (
                f"@{offset}"
                if offset is not None
                else "@varies"
                if parameter.offset_formula
                else "@?"
            )
            why = parameter.offset_formula or parameter.reason if offset is None else None
            tooltip = "The offset in the argument buffer" + (f": {why}" if why else "")
            yield target.function.locate_node(node.type).end, label, tooltip
    if "effects" in on and (unwritten := unwritten_effects(target)):
        yield *unwritten, "A caller outside the actor sees these effects"
