"""The prelude's `_Host` functions that compute, as C sees them.

Those that talk to the outside belong to a run, and come from `machine.Machine`.
"""

from __future__ import annotations

import ctypes
import math
import random
import time
import unicodedata
from collections.abc import Callable
from ctypes import c_double, c_int64, c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any

from actorlens_codegen.runtime.floats import format_float, parse_float
from actorlens_codegen.runtime.text import (
    Transform,
    grapheme_ends,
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


def _grapheme_ends(text: int, count: int, answer: int, capacity: int) -> int:
    ends = grapheme_ends(read_text(text, count))
    if 0 < len(ends) <= capacity:
        ctypes.memmove(answer, (c_int64 * len(ends))(*ends), 8 * len(ends))
    return len(ends)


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
    "numericValue": HostFunction(_numeric_value, c_double, (c_uint32,)),
    "currentTime": HostFunction(time.time, c_double, ()),
    "randomBits": HostFunction(lambda: random.getrandbits(64), c_uint64, ()),
}
