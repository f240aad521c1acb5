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
_PAIR = (Scalar("number", "CGFloat"),) * 2
SCALARS = {
    **RAW_SCALARS,
    **{name: Scalar("number", name) for name in ("CGFloat", "Date", "Decimal", "Float16")},
    **{name: Scalar("string", name) for name in ("Data", "LocalTestingActorID", "URL", "UUID")},
}
_FIXED: dict[str, Shape] = {
    **SCALARS,
    "CGPoint": Row(_PAIR, "CGPoint"),
    "CGSize": Row(_PAIR, "CGSize"),
    "CGRect": Row((Row(_PAIR, "CGPoint"), Row(_PAIR, "CGSize")), "CGRect"),
    "DateInterval": Record(
        (Member("start", "start", _DATE), Member("duration", "duration", _DOUBLE))
    ),
    "Duration": Row((RAW_SCALARS["Int64"], RAW_SCALARS["UInt64"]), "Duration"),
    "IndexPath": Record((Member("indexes", "indexes", Repeated((_INT,))),)),
    "NSRange": Row((_INT, _INT), "NSRange"),
    "TaskPriority": RAW_SCALARS["UInt8"],
}


def library_shape(name: str, arguments: Sequence[Shape]) -> Shape | None:
    """None where it has not been measured. A dictionary's also depends on its key's type."""
    if lanes := re.fullmatch(r"SIMD(\d+)", name):
        return Row((arguments[0],) * int(lanes[1]), name)
    match name:
        case "Optional":
            return arguments[0] if isinstance(arguments[0], Nullable) else Nullable(arguments[0])
        case "Array" | "ContiguousArray" | "Set":
            return Repeated((arguments[0],))
        case "Range" | "ClosedRange":
            return Row((arguments[0],) * 2, name)
        case "PartialRangeFrom" | "PartialRangeUpTo" | "PartialRangeThrough":
            return Row((arguments[0],), name)
    return _FIXED.get(name)
