"""IR as text. Numbering follows the order of printing, so equal functions print alike."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import fields
from typing import cast

from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, FunctionKind, ancestors
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID, Type
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import UNIT, Block, Function, Ownership, Value

_NAMED_BY_THEMSELVES = FunctionKind.FUNCTION, FunctionKind.INITIALIZER, FunctionKind.DEINITIALIZER


def qualified_name(decl: Decl) -> str:
    """`Bank.deposit(_:note:)`. An accessor or generator goes by the name of what it serves."""
    members = [each for each in ancestors(decl) if each.is_member]
    if not members or members[0].parent is None:
        return decl.full_name
    return f"{members[0].parent.name}.{decl.full_name}"


def function_name(decl: Decl) -> str:
    """Tells apart the functions that serve one declaration: `Bank.balance [get]`."""
    if isinstance(decl, FunctionDecl) and decl.kind not in _NAMED_BY_THEMSELVES:
        return f"{qualified_name(decl)} [{decl.kind.value}]"
    return qualified_name(decl)


def print_function(function: Function, substitute: Callable[[Type], Type] = lambda t: t) -> str:
    """The function, followed by its closures and local functions."""
    return "\n\n".join(_Printer(substitute).function(f) for f in with_inner_functions(function))


def with_inner_functions(function: Function) -> list[Function]:
    functions = [function]
    for each in functions:
        for op in (op for block in ir.reachable_blocks(each) for op in block.ops):
            for part in (getattr(op, field.name) for field in fields(op)):
                if isinstance(part, Function) and part not in functions:
                    functions.append(part)
    return functions


class _Printer:
    def __init__(self, substitute: Callable[[Type], Type]) -> None:
        self.substitute = substitute
        self.values: dict[Value, str] = {UNIT: "()"}
        self.labels: dict[Block, str] = {}

    def function(self, function: Function) -> str:
        blocks = ir.reachable_blocks(function)
        self.labels = {block: f"b{index}" for index, block in enumerate(blocks)}
        generics = ", ".join(self.type(each) for each in function.generic_parameters)
        header = f"func {function.name}" + (f" <{generics}>" if generics else " ")
        header += f"({self.definitions(function.parameters)})"
        if function.captures:
            header += f" captures ({self.definitions(function.captures)})"
        header += " async" * function.is_async + " throws" * function.throws
        inlining = "always_inline " * (function.twin is not None)
        lines = [f"{inlining}{header} -> {self.type(function.result)}"]
        for block in blocks:
            parameters = f"({self.definitions(block.parameters)})" if block.parameters else ""
            lines.append(f"{self.labels[block]}{parameters}:")
            lines += [f"    {self.op(op)}" for op in block.ops]
        return "\n".join(lines)

    def op(self, op: ir.Op) -> str:
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(op).__name__).lower()
        if isinstance(op, ir.Call | ir.Apply):
            details = self.call(op)
        elif isinstance(op, ir.Stop):
            name, details = "trap" if op.is_trap else "unsupported", repr(op.message)
        else:
            parts = (getattr(op, each.name) for each in fields(op)[1:] if each.name != "site")
            details = ", ".join(self.part(part) for part in parts if part not in (None, ()))
        text = f"{name} {details}".rstrip()
        if op.result is UNIT or (op.result.type == VOID and not op.result.is_address):
            self.values[op.result] = "()"
            return text
        return f"{self.definitions((op.result,))} = {text}"

    def call(self, op: ir.Call | ir.Apply) -> str:
        if isinstance(op, ir.Apply):
            text = self.part(op.function)
        else:
            text = "async " * op.is_async + "exactly " * op.is_exact + self.part(op.callee)
            if op.type_arguments:
                text += f" <{', '.join(map(self.type, op.type_arguments))}>"
            if op.literal is not None:
                text += f" {op.literal!r}"
        text += f" {self.part(op.arguments)}"
        return f"{text} catch {self.part(op.on_error)}" if op.on_error else text

    def part(self, part: object) -> str:
        match part:
            case Value():
                return self.values.get(part, "%undefined")
            case Block():
                return self.labels[part]
            case Function():
                return part.name
            case Decl():
                return function_name(part)
            case tuple():
                return f"({', '.join(map(self.part, part))})"
            case int() | str() | bytes():
                return repr(part)
            case _:
                return self.type(cast("Type", part))

    def definitions(self, values: tuple[Value, ...]) -> str:
        texts = []
        for value in values:
            name = self.values[value] = f"%{sum(text != '()' for text in self.values.values())}"
            ownership = "" if value.ownership is Ownership.PLAIN else f"{value.ownership.value} "
            texts.append(f"{name}: {ownership}{self.type(value.type)}")
        return ", ".join(texts)

    def type(self, subject: Type) -> str:
        return spell(self.substitute(subject))
