"""One `swift` command, whose output is read as it comes and which ends with all its children."""

from __future__ import annotations

import codecs
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import Self, cast

from actorlens_codegen.execution.errors import RunError

_POLL_SECONDS = 0.05


class SwiftProcess:
    def __init__(self, arguments: Sequence[str | Path], folder: Path) -> None:
        swift = shutil.which("swift")
        if swift is None:
            raise RunError("the toolchain engine needs `swift` on PATH; swift.org has installers")
        self._process = subprocess.Popen(
            [swift, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        # A bound, so that a program which floods its output waits for the reader.
        self._chunks: queue.Queue[tuple[bool, str | None]] = queue.Queue(64)
        self._is_left = False
        for is_error, pipe in ((False, self._process.stdout), (True, self._process.stderr)):
            threading.Thread(target=self._read, args=(is_error, pipe), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_left = True
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def output(self) -> Iterator[tuple[bool, str]]:
        """Texts, each with whether it is from standard error. An empty one is only a heartbeat."""
        open_pipes = 2
        while open_pipes:
            try:
                is_error, text = self._chunks.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                is_error, text = False, ""
            open_pipes -= text is None
            yield is_error, text or ""

    def status(self) -> int:
        return self._process.wait()

    def _read(self, is_error: bool, pipe: object) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with cast(BufferedReader, pipe) as stream:
            while chunk := stream.read1(1 << 16):
                self._put(is_error, decoder.decode(chunk))
        self._put(is_error, None)

    def _put(self, is_error: bool, text: str | None) -> None:
        while not self._is_left:
            with suppress(queue.Full):
                return self._chunks.put((is_error, text), timeout=_POLL_SECONDS)
        return None
