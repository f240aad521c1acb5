"""Keeps the bytecode of what dataclasses, attrs and cattrs write, as a .pyc keeps a module's.

Compiling it would add a sixth to a start. An entry is found by its source text, so it cannot be
stale. If those libraries come to compile in another way, a start is only slower.
"""

from __future__ import annotations

import dataclasses
import marshal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from struct import Struct
from types import CodeType, ModuleType
from typing import Any
from zlib import crc32

_HEADER = Struct("<32sII")  # of an entry: its source's hash, its bytecode's size, and a checksum
_MOST_BYTES = 16_000_000  # other versions of the libraries leave entries behind


@contextmanager
def kept_in(cache_directory: Path, *, only_dataclasses: bool = False) -> Iterator[None]:
    """For the methods that are written inside the block. Only `serve` needs attrs and cattrs."""
    kept = _Bytecode(cache_directory / f"methods-{MAGIC_NUMBER.hex()}.bin")
    shadows: list[tuple[ModuleType, str, object]] = [(dataclasses, "exec", kept.execute)]
    for name in () if only_dataclasses else ("attr._make", "cattrs.gen"):
        shadows.append((import_module(name), "compile", kept.compile))
    for module, builtin, shadow in shadows:
        setattr(module, builtin, shadow)
    try:
        yield
    finally:
        for module, builtin, _ in shadows:
            delattr(module, builtin)


class _Bytecode:
    """Each new entry is appended at once, since an editor may end a server without a word."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[bytes, tuple[int, bytes | memoryview]] = {}
        with suppress(OSError):
            stored, end = memoryview(path.read_bytes()), 0
            while end + _HEADER.size <= len(stored) <= _MOST_BYTES:
                key, size, checksum = _HEADER.unpack_from(stored, end)
                end += _HEADER.size + size
                self._entries[key] = checksum, stored[end - size : end]
            if end != len(stored):  # what is appended would not be found again
                self._entries.clear()
                path.unlink()

    def execute(self, source: str, *namespaces: dict[str, Any]) -> None:
        exec(self.compile(source, "<string>", "exec"), *namespaces)

    def compile(self, source: str, filename: str, mode: str) -> CodeType:
        key = sha256(f"{mode} {filename}\0{source}".encode()).digest()
        checksum, bytecode = self._entries.get(key, (None, b""))
        # Damaged bytecode could crash the interpreter rather than raise.
        if checksum != crc32(key + bytecode):
            bytecode = marshal.dumps(compile(source, filename, mode, dont_inherit=True))
            self._add(key, crc32(key + bytecode), bytecode)
        code: CodeType = marshal.loads(bytecode)
        return code

    def _add(self, key: bytes, checksum: int, bytecode: bytes) -> None:
        self._entries[key] = checksum, bytecode
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab", buffering=0) as file:
                file.write(_HEADER.pack(key, len(bytecode), checksum) + bytecode)
