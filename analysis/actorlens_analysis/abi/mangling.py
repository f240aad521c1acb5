"""The identifier by which a remote call names its target: the mangled name of its thunk."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target


@dataclass(frozen=True, slots=True)
class UnknownIdentifier:
    reason: str


def identifier_of(program: Program, target: Target) -> str | UnknownIdentifier:
    return UnknownIdentifier("identifiers are not computed yet")
