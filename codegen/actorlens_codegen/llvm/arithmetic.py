"""The builtins on primitive numbers. One that makes no sense for its type is refused."""

from __future__ import annotations

from actorlens_codegen.llvm import halves
from actorlens_codegen.llvm.interface import MATH_FUNCTIONS
from actorlens_codegen.llvm.text import LLVM_TYPES
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError

# For signed integers, unsigned ones (with Bool and pointers) and floats.
_BINARY = {
    "add": ("add", "add", "fadd"),
    "subtract": ("sub", "sub", "fsub"),
    "multiply": ("mul", "mul", "fmul"),
    "divide": ("sdiv", "udiv", "fdiv"),
    "remainder": ("srem", "urem", "frem"),
    "shiftLeft": ("shl", "shl", None),
    "shiftRight": ("ashr", "lshr", None),
    "and": ("and", "and", None),
    "or": ("or", "or", None),
    "xor": ("xor", "xor", None),
    "equal": ("icmp eq", "icmp eq", "fcmp oeq"),
    "less": ("icmp slt", "icmp ult", "fcmp olt"),
    "lessOrEqual": ("icmp sle", "icmp ule", "fcmp ole"),
}
_COMPARISONS = ("equal", "less", "lessOrEqual")
_OVERFLOWS = {"addOverflows": "add", "subtractOverflows": "sub", "multiplyOverflows": "mul"}
_BIT_COUNTS = {"countOnes": "ctpop", "countLeadingZeros": "ctlz", "countTrailingZeros": "cttz"}
_MATH_IN_LLVM = ("sqrt", "fabs", "copysign")
# LLVM calls a support library for some operations on 128 bits, but writes out those on more.
_WIDE = "i256"

NAMES = frozenset({*_BINARY, *_OVERFLOWS, *_BIT_COUNTS, "negate", "multiplyAdd"})


class Number:
    def __init__(self, subject: Concrete, operation: str) -> None:
        primitive = subject.layout.primitive
        self.refusal = UnsupportedError(f"'{operation}' cannot be run on '{subject}'")
        if primitive is None:
            raise self.refusal
        self.is_half = primitive == "f16"
        self.kind = LLVM_TYPES["f64" if self.is_half else primitive]
        self.bits = 1 if primitive == "i1" else 64 if self.is_half else 8 * subject.layout.size
        self.is_float = primitive.startswith("f")
        self.is_signed = primitive.startswith("i") and primitive != "i1"
        self.is_integer = primitive[0] in "iu"
        self.suffix = f"f{self.bits}" if self.is_float else self.kind

    def operand(self, writer: Writer, stored: str) -> str:
        return halves.widened(writer, stored) if self.is_half else stored

    def stored(self, writer: Writer, result: str) -> str:
        return halves.narrowed(writer, result) if self.is_half else result

    def widened(self, writer: Writer, operand: str, kind: str) -> str:
        return writer.value(
            f"{'sext' if self.is_signed else 'zext'} {self.kind} {operand} to {kind}"
        )


def operate(writer: Writer, name: str, subject: Concrete, operands: list[str]) -> str:
    number = Number(subject, name)
    result = _operate(writer, name, number, [number.operand(writer, each) for each in operands])
    return result if name in _COMPARISONS else number.stored(writer, result)


def _operate(writer: Writer, name: str, number: Number, operands: list[str]) -> str:
    kind = number.kind
    typed = [f"{kind} {operand}" for operand in operands]
    if name in _BINARY:
        return _binary(writer, _BINARY[name], number, operands)
    if name == "negate" and number.is_float:
        return writer.value(f"fneg {typed[0]}")
    if name == "multiplyAdd" and number.is_float:
        return _call(writer, kind, f"llvm.fma.{number.suffix}", typed)
    if not number.is_integer or name == "multiplyAdd":
        raise number.refusal
    if name == "negate":
        return writer.value(f"sub {kind} 0, {operands[0]}")
    if name in _BIT_COUNTS:
        flags = [] if name == "countOnes" else ["i1 false"]
        return _call(writer, kind, f"llvm.{_BIT_COUNTS[name]}.{kind}", typed + flags)
    function = f"llvm.{'s' if number.is_signed else 'u'}{_OVERFLOWS[name]}.with.overflow.{kind}"
    pair = f"{{{kind}, i1}}"
    return writer.value(f"extractvalue {pair} {_call(writer, pair, function, typed)}, 1")


