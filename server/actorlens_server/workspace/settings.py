"""What is wrong with a value that a flag or an editor's setting gives, if anything."""

from __future__ import annotations

from actorlens_analysis.semantics.builds import PLATFORMS


def module_name_fault(name: str) -> str | None:
    """Why a user's module cannot be called `name`."""
    if not name.isidentifier():
        return f"{name!r} is not a module name: use letters, digits and underscores"
    if name == "Swift":
        return "'Swift' is the standard library's name"
    return None


def platform_fault(name: str) -> str | None:
    if name.lower() not in PLATFORMS:
        return f"{name!r} is not a platform: choose from {', '.join(PLATFORMS)}"
    return None


def define_fault(name: str) -> str | None:
    if not name.isidentifier():
        return f"{name!r} is not a condition's name: it is a single word, and has no value"
    return None
