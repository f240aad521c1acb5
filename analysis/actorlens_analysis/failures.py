"""Why actorlens gives no answer: a limit, or an error of its own. Neither is one in users' code."""

from __future__ import annotations

import traceback
from pathlib import Path


class LimitError(Exception):
    """The source is past a limit, which the message names. `docs/limits.md` lists them."""


class TooComplexError(LimitError):
    """One type or statement is past a limit, and can be taken as unknown."""


def is_limit(error: Exception) -> bool:
    return isinstance(error, LimitError | RecursionError)


def describe_failure(error: Exception) -> str:
    """One line. For an internal error it names the place well enough for a bug report."""
    if isinstance(error, LimitError):
        return str(error)
    if isinstance(error, RecursionError):
        return "the code is past the limit on how deep its analysis may nest"
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    detail = f": {str(error)[:500]}" if str(error) else ""
    return f"internal error ({type(error).__name__}{place}{detail})"
