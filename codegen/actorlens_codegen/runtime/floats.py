"""Floating-point numbers to and from text, exactly as Swift writes and reads them."""

from __future__ import annotations

import math
import re
import struct
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

_FORMATS = {16: "<e", 32: "<f"}
_QUIET_BIT = 1 << 51
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)(?:
        (?P<hex>0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(?:p[-+]?[0-9]+)?)
      | (?P<decimal>(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf(?:inity)?)
      | (?P<nan>nan(?:\([0-9a-z_]*\))?)
      | snan
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def format_float(value: float, bits: int) -> str:
    """The `description` of a Float16, Float or Double that `value` holds exactly."""
    if math.isnan(value):
        is_quiet = int.from_bytes(struct.pack("<d", value), "little") & _QUIET_BIT
        return "nan" if is_quiet else "snan"
    if math.isinf(value) or value == 0:
        return repr(value)
    size = abs(value)
    # Up to here every integer has a value of its own, so all its digits mean something.
    is_plain = size <= (2**53 if bits == 64 else 2**24)
    if is_plain and value.is_integer():
        return f"{value:.1f}"
    shortest = Decimal(repr(size)) if bits == 64 else _shortest(size, bits)
    sign = "-" if value < 0 else ""
    exponent = shortest.adjusted()
    digits = "".join(map(str, shortest.as_tuple().digits)).rstrip("0")
    if is_plain and exponent >= -4:
        return sign + f"{shortest:f}".rstrip("0")
    return f"{sign}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e{exponent:+03d}"


def parse_float(text: str, bits: int) -> float | None:
    # Swift hands the text to C, where a null character ends it.
    match = _NUMBER.fullmatch(text.partition("\0")[0])
    if match is None:
        return None
    if digits := match["hex"] or match["decimal"]:
        try:
            value = float.fromhex(digits) if match["hex"] else float(digits)
        except OverflowError:
            value = math.inf
        if bits < 64:
            value = _nearest_single(value, digits, is_hex=bool(match["hex"]))
        if bits == 16:
            # Swift reads a Float16 as a Float, and rounds again.
            value = _narrow(value, 16)
    elif match["nan"]:
        value = math.nan
    else:
        value = struct.unpack("<d", (0x7FF4 << 48).to_bytes(8, "little"))[0]
    return math.copysign(value, -1 if match["sign"] == "-" else 1)


def _narrow(value: float, bits: int) -> float:
    try:
        return float(struct.unpack(_FORMATS[bits], struct.pack(_FORMATS[bits], value))[0])
    except OverflowError:
        return math.inf


def _nearest_single(double: float, digits: str, *, is_hex: bool) -> float:
    """Rounding twice goes wrong only where the Double lies halfway between two Floats."""
    below, above = (_narrow(math.nextafter(double, side), 32) for side in (0, math.inf))
    if below != above:
        exact = _hex_fraction(digits) if is_hex else Decimal(digits)
        if exact != double:
            return above if exact > double else below
    return _narrow(double, 32)


def _hex_fraction(digits: str) -> Fraction:
    significand, _, exponent = digits[2:].lower().partition("p")
    whole, _, fraction = significand.partition(".")
    return int(whole + fraction, 16) * Fraction(2) ** (int(exponent or 0) - 4 * len(fraction))


def _shortest(size: float, bits: int) -> Decimal:
    """The fewest digits that read back as `size`, and of those the closest."""
    exact = Decimal(size)
    for count in range(1, 10):
        # At a power of two the gaps on either side differ, so the farther choice may be the only.
        for rounding in (ROUND_HALF_EVEN, ROUND_CEILING, ROUND_FLOOR):
            candidate = Context(prec=count, rounding=rounding).plus(exact)
            double = float(candidate)
            if bits == 16:
                narrowed = _narrow(double, 16)
            else:
                narrowed = _nearest_single(double, str(candidate), is_hex=False)
            if narrowed == size:
                return candidate
    return exact
