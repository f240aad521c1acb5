"""Keeps the bytecode of the methods that dataclasses write, as a .pyc keeps a module's.

Compiling them would take half the time of importing the server's own modules. An entry is found
by its source text, so it cannot be stale. If dataclasses stop calling `exec`, it is only slower.
"""

from __future__ import annotations

import dataclasses
import marshal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any
from zlib import crc32

from actorlens_analysis import cache_files

_CHECKSUM_SIZE = 4


@contextmanager
def kept_in(cache_directory: Path) -> Iterator[None]:
    """For the classes that are defined inside the block."""
    path = cache_directory / f"methods-{MAGIC_NUMBER.hex()}.marshal"
    kept = _read(path)
    used: dict[str, CodeType] = {}

    def execute(source: str, *namespaces: dict[str, Any]) -> None:
        if source not in used:
            used[source] = kept.get(source) or compile(
                source, "<string>", "exec", dont_inherit=True
            )
        exec(used[source], *namespaces)

    vars(dataclasses)["exec"] = execute
    try:
        yield
    finally:
        del vars(dataclasses)["exec"]
    if not used.keys() <= kept.keys():
        content = marshal.dumps(used)
        cache_files.keep(path, _checksum(content) + content)


def _read(path: Path) -> dict[str, CodeType]:
    with suppress(OSError):
        stored = path.read_bytes()
        content = stored[_CHECKSUM_SIZE:]
        # Damaged bytecode could crash the interpreter rather than raise.
        if content and stored.startswith(_checksum(content)):
            return dict(marshal.loads(content))
    return {}


def _checksum(content: bytes) -> bytes:
    return crc32(content).to_bytes(_CHECKSUM_SIZE)
