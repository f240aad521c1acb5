"""Whether `JSONDecoder` reads as one type whatever `JSONEncoder` writes for another.

`tests/wire/test_scalars.py` holds every pair to what swiftc 6.0.3 does on Linux.
"""

from __future__ import annotations

import re

from actorlens_analysis.wire.keys import RawValue
from actorlens_analysis.wire.model import Scalar

_DOUBLES = ("CGFloat", "Date", "Double")
# Each of these reads all that those before it write.
_FLOATING_ORDER = {"Float16": 0, "Float": 1, "Decimal": 2, **dict.fromkeys(_DOUBLES, 3)}
_LARGEST = {"Float16": 65504, "Float": 3.4028234e38, "Decimal": 1e165}
_ANY_TEXT = ("LocalTestingActorID", "String")
_TEXT_PATTERNS = {
    "UUID": r"[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}",
    "Data": r"([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?",
}


def reads_all(reader: Scalar, writer: Scalar) -> bool:
    if reader == writer:
        return True
    match writer.kind, reader.kind:
        case "integer", "integer" | "number":
            return all(reads(reader, each) for each in _limits(writer.type))
        case "number", "number":
            return _FLOATING_ORDER[writer.type] <= _FLOATING_ORDER[reader.type]
        case "string", "string":
            is_plain_text = writer.type in ("Data", "UUID")
            return reader.type in _ANY_TEXT or (reader.type == "URL" and is_plain_text)
    return False


def reads(reader: Scalar, value: RawValue) -> bool:
    if isinstance(value, str):
        if reader.type == "URL":
            return True  # a raw value is taken to be one, since nearly any text is
        pattern = _TEXT_PATTERNS.get(reader.type)
        return reader.kind == "string" and (not pattern or bool(re.fullmatch(pattern, value)))
    if reader.kind == "integer":
        lowest, highest = _limits(reader.type)
        return lowest <= value <= highest and value == int(value)
    return reader.kind == "number" and abs(value) <= _LARGEST.get(reader.type, abs(value))


def changes_meaning(reader: Scalar, writer: Scalar) -> bool:
    """A date is written as a count of seconds, and data as Base64 text."""
    return reader != writer and not {reader.type, writer.type}.isdisjoint(("Date", "Data"))


def _limits(integer: str) -> tuple[int, int]:
    bits = int(integer.partition("Int")[2] or 64)
    return (
        (0, 2**bits - 1) if integer.startswith("U") else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    )
