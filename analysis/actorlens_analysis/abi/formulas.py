"""Places in the argument buffer that depend on metadata, written as briefly as they can be."""

from __future__ import annotations

from dataclasses import dataclass, replace

from actorlens_analysis.abi.aggregates import slot_offset
from actorlens_analysis.abi.model import Layout


@dataclass(frozen=True, slots=True)
class Position:
    """`base + constant`, where `base` is an expression that only metadata can evaluate."""

    base: str | None = None
    base_alignment: int = 1  # a number that is known to divide `base`
    constant: int = 0

    def __str__(self) -> str:
        if self.base is None:
            return str(self.constant)
        return f"{self.base} + {self.constant}" if self.constant else self.base

    @property
    def number(self) -> int | None:
        return self.constant if self.base is None else None

    @property
    def formula(self) -> str | None:
        return None if self.base is None else str(self)

    def slot(self, layout: Layout) -> tuple[Position, Position]:
        """The start and the end of a value that goes after this place."""
        if self.base is None or not layout.size or layout.alignment <= self.base_alignment:
            start = replace(self, constant=slot_offset(self.constant, layout))
        else:
            start = Position(f"align({self}, {layout.alignment})", layout.alignment)
        return start, replace(start, constant=start.constant + layout.size)

    def slot_of_unknown_size(self, name: str) -> tuple[Position, Position]:
        if self.number == 0:
            return self, Position(f"size({name})")
        start = Position(f"align({self}, alignment({name}))")
        return start, Position(f"{start} + size({name})")
