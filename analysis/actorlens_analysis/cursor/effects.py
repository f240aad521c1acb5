"""Where a target's header leaves out the `async throws` that its callers see."""

from __future__ import annotations

import re

from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree

# The tree keeps no place for these, and a comment between them may hold anything.
_LANDMARKS = re.compile(r"/\*|\*/|//[^\r\n]*|\)|\basync\b")


def unwritten_effects(target: Target) -> tuple[int, str] | None:
    """The offset at which they would be written, and their text."""
    decl, node = target.decl, target.function.syntax
    effects = (
        node.effects if isinstance(node, tree.FunctionDecl | tree.Accessor) else tree.NO_EFFECTS
    )
    words = ["async"] * (not effects.is_async) + ["throws"] * (effects.throws is None)
    if not words:
        return None
    if isinstance(decl, PropertyDecl):
        return decl.locate_node(decl.annotation or decl.name_node).end, " ".join(words)
    assert isinstance(node, tree.FunctionDecl)
    last = (node.name, *node.generic_parameters, *node.parameters)[-1]
    depth, wanted = 0, "async" if effects.is_async else ")"
    for mark in _LANDMARKS.finditer(decl.file.text, decl.locate_node(last).end):
        depth += (mark[0] == "/*") - (mark[0] == "*/")
        if depth == 0 and mark[0] == wanted:
            return mark.end(), " ".join(words)
    return None
