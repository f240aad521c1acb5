"""The quick fix that drops a parameter's specifier, and keeps the body compiling."""

from __future__ import annotations

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.rules import edits
from actorlens_analysis.semantics.declarations import FunctionDecl, Location
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter, signature
from actorlens_analysis.semantics.types import VOID
from actorlens_analysis.syntax import tree


def take_by_value(
    program: Program, function: FunctionDecl, parameter: Parameter, specifier: Location
) -> Fix:
    removal = edits.removal(specifier)
    if parameter.syntax is None or not _is_changed(program, function, parameter):
        return removal
    name = function.locate_node(parameter.syntax.name).text
    changes = [*removal.edits, edits.add_statement(function, f"var {name} = {name}")]
    assert isinstance(function.body, tree.Body)
    statements = function.body.block.statements
    is_implicit = len(statements) == 1 and isinstance(statements[0], tree.Expr)
    is_branching = isinstance(statements[0], tree.IfExpr | tree.SwitchExpr)
    has_return = is_branching and "return" in function.locate_node(statements[0]).text
    if is_implicit and not has_return and signature(program, function).result != VOID:
        changes.append(edits.insert_before(function.locate_node(statements[0]), "return "))
    return Fix(f"{removal.title}, and change a local copy", tuple(changes))


def _is_changed(program: Program, function: FunctionDecl, parameter: Parameter) -> bool:
    """Code that could not be typed may change whatever it mentions."""
    body = checked_body(program, function)
    if body is None:
        return False
    variable = body.parameters[signature(program, function).parameters.index(parameter)]
    for node in traversal.descendants(body):
        if isinstance(node, checked.InOut | checked.Assign | checked.Unresolved):
            place = node if isinstance(node, checked.Unresolved) else node.place
            parts = traversal.descendants(place)
            if any(isinstance(p, checked.Local) and p.variable is variable for p in parts):
                return True
    return False
