"""Everything that a worker needs for a run, so that it never reads the user's disk."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from actorlens_analysis.semantics.builds import Build
from actorlens_codegen.execution.calls import Calls


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    module: str
    text: str
    build: Build = field(default_factory=Build)  # the same for all files of a module


@dataclass(frozen=True, slots=True)
class RunOptions:
    timeout: float = 10.0  # seconds for the program's own running; compiling does not count
    optimize: bool = False
    uses_decoder: bool = False  # calls enter the decoder form of their accessors
    memory_limit: int = 1 << 30  # bytes of heap
    output_limit: int = 1 << 20  # bytes printed


@dataclass(frozen=True, slots=True)
class Keeping:
    """Asks for the actor's state."""

    replayed: int = 0  # how many of the calls only bring the instance to where it was


class Stage(Enum):
    IR = "ir"
    LLVM = "llvm"
    ASM = "asm"


@dataclass(frozen=True, slots=True)
class Request:
    sources: tuple[Source, ...]
    calls: Calls
    options: RunOptions
    # Targets are chosen from these paths, or from all sources if there are none.
    target_paths: tuple[str, ...] = ()
    stage: Stage | None = None  # asks for the first call's code at this stage, in place of a run
    keeping: Keeping | None = None
    will_run_again: bool = False  # in this worker, so that what can be reused is compiled apart
    replaces_system: bool = False  # although its source is there
    held_tasks: tuple[tuple[str, str], ...] = ()  # initializers whose tasks never start, and why
