"""The text of each file: the editor's while it is open, otherwise the disk's.

Invariant: an unchanged file gives the same string object, so a change is seen by identity.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Unreadable:
    reason: str
    line: int = 1


_Stamp = tuple[int, int, int]

LARGEST_FILE = 8 << 20
_TOO_LARGE = Unreadable(f"it is past the limit of {LARGEST_FILE >> 20} MiB for a file")


class Texts:
    def __init__(self) -> None:
        self.in_editor: dict[Path, str] = {}
        self._on_disk: dict[Path, tuple[_Stamp | None, str | Unreadable]] = {}
        self._once_unreadable: set[Path] = set()

    def get(self, path: Path) -> str | Unreadable:
        if path in self.in_editor:
            return _TOO_LARGE if len(self.in_editor[path]) > LARGEST_FILE else self.in_editor[path]
        if not path.is_absolute():
            return Unreadable("it is not open in the editor")
        if path not in self._on_disk:
            self._on_disk[path] = _stamp(path), (text := read_text(path))
            if isinstance(text, Unreadable):
                self._once_unreadable.add(path)
        return self._on_disk[path][1]

    def unreadable_among(self, paths: frozenset[Path]) -> dict[Path, Unreadable]:
        """Does not look again at those that were read well."""
        doubtful = paths.difference(self._on_disk)
        doubtful |= paths.intersection((*self._once_unreadable, *self.in_editor))
        texts = ((path, self.get(path)) for path in doubtful)
        return {path: text for path, text in texts if isinstance(text, Unreadable)}

    def peek(self, path: Path) -> str | Unreadable:
        """Like `get`, but a file that nothing rests on is not kept, and so not watched."""
        is_known = path in self.in_editor or path in self._on_disk
        return self.get(path) if is_known else read_text(path)

    def forget_changed(self) -> bool:
        """Returns whether any file that was read has changed since."""
        known = self._on_disk
        self._on_disk = {path: known[path] for path in known if known[path][0] == _stamp(path)}
        return len(self._on_disk) != len(known)


def read_text(path: Path) -> str | Unreadable:
    """Line ends are kept as they are, since positions count them."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            return _TOO_LARGE
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        return Unreadable(f"it cannot be read ({(error.strerror or str(error)).lower()})")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        return Unreadable(
            f"it is not UTF-8 (byte 0x{byte:02X}, line {line}); save it as UTF-8", line
        )


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
