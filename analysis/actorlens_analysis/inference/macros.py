"""`#line` and its relatives. No other macro is expanded."""

from __future__ import annotations

from pathlib import PurePath

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    literals,
)
from actorlens_analysis.inference.checker import (
    Checker,
    Solution,
    unresolved,
)
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    LocalBlock,
    ancestors,
)
from actorlens_analysis.semantics.types import (
    Type,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

POSITION_MACROS = ("function", "file", "fileID", "filePath", "line", "column", "isolation")


def macro(checker: Checker, node: tree.MacroExpr, at: tree.Node, expected: Type) -> Solution:
    """`at` is where it takes effect, which for a default argument is the call."""
    if node.name not in POSITION_MACROS:
        reason = f"the macro '#{node.name}' is not expanded"
        found = expressions.give_up(checker, node, reason)
        assert isinstance(found.expression, checked.Unresolved)
        if not _is_assertion(checker, node):
            found.expression.is_macro = True
            return found
        parts = found.expression.parts
        is_unwrapping = node.name == "require" and len(node.arguments) == 1
        unwrapped = wrapped_type(parts[0].type) if is_unwrapping else None
        return unresolved(node, reason, map(building.passed_blindly, parts), unwrapped)
    if node.name == "isolation":
        return Solution(building.library_call(checker, at, "_currentActor", ()))
    file = checker.context.file
    if node.name in ("line", "column"):
        checker.program.queries.watch(("text", file))
        position = checker.context.locate_node(at)
        text = str(position.line if node.name == "line" else position.column)
        return literals.number(checker, at, expected, text, is_float=False)
    name = f"{file.module.name}/{PurePath(file.path).name}"
    text = {"function": _function_name(checker), "filePath": file.path}.get(node.name, name)
    return expressions.check(checker, tree.StringLiteral(at.start, at.end, (text,)), expected)


def _is_assertion(checker: Checker, node: tree.MacroExpr) -> bool:
    """Swift Testing's macros evaluate their arguments where they stand."""
    imported = {each.module for each in checker.context.file.imports}
    return node.name in ("expect", "require") and "Testing" in imported


def _function_name(checker: Checker) -> str:
    decl = next(each for each in ancestors(checker.context) if not isinstance(each, LocalBlock))
    if isinstance(decl, FunctionDecl) and decl.kind is FunctionKind.INITIAL_VALUE:
        holder = decl.parent.parent if decl.parent else None
        if decl.parent is None or "lazy" not in decl.parent.modifiers:
            return holder.name if holder else decl.module.name
    return decl.full_name or decl.module.name
