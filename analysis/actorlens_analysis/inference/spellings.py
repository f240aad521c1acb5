"""The words and names that a body spells, whatever they mean."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    ancestors,
)
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_WORD = re.compile(r"[\w\U0001f000-\U0001ffff]+")
_COMMENT_OR_LABEL = re.compile(r"[/(,](?:(?<=/)(?<!\S/)/.*|(?<!/)\s*+(?:\w++ )?\w++:)")


@dataclass(slots=True)
class Names:
    """Those in one body's syntax."""

    bare: set[str] = field(default_factory=set)
    dotted: set[str] = field(default_factory=set)
    of_values: set[str] = field(default_factory=set)  # the members of anything but `self`
    declares_type: bool = False


def words_in(text: str) -> list[str]:
    return _WORD.findall(_COMMENT_OR_LABEL.sub(" ", text))


def last_word(decl: Decl) -> str:
    """The `Inner` of an extension of `Outer.Inner<Int>`."""
    return "".join(_WORD.findall(decl.name.partition("<")[0])[-1:])


def headers_around(function: FunctionDecl) -> str:
    # An accessor's keyword follows its property's header, after a null.
    around = (each for each in ancestors(function) if not isinstance(each.syntax, tree.Accessor))
    return "\n".join(each.header.partition("\0")[0] for each in around)


@query
def words_of(program: Program, function: FunctionDecl) -> tuple[str, ...]:
    """Those of its body, and of the headers around it. A set would be far larger."""
    program.queries.watch(("body", function))
    assert function.body is not None
    text = f"{function.locate_node(function.body).text}\n{headers_around(function)}"
    return tuple(map(sys.intern, set(words_in(text))))


@query
def names_used(program: Program, function: FunctionDecl) -> Names:
    program.queries.watch(("body", function))
    found = Names()
    pending: list[tree.Node] = [function.body] if function.body else []
    for node in pending:
        if isinstance(node, tree.NameExpr) and not node.generic_arguments:
            found.bare.add(node.name.text)
        elif isinstance(node, tree.MemberExpr):
            base = node.base
            found.dotted.add(node.name.text)
            if base and not (isinstance(base, tree.NameExpr) and base.name.text == "self"):
                found.of_values.add(node.name.text)
            pending += filter(None, (base, *node.generic_arguments))
        elif isinstance(node, tree.Argument):
            pending.append(node.value)
        elif isinstance(node, tree.Word):
            found.bare.add(node.text)
        else:
            if isinstance(node, tree.SubscriptExpr):
                found.of_values.add("subscript")
            elif isinstance(node, tree.Attribute):
                found.bare.update(node.name.split("."))
            elif isinstance(node, tree.TypeDecl):
                found.declares_type = True
                pending += _nodes_in(node.members)
            pending += children(node)
    return found


def _nodes_in(items: Iterable[object]) -> Iterator[tree.Node]:
    for each in items:
        if isinstance(each, tree.Placed):
            yield each.node
        elif isinstance(each, tree.IfConfig):
            yield from _nodes_in(item for clause in each.clauses for item in clause.items)
