"""The prelude's declarations that the language itself relies on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, NominalDecl
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import ExistentialType, NominalType, Type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

MARKER_PROTOCOLS = frozenset(
    ("Sendable", "SendableMetatype", "Copyable", "Escapable", "BitwiseCopyable", "_KeyPathRoot")
)


def _named(program: Program, name: str) -> list[Decl]:
    return [d for module in program.library.values() for d in module.declared(name)]


@query
def _without_arguments(program: Program, name: str) -> NominalType:
    for decl in _named(program, name):
        if isinstance(decl, NominalDecl):
            return NominalType(decl)
    raise LookupError(f"the prelude declares no type '{name}'")


def library_decl(program: Program, name: str) -> NominalDecl:
    return _without_arguments(program, name).decl


def library_type(program: Program, name: str, *arguments: Type) -> NominalType:
    plain = _without_arguments(program, name)
    return NominalType(plain.decl, arguments) if arguments else plain


def library_function(program: Program, name: str) -> FunctionDecl:
    (function,) = (decl for decl in _named(program, name) if isinstance(decl, FunctionDecl))
    return function


def optional_of(program: Program, wrapped: Type) -> NominalType:
    return library_type(program, "Optional", wrapped)


def error_type(program: Program) -> ExistentialType:
    return ExistentialType((library_decl(program, "Error"),))


def primitive_of(decl: NominalDecl) -> str | None:
    attribute = decl.attribute("_primitive") if decl.module.is_library else None
    return attribute.argument_text if attribute else None


def is_marker(protocol: NominalDecl) -> bool:
    """Conformance to these is a matter for the compiler's other checks."""
    return protocol.name in MARKER_PROTOCOLS and protocol.module.is_library
