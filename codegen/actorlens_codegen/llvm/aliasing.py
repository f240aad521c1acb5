"""Tells the optimizer which loads and stores cannot meet, so that it can move them out of loops.

A count of references, the current site, and each scalar property of a class whose address goes
nowhere in the module are each touched only by name. All else is one kind of memory.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from actorlens_codegen.llvm.writer import FIELD_PREFIX, REFERENCE_COUNT

_FIELD = re.compile(rf"{re.escape(FIELD_PREFIX)}(\d+)\.")
_ACCESS = re.compile(r"((?:%\S+ = load|store) .*), ptr (\S+?)(?:, align \d+)?")
_COPIES = ("call void @llvm.memcpy.", "call void @llvm.memmove.", "call void @llvm.memset.")
# support.ll defines the root, and the tag of reference counts.
_ROOT, _COUNT_TAG, _FIRST_FREE = "!0", "!2", 3


def with_alias_tags(parts: Iterable[str]) -> str:
    lines = "\n".join(parts).split("\n")
    escaping = {field for line in lines for field in _escaping_fields(line)}
    tags = {str(REFERENCE_COUNT): _COUNT_TAG}
    definitions: list[str] = []
    for index, line in enumerate(lines):
        if (kind := _kind_of_memory(line, escaping)) is None:
            continue
        if kind not in tags:
            number = _FIRST_FREE + len(definitions)
            definitions.append(f'!{number} = !{{!"{kind}", {_ROOT}}}')
            definitions.append(f"!{number + 1} = !{{!{number}, !{number}, i64 0}}")
            tags[kind] = f"!{number + 1}"
        lines[index] = f"{line}, !tbaa {tags[kind]}"
    return "\n".join((*lines, *definitions))


def _escaping_fields(line: str) -> list[str]:
    if FIELD_PREFIX not in line:
        return []
    access = _ACCESS.fullmatch(line)
    return _FIELD.findall(access[1] if access else line, pos=line.startswith(FIELD_PREFIX))


def _kind_of_memory(line: str, escaping: set[str]) -> str | None:
    if not (access := _ACCESS.fullmatch(line)):
        return "other" if line.startswith(_COPIES) else None
    if (field := _FIELD.match(access[2])) and field[1] not in escaping:
        return field[1]
    return "site" if access[2] == "@actorlens_site" else "other"
