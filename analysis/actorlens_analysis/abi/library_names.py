"""How swiftc 6.0.3 names the library's types in symbols on Linux, as measured.

The names on Apple's platforms are derived from these by rule, and have not been measured.
"""

from __future__ import annotations

import csv
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from actorlens_analysis.semantics.declarations import Decl, ancestors


@dataclass(frozen=True, slots=True)
class LibrarySymbol:
    module: str  # Foundation is several modules, and `_Concurrency` counts as `Swift`
    code: str  # the letter for its kind, or its whole short form, such as `Si`
    name: str | None = None  # where it is not the name that Swift source uses

    @property
    def is_standard(self) -> bool:
        return self.code.startswith("S")


_IMPORTED_MODULE = "__C"
STANDARD_MODULES = {"Swift": "s", _IMPORTED_MODULE: "So"}
# Apple's Foundation is one module, which takes these types and its classes from elsewhere.
_ON_APPLE = {
    "CGFloat": LibrarySymbol("CoreGraphics", "V"),
    "CGPoint": LibrarySymbol(_IMPORTED_MODULE, "V"),
    "CGRect": LibrarySymbol(_IMPORTED_MODULE, "V"),
    "CGSize": LibrarySymbol(_IMPORTED_MODULE, "V"),
    "ComparisonResult": LibrarySymbol(_IMPORTED_MODULE, "V", "NSComparisonResult"),
    "Decimal": LibrarySymbol(_IMPORTED_MODULE, "a", "NSDecimal"),
    "NSRange": LibrarySymbol(_IMPORTED_MODULE, "V", "_NSRange"),
}


def library_name(decl: Decl) -> str | None:
    """`ContinuousClock.Instant`; None for a type of the user's."""
    if not decl.module.is_library:
        return None
    return ".".join(each.name for each in reversed(ancestors(decl)))


def table_rows(file_name: str) -> Iterable[dict[str, str]]:
    table = files("actorlens_analysis.abi").joinpath(file_name).read_text("utf-8")
    return csv.DictReader(table.splitlines(), delimiter="\t")


def library_symbol(decl: Decl, *, on_apple: bool = False) -> LibrarySymbol | None:
    name = library_name(decl) or ""
    symbol = _symbols().get(name)
    if symbol is None or not on_apple or not symbol.module.startswith("Foundation"):
        return symbol
    if name in _ON_APPLE:
        return _ON_APPLE[name]
    if symbol.module == "Foundation" and symbol.code == "C":
        return LibrarySymbol(_IMPORTED_MODULE, "C", f"NS{name}")
    return replace(symbol, module="Foundation")


@cache
def standard_names() -> dict[str, str]:
    """By their short forms."""
    return {symbol.code: name for name, symbol in _symbols().items() if symbol.is_standard}


@cache
def _symbols() -> dict[str, LibrarySymbol]:
    rows = table_rows("library_symbols.tsv")
    return {
        row["name"]: LibrarySymbol(row["module"], row["code"], row["alias_of"] or None)
        for row in rows
    }
