"""Files in the user's cache folder, which other processes may be reading or writing too."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory


def keep(path: Path, content: bytes) -> None:
    """Whole or not at all. A failure only costs the time to make the content again."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(content)
            draft.replace(path)
