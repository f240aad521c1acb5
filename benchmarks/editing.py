"""Times a language server as an editor meets it, on a generated file. Linux only."""

from __future__ import annotations

import statistics
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

_HEADER = """import Distributed
typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem
"""
_ACTOR = """
struct Parcel@: Codable, Sendable {
  var weight: Double
  var isFragile: Bool
  var label: String
}
distributed actor Depot@ {
  var parcels: [Parcel@] = []
  distributed func probe(depth: Int) -> Int { 0 }
  distributed func accept(_ parcel: Parcel@, from sender: String?) throws -> Int {
    if parcel.weight < 30 { parcels.append(parcel) }
    return parcels.count
  }
  distributed func load(fragileOnly: Bool) -> Double {
    var weight = 0.0
    for parcel in parcels where parcel.isFragile || !fragileOnly { weight += parcel.weight }
    return weight
  }
  distributed func empty(into next: Depot@) async throws {
    for parcel in parcels { _ = try await next.accept(parcel, from: "depot \\(parcels.count)") }
  }
}
"""
_EDIT_ROUNDS, _RUN_ROUNDS = 6, 9
# A new one writes its code at the first messages, and that time is not the server's.
_shared_converter = cache(default_converter)


def source_of(line_count: int) -> str:
    count = line_count // _ACTOR.count("\n")
    return _HEADER + "".join(_ACTOR.replace("@", str(number)) for number in range(count))


@dataclass(frozen=True)
class Figures:
    """Seconds, and bytes for `memory`."""

    edit: float
    hover: float
    memory: int


class Editor:
    """Edits the line of `probe` in the first actor."""

    def __init__(self, file: Path) -> None:
        self._client = LanguageClient("benchmark", "1", converter_factory=_shared_converter)
        self._file = file
        self._document = types.TextDocumentIdentifier(file.as_uri())
        self._text = file.read_text(encoding="utf-8")
        self._line = self._text[: self._text.index("func probe")].count("\n")
        self._version = 0

    async def start(self, command: list[str]) -> None:
        client = self._client
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
        client.feature(types.WINDOW_LOG_MESSAGE)(lambda _: None)
        await client.start_io(*command, cwd=self._file.parent)
        pulls = types.TextDocumentClientCapabilities(
            diagnostic=types.DiagnosticClientCapabilities(dynamic_registration=True)
        )
        offers = types.ClientCapabilities(text_document=pulls)
        await client.initialize_async(
            types.InitializeParams(offers, root_uri=self._file.parent.as_uri())
        )
        client.initialized(types.InitializedParams())
        item = types.TextDocumentItem(self._document.uri, "swift", 0, self._text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self._expect_errors(set())

    async def stop(self) -> None:
        await self._client.shutdown_async(None)
        self._client.exit(None)
        await self._client.stop()

    async def edit(self, name: str, *, is_wrong: bool) -> None:
        self._write(f"{name}: {'inout ' * is_wrong}Int", 0)
        await self._expect_errors({self._line} if is_wrong else set())

    async def hover(self, name: str) -> None:
        position = types.Position(self._line, len("  distributed func pr"))
        shown = await self._client.text_document_hover_async(
            types.HoverParams(self._document, position)
        )
        if name not in str(shown):
            raise SystemExit(f"the hover lacks {name!r}: {shown}")

    async def edit_and_run(self, answer: int) -> None:
        self._write("depth: Int", answer)
        await self._expect_errors(set())
        call = {"uri": self._document.uri, "calls": [{"target": "Depot0.probe", "args": [1]}]}
        report = await self._client.workspace_execute_command_async(
            types.ExecuteCommandParams("actorlens.run", [call])
        )
        if report["outcomes"][0].get("result") != answer:
            raise SystemExit(f"the run did not give {answer}: {report}")

    def peak_memory(self) -> int:
        return _peak_memory(Path(f"/proc/{self._client._server.pid}/status").read_text())

    def peak_memory_of_children(self) -> int:
        peaks = [0]
        for path in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError, IndexError):  # it has ended
                if f"PPid:\t{self._client._server.pid}\n" in (status := path.read_text()):
                    peaks.append(_peak_memory(status))
        return max(peaks)

    def _write(self, parameter: str, answer: int) -> None:
        self._version += 1
        line = types.Range(types.Position(self._line, 0), types.Position(self._line + 1, 0))
        text = f"  distributed func probe({parameter}) -> Int {{ {answer} }}\n"
        self._client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self._version, self._document.uri),
                [types.TextDocumentContentChangePartial(range=line, text=text)],
            )
        )

    async def _expect_errors(self, lines: set[int]) -> None:
        report = await self._client.text_document_diagnostic_async(
            types.DocumentDiagnosticParams(self._document)
        )
        errors = (each for each in report.items if each.severity == types.DiagnosticSeverity.Error)
        if (found := {each.range.start.line for each in errors}) != lines:
            raise SystemExit(f"errors stand on lines {found}, and not on {lines}")


async def measure_start(command: list[str], file: Path) -> float:
    editor = Editor(file)
    start = await _timed(editor.start(command))
    await editor.stop()
    return start


async def measure(command: list[str], file: Path) -> Figures:
    editor = Editor(file)
    await editor.start(command)
    edits, hovers = [], []
    for number in range(_EDIT_ROUNDS):
        # A new name each time, so that no answer can be remembered.
        edits.append(await _timed(editor.edit(f"wrong{number}", is_wrong=True)))
        edits.append(await _timed(editor.edit(f"right{number}", is_wrong=False)))
        hovers.append(await _timed(editor.hover(f"right{number}")))
    memory = editor.peak_memory()
    await editor.stop()
    return Figures(statistics.median(edits), statistics.median(hovers), memory)


async def measure_run(command: list[str], file: Path) -> float:
    editor = Editor(file)
    await editor.start(command)
    await editor.edit_and_run(0)
    times = [await _timed(editor.edit_and_run(number + 1)) for number in range(_RUN_ROUNDS)]
    await editor.stop()
    return statistics.median(times)


def _peak_memory(status: str) -> int:
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


async def _timed(work: Awaitable[None]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began
