"""The parent's handle on one worker process. Nothing the worker does can block its holder."""

from __future__ import annotations

import contextlib
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from dataclasses import dataclass
from io import BufferedReader
from typing import cast

from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.messages import Message, StreamReader
from actorlens_codegen.execution.requests import Request

# `-P` keeps the current folder, which holds the user's files, off the worker's import path.
_COMMAND = ("-P", "-m", "actorlens_codegen.execution.worker")


@dataclass(frozen=True, slots=True)
class Ended:
    """The worker is gone."""

    reason: str


class WorkerProcess:
    """The worker exits when its standard input closes, so it cannot outlive this process."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, *_COMMAND],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # Ctrl-C is for the parent to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise RunError(f"the worker process could not start: {error}") from error
        self._events: queue.SimpleQueue[bytes | Message | Ended] = queue.SimpleQueue()
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._last_complaints: deque[bytes] = deque(maxlen=1)
        self._complaint_reader = threading.Thread(target=self._read_complaints, daemon=True)
        self._complaint_reader.start()
        threading.Thread(target=self._read_events, daemon=True).start()
        threading.Thread(target=self._write_requests, daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: Request) -> None:
        self._requests.put(request)

    def receive(self, seconds: float) -> bytes | Message | Ended | None:
        """The next event, or None if there is none in time."""
        try:
            return self._events.get(timeout=seconds)
        except queue.Empty:
            return None

    def kill(self) -> None:
        """What the worker has sent so far can still be received, and then `Ended`."""
        self._process.kill()
        self._requests.put(None)
        self._process.wait()

    def _write_requests(self) -> None:
        assert self._process.stdin is not None
        # A broken pipe is a dead worker, which the reading side reports.
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while (request := self._requests.get()) is not None:
                pickle.dump(request, pipe)
                pipe.flush()

    def _read_events(self) -> None:
        reader = StreamReader()
        with cast(BufferedReader, self._process.stdout) as pipe:
            try:
                while chunk := pipe.read1(1 << 16):
                    for event in reader.feed(chunk):
                        self._events.put(event)
            except (ValueError, TypeError, KeyError):
                self._process.kill()
        status = self._process.wait()
        self._requests.put(None)
        self._complaint_reader.join()
        reason = _describe_status(status)
        for line in self._last_complaints:
            reason += f": {line.decode(errors='replace').strip()[:500]}"
        self._events.put(Ended(reason))

    def _read_complaints(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as pipe:
            self._last_complaints.extend(line for line in pipe if line.strip())


def _describe_status(status: int) -> str:
    if status < 0:
        return signal.strsignal(-status) or f"signal {-status}"
    return f"exit status {status:#x}" if status > 255 else f"exit status {status}"
