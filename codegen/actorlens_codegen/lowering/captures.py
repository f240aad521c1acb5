"""Which variables each closure and local function captures, and where each variable therefore
lives.

Invariant: a variable has one `Home` throughout a body, so a closure and the code around it agree on
how it is passed without asking each other.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.checked import CheckedBody, Closure, Variable
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.types import FunctionType, NominalType
from actorlens_analysis.syntax import tree

Nested: TypeAlias = Closure | Decl  # a closure, or the declaration of a local function


class Home(Enum):
    CONSTANT = auto()
    ADDRESS = auto()
    BOX = auto()  # it is mutable, and a closure that may escape captures it


@dataclass(slots=True)
class _Uses:
    mentioned: dict[Variable, None] = field(default_factory=dict)  # a dict keeps the order
    declared: set[Variable] = field(default_factory=set)
    reached: list[Nested] = field(default_factory=list)  # closures made and functions called


class Captures:
    def __init__(self, program: Program, body: CheckedBody) -> None:
        self.program = program
        self.local_functions: dict[Decl, CheckedBody] = {}
        self.on_stack: set[Closure] = set()
        self._uses: dict[Nested, _Uses] = {}
        self._visit(body.block, _Uses())
        self._close_over_calls()
        self.captured = {variable for nested in self._uses for variable in self.of(nested)}
        self._escaping = {
            variable
            for nested in self._uses
            if isinstance(nested, Closure) and nested not in self.on_stack
            for variable in self.of(nested)
        }
        self._made_self = body.self_variable if body.makes_self else None
        self._delegates = body.delegates

    def of(self, nested: Nested) -> list[Variable]:
        uses = self._uses[nested]
        return [variable for variable in uses.mentioned if variable not in uses.declared]

    def home(self, variable: Variable) -> Home:
        if variable is self._made_self:
            is_object = isinstance(variable.type, NominalType) and variable.type.decl.is_reference
            if is_object and not self._delegates:
                return Home.CONSTANT
        elif variable.is_inout:
            return Home.ADDRESS
        elif not variable.is_mutable:
            return Home.CONSTANT
        return Home.BOX if variable in self._escaping else Home.ADDRESS

    def _visit(self, node: object, uses: _Uses) -> None:
        match node:
            case checked.Local():
                uses.mentioned[node.variable] = None
                return
            case checked.Unresolved():
                return  # its parts are never run
            case checked.Bind() | checked.TestPattern():
                uses.declared.add(node.variable)
            case Closure():
                self._visit_closure(node, uses)
                return
            case checked.LocalFunction():
                self.local_functions[node.body.decl] = node.body
                uses = self._uses[node.body.decl] = _Uses(declared=set(node.body.parameters))
            case checked.Call():
                uses.reached.append(node.callee.function)
                self._note_closure_arguments(node)
            case checked.Apply() if isinstance(node.function, Closure):
                self.on_stack.add(node.function)
        for child in traversal.children(node):
            self._visit(child, uses)

    def _visit_closure(self, closure: Closure, outer: _Uses) -> None:
        for entry in closure.captures:
            self._visit(entry, outer)
        outer.reached.append(closure)
        inner = self._uses[closure] = _Uses(declared=set(closure.parameters))
        self._visit(closure.body, inner)

    def _note_closure_arguments(self, call: checked.Call) -> None:
        for index, argument in enumerate(call.arguments):
            if isinstance(argument, Closure) and self._cannot_escape(call.callee.function, index):
                self.on_stack.add(argument)

    def _cannot_escape(self, callee: FunctionDecl, index: int) -> bool:
        parameters = signature(self.program, callee).parameters
        if index >= len(parameters) or (written := parameters[index].syntax) is None:
            return False
        if not isinstance(parameters[index].type, FunctionType):
            return False
        node = written.type
        while isinstance(node, tree.AttributedType):
            if any(attribute.name == "escaping" for attribute in node.attributes):
                return False
            node = node.base
        # An alias may hide `@escaping`, or stand for a generic argument.
        return isinstance(node, tree.FunctionType)

    def _close_over_calls(self) -> None:
        """Local functions may call each other, so this is a fixed point."""
        has_grown = True
        while has_grown:
            has_grown = False
            for uses in self._uses.values():
                before = len(uses.mentioned)
                for nested in uses.reached:
                    if nested in self._uses:
                        uses.mentioned.update(dict.fromkeys(self.of(nested)))
                has_grown |= len(uses.mentioned) > before
