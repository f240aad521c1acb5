"""The words for an error of actorlens's own, which must never read as one in the user's code."""

from __future__ import annotations

import traceback
from pathlib import Path


def describe_fault(error: Exception) -> str:
    """One line, which names the place well enough for a bug report."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    detail = f": {error}" if str(error) else ""
    return f"internal error ({type(error).__name__}{place}{detail})"
