"""The installed page that explains a diagnostic."""

from __future__ import annotations

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


@cache
def page_of(code: str) -> Path:
    """A code that is no rule's, such as `unreadable-file`, is explained with the command."""
    # A wheel holds a copy of the docs. An editable install runs from the clone.
    docs = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"
    if code.startswith("wire-"):
        return docs / "wire.md"
    page = docs / "rules" / f"{code}.md"
    return page if page.is_file() else docs / "checking.md"
