"""Where a fault of one parameter is shown."""

from __future__ import annotations

from actorlens_analysis.semantics.declarations import Decl, Location
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.syntax import tree


def specifier_of(decl: Decl, parameter: Parameter, *words: str) -> Location | None:
    written = parameter.syntax.type if parameter.syntax else None
    specifiers = written.specifiers if isinstance(written, tree.AttributedType) else ()
    return next((decl.locate_node(each) for each in specifiers if each.text in words), None)


def blamed(decl: Decl, parameter: Parameter, cause: Location) -> Location:
    """The cause, if it is on the line of the parameter's name, which the compiler blames."""
    name = decl.locate_node(parameter.syntax.name) if parameter.syntax else cause
    return cause if cause.line == name.line else name
