"""How the library's and Foundation's types are coded, as measured with swiftc 6.0.3 on Linux."""

from __future__ import annotations

import re
from collections.abc import Sequence

from actorlens_analysis.wire.model import Member, Nullable, Record, Repeated, Row, Scalar, Shape

_INTEGERS = [f"{sign}Int{bits}" for sign in ("", "U") for bits in ("", 8, 16, 32, 64, 128)]
# A `RawRepresentable` type is coded as its raw value only where that is one of these.
RAW_SCALARS = {
    **{name: Scalar("integer", name) for name in _INTEGERS},
    "Bool": Scalar("boolean", "Bool"),
    "Double": Scalar("number", "Double"),
    "Float": Scalar("number", "Float"),
    "String": Scalar("string", "String"),
}
_INT, _DOUBLE = RAW_SCALARS["Int"], RAW_SCALARS["Double"]
_DATE = Scalar("number", "Date")
_PAIR = Row((Scalar("number", "CGFloat"),) * 2)
_FIXED: dict[str, Shape] = {
    **RAW_SCALARS,
    **{name: Scalar("number", name) for name in ("CGFloat", "Date", "Decimal", "Float16")},
    **{name: Scalar("string", name) for name in ("Data", "LocalTestingActorID", "URL", "UUID")},
    "CGPoint": _PAIR,
    "CGSize": _PAIR,
    "CGRect": Row((_PAIR, _PAIR)),
    "DateInterval": Record(
        (Member("start", "start", _DATE), Member("duration", "duration", _DOUBLE))
    ),
    "Duration": Row((RAW_SCALARS["Int64"], RAW_SCALARS["UInt64"])),
    "IndexPath": Record((Member("indexes", "indexes", Repeated((_INT,))),)),
    "NSRange": Row((_INT, _INT)),
    "TaskPriority": RAW_SCALARS["UInt8"],
}


def library_shape(name: str, arguments: Sequence[Shape]) -> Shape | None:
    """None where it has not been measured. A dictionary's also depends on its key's type."""
    if lanes := re.fullmatch(r"SIMD(\d+)", name):
        return Row((arguments[0],) * int(lanes[1]))
    match name:
        case "Optional":
            return arguments[0] if isinstance(arguments[0], Nullable) else Nullable(arguments[0])
        case "Array" | "ContiguousArray" | "Set":
            return Repeated((arguments[0],))
        case "Range" | "ClosedRange":
            return Row((arguments[0],) * 2)
        case "PartialRangeFrom" | "PartialRangeUpTo" | "PartialRangeThrough":
            return Row((arguments[0],))
    return _FIXED.get(name)
