"""A `Float16` is kept as its bits and computed as a Double, which rounds no differently.

The conversions are written out, since LLVM's own need the C compiler's support library.
"""

from __future__ import annotations

from actorlens_codegen.llvm.text import float_constant
from actorlens_codegen.llvm.writer import Writer

# A Double has 42 more bits of significand, and its exponent's bias is greater by 1008.
_SHIFT = 42
_EXPONENT = 0x7FF << 52
_INFINITY = 0x7C00


def _double(text: str) -> str:
    return float_constant("f64", text)


def widened(writer: Writer, half: str) -> str:
    value = writer.value
    bits = value(f"zext i16 {half} to i64")
    size = value(f"and i64 {bits}, {0x7FFF}")
    placed = value(f"shl i64 {size}, {_SHIFT}")
    scaled = value(f"fmul double {value(f'bitcast i64 {placed} to double')}, {_double('0x1p1008')}")
    finite = value(f"bitcast double {scaled} to i64")
    other = value(f"or i64 {placed}, {_EXPONENT}")
    is_finite = value(f"icmp ult i64 {size}, {_INFINITY}")
    unsigned = value(f"select i1 {is_finite}, i64 {finite}, i64 {other}")
    sign = value(f"shl i64 {value(f'lshr i64 {bits}, 15')}, 63")
    return value(f"bitcast i64 {value(f'or i64 {unsigned}, {sign}')} to double")


def narrowed(writer: Writer, double: str) -> str:
    value = writer.value
    bits = value(f"bitcast double {double} to i64")
    size = value(f"bitcast i64 {value(f'and i64 {bits}, {2**63 - 1}')} to double")
    # Adding a number whose last place is that of the result makes the processor do the rounding.
    binade = value(f"bitcast i64 {value(f'and i64 {bits}, {_EXPONENT}')} to double")
    is_tiny = value(f"fcmp olt double {binade}, {_double('0x1p-14')}")
    unit = value(f"select i1 {is_tiny}, double {_double('0x1p-14')}, double {binade}")
    large = value(f"fmul double {unit}, {_double(f'0x1p{_SHIFT}')}")
    rounded = value(f"fsub double {value(f'fadd double {size}, {large}')}, {large}")
    scaled = value(f"fmul double {rounded}, {_double('0x1p-1008')}")
    finite = value(f"lshr i64 {value(f'bitcast double {scaled} to i64')}, {_SHIFT}")
    is_nan = value(f"fcmp uno double {size}, {size}")
    other = value(f"select i1 {is_nan}, i64 {_INFINITY | 0x200}, i64 {_INFINITY}")
    is_finite = value(f"fcmp olt double {size}, {_double('65520')}")
    unsigned = value(f"select i1 {is_finite}, i64 {finite}, i64 {other}")
    sign = value(f"shl i64 {value(f'lshr i64 {bits}, 63')}, 15")
    return value(f"trunc i64 {value(f'or i64 {unsigned}, {sign}')} to i16")
