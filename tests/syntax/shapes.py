"""Prints syntax trees on one line, so that a test can state the whole shape it expects.

A name or a number prints as itself, and any other node as `Kind(parts)`. Positions and parts that
are empty, false or absent are left out; a part that is true prints as its field's name.
"""

from dataclasses import fields

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file
from actorlens_analysis.syntax.walk import children


def shape(value):
    match value:
        case tree.Word(text=text) | tree.NumberLiteral(text=text):
            return text
        case tree.NameExpr(generic_arguments=(), labels=None):
            return value.name.text
        case tree.NamedType(base=None, arguments=()):
            return value.name.text
        case tree.Argument(label=None) | tree.TupleTypeElement(label=None, is_variadic=False):
            parts = _parts(value)
            return parts[0] if len(parts) == 1 else " = ".join(parts)
        case tree.Argument():
            return f"{value.label.text}: {shape(value.value)}"
        case tree.StringLiteral(segments=segments):
            shown = (each if isinstance(each, str) else shape(each) for each in segments)
            return '"' + "".join(shown) + '"'
        case tree.Placed():
            return shape(value.node)
        case tree.Body():
            return shape(value.block)
        case tree.Block():
            return "{" + "; ".join(map(shape, value.statements)) + "}"
        case tuple():
            return "[" + ", ".join(map(shape, value)) + "]"
        case tree.Node() | tree.Effects():
            kind = type(value).__name__.removesuffix("Expr").removesuffix("Decl")
            return f"{kind.removesuffix('Stmt')}({' '.join(_parts(value))})"
    return str(value)


def _parts(node):
    parts = []
    for field in fields(node):
        value = getattr(node, field.name)
        if field.name in ("start", "end", "brace") or not value or value is tree.NO_EFFECTS:
            continue
        parts.append(field.name if value is True else shape(value))
    return parts


def shape_of(text):
    """The members of a file that must have no fault."""
    assert faults_of(text) == []
    return "; ".join(map(shape, parse_file(text).members))


def faults_of(text):
    """What each fault underlines, and its message."""
    return [(text[fault.start : fault.end], fault.message) for fault in parse_file(text).faults()]


def located_nodes(source_tree):
    """Every node of a file, with its absolute start and end and those of its parent."""
    pending = [(member, 0, None) for member in reversed(source_tree.members)]
    while pending:
        node, origin, parent = pending.pop()
        if isinstance(node, tree.Placed):
            pending.append((node.node, origin + node.offset, parent))
            continue
        span = (origin + node.start, origin + node.end)
        yield node, span, parent
        members = getattr(node, "members", getattr(node, "items", ()))
        inner = [*children(node), *(each for each in members if isinstance(each, tree.Placed))]
        pending += [(each, origin, span) for each in reversed(inner)]
