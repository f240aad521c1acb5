"""Turns what a driver writes into the outcomes that the embedded engine would give."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import PurePath

from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.outcomes import (
    Outcome,
    Report,
    Returned,
    StopKind,
    Stopped,
    Threw,
)
from actorlens_server.toolchain.driver import Driver

_MARK = "\x1eactorlens"
_FAILURE = re.compile(
    r"^(?:(?P<file>.*\.swift):(?P<line>\d+): )?"
    r"(?:Fatal error|Precondition failed|Assertion failed)(?:: (?P<message>.*))?$",
    re.MULTILINE,
)
_KEPT_ERRORS = 1 << 16


class Events:
    def __init__(self, driver: Driver, on_output: Callable[[str], None] | None) -> None:
        self._driver, self._on_output = driver, on_output
        self._pending = self._output = self._errors = ""
        self._initializer_output: str | None = None
        self._outcomes: list[Outcome] = []
        self.has_started = False
        self.printed = 0

    @property
    def is_complete(self) -> bool:
        return len(self._outcomes) == self._driver.count

    def add(self, is_error: bool, text: str) -> None:
        """Raises RunError for a value that does not decode, or an actor that cannot be built."""
        if is_error:
            self._errors = (self._errors + text)[-_KEPT_ERRORS:]
            return
        self._pending += text
        while self._pending:
            before, separator, rest = self._pending.partition(_MARK[0])
            self._print(before)
            self._pending = separator + rest
            if not _MARK.startswith(self._pending[: len(_MARK)]):
                self._print(separator)
                self._pending = rest
            elif "\n" in rest:
                line, _, self._pending = self._pending.partition("\n")
                self._take(json.loads(line.removeprefix(_MARK)))
            else:
                return

    def crash(self, status: int, paths: Collection[str]) -> Stopped:
        """For a program that ended early. `paths` are the user's files."""
        if not self.has_started:
            raise RunError(f"the built program did not start: {self._errors.strip()}")
        found = _FAILURE.search(self._errors)
        if found is None:
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
            return Stopped(StopKind.TRAP, f"the program ended with {how}")
        named = PurePath(found["file"] or "")
        # The library's files are named `Swift/Array.swift`, which may be a user's name too.
        files = [p for p in paths if PurePath(p).name == named.name and named.parts[0] != "Swift"]
        place = (files[0], int(found["line"])) if len(files) == 1 else (None, None)
        return Stopped(StopKind.TRAP, found["message"] or "a check failed", *place)

    def report(self, stop: Stopped | None) -> Report:
        last = [replace(stop, output=self._output)] if stop and not self.is_complete else []
        outcomes = (*self._outcomes, *last)
        return Report(outcomes, self._driver.calls, self._initializer_output or "")

    def _print(self, text: str) -> None:
        self._output += text
        self.printed += len(text)
        if text and self._on_output:
            self._on_output(text)

    def _take(self, event: list[str]) -> None:
        match event:
            case ["started"]:
                self.has_started, self._output = True, ""
            case ["calling"] if self._initializer_output is None:
                self._initializer_output, self._output = self._output, ""
            case ["returned" | "threw" as kind, text, seconds]:
                ending = Returned if kind == "returned" else Threw
                self._outcomes.append(ending(text, self._output, seconds=float(seconds)))
                self._output = ""
            case ["invalid", number, reason]:
                raise RunError(f"{self._driver.descriptions[int(number)]}: {reason}")
            case ["failed", reason]:
                raise RunError(f"'{self._driver.home.name}' could not be built: {reason}")
