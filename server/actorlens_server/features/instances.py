"""The actors that live on between a client's runs, one for each actor type of a module."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.keeping import KeptInstance, Run, Step
from actorlens_server.features.session import Session
from actorlens_server.workspace.workspace import Analysed


def module_key(session: Session, analysed: Analysed) -> str:
    """Tells modules of one name apart for a client, also after a restart."""
    identity = session.files.membership.place_of(Path(analysed.file.path)).group.identity
    module = analysed.file.module
    return f"{module.name} in {identity if isinstance(identity, Path) else min(module.files)}"


def instance_key(session: Session, analysed: Analysed, actor: str) -> Hashable:
    place = session.files.membership.place_of(Path(analysed.file.path))
    return place.group.identity, place.module, actor.removeprefix(f"{place.module}.")


class Instances:
    def __init__(self) -> None:
        self._kept: defaultdict[Hashable, tuple[KeptInstance, threading.Lock]] = defaultdict(
            lambda: (KeptInstance(), threading.Lock())
        )

    def reset(self, key: Hashable) -> bool:
        """Returns whether there was one. A call in progress ends on the instance that it began."""
        return self._kept.pop(key, None) is not None

    def call(self, key: Hashable, calls: Calls, run: Run, stop: threading.Event) -> Step:
        """Blocks. Calls on one instance take turns."""
        instance, turn = self._kept[key]
        with turn:
            return instance.call(calls, run, stop.is_set)
