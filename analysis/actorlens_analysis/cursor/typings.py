"""What inference has found out, by the place in the text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.syntax import tree

Use: TypeAlias = checked.Call | checked.Access | checked.MakeCase | checked.CasePattern
_WRITTEN = (checked.Form.WRITTEN, checked.Form.UNPLACED)


def decl_of(use: Use) -> Decl:
    if isinstance(use, checked.Call):
        return use.callee.function
    return use.storage if isinstance(use, checked.Access) else use.case


class Typings:
    """Where code was checked twice, the first reading stands: it had its context."""

    def __init__(self) -> None:
        self.variables: dict[int, checked.Variable] = {}  # each by the start of its name
        self.closures: dict[int, checked.Closure] = {}
        self.functions: dict[int, checked.CheckedBody] = {}  # local ones
        self._uses: dict[tuple[int, int], list[Use]] = defaultdict(list)
        self._starts: set[int] = set()

    def absorb(self, roots: Iterable[object]) -> None:
        for node in (each for root in roots for each in traversal.descendants(root)):
            if isinstance(node, checked.Expression):
                self._starts.add(node.start)
            match node:
                case checked.Call(name=tree.Node() as at) | checked.Access(name=tree.Node() as at):
                    self._uses[at.start, at.end].append(node)
                case checked.CasePattern(name=tree.Node() as at):
                    self._uses[at.start, at.end].append(node)
                case checked.Call() | checked.MakeCase():
                    self._uses[node.start, node.end].append(node)
                case checked.Bind():
                    self._note([node.variable])
                case checked.Closure(form=form) if form in _WRITTEN:
                    self.closures.setdefault(node.start, node)
                    self._note(node.parameters)
                case checked.LocalFunction(body):
                    self.functions.setdefault(body.decl.name_node.start, body)

    def _note(self, variables: Iterable[checked.Variable]) -> None:
        for each in variables:
            if each.word:
                self.variables.setdefault(each.word.start, each)

    def covers(self, statement: tree.Node) -> bool:
        """Whether inference came here at all."""
        return not self._starts.isdisjoint(range(statement.start, statement.end))

    def use(self, name: str, *places: tree.Node | None) -> Use | None:
        """Sugar puts calls of its own at the same places, which the name tells apart."""
        found = (use for at in places if at for use in self._uses.get((at.start, at.end), ()))
        return next((use for use in found if decl_of(use).name == name), None)
