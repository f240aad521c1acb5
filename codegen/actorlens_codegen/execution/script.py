"""A run as a list of entries into compiled code.

Every value lives in one block of scratch memory, of which Python knows only offsets.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.semantics.targets import Target
from actorlens_codegen.llvm.interface import NativeModule, Position

SLOT_ALIGNMENT = 16


@dataclass(frozen=True, slots=True)
class Slot:
    offset: int

    def __add__(self, distance: int) -> Slot:
        return Slot(self.offset + distance)


Operand: TypeAlias = Slot | int | bytes


@dataclass(frozen=True, slots=True)
class Step:
    entry: str
    operands: tuple[Operand, ...]
    # For a step that can refuse the request: what to say before the reason that it reports.
    complaint: str | None = None
    is_decoding: bool = False  # it depends on no other step, so it can be tried ahead of the run


@dataclass(frozen=True, slots=True)
class CallScript:
    position: Position  # of the target, for a stop that has none of its own
    prepare: tuple[Step, ...]
    enter: Step
    destroy_arguments: tuple[Step, ...]
    encode_result: Step | None
    destroy_result: tuple[Step, ...]
    target: Target | None = None  # None for `main`
    # The decoder form decodes as it is entered. These steps do the same, to try it beforehand.
    decodings: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Inspection:
    """Of one stored property."""

    name: str
    type: str
    step: Step | str  # or why there is none


@dataclass(frozen=True, slots=True)
class Script:
    scratch_size: int
    position: Position  # of the actor
    build: tuple[Step, ...]
    calls: tuple[CallScript, ...]
    tear_down: tuple[Step, ...]
    inspections: tuple[Inspection, ...] = ()
    conversions: NativeModule | None = None  # holds the entries that the run's own module lacks
