"""Foundation's `Decimal`: a 128-bit significand and a power of ten. Digits that do not fit are cut.

Values cross to the prelude as 20 bytes: the exponent, flags, two unused bytes and the significand.
"""

from __future__ import annotations

import math
import re
import struct
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

_BYTES = struct.Struct("<bBxx16s")
SIZE = _BYTES.size
_NEGATIVE, _NAN = 1, 2
_LIMIT = 1 << 128
_NUMBER = re.compile(r"\s*([-+]?)([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]{1,9}))?")


class Operation(IntEnum):
    ADD = 0
    MULTIPLY = 1
    DIVIDE = 2


@dataclass(frozen=True, slots=True)
class Number:
    """NaN is None instead."""

    digits: int
    exponent: int


def unpacked(data: bytes) -> Number | None:
    exponent, flags, significand = _BYTES.unpack(data)
    sign = -1 if flags & _NEGATIVE else 1
    return None if flags & _NAN else Number(sign * int.from_bytes(significand, "little"), exponent)


def packed(number: Number | None) -> bytes:
    """Without trailing zeros, so that equal numbers have equal bytes."""
    if number is None:
        return _BYTES.pack(0, _NAN, b"")
    digits, exponent = abs(number.digits), number.exponent
    if not digits:
        return bytes(SIZE)
    while digits >= _LIMIT or (digits % 10 == 0 and exponent < 127):
        digits, exponent = digits // 10, exponent + 1
    if not -128 <= exponent <= 127:
        return packed(None)
    return _BYTES.pack(exponent, _NEGATIVE * (number.digits < 0), digits.to_bytes(16, "little"))


def calculate(operation: Operation, a: Number | None, b: Number | None) -> Number | None:
    if a is None or b is None:
        return None
    match operation:
        case Operation.ADD:
            a, b = _aligned(a, b) if a.digits and b.digits else (a, b)
            return Number(a.digits + b.digits, (a if a.digits else b).exponent)
        case Operation.MULTIPLY:
            return Number(a.digits * b.digits, a.exponent + b.exponent)
        case Operation.DIVIDE:
            if not b.digits:
                return None
            if a.exponent - b.exponent >= 19 and (aligned := _aligned(a, b))[1].digits:
                a, b = aligned
            return Number(int(Fraction(a.digits * 10**38, b.digits)), a.exponent - b.exponent - 38)


def _aligned(a: Number, b: Number) -> tuple[Number, Number]:
    """At one exponent. The coarser gains what zeros surely fit, and the finer loses the rest."""
    if a.exponent < b.exponent:
        b, a = _aligned(b, a)
        return a, b
    zeros = gap = a.exponent - b.exponent
    if abs(a.digits) * 10**gap >= _LIMIT:
        # Foundation estimates the room from the count of 16-bit words that are free.
        zeros = int((128 - a.digits.bit_length()) // 16 * math.log10(1 << 16))
    kept = int(Fraction(b.digits, 10 ** (gap - zeros)))
    return Number(a.digits * 10**zeros, a.exponent - zeros), Number(kept, a.exponent - zeros)


def parse(text: str) -> Number | None:
    """Reads the number that the text begins with."""
    match = _NUMBER.match(text)
    assert match is not None
    sign, whole, fraction, exponent = match.groups("")
    if not (sign or whole) and match[3] is None:
        return None
    digits = (whole + fraction).lstrip("0")
    # Python limits how many digits `int` reads, and no more than these can fit.
    kept = digits[:40]
    scale = int(exponent or 0) - len(fraction) + len(digits) - len(kept)
    return Number(int(sign + (kept or "0")), scale)
