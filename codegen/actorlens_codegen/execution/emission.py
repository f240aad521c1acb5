"""An accessor and its target as code to read. The worker compiles, so LLVM never loads here."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.requests import Request, RunOptions, Source, Stage
from actorlens_codegen.execution.runner import Runner

__all__ = ["Listing", "Stage", "emit"]

_COMMENT_MARKS = {Stage.IR: "//", Stage.LLVM: ";", Stage.ASM: "#"}


@dataclass(frozen=True, slots=True)
class Listing:
    target: str
    stage: Stage
    is_optimized: bool
    types: dict[str, str]  # of the instance that was compiled; actorlens IR stays generic
    sections: dict[str, str]  # code by its title: the accessor, the thunk, then the method
    notes: list[str]  # where the code stops, because it could not be compiled

    @property
    def text(self) -> str:
        """The whole listing, with titles and notes as comments."""
        bound = "".join(f", {name} = {bound}" for name, bound in self.types.items())
        heading = f"{self.target}{bound}{', optimized' * self.is_optimized}"
        sections = (f"{self._comment(title)}\n{code}" for title, code in self.sections.items())
        return "\n\n".join((self._comment("\n".join((heading, *self.notes))), *sections))

    def _comment(self, text: str) -> str:
        return "\n".join(f"{_COMMENT_MARKS[self.stage]} {line}" for line in text.splitlines())

    def json(self) -> dict[str, object]:
        return {
            "target": self.target,
            "stage": self.stage.value,
            "optimized": self.is_optimized,
            "types": self.types,
            "sections": [{"title": title, "code": code} for title, code in self.sections.items()],
            "notes": self.notes,
            "text": self.text,
        }


def emit(
    runner: Runner,
    sources: Iterable[Source],
    target: str,
    stage: Stage,
    *,
    types: Mapping[str, str] | None = None,
    optimize: bool = False,
    target_paths: Iterable[str] = (),
    stop: threading.Event | None = None,
) -> Listing:
    """Blocks until the code is there, and runs none of it. Raises RunError.

    `target` is a name or `FILE:LINE:COLUMN`. A generic parameter that `types` leaves out gets a
    sample type. Only LLVM optimizes, so `optimize` does nothing to actorlens IR.
    """
    options = RunOptions(optimize=optimize and stage is not Stage.IR)
    calls = Calls((Call(target, types=dict(types or {})),))
    found = runner.emit(Request(tuple(sources), calls, options, tuple(target_paths), stage), stop)
    return Listing(found.target, stage, options.optimize, found.types, found.sections, found.notes)
