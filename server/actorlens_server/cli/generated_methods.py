"""Keeps the bytecode of the methods that attrs and dataclasses write, as a .pyc keeps a module's.

The server imports over a thousand such classes, and compiling their methods would take a third of
the time. An entry is found by its source text, so it cannot be stale. If either library stops
calling the built-in that is shadowed here, it is only slower.
"""

from __future__ import annotations

import dataclasses
import marshal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any, TypeAlias
from zlib import crc32

import attrs

from actorlens_analysis import cache_files

_Codes: TypeAlias = dict[tuple[str, str, str], CodeType]  # by the arguments of `compile`
_CHECKSUM_SIZE = 4


@contextmanager
def kept_in(cache_directory: Path) -> Iterator[None]:
    """For the classes that are defined inside the block."""
    path = cache_directory / f"methods-{MAGIC_NUMBER.hex()}.marshal"
    kept = _read(path)
    used: _Codes = {}

    def compile_once(source: str, filename: str, mode: str) -> CodeType:
        key = (source, filename, mode)
        used[key] = kept.get(key) or used.get(key) or compile(*key, dont_inherit=True)
        return used[key]

    def execute(source: str, *namespaces: dict[str, Any]) -> None:
        exec(compile_once(source, "<string>", "exec"), *namespaces)

    of_attrs, of_dataclasses = attrs.make_class.__globals__, vars(dataclasses)
    of_attrs["compile"], of_dataclasses["exec"] = compile_once, execute
    try:
        yield
    finally:
        del of_attrs["compile"], of_dataclasses["exec"]
    if not used.keys() <= kept.keys():
        content = marshal.dumps(used)
        cache_files.keep(path, _checksum(content) + content)


def _read(path: Path) -> _Codes:
    with suppress(OSError):
        stored = memoryview(path.read_bytes())
        content = stored[_CHECKSUM_SIZE:]
        # Damaged bytecode could crash the interpreter rather than raise.
        if stored[:_CHECKSUM_SIZE] == _checksum(content):
            return marshal.loads(content) if content else {}
    return {}


def _checksum(content: bytes | memoryview) -> bytes:
    return crc32(content).to_bytes(_CHECKSUM_SIZE)
