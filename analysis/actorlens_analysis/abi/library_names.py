"""How swiftc 6.0.3 names the library's types in symbols on Linux, as measured."""

from __future__ import annotations

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from actorlens_analysis.semantics.declarations import Decl, ancestors


@dataclass(frozen=True, slots=True)
class LibrarySymbol:
    module: str  # Foundation is several modules, and `_Concurrency` counts as `Swift`
    code: str  # the letter for its kind, or its whole short form, such as `Si`

    @property
    def is_standard(self) -> bool:
        return self.code.startswith("S")


def library_name(decl: Decl) -> str | None:
    """`ContinuousClock.Instant`; None for a type of the user's."""
    if not decl.module.is_library:
        return None
    return ".".join(each.name for each in reversed(ancestors(decl)))


def table_rows(file_name: str) -> Iterable[dict[str, str]]:
    table = files("actorlens_analysis.abi").joinpath(file_name).read_text("utf-8")
    return csv.DictReader(table.splitlines(), delimiter="\t")


def library_symbol(decl: Decl) -> LibrarySymbol | None:
    return _symbols().get(library_name(decl) or "")


@cache
def _symbols() -> dict[str, LibrarySymbol]:
    rows = table_rows("library_symbols.tsv")
    return {row["name"]: LibrarySymbol(row["module"], row["code"]) for row in rows}