def _binary(
    writer: Writer, choices: tuple[str, str, str | None], number: Number, operands: list[str]
) -> str:
    instruction = choices[2 if number.is_float else 0 if number.is_signed else 1]
    if instruction is None or (number.kind == "ptr" and not instruction.startswith("icmp")):
        raise number.refusal
    if number.bits == 128 and instruction.endswith(("div", "rem")):
        left, right = (number.widened(writer, operand, _WIDE) for operand in operands)
        wide = writer.value(f"{instruction} {_WIDE} {left}, {right}")
        return writer.value(f"trunc {_WIDE} {wide} to i128")
    return writer.value(f"{instruction} {number.kind} {operands[0]}, {operands[1]}")


def convert(writer: Writer, source: Concrete, target: Concrete, operand: str) -> str:
    if source is target:
        return operand
    old, new = Number(source, "convert"), Number(target, "convert")
    return new.stored(writer, _convert(writer, old, new, old.operand(writer, operand)))


def _convert(writer: Writer, old: Number, new: Number, operand: str) -> str:
    if "ptr" in (old.kind, new.kind):
        raise old.refusal
    if old.is_float and new.is_float:
        instruction = "fpext" if new.bits > old.bits else "fptrunc"
    elif old.is_float:
        return _to_integer(writer, old, new, operand)
    elif new.is_float:
        instruction = "sitofp" if old.is_signed else "uitofp"
        if old.bits == 128:
            return writer.value(
                f"sitofp {_WIDE} {old.widened(writer, operand, _WIDE)} to {new.kind}"
            )
    elif new.bits > old.bits:
        return old.widened(writer, operand, new.kind)
    else:
        instruction = "trunc"
    if old.kind == new.kind:
        return operand
    return writer.value(f"{instruction} {old.kind} {operand} to {new.kind}")


def _to_integer(writer: Writer, old: Number, new: Number, operand: str) -> str:
    function = f"llvm.fpto{'s' if new.is_signed else 'u'}i.sat.{new.kind}.{old.suffix}"
    return _call(writer, new.kind, function, [f"{old.kind} {operand}"])


def reinterpret(writer: Writer, source: Concrete, target: Concrete, operand: str) -> str:
    old, new = (LLVM_TYPES.get(each.layout.primitive or "") for each in (source, target))
    if (
        old is None
        or new is None
        or source.layout.size != target.layout.size
        or (old == "i1") != (new == "i1")
    ):
        raise UnsupportedError(f"'{source}' cannot be reinterpreted as '{target}'")
    if old == new:
        return operand
    if "ptr" in (old, new) and "i64" not in (old, new):
        raise UnsupportedError(f"'{source}' cannot be reinterpreted as '{target}'")
    instruction = "ptrtoint" if old == "ptr" else "inttoptr" if new == "ptr" else "bitcast"
    return writer.value(f"{instruction} {old} {operand} to {new}")


def math(writer: Writer, name: str, subject: Concrete, operands: list[str]) -> str:
    number = Number(subject, name)
    if name not in MATH_FUNCTIONS or not number.is_float:
        raise number.refusal
    typed = [f"{number.kind} {number.operand(writer, each)}" for each in operands]
    if name in _MATH_IN_LLVM:
        result = _call(writer, number.kind, f"llvm.{name}.{number.suffix}", typed)
    else:
        # Left to itself, the optimizer would trade some of these for functions not on the list.
        result = _call(writer, number.kind, name + "f" * (number.bits == 32), typed, "nobuiltin")
    return number.stored(writer, result)


def _call(
    writer: Writer, result: str, function: str, typed: list[str], attributes: str = ""
) -> str:
    writer.module.declare(result, function, [each.split()[0] for each in typed], attributes)
    return writer.value(f"call {result} @{function}({', '.join(typed)})")
