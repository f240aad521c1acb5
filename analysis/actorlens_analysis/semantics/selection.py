"""Picks the target that a user names on the command line or in a calls file."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING

from actorlens_analysis.semantics.targets import Target

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


class SelectionError(Exception):
    """Its message is ready for the user."""


def select_target(program: Program, text: str, candidates: Iterable[Target]) -> Target:
    """By full name, with or without module and actor, by base name, or `FILE:LINE[:COLUMN]`."""
    targets = list(candidates)
    wanted = text.strip().replace("`", "")
    if position := re.fullmatch(r"(.+?):(\d{1,9})(?::(\d{1,9}))?", wanted):
        path, line, column = position.groups()
        found = [each for each in targets if _stands_at(each, path, int(line))]
        found = [each for each in found if str(each.decl.location.column) == column] or found
    else:
        found = [each for each in targets if _ends_with(_qualified(each), wanted)]
        found = found or [t for t in targets if _ends_with(_qualified(t).partition("(")[0], wanted)]
    # A short name means the method, not the requirement that it fulfils.
    found = [each for each in found if not each.is_requirement] or found
    if len(found) == 1:
        return found[0]
    if found:
        listed = "".join(
            f"\n  {_qualified(each)} ({each.decl.location.short_place})" for each in found
        )
        raise SelectionError(f"'{text}' could be any of:{listed}")
    if not targets:
        raise SelectionError(f"there is no target '{text}': no distributed method was found")
    names = [each.name for each in targets]
    nearest = difflib.get_close_matches(wanted, names, n=5, cutoff=0)
    listed = "".join(f"\n  {name}" for name in dict.fromkeys(nearest))
    raise SelectionError(f"there is no target '{text}'; the nearest are:{listed}")


def _qualified(target: Target) -> str:
    return f"{target.decl.module.name}.{target.name}"


def _ends_with(name: str, wanted: str) -> bool:
    return name == wanted or name.endswith(f".{wanted}")


def _stands_at(target: Target, path: str, line: int) -> bool:
    decl = target.decl
    wanted = [part for part in PurePath(path).parts if part != ".."]
    if list(PurePath(decl.file.path).parts[-len(wanted) :]) != wanted:
        return False
    last = decl.locate(decl.syntax.end, decl.syntax.end)
    return decl.locate_node(decl.syntax).line <= line <= last.line
