"""The identifier by which a remote call names its target: the mangled name of its thunk."""

from __future__ import annotations

import re
from dataclasses import dataclass

from actorlens_analysis.abi.function_names import write_function
from actorlens_analysis.abi.mangler import Mangler
from actorlens_analysis.abi.symbol import UnmangledError
from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree

_SELF_RESULTS = ("Self", "Self?", "Self!")
_BARE_SELF = re.compile(r"\bSelf\b(?!\.(?!Type\b))")


@dataclass(frozen=True, slots=True)
class UnknownIdentifier:
    reason: str


def identifier_of(
    program: Program, target: Target, *, on_apple: bool = False
) -> str | UnknownIdentifier:
    if target.is_requirement and not target.is_resolvable:
        return UnknownIdentifier(
            f"'{target.actor.name}' is not '@Resolvable', so a call carries the identifier of the "
            "method that implements this requirement"
        )
    decl, mangler = target.decl, Mangler(program, target.decl.module, on_apple=on_apple)
    try:
        if target.actor.is_protocol:
            mangler.write_stub(target.actor, is_generated=target.is_requirement)
        else:
            mangler.write_context_of(decl)
        mangler.symbol.write_identifier(decl.name)
        with mangler.within(decl):
            write_function(mangler, signature(program, target.function), _returns_self(target))
        mangler.symbol.write("YaK")  # a thunk is `async throws`, whatever the method is
        mangler.write_generic_signature(decl, decl.parent)
    except UnmangledError as error:
        return UnknownIdentifier(str(error))
    return f"$s{mangler.symbol.text()}FTE"


def _returns_self(target: Target) -> bool:
    """An actor's `Self` is not the actor's own type, though type checking need not tell."""
    decl = target.decl
    result = decl.annotation if isinstance(decl, PropertyDecl) else None
    if isinstance(decl.syntax, tree.FunctionDecl):
        result = decl.syntax.result
    if result is None or target.actor.is_protocol:
        return False
    written = decl.locate_node(result).text
    if written not in _SELF_RESULTS and _BARE_SELF.search(written):
        raise UnmangledError(f"a result such as '{written}' is not mangled")
    return written in _SELF_RESULTS
