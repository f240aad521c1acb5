"""The code that turns plain values into text and back, compiled apart from the user's.

It is most of a small run, and editing a body leaves it as it is. Two modules share no metadata and
no globals, so only values that need neither may pass between them.
"""

from __future__ import annotations

from collections.abc import Mapping

from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.semantics.declarations import NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import ANY_HEADER, query
from actorlens_analysis.semantics.storage import held_types
from actorlens_analysis.semantics.types import NominalType, TupleType, Type
from actorlens_codegen.llvm.interface import NativeModule
from actorlens_codegen.llvm.module import compile_module

_CONVERSIONS = ("_driverDecode", "_driverEncode", "_driverShow")
_PLAIN_LIBRARY_TYPES = frozenset(
    (
        *(f"{sign}Int{width}" for sign in ("", "U") for width in ("", 8, 16, 32, 64)),
        *("Bool", "Double", "Float", "String", "Optional", "Array", "Dictionary", "Set"),
        *("UUID", "Date", "Data", "LocalTestingActorID"),
    )
)


def compile_conversions(program: Program, entries: Mapping[str, Reference]) -> NativeModule | None:
    """A module of those entries that can stand apart, if there are any."""
    chosen = tuple(
        (name, each)
        for name, each in entries.items()
        if each.function.module.is_library and each.function.name in _CONVERSIONS
        if all(map(_is_plain, held_types(program, each.arguments[0])))
    )
    return _compiled(program, chosen) if chosen else None


def _is_plain(part: Type) -> bool:
    if not isinstance(part, NominalType):
        return isinstance(part, TupleType)
    if part.decl.module.is_library:
        return part.decl.name in _PLAIN_LIBRARY_TYPES
    return part.decl.kind in (NominalKind.STRUCT, NominalKind.ENUM)


@query
def _compiled(program: Program, entries: tuple[tuple[str, Reference], ...]) -> NativeModule | None:
    program.queries.watch(ANY_HEADER)
    module = compile_module(program, dict(entries), {})
    is_written = any(each.file.is_users or each.module.is_stand_in for each in module.reached)
    return None if is_written or module.sites or module.globals else module
