"""A change that a peer may notice: what was edited, what the peer sees, and the way out."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.semantics.declarations import Location


class Kind(Enum):
    """Each value is a diagnostic's code."""

    TARGET_CHANGED = "wire-target-changed"
    TARGET_REMOVED = "wire-target-removed"
    TARGET_ADDED = "wire-target-added"
    MISSING_KEY = "wire-missing-key"
    UNKNOWN_CASE = "wire-unknown-case"
    WRONG_TYPE = "wire-wrong-type"
    MISREAD = "wire-misread"
    UNCHECKED = "wire-unchecked"


class Harm(IntEnum):
    NOT_KNOWN = 0  # it cannot be checked, and shows no sign of an edit
    SUSPECTED = 1  # it cannot be checked, and was edited
    TO_UPGRADE = 2  # a new caller fails against an old callee, or either misreads a value
    TO_OLD_CALLER = 3


@dataclass(frozen=True, slots=True)
class Change:
    """As it concerns one target. Changes with the same edit and place are reported as one."""

    kind: Kind
    harm: Harm
    target: str  # with its module, and by its old name if it had one
    edit: str
    effect: str
    help: str | None
    at: Location
    note: Note | None = None  # how it concerns the target
    fix: Fix | None = None
