"""What peers that were built to an old contract will notice of the sources as they stand.

Invariant: an error is a call that can fail. What cannot be checked is said, and is never an error.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from actorlens_analysis.diagnostics import Diagnostic, Severity
from actorlens_analysis.wire.changes import Change, Harm
from actorlens_analysis.wire.contract import Contract
from actorlens_analysis.wire.pairing import pair
from actorlens_analysis.wire.payload_changes import payload_changes
from actorlens_analysis.wire.sites import Sites
from actorlens_analysis.wire.target_changes import target_changes

_MOST_NOTES = 5


def changes(old: Contract, new: Contract, sites: Sites) -> list[Change]:
    pairing = pair(old, new)
    found = list(target_changes(pairing, sites))
    for both in pairing.kept:
        found += payload_changes(*both, sites)
    return found


def diagnostics(found: Iterable[Change], *, is_rolling: bool) -> list[Diagnostic]:
    """One for each edit, however many targets it concerns, at the worst harm that it does."""
    groups: dict[object, list[Change]] = {}
    for change in found:
        # A module has no place, and nor has a dependency's type: each is told of at its first use.
        is_at_use = change.note is not None and change.note.location == change.at
        place = None if is_at_use or change.edit.startswith("module ") else change.at
        groups.setdefault((change.edit, place), []).append(change)
    merged = (_diagnostic(group, is_rolling) for group in groups.values())
    return sorted(merged, key=lambda each: (each.location.file.path, each.location.start))


def _diagnostic(group: list[Change], is_rolling: bool) -> Diagnostic:
    worst = max(group, key=lambda each: each.harm)
    notes = list(dict.fromkeys(e.note for e in group if e.note and e.harm is worst.harm))
    if len(notes) > _MOST_NOTES:
        more = f"and {len(notes) - _MOST_NOTES + 1} more, such as this"
        notes[_MOST_NOTES - 1 :] = [replace(notes[-1], message=more)]
    return Diagnostic(
        worst.kind.value,
        _severity(worst.harm, is_rolling),
        f"{worst.edit}: {worst.effect}",
        worst.at,
        worst.help,
        tuple(notes),
        (worst.fix,) if worst.fix else (),
    )


def _severity(harm: Harm, is_rolling: bool) -> Severity:
    if harm is Harm.TO_OLD_CALLER or (harm is Harm.TO_UPGRADE and is_rolling):
        return Severity.ERROR
    return Severity.HINT if harm is Harm.NOT_KNOWN else Severity.WARNING
