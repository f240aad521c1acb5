"""The prelude's `_Host` functions that compute, as C sees them.

Those that talk to the outside belong to a run, and come from `machine.Machine`.
"""

from __future__ import annotations

import ctypes
import math
import unicodedata
import zoneinfo
from collections.abc import Callable
from ctypes import c_double, c_int64, c_uint8, c_uint32, c_void_p
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from actorlens_codegen.runtime import decimals
from actorlens_codegen.runtime.floats import format_float, parse_float
from actorlens_codegen.runtime.text import (
    Transform,
    grapheme_ends,
    has_property,
    pattern_matches,
    scalar_properties,
    transform_text,
)


@dataclass(frozen=True, slots=True)
class HostFunction:
    function: Callable[..., object]
    result: Any  # a ctypes type, or None
    parameters: tuple[Any, ...]


def read_bytes(address: int | None, count: int) -> bytes:
    return ctypes.string_at(address, count) if address and count > 0 else b""


def read_text(address: int | None, count: int) -> str:
    return read_bytes(address, count).decode(errors="replace")


def _answer(text: str, answer: int, capacity: int) -> int:
    encoded = text.encode()
    if 0 < len(encoded) <= capacity:
        ctypes.memmove(answer, encoded, len(encoded))
    return len(encoded)


def _answer_numbers(numbers: list[int], answer: int, capacity: int) -> int:
    if 0 < len(numbers) <= capacity:
        ctypes.memmove(answer, (c_int64 * len(numbers))(*numbers), 8 * len(numbers))
    return len(numbers)


def _grapheme_ends(text: int, count: int, answer: int, capacity: int) -> int:
    return _answer_numbers(grapheme_ends(read_text(text, count)), answer, capacity)


def _pattern_matches(
    pattern: int, pattern_count: int, text: int, count: int, answer: int, capacity: int
) -> int:
    found = pattern_matches(read_text(pattern, pattern_count), read_text(text, count))
    return _answer_numbers(found or [], answer, capacity)


def _has_property(name: int, count: int, scalar: int) -> int:
    return has_property(read_text(name, count), scalar)


def _zone_offset(name: int, count: int, seconds: int) -> float:
    try:
        moment = datetime.fromtimestamp(seconds, zoneinfo.ZoneInfo(read_text(name, count)))
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OverflowError, OSError):
        return math.nan
    offset = moment.utcoffset()
    assert offset is not None
    return offset.total_seconds()


def _calculate_decimal(operation: int, left: int, right: int) -> None:
    a, b = (decimals.unpacked(read_bytes(each, decimals.SIZE)) for each in (left, right))
    result = decimals.calculate(decimals.Operation(operation), a, b)
    ctypes.memmove(left, decimals.packed(result), decimals.SIZE)


def _parse_decimal(text: int, count: int, answer: int) -> None:
    ctypes.memmove(answer, decimals.packed(decimals.parse(read_text(text, count))), decimals.SIZE)


def _transform_text(transform: int, text: int, count: int, answer: int, capacity: int) -> int:
    return _answer(transform_text(Transform(transform), read_text(text, count)), answer, capacity)


def _format_float(value: float, bits: int, answer: int, capacity: int) -> int:
    return _answer(format_float(value, bits), answer, capacity)


def _format_with_precision(
    value: float, conversion: int, precision: int, answer: int, capacity: int
) -> int:
    return _answer(f"%.*{conversion:c}" % (precision, value), answer, capacity)


def _numeric_value(scalar: int) -> float:
    return unicodedata.numeric(chr(scalar), math.nan)


def _parse_float(text: int, count: int, bits: int, answer: int) -> int:
    value = parse_float(read_text(text, count), bits)
    if value is None:
        return 0
    c_double.from_address(answer).value = value
    return 1


HOST_FUNCTIONS = {
    "graphemeEnds": HostFunction(_grapheme_ends, c_int64, (c_void_p, c_int64, c_void_p, c_int64)),
    "transformText": HostFunction(
        _transform_text, c_int64, (c_int64, c_void_p, c_int64, c_void_p, c_int64)
    ),
    "scalarProperties": HostFunction(scalar_properties, c_int64, (c_uint32,)),
    "formatFloat": HostFunction(_format_float, c_int64, (c_double, c_int64, c_void_p, c_int64)),
    "parseFloat": HostFunction(_parse_float, c_int64, (c_void_p, c_int64, c_int64, c_void_p)),
    "formatWithPrecision": HostFunction(
        _format_with_precision, c_int64, (c_double, c_uint8, c_int64, c_void_p, c_int64)
    ),
    "hasProperty": HostFunction(_has_property, c_int64, (c_void_p, c_int64, c_uint32)),
    "patternMatches": HostFunction(_pattern_matches, c_int64, (c_void_p, c_int64) * 3),
    "zoneOffset": HostFunction(_zone_offset, c_double, (c_void_p, c_int64, c_int64)),
    "calculateDecimal": HostFunction(_calculate_decimal, None, (c_int64, c_void_p, c_void_p)),
    "parseDecimal": HostFunction(_parse_decimal, None, (c_void_p, c_int64, c_void_p)),
    "numericValue": HostFunction(_numeric_value, c_double, (c_uint32,)),
}
