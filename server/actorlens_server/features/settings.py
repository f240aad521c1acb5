"""The section `actorlens` of the editor's settings. A bad value is named, and left out."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from actorlens_analysis.rules.silencing import code_fault
from actorlens_analysis.semantics.builds import Build
from actorlens_codegen.execution.requests import RunOptions
from actorlens_server.features.session import Session
from actorlens_server.workspace.settings import define_fault, module_name_fault, platform_fault

SECTION = "actorlens"
_Check = Callable[[str], str | None]


class Settings:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._initial: Mapping[str, object] = {}
        self._given: Mapping[str, object] = {}
        self._warnings: list[str] = []

    def start(self, options: object) -> None:
        """Trust is the client's to give, and not a setting that a workspace could change."""
        self._initial = options if isinstance(options, dict) else {}
        self._session.is_trusted = self._initial.get("trusted") is not False
        self.change({})

    def change(self, section: Mapping[str, object]) -> None:
        """What the section leaves out is as the initialization options had it."""
        self._given = {**_flattened(self._initial), **_flattened(section)}
        earlier, self._warnings = self._warnings, []
        session, membership = self._session, self._session.files.membership
        membership.loose_module = self._word("module", module_name_fault)
        session.run_options = self._run_options()
        platform = self._word("platform", platform_fault) or Build().platform
        membership.build = Build(platform.lower(), self._words("defines", define_fault))
        session.ignored = self._words("ignore", code_fault)
        session.inlay_hints = self._inlay_hints(section)
        session.offers_run_actions = self._switch("runActions", default=False)
        session.is_editing = self._switch("editing", default=True)
        session.toolchain_system = self._word("toolchain.system", lambda _: None) or None
        session.wire_against = self._word("wire.against", lambda _: None) or None
        session.is_wire_rolling = self._switch("wire.rolling", default=False)
        for warning in dict.fromkeys(self._warnings):
            if warning not in earlier:
                session.warn(warning)

    def _word(self, key: str, check: _Check) -> str | None:
        value = self._given.get(key)
        return None if value in (None, "") else self._accepted(key, value, check)

    def _words(self, key: str, check: _Check) -> frozenset[str]:
        values = self._given.get(key) or []
        if not isinstance(values, list):
            self._refuse(key, "it must be a list of strings")
            return frozenset()
        return frozenset(filter(None, (self._accepted(key, each, check) for each in values)))

    def _accepted(self, key: str, value: object, check: _Check) -> str | None:
        if not isinstance(value, str):
            self._refuse(key, f"{value!r} is not a string")
        elif fault := check(value.strip()):
            self._refuse(key, fault)
        else:
            return value.strip()
        return None

    def _switch(self, key: str, *, default: bool) -> bool:
        value = self._given.get(key)
        if isinstance(value, bool):
            return value
        if value is not None:
            self._refuse(key, "it must be true or false")
        return default

    def _inlay_hints(self, section: Mapping[str, object]) -> frozenset[str]:
        kinds: dict[str, bool] = {}
        for given in (each.get("inlayHints") for each in (self._initial, section)):
            if isinstance(given, dict) and all(isinstance(v, bool) for v in given.values()):
                kinds |= given
            elif given is not None:
                self._refuse(
                    "inlayHints",
                    "it must be an object in which 'effects' and 'offsets' are true or false",
                )
        return frozenset(kind for kind in ("effects", "offsets") if kinds.get(kind))

    def _run_options(self) -> RunOptions:
        match self._given.get("timeout"):
            case None:
                pass
            case int() | float() as seconds if seconds > 0:
                return RunOptions(timeout=seconds)
            case _:
                self._refuse("timeout", "it must be a positive number")
        return RunOptions()

    def _refuse(self, key: str, fault: str) -> None:
        self._warnings.append(f"actorlens ignores a value of the '{key}' setting: {fault}")


def _flattened(section: Mapping[str, object]) -> dict[str, object]:
    """Clients send `wire.against` as `{"wire": {"against": ...}}`."""
    groups = {key: value for key, value in section.items() if isinstance(value, dict)}
    inner = {f"{key}.{name}": each for key in groups for name, each in groups[key].items()}
    return {**section, **inner}
