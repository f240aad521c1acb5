"""What is reported about a user's code, whichever way it is then shown."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from actorlens_analysis.semantics.declarations import Location


class Severity(Enum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Note:
    message: str
    location: Location


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces a range, which may be empty. A line break in `text` is always LF."""

    location: Location
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    """Edits that do not overlap, perhaps in other files than the diagnostic's."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    severity: Severity
    message: str
    location: Location
    help: str | None = None
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()  # the likeliest first
