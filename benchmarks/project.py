"""Measures `check` on a large project, and how long opening a file of it holds up other requests.

Run it from the repository's root, on Linux: python -m benchmarks.project FOLDER FILE
"""

from __future__ import annotations

import argparse
import asyncio
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

_REPEATS = 3
_SAMPLING_SECONDS = 0.25


def measure_check(folder: Path, jobs: int) -> tuple[float, int]:
    """Seconds, and the peak of its processes together, with shared pages counted once."""
    began, peak = time.perf_counter(), 0
    command = ["actorlens", "check", folder, "--jobs", str(jobs)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while process.returncode is None:
        with suppress(OSError, IndexError):  # one of them has ended
            peak = max(peak, _memory(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SAMPLING_SECONDS)
    if process.returncode > 1:
        raise SystemExit("the check failed")
    return time.perf_counter() - began, peak


def _memory(process: int) -> int:
    own = Path(f"/proc/{process}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return int(own) * 1024 + sum(_memory(int(child)) for child in children)


async def measure_waits(folder: Path, file: Path) -> list[float]:
    """Of hovers in an untitled buffer, one after another, until the file has its diagnostics."""
    client = LanguageClient("benchmark", "1")
    await client.start_io("actorlens", "serve")
    pulls = types.TextDocumentClientCapabilities(diagnostic=types.DiagnosticClientCapabilities())
    offers = types.ClientCapabilities(text_document=pulls)
    await client.initialize_async(types.InitializeParams(offers, root_uri=folder.as_uri()))

    def opened(uri: str, text: str) -> types.TextDocumentIdentifier:
        item = types.TextDocumentItem(uri, "swift", 0, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return types.TextDocumentIdentifier(uri)

    hover = types.HoverParams(opened("untitled:note", "struct Note {}"), types.Position(0, 8))
    await client.text_document_hover_async(hover)
    asked = types.DocumentDiagnosticParams(opened(file.as_uri(), file.read_text(encoding="utf-8")))
    checking, waits = client.text_document_diagnostic(asked), []
    while not checking.done():
        began = time.perf_counter()
        await client.text_document_hover_async(hover)
        waits.append(time.perf_counter() - began)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("file", type=Path)
    options = parser.parse_args()
    for jobs in (1, 2):
        seconds, peaks = zip(
            *(measure_check(options.folder, jobs) for _ in range(_REPEATS)), strict=True
        )
        print(f"check --jobs {jobs}: {statistics.median(seconds):.1f} s, {max(peaks) / 1e6:.0f} MB")
    waits = asyncio.run(measure_waits(options.folder.resolve(), options.file.resolve()))
    print(
        f"opening takes {sum(waits):.1f} s; a hover waits "
        f"{statistics.median(waits) * 1e3:.0f} ms, and at most {max(waits) * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    main()
