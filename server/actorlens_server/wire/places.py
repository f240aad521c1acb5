"""Where the lock file and the list of accepted breaks are, and whether they have changed."""

from __future__ import annotations

import os
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

LOCK_NAME = "wire.lock"
ACCEPTED_NAME = "wire.accepted"


def nearest(name: str, folder: Path) -> Path | None:
    """In `folder` or above it, as far as the root of its repository."""
    for each in (folder, *folder.parents):
        if os.path.isfile(each / name):  # noqa: PTH113
            return each / name
        if os.path.lexists(each / ".git"):
            break
    return None


def stamps(*paths: Path | None) -> Hashable:
    found = []
    for path in filter(None, paths):
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return tuple(found)
