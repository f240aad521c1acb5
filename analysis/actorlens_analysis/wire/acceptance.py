"""The breaks that a project has decided to live with, listed by target and kind."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from actorlens_analysis.wire.changes import Change, Kind

_CODES = [each.value for each in Kind]


class AcceptanceError(Exception):
    """Its message is ready to be shown."""


@dataclass(frozen=True, slots=True)
class Acceptance:
    target: str  # with or without its module; `*` stands for any text
    kind: Kind

    def __str__(self) -> str:
        return f"{self.target} {self.kind.value}"

    def covers(self, change: Change) -> bool:
        names = (change.target, change.target.partition(".")[2])
        return change.kind is self.kind and any(fnmatchcase(each, self.target) for each in names)


def acceptance(target: str, code: str) -> Acceptance:
    if code not in _CODES:
        [nearest] = difflib.get_close_matches(code, _CODES, n=1, cutoff=0)
        raise AcceptanceError(f"{code!r} is no kind of change; the nearest is {nearest!r}")
    return Acceptance(target, Kind(code))


def read_acceptances(text: str) -> list[Acceptance]:
    """A line is `TARGET KIND`, and `#` starts a comment."""
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        match line.partition("#")[0].split():
            case []:
                pass
            case [target, code]:
                try:
                    found.append(acceptance(target, code))
                except AcceptanceError as error:
                    raise AcceptanceError(f"line {number}: {error}") from None
            case _:
                raise AcceptanceError(
                    f"line {number}: write 'TARGET KIND', and any reason after '#'"
                )
    return found


def unaccepted(changes: Iterable[Change], accepted: Sequence[Acceptance]) -> list[Change]:
    return [change for change in changes if not any(each.covers(change) for each in accepted)]
