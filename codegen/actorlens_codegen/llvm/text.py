"""Spelling things in LLVM's syntax. Whatever came from a user goes through `escaped`."""

from __future__ import annotations

import math
import struct
from fractions import Fraction

_AS_ITSELF = frozenset(range(0x20, 0x7F)) - {ord('"'), ord("\\")}
_ESCAPES = [chr(byte) if byte in _AS_ITSELF else f"\\{byte:02X}" for byte in range(256)]

# A `Float16` is kept as its bits; see `halves`.
LLVM_TYPES = {
    **{f"{sign}{bits}": f"i{bits}" for sign in "iu" for bits in (1, 8, 16, 32, 64, 128)},
    **{"f16": "i16", "f32": "float", "f64": "double", "ptr": "ptr"},
}

# Bits of precision, the exponent of the least subnormal, and that of the least overflow.
_FLOAT_FORMATS = {"f16": (11, -24, 16), "f32": (24, -149, 128), "f64": (53, -1074, 1024)}


def escaped(data: bytes) -> str:
    return "".join(map(_ESCAPES.__getitem__, data))


def symbol(name: str, number: int) -> str:
    """The number keeps it apart from every other symbol, the runtime's and LLVM's own included."""
    return f'@"{number} {escaped(name.replace(chr(0), "").encode(errors="replace"))}"'


def integer_constant(primitive: str, number: int) -> str:
    bits = int(primitive[1:])
    number &= (1 << bits) - 1
    if bits == 1:
        return "true" if number else "false"
    return str(number - (number >> bits - 1 << bits))


def float_constant(primitive: str, written: int | str) -> str:
    if isinstance(written, int):
        exact = Fraction(abs(written))
    else:
        # swiftc on x86-64 reads a literal as a Float80 first, which can change how a tie rounds.
        exact = _rounded(_magnitude(written), 64, -16445)
    precision, least, limit = _FLOAT_FORMATS[primitive]
    nearest = _rounded(exact, precision, least)
    sign = -1.0 if str(written).startswith("-") else 1.0
    number = sign * (math.inf if nearest >= 2**limit else float(nearest))
    if primitive == "f16":
        return str(struct.unpack("<h", struct.pack("<e", number))[0])
    return "0x" + struct.pack(">d", number).hex().upper()


def _rounded(exact: Fraction, precision: int, least: int) -> Fraction:
    """To the nearest number of that many bits, with ties to even."""
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    exponent += exact >= Fraction(2) ** exponent
    unit = Fraction(2) ** max(exponent - precision, least)
    return round(exact / unit) * unit


def _magnitude(written: str) -> Fraction:
    text = written.replace("_", "").lstrip("+-").lower()
    is_hexadecimal = text.startswith("0x")
    digits, _, power = text.removeprefix("0x").partition("p" if is_hexadecimal else "e")
    whole, _, fraction = digits.partition(".")
    radix = 16 if is_hexadecimal else 10
    # Beyond this every format has overflowed or underflowed, and the power would take long.
    reach = 2000 + 4 * len(digits)
    scale = Fraction(2 if is_hexadecimal else 10) ** max(-reach, min(reach, int(power or 0)))
    return Fraction(int(whole + fraction, radix), radix ** len(fraction)) * scale
