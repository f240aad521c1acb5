"""The state of one function while it is lowered: its variables, and what each exit must clean up.

Invariant: an owned value is on the stack of cleanups from the moment it is made until it is
consumed, so whichever way control leaves, by an error, a nil in a chain or a jump, it is destroyed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import CheckedBody, Variable
from actorlens_analysis.semantics import classes
from actorlens_analysis.semantics.declarations import Decl, PropertyDecl
from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.storage import stored_properties
from actorlens_analysis.semantics.types import ExistentialType, NominalType, Type
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, address_of, owned
from actorlens_codegen.ir.model import UNIT, Block, Function, Ownership, Site, Value
from actorlens_codegen.lowering.captures import Captures, Home, Nested
from actorlens_codegen.lowering.isolation import Isolation, Place, only_forwards

BOX = ExistentialType(is_class_bound=True)  # a box is a reference to an object of no named class


class NotLowerableError(Exception):
    """The expression at hand becomes a stop that gives this reason."""


@dataclass(slots=True, eq=False)
class Cleanup:
    value: Value | None = None  # to destroy, unless there is an action
    action: Callable[[], object] | None = None
    is_temporary: bool = False  # whoever consumes the value may take it instead of a copy


@dataclass(frozen=True, slots=True)
class Exit:
    """A block, and how many cleanups are still pending there."""

    block: Block
    depth: int


@dataclass(frozen=True, slots=True)
class Binding:
    home: Home
    value: Value  # the constant, the address or the box


@dataclass(slots=True)
class Unit:
    """What a body shares with its closures and local functions."""

    body: CheckedBody
    captures: Captures
    nested: dict[checked.Closure | Decl, Function] = field(default_factory=dict)
    isolations: dict[Nested, Isolation] | None = None  # found once an `async` one needs its own


class Frame(Builder):
    def __init__(self, program: Program, unit: Unit, function: Function, decl: Decl) -> None:
        super().__init__(program, function)
        self.unit = unit
        self.decl = decl
        self.variables: dict[Variable, Binding] = {}
        self.cleanups: list[Cleanup | None] = []  # None where a value has been consumed
        self.handler = Exit(self.rethrowing_block(), 0) if function.throws else None
        self.nil_exit: Exit | None = None
        self.produce_exit: Exit | None = None
        self.jump_exits: dict[tuple[checked.Label, bool], Exit] = {}
        self.fall_through: Callable[[], None] | None = None
        self.assigned_flags: dict[PropertyDecl | None, Value] = {}  # None for `super.init`
        self.is_announced: Value | None = None  # in a distributed actor's async initializer
        self.expression: checked.Expression | None = None  # the latest that was begun
        self.evaluated: dict[checked.Expression, Value] = {}  # ahead of their turn
        self.isolation: Isolation = Place.CALLERS
        self.executor: Value | None = None  # of an `async` function that has a place of its own
        self.is_awaited = False
        self._unwinding: dict[tuple[Block, Cleanup], Block] = {}
        # Where a body only passes a call on, the caller's position says more.
        function.has_sites = decl.file.is_users and not only_forwards(decl)
        inlining = decl.attribute("inline")
        function.is_rare = inlining is not None and inlining.argument_text == "never"

    def add(self, op: ir.Op) -> Value:
        if site := self.site(self.expression) if self.expression else self.own_site():
            self.function.origins[op] = site
        return super().add(op)

    def site(self, node: checked.Expression | checked.Switch) -> Site | None:
        return Site(self.decl, node.start, node.end) if self.function.has_sites else None

    def own_site(self) -> Site | None:
        name = self.decl.name_node
        return Site(self.decl, name.start, name.end) if self.function.has_sites else None

    def unsupported(self, reason: str, site: Site | None, subject: Type) -> Value:
        """Returns a stand-in, for the unreachable code that follows."""
        self.end(ir.Stop(UNIT, reason, is_trap=False, site=site))
        return Value(subject, Ownership.BORROWED)

    def is_direct(self, access: checked.Access) -> bool:
        """A stored property that a subclass overrides is reached through its accessors."""
        if not access.is_direct or access.is_exact or not classes.is_overridable(access.storage):
            return access.is_direct
        return not classes.is_overridden(self.program, access.storage)

    # Ownership

    @property
    def depth(self) -> int:
        return len(self.cleanups)

    def manage(self, value: Value) -> Value:
        if value.needs_consuming:
            self.cleanups.append(Cleanup(value, is_temporary=True))
        return value

    def defer(self, action: Callable[[], object]) -> None:
        self.cleanups.append(Cleanup(action=action))

    def temporary(self, value: Value) -> Cleanup | None:
        if value.needs_consuming:
            for cleanup in reversed(self.cleanups):
                if cleanup is not None and cleanup.value is value and cleanup.is_temporary:
                    return cleanup
        return None

    def pin(self, value: Value) -> Cleanup | None:
        """Keeps a temporary that will be used more than once from being taken."""
        if cleanup := self.temporary(value):
            cleanup.is_temporary = False
        return cleanup

    def cancel(self, cleanup: Cleanup) -> None:
        self.cleanups[self.cleanups.index(cleanup)] = None

    def consume(self, value: Value) -> Value:
        """The value itself if it is a temporary, or else a copy. The caller must consume it
        next."""
        if cleanup := self.temporary(value):
            self.cancel(cleanup)
            return value
        return self.copy(value)

    # Leaving scopes

    def exit_here(self, *parameters: Type) -> Exit:
        return Exit(Block(tuple(map(owned, parameters))), self.depth)

    def run_cleanups(self, depth: int) -> None:
        """For a path that leaves. The cleanups stay pending for the paths that do not."""
        for index in reversed(range(depth, self.depth)):
            self._run(index)

    def close(self, depth: int) -> None:
        self.run_cleanups(depth)
        del self.cleanups[depth:]

    @contextmanager
    def scope(self) -> Iterator[None]:
        depth = self.depth
        yield
        self.close(depth)

    def leave(self, destination: Exit, *arguments: Value) -> None:
        self.run_cleanups(destination.depth)
        self.jump(destination.block, *arguments)

    def unwinding(self, destination: Exit) -> Block:
        """A block that leaves for the exit. Paths share what they have in common, so a run of calls
        that can throw costs one block each, and not one for each value alive."""
        resume, target = self.block, destination.block
        for index in range(destination.depth, self.depth):
            if (cleanup := self.cleanups[index]) is None:
                continue
            if (block := self._unwinding.get((target, cleanup))) is None:
                block = self.block = Block(tuple(owned(each.type) for each in target.parameters))
                self._run(index)
                self.jump(target, *block.parameters)
                self._unwinding[target, cleanup] = block
            target = block
        self.block = resume
        return target

    def error_edge(self, throws: bool) -> Block | None:
        return self.unwinding(self.handler) if throws and self.handler else None

    def throw(self, error: Value) -> None:
        if self.handler is None:
            self.end(ir.Stop(UNIT, "an error was thrown where none may be", is_trap=True))
        else:
            self.jump(self.unwinding(self.handler), error)

    def _run(self, index: int) -> None:
        cleanup = self.cleanups[index]
        if cleanup is None:
            return
        if cleanup.action is None:
            assert cleanup.value is not None
            self.destroy(cleanup.value)
            return
        pending, handler = self.cleanups, self.handler
        self.cleanups, self.handler = pending[:index], None
        cleanup.action()
        self.cleanups, self.handler = pending, handler

    # Variables

    def declare(self, variable: Variable, initial: Value | None) -> None:
        """Consumes the initial value."""
        home = self.unit.captures.home(variable)
        if variable.ownership and initial is not None:
            holder = self.slot(self.stored_type(variable), None)
            self.add(ir.StoreWeakly(UNIT, self.reference_in(holder, variable), initial))
            self.destroy(initial)
            initial = self.take_slot(holder)
        value = self.house(variable, home, initial)
        self.variables[variable] = Binding(home, value)
        self.pin(value)

    def stored_type(self, variable: Variable) -> Type:
        if variable.ownership is None:
            return variable.type
        return library_type(
            self.program, "_Weak" if variable.ownership == "weak" else "_Unowned", variable.type
        )

    def reference_in(self, holder: Value, variable: Variable) -> Value:
        """The `weak` or `unowned` reference in what such a variable is stored as."""
        assert isinstance(holder.type, NominalType)
        (only,) = stored_properties(self.program, holder.type.decl)
        return self.element(holder, only, variable.type)

    def house(self, variable: Variable, home: Home, initial: Value | None) -> Value:
        if home is Home.BOX:
            return self.manage(
                self.add(ir.MakeBox(owned(BOX), self.stored_type(variable), initial))
            )
        if home is Home.ADDRESS or initial is None:
            return self.manage(self.slot(self.stored_type(variable), initial))
        return self.manage(initial)

    def binding(self, variable: Variable) -> Binding:
        if variable not in self.variables:
            raise NotLowerableError(f"'{variable.name}' cannot be reached from here")
        return self.variables[variable]

    def variable(self, variable: Variable) -> Value:
        """Its address, or its value if it is a constant."""
        binding = self.binding(variable)
        if binding.home is Home.BOX:
            return self.add(ir.BoxAddress(address_of(self.stored_type(variable)), binding.value))
        return binding.value

    def capture(self, variable: Variable) -> Value:
        binding, home = self.binding(variable), self.unit.captures.home(variable)
        if binding.home is home:
            return binding.value
        # A `case var` is only borrowed while its `where` clause runs.
        return self.house(variable, home, self.copy(binding.value))
