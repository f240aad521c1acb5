"""Values that an instance's type arguments decide.

Generic code that asks about a type has branches that cannot run for it. They are found before their
calls are instantiated, or describing an `Int` would compile the reflection of everything.
"""

from __future__ import annotations

from actorlens_analysis.abi.model import LayoutKind
from actorlens_analysis.semantics.types import MetatypeType, wrapped_type
from actorlens_codegen.passes.concrete import Concrete
from actorlens_codegen.passes.instances import Native

_KINDS = {
    LayoutKind.ENUM: 1,
    LayoutKind.TUPLE: 2,
    LayoutKind.REFERENCE: 3,
    LayoutKind.FUNCTION: 6,
}


def fold(native: Native, operands: list[int | None]) -> int | None:
    if native.is_host or not native.arguments:
        return None
    subject = native.arguments[0]
    match native.name, operands:
        case "size", _:
            return subject.layout.size
        case "alignment", _:
            return subject.layout.alignment
        case "stride", _:
            return subject.layout.stride
        case "kind", _:
            return _kind(subject)
        case "isSigned", _:
            return not (subject.layout.primitive or "u").startswith("u")
        case "equal", [int(left), int(right)]:
            return left == right
        case "less", [int(left), int(right)]:
            return left < right
        case "lessOrEqual", [int(left), int(right)]:
            return left <= right
        case _:
            return None


def holds_exactly(subject: Concrete, number: int) -> bool:
    """Whether an integer type has this value. Folding anything else would have to wrap or round."""
    primitive = subject.layout.primitive or "ptr"
    if primitive[0] not in "iu":
        return False
    bits = int(primitive[1:])
    low = -(1 << bits - 1) if primitive[0] == "i" and bits > 1 else 0
    return low <= number < low + (1 << bits)


def _kind(subject: Concrete) -> int:
    """As `Builtin.kind` numbers them."""
    if subject.is_existential:
        return 4
    if isinstance(subject.type, MetatypeType):
        return 5
    if wrapped_type(subject.type) is not None:
        return 7
    return _KINDS.get(subject.layout.kind, 0)
