"""What the server knows about its client and the open documents.

Everything here runs on the event loop's thread. An internal error costs one answer.
"""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.failures import describe_failure, is_limit
from actorlens_analysis.semantics.declarations import Location, SourceFile
from actorlens_codegen.execution.requests import RunOptions
from actorlens_server import __version__
from actorlens_server.features.arrivals import Arrivals
from actorlens_server.features.protocol import Protocol, Refusal
from actorlens_server.workspace import disk
from actorlens_server.workspace.positions import COLUMN_UNITS, Positions
from actorlens_server.workspace.workspace import Analysed, Workspace

Answer = TypeVar("Answer")
_log = logging.getLogger(__name__)

# Where no watcher reports changes, at most this share of the time goes to looking for them.
_POLLING_SHARE = 0.05
_NEGLIGIBLE_SECONDS = 0.02


@dataclass(slots=True)
class Document:
    uri: str
    path: Path
    text: str
    version: int


class Session(LanguageServer):
    def __init__(self, stdin: BinaryIO) -> None:
        super().__init__("actorlens", __version__, protocol_cls=Protocol)
        self.arrivals = Arrivals(stdin)
        self.files = Workspace()
        self.documents: dict[Path, Document] = {}
        self.is_trusted = True
        self.offers_run_actions = False
        self.run_options = RunOptions()
        self.ignored: frozenset[str] = frozenset()
        self.other_findings: list[Callable[[Analysed], list[Diagnostic]]] = []  # than the rules'
        self.toolchain_system: str | None = None
        self.wire_against: str | None = None
        self.is_wire_rolling = False
        self.inlay_hints: frozenset[str] = frozenset()  # the kinds that are on
        self.is_editing = True
        self.is_watching_disk = False
        self.has_unreported_change = False  # found by polling
        self.closings = ExitStack()
        self.column_unit = COLUMN_UNITS["utf-16"]
        self._next_poll = 0.0
        self._has_shown_fault = False

    def client_offers(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)

    def analyse(self, uri: str) -> Analysed | None:
        if not self.is_watching_disk:
            self.poll_disk()
        analysed = self.files.analyse(path_of(uri))
        return analysed if isinstance(analysed, Analysed) else None

    def texts(self) -> Iterator[tuple[Path, str]]:
        """Of the open documents, and of the sources in the workspace's folders."""
        if not self.is_watching_disk:
            self.poll_disk()
        return self.files.texts()

    def analyse_mentioning(self, word: str) -> list[Analysed]:
        """A module in which no file has the word need not be analysed."""
        found = (self.files.analyse(path) for path, text in self.texts() if word in text)
        return [each for each in found if isinstance(each, Analysed)]

    def poll_disk(self) -> None:
        began = time.monotonic()
        is_watched = self.is_watching_disk and not self.files.reads_outside_roots()
        if is_watched or began < self._next_poll:
            return
        self.has_unreported_change |= self.files.refresh()
        spent = time.monotonic() - began
        self._next_poll = began + spent / _POLLING_SHARE if spent > _NEGLIGIBLE_SECONDS else 0.0

    def attempt(self, work: Callable[[], Answer], otherwise: Callable[[str], Answer]) -> Answer:
        """Does `work`. Past a limit or after an internal error, `otherwise` gets the reason."""
        try:
            return work()
        except Refusal:
            raise
        except Exception as error:
            fault = describe_failure(error)
            if is_limit(error):
                return otherwise(fault)
            _log.exception("internal error")
            # The error may have left an analysis half updated.
            self.files.release()
            self.announce_fault(fault)
            return otherwise(fault)

    def announce_fault(self, fault: str) -> None:
        if not self._has_shown_fault:
            self._has_shown_fault = True
            self.warn(f"actorlens: {fault}. The server's log has the details.")

    def warn(self, message: str) -> None:
        self.window_show_message(
            types.ShowMessageParams(type=types.MessageType.Warning, message=message)
        )

    def positions(self, file: SourceFile) -> Positions:
        return Positions(file.text, file.lines, self.column_unit)

    def range_of(self, location: Location) -> types.Range:
        positions = self.positions(location.file)
        return types.Range(
            start=types.Position(*positions.position(location.start)),
            end=types.Position(*positions.position(location.end)),
        )

    def root_of(self, path: Path) -> Path:
        roots = filter(path.is_relative_to, self.files.membership.roots)
        return max(roots, key=lambda root: len(root.parts), default=path.parent)

    def uri_of(self, file: str) -> str:
        """As the client spelled it, if it has the file open."""
        path = Path(file)
        return self.documents[path].uri if path in self.documents else path.as_uri()


def path_of(uri: str) -> Path:
    """A buffer that is not a file gets a relative path, which is never looked for on disk."""
    name = to_fs_path(uri) if uri.startswith("file:") else None
    return disk.absolute(Path(name)) if name else Path(uri)
