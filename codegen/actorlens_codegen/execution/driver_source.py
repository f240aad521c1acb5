"""The Swift that a run needs beyond the prelude's `Driver.swift`.

Nothing from a calls file enters this text. Names come from the user's declarations, in backticks.
"""

from __future__ import annotations

from collections.abc import Iterable

from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.signatures import Signature
from actorlens_analysis.semantics.types import ExistentialType
from actorlens_codegen.execution.planning import Construction

ENTER = "_driverEnter"
BUILD = "_driverBuild"


def enter_source(accessors: Iterable[str]) -> str:
    """A function that enters the accessor at a position, and returns 0 if it threw."""
    branches = "".join(
        f"""
        if _Builtin.equal(accessor, {index}) {{
            try await _Builtin.enterAccessor(
                "{name}", arguments, types, result, substitutions, tables, tableCount, receiver)
        }}"""
        for index, name in enumerate(accessors)
    )
    return f"""
func {ENTER}<Receiver>(
    _ accessor: _Count, _ arguments: _Address, _ types: _Pointer<Any.Type>, _ result: _Address,
    _ substitutions: _Pointer<Any.Type>, _ tables: _Pointer<_Address>, _ tableCount: _Count,
    _ receiverSlot: _Pointer<Receiver>
) async -> _Count {{
    let receiver: Receiver = _Builtin.load(receiverSlot)
    do {{{branches}
        return 1
    }} catch {{
        return _driverThrew(error)
    }}
}}
"""


def main_source(decl: NominalDecl) -> str:
    """The entry point that Swift synthesizes. It returns 0 if `main` threw."""
    return f"""
func _driverMain() async -> _Count {{
    do {{
        try await {path_of(decl)}.main()
        return 1
    }} catch {{
        return _driverThrew(error)
    }}
}}
"""


def build_source(construction: Construction, effects: Signature | None, name: str) -> str:
    """A static method that consumes its arguments' slots and fills the first with an instance.

    It returns 0 if the initializer threw, and -1 if that returned nil. As a member, it can name
    each parameter's type just as the initializer does.
    """
    initializer = construction.initializer
    slots, arguments = ["_ _slot: _Address"], []
    for parameter, value in zip(initializer.parameters, construction.values, strict=True):
        label = f"`{parameter.label}`: " if parameter.label else ""
        if value is not None:
            arguments.append(f"{label}_Builtin.take(_slot{len(slots)})")
            held = parameter.written_type
            if isinstance(value, Construction) and isinstance(parameter.type, ExistentialType):
                held = path_of(value.type.decl)
            slots.append(f"_ _slot{len(slots)}: _Pointer<{held}>")
        elif not parameter.can_be_left_out:
            arguments.append(label + parameter.last_resort)

    decl = construction.type.decl
    own = ", ".join(f"`{each.name}`" for each in decl.generic_parameters)
    built = f"`{decl.name}`<{own}>" if own else f"`{decl.name}`"
    throws, is_async = (effects.throws, effects.is_async) if effects else (False, False)
    call = f"{'try ' * throws}{'await ' * is_async}{built}({', '.join(arguments)})"
    if initializer.is_failable:
        body = f"guard let _built = {call} else {{ return -1 }}"
    else:
        body = f"let _built = {call}"
    body += "\n        return _driverStore(_built, _slot)"
    if throws:
        body = f"do {{ {body} }} catch {{ return _driverThrew(error) }}"
    return f"""
extension {path_of(decl)}{_where_clause(initializer.decl)} {{
    static func {name}({", ".join(slots)}){" async" * is_async} -> _Count {{
        {body}
    }}
}}
"""


def path_of(decl: NominalDecl) -> str:
    match decl.parent:
        case NominalDecl() as parent:
            return f"{path_of(parent)}.`{decl.name}`"
        case ExtensionDecl() as parent:
            return f"{parent.locate_node(parent.syntax.extended).text}.`{decl.name}`"
        case _:
            return f"`{decl.name}`"


def _where_clause(member: Decl | None) -> str:
    extension = member.parent if member else None
    if not isinstance(extension, ExtensionDecl) or not extension.syntax.requirements:
        return ""
    written = (extension.locate_node(each).text for each in extension.syntax.requirements)
    return f" where {', '.join(written)}"
