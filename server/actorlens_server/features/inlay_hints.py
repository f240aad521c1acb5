"""Inlay hints for a method's implicit `async throws` and its parameters' offsets.

Each is off until the setting `inlayHints.effects` or `inlayHints.offsets` is true.
"""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.cursor.effects import unwritten_effects
from actorlens_server.features.protocol import Protocol
from actorlens_server.features.session import Session
from actorlens_server.features.settings import SECTION
from actorlens_server.presentation.pieces import slot_offset
from actorlens_server.workspace.targets import Found, targets_of

_KINDS = ("effects", "offsets")


class _Switches:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._initial: dict[str, object] = {}
        self.on: set[str] = set()

    def start(self, params: types.InitializeParams) -> None:
        self._initial = self._given(params.initialization_options)
        self.on = {kind for kind in _KINDS if self._initial.get(kind) is True}

    def change(self, params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            self._take(params.settings[SECTION])
        elif self._session.client_offers("workspace.configuration"):
            question = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self._session.workspace_configuration(question, lambda answers: self._take(*answers))

    def _take(self, section: object) -> None:
        given = self._initial | self._given(section)
        was_on, self.on = self.on, {kind for kind in _KINDS if given.get(kind) is True}
        # Other settings, such as the platform, can move an offset too.
        if (was_on or self.on) and self._session.client_offers(
            "workspace.inlay_hint.refresh_support"
        ):
            self._session.workspace_inlay_hint_refresh(None)

    def _given(self, section: object) -> dict[str, object]:
        match section:
            case {"inlayHints": dict(given)} if all(isinstance(v, bool) for v in given.values()):
                return given
            case {"inlayHints": wrong} if wrong is not None:
                self._session.warn(
                    "actorlens ignores the 'inlayHints' setting: it must be an object in which "
                    "'effects' and 'offsets' are true or false"
                )
        return {}


def register(session: Session) -> None:
    switches = _Switches(session)
    assert isinstance(session.protocol, Protocol)
    session.protocol.observers[types.INITIALIZE] = switches.start
    session.protocol.observers[types.WORKSPACE_DID_CHANGE_CONFIGURATION] = switches.change

    @session.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def inlay_hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        return session.attempt(lambda: list(_hints(session, params, switches.on)), lambda _: [])


def _hints(
    session: Session, params: types.InlayHintParams, on: set[str]
) -> Iterator[types.InlayHint]:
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


def _labels(found: Found, on: set[str]) -> Iterator[tuple[int, str, str]]:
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
