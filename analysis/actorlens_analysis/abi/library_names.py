"""How the library's declarations are named in symbols on Linux."""

from __future__ import annotations

from actorlens_analysis.abi.library_types import library_name, measured_types
from actorlens_analysis.semantics.declarations import Decl

# What follows `S` for the types and protocols that have a short form.
STANDARD_CODES = {
    "Array": "a",
    "Bool": "b",
    "Dictionary": "D",
    "Double": "d",
    "Float": "f",
    "Set": "h",
    "DefaultIndices": "I",
    "Int": "i",
    "Character": "J",
    "ClosedRange": "N",
    "Range": "n",
    "ObjectIdentifier": "O",
    "UnsafePointer": "P",
    "UnsafeMutablePointer": "p",
    "Optional": "q",
    "UnsafeBufferPointer": "R",
    "UnsafeMutableBufferPointer": "r",
    "String": "S",
    "Substring": "s",
    "UInt": "u",
    "UnsafeRawPointer": "V",
    "UnsafeMutableRawPointer": "v",
    "UnsafeRawBufferPointer": "W",
    "UnsafeMutableRawBufferPointer": "w",
    "BinaryFloatingPoint": "B",
    "Encodable": "E",
    "Decodable": "e",
    "FloatingPoint": "F",
    "RandomNumberGenerator": "G",
    "Hashable": "H",
    "Numeric": "j",
    "BidirectionalCollection": "K",
    "RandomAccessCollection": "k",
    "Comparable": "L",
    "Collection": "l",
    "MutableCollection": "M",
    "RangeReplaceableCollection": "m",
    "Equatable": "Q",
    "Sequence": "T",
    "IteratorProtocol": "t",
    "UnsignedInteger": "U",
    "RangeExpression": "X",
    "Strideable": "x",
    "RawRepresentable": "Y",
    "StringProtocol": "y",
    "SignedInteger": "Z",
    "BinaryInteger": "z",
    "Actor": "cA",
    "CheckedContinuation": "cC",
    "UnsafeContinuation": "cc",
    "CancellationError": "cE",
    "UnownedSerialExecutor": "ce",
    "Executor": "cF",
    "SerialExecutor": "cf",
    "TaskGroup": "cG",
    "ThrowingTaskGroup": "cg",
    "AsyncIteratorProtocol": "cI",
    "AsyncSequence": "ci",
    "UnownedJob": "cJ",
    "MainActor": "cM",
    "TaskPriority": "cP",
    "AsyncStream": "cS",
    "AsyncThrowingStream": "cs",
    "Task": "cT",
    "UnsafeCurrentTask": "ct",
}

# Foundation is several modules. A struct's is measured with its layout.
_FOUNDATION_CLASSES_AND_PROTOCOLS = {
    "Unit": "Foundation",
    "Dimension": "Foundation",
    "UnitDuration": "Foundation",
    "UnitLength": "Foundation",
    "UnitMass": "Foundation",
    "UnitTemperature": "Foundation",
    "LocalizedError": "FoundationEssentials",
}


def symbol_module(decl: Decl) -> str | None:
    """The module in the symbol of a top-level type; None where that is not known."""
    name = library_name(decl)
    if name is None or decl.module.name in ("Swift", "Distributed"):
        return decl.module.name
    if decl.module.name == "_Concurrency":
        return "Swift"
    measured = measured_types().get(name)
    return measured.module if measured else _FOUNDATION_CLASSES_AND_PROTOCOLS.get(name)
