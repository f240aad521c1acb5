"""What one body does with distributed actors, and what each use asks of the code around it.

Invariant: only what is certain is listed. Like swiftc, it says nothing else of a statement that
has a type error.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from actorlens_analysis.inference import (
    certainty,
    checked,
    isolation,
    result_builders,
    rewriting,
    surroundings,
    traversal,
)
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.inference.effects import Effects, declared_effects
from actorlens_analysis.inference.isolation import Standing
from actorlens_analysis.inference.surroundings import Surroundings
from actorlens_analysis.semantics import conformance, generics, signatures
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, PropertyDecl, ancestors
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import FunctionType, first_unknown, walk
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


_NOWHERE = -1
_CHILD_TASK = Surroundings("an 'async let'")


class Breach(Enum):
    """A use that no mark can make valid."""

    SYNCHRONOUS = auto()  # it must wait for the actor, in code that is not async
    LOCAL_METHOD = auto()
    LOCAL_STATE = auto()
    MUTATION = auto()
    KEY_PATH = auto()
    METHOD_VALUE = auto()


class Context(NamedTuple):
    place: Surroundings
    standings: isolation.Standings
    try_mark: checked.Marked | None = None  # the nearest ones that cover it
    await_mark: checked.Marked | None = None
    anchor: int = _NOWHERE  # the start of the whole expression, where `await` goes
    try_anchor: int = _NOWHERE  # the same, but outside any autoclosure
    is_async_let: bool = False
    is_mutated: bool = False


@dataclass(slots=True)
class Use:
    """A call, an access, or the read of an `async let`."""

    expression: checked.Expression
    name: tree.Node
    title: str
    member: Decl | None
    context: Context
    effects: Effects  # with those that reaching the actor adds
    standing: Standing = Standing.ISOLATED
    breach: Breach | None = None

    @property
    def lacks_try(self) -> bool:
        return self.effects.throws and not (self.context.try_mark or self.context.is_async_let)

    @property
    def lacks_await(self) -> bool:
        return self.effects.is_async and not (self.context.await_mark or self.context.is_async_let)


@dataclass(slots=True)
class Survey:
    function: FunctionDecl
    uses: list[Use] = field(default_factory=list)
    faults: list[checked.Fault] = field(default_factory=list)
    # Each `await` in synchronous code, with no async use under it that would take the blame.
    idle_awaits: list[tuple[checked.Marked, Surroundings]] = field(default_factory=list)
    local_types: tuple[Decl, ...] = ()
    concerns_actors: bool = False


@query
def survey(program: Program, function: FunctionDecl) -> Survey:
    body, found = checked_body(program, function), Survey(function)
    if body is None:
        return found
    found.local_types = body.local_types
    is_inside = any(isolation.is_actors_member(program, each) for each in ancestors(function))
    walker = _Walker(program, found, is_inside)
    if is_inside or walker.touches_actor(body.block):
        found.concerns_actors = True
        place = surroundings.of_function(program, function) if walker.is_plain else None
        standings = isolation.standings_in(program, body)
        walker.visit(body.block, Context(place or surroundings.UNKNOWN, standings))
    return found


class _Walker:
    def __init__(self, program: Program, found: Survey, is_inside_actor: bool) -> None:
        self._program, self._found, self._is_inside_actor = program, found, is_inside_actor
        self._function = function = found.function
        # Recovery may put statements in the wrong blocks.
        self.is_plain = not (isinstance(function.body, tree.Body) and function.body.parse()[1])
        is_rewritten = rewriting.why_rewritten(program, function) or result_builders.of_function(
            program, function
        )
        self._trusts_faults = self.is_plain and not is_rewritten
        self._async_lets: dict[checked.Variable, Effects] = {}
        self._spoiled: set[checked.Variable] = set()  # by a type error in their declaration

    def touches_actor(self, node: object) -> bool:
        expressions = (e for e in traversal.descendants(node) if isinstance(e, checked.Expression))
        return any(map(self._holds_actor, expressions))

    def _holds_actor(self, value: checked.Expression) -> bool:
        return any(isolation.is_actor(self._program, t, self._function) for t in walk(value.type))

    def visit(self, node: object, context: Context) -> None:
        if not isinstance(node, checked.Expression):
            self._statement(node, context)
        elif context.anchor != _NOWHERE:
            self._expression(node, context)
        elif context.try_anchor != _NOWHERE:
            self._expression(node, context._replace(anchor=node.start))
        elif not self._is_ill_typed(node):
            self._expression(node, context._replace(anchor=node.start, try_anchor=node.start))

    def _children(self, node: object, context: Context) -> None:
        for child in traversal.children(node):
            self.visit(child, context)

    def _is_ill_typed(self, node: checked.Expression) -> bool:
        faults: list[checked.Fault] = []
        if self._trusts_faults:
            _gather_faults(node, faults)
        if faults and (self._is_inside_actor or self.touches_actor(node)):
            self._found.faults += faults
        return bool(faults) or self._is_spoiled(node)

    def _is_spoiled(self, node: object) -> bool:
        return bool(self._spoiled) and any(
            isinstance(each, checked.Local) and each.variable in self._spoiled
            for each in traversal.descendants(node)
        )

    def _statement(self, node: object, context: Context) -> None:
        program, place = self._program, context.place
        match node:
            case checked.TestPattern():
                pass  # Swift checks little inside a pattern.
            case checked.Declare(is_async=True):
                self._async_let(node, context)
            case checked.Declare() | checked.Match():
                before = len(self._found.faults)
                self._children(node, context)
                if len(self._found.faults) > before or self._is_spoiled(node.value):
                    self._spoiled.update(v for v in _bound(node.pattern) if first_unknown(v.type))
            case checked.LocalFunction(body):
                assert isinstance(body.decl, FunctionDecl)
                standings = isolation.inside_local_function(program, context.standings, body)
                inner = Context(surroundings.of_function(program, body.decl), standings)
                self.visit(body.block, inner)
            case checked.Defer():
                self.visit(node.body, Context(surroundings.closed("'defer'"), context.standings))
            case checked.Do():
                self.visit(
                    node.body, context._replace(place=surroundings.of_do(program, place, node))
                )
                # The clause is no function of its own, so the actor is still reached by suspending.
                condition = replace(
                    surroundings.closed("a 'catch' clause"), is_async=place.is_async
                )
                for arm in node.catches:
                    for _, guard in arm.items:
                        self.visit(guard, context._replace(place=condition))
                    self.visit(arm.body, context._replace(place=surroundings.of_catch(place)))
            case _:
                self._children(node, context)

    def _async_let(self, node: checked.Declare, context: Context) -> None:
        """The call needs no mark; each read of its result does."""
        standings, first = isolation.apart(context.standings), len(self._found.uses)
        self.visit(node.value, Context(_CHILD_TASK, standings, is_async_let=True))
        thrown = (
            use.effects
            for use in self._found.uses[first:]
            if use.context.place is _CHILD_TASK
            and use.effects.throws
            # swiftc does not see that reading a distributed property can fail here.
            and not isinstance(use.expression, checked.Access)
        )
        effects = replace(next(thrown, Effects()), is_async=True)
        self._async_lets.update(dict.fromkeys(_bound(node.pattern), effects))
        if node.value is not None and not context.place.is_async:
            name = tree.Node(node.value.start, node.value.end)
            marked = context._replace(is_async_let=True)
            self._found.uses.append(Use(node.value, name, "async let", None, marked, Effects(True)))

    def _expression(self, node: checked.Expression, context: Context) -> None:
        given = context
        context = context._replace(is_mutated=False) if context.is_mutated else context
        match node:
            case checked.Call():
                self._member(node, node.callee.function, context)
                self._children(node, context)
            case checked.Access():
                self._member(node, node.storage, given)
                if node.receiver is not None:
                    is_part = given.is_mutated and self._is_value(node.receiver)
                    self.visit(node.receiver, given if is_part else context)
                for index in node.indices:
                    self.visit(index, context)
            case checked.Local():
                if effects := self._async_lets.get(node.variable):
                    name, title = tree.Node(node.start, node.end), node.variable.name
                    self._found.uses.append(Use(node, name, title, None, context, effects))
            case checked.Unresolved(is_macro=True):
                pass
            case checked.Unresolved(may_be_autoclosure=True):
                self._children(node, context._replace(place=surroundings.UNKNOWN))
            case checked.Marked():
                self._marked(node, context)
            case checked.Assign():
                context = context._replace(anchor=_NOWHERE, try_anchor=_NOWHERE)
                self.visit(node.place, context._replace(is_mutated=True))
                self.visit(node.value, context)
            case checked.InOut():
                self.visit(node.place, context._replace(is_mutated=True))
            case checked.TupleElement() | checked.ForceUnwrap() | checked.ChainUnwrap():
                self._children(node, given)
            case checked.BlockExpression(is_written=True):
                self._children(node, context._replace(anchor=_NOWHERE, try_anchor=_NOWHERE))
            case checked.Conditional(is_operator=True):
                self.visit(node.condition, context)
                right = replace(context.place, name="an autoclosure", is_async=False, function=None)
                for branch in (node.then, node.otherwise):
                    self.visit(branch, context._replace(place=right))
            case checked.Closure():
                self._closure(node, context)
            case checked.Apply():
                self._application(node, context)
                self._children(node, context)
            case _:
                self._children(node, context)

    def _is_value(self, receiver: checked.Expression) -> bool:
        scope = generics.generic_scope(self._function)
        return not (
            first_unknown(receiver.type)
            or conformance.is_object(self._program, receiver.type, scope)
        )

    def _marked(self, node: checked.Marked, context: Context) -> None:
        if node.keyword != "await":
            place = context.place if node.keyword == "try" else surroundings.handling(context.place)
            self.visit(node.operand, context._replace(try_mark=node, place=place))
            return
        first, place = len(self._found.uses), context.place
        self.visit(node.operand, context._replace(await_mark=node))
        inside = [use for use in self._found.uses[first:] if use.context.await_mark is node]
        if inside and not place.can_await and not any(use.effects.is_async for use in inside):
            self._found.idle_awaits.append((node, place))

    def _closure(self, node: checked.Closure, context: Context) -> None:
        for capture in node.captures:
            self.visit(capture, context)
        match node.form:
            case checked.Form.AUTOCLOSURE:
                place = surroundings.of_closure(self._program, node)
                self.visit(
                    node.body, context._replace(place=place, await_mark=None, anchor=_NOWHERE)
                )
            case checked.Form.WRITTEN | checked.Form.UNPLACED:
                place = surroundings.of_closure(self._program, node)
                standings = isolation.inside_closure(context.standings, node)
                self.visit(node.body, Context(place, standings))
            case checked.Form.KEY_PATH:
                for each in traversal.descendants(node.body):
                    if isinstance(each, checked.Access):
                        self._reference(each, each.storage, context, Breach.KEY_PATH)
            case checked.Form.FUNCTION_VALUE if node.captures and node.captures[0].value:
                calls = (e for e in traversal.descendants(node.body) if isinstance(e, checked.Call))
                call = next((each for each in calls if each.name), None)
                standing = isolation.standing_of(context.standings, node.captures[0].value)
                if call and (
                    standing is Standing.REMOTE
                    or (standing is Standing.LOCAL and not call.is_async)
                ):
                    self._reference(call, call.callee.function, context, Breach.METHOD_VALUE)

    def _reference(
        self, node: checked.Call | checked.Access, member: Decl, context: Context, breach: Breach
    ) -> None:
        if node.name and isolation.is_isolated(self._program, member):
            use = Use(node, node.name, member.full_name, member, context, Effects(), breach=breach)
            self._found.uses.append(use)

    def _application(self, node: checked.Apply, context: Context) -> None:
        function = node.function
        is_plain = isinstance(function, checked.Local | checked.Closure)
        if is_plain and certainty.sees_all_modules(self._program, self._function.module):
            assert isinstance(function.type, FunctionType)
            title = function.variable.name if isinstance(function, checked.Local) else "{ ... }"
            effects = Effects(function.type.is_async, function.type.throws)
            name = tree.Node(function.start, function.end)
            self._found.uses.append(Use(node, name, title, None, context, effects))

    def _member(self, node: checked.Call | checked.Access, member: Decl, context: Context) -> None:
        if node.name is None:
            return
        program = self._program
        standing = self._standing(node, member, context)
        if standing is Standing.ISOLATED and not self._is_declaration_sure(node, member):
            return
        effects, breach = declared_effects(program, node, member), None
        if standing is not Standing.ISOLATED:
            is_remote = standing is Standing.REMOTE
            breach = _breach(node, member, context, effects, is_remote)
            if is_remote and member.is_distributed:
                effects = Effects(effects.is_async, throws=True, is_any_error=True)
            if breach is None:
                effects = replace(effects, is_async=True)
        use = Use(node, node.name, member.full_name, member, context, effects, standing, breach)
        self._found.uses.append(use)

    def _standing(
        self, node: checked.Call | checked.Access, member: Decl, context: Context
    ) -> Standing:
        """To the actor that the member runs on, as `ISOLATED`, `LOCAL` or `REMOTE`."""
        position, actor = isolation.isolated_parameter(member), node.receiver
        if position is not None and isinstance(node, checked.Call):
            actor = node.arguments[position]
            if not isolation.is_actor(self._program, actor.type, self._function):
                return Standing.ISOLATED
        elif not isolation.is_isolated(self._program, member):
            return Standing.ISOLATED
        if actor is None or member.attribute("preconcurrency"):
            return Standing.ISOLATED
        standing = isolation.standing_of(context.standings, actor)
        if standing is Standing.OWNS_STORAGE:
            is_stored = isinstance(member, PropertyDecl) and member.is_stored
            standing = Standing.ISOLATED if is_stored else Standing.REMOTE
        if standing is Standing.REMOTE and isinstance(member, PropertyDecl):
            # Swift 5 only warns about a property that holds a function.
            held = signatures.property_type(self._program, member)
            return Standing.ISOLATED if isinstance(held, FunctionType) else standing
        return Standing.ISOLATED if standing is Standing.UNREADY else standing

    def _is_declaration_sure(self, node: checked.Call | checked.Access, member: Decl) -> bool:
        """Whether the declared effects are those of what the compiler would choose."""
        if member.is_requirement and not certainty.is_abstract(node.receiver):
            return False  # its witness may have fewer
        is_instances = node.receiver is not None or member.name == "resolve"
        if is_instances and isolation.is_actors_member(self._program, member):
            return True
        # The rest of the library is too partial, but a call of it may still pass an error on.
        is_partial = member.module.is_library and member.module.name != "_Concurrency"
        if is_partial and not any(isinstance(e, checked.Closure) for e in traversal.children(node)):
            return False
        return certainty.sees_all_modules(self._program, self._function.module)


def _breach(
    node: checked.Expression, member: Decl, context: Context, declared: Effects, is_remote: bool
) -> Breach | None:
    is_local_only = is_remote and not member.is_distributed
    if isinstance(node, checked.Access) and is_local_only:
        return Breach.LOCAL_STATE
    if context.is_mutated:
        return Breach.MUTATION
    if is_local_only:
        return Breach.LOCAL_METHOD
    return None if declared.is_async or context.place.is_async else Breach.SYNCHRONOUS


def _bound(pattern: checked.Pattern) -> list[checked.Variable]:
    return [e.variable for e in traversal.descendants(pattern) if isinstance(e, checked.Bind)]


def _gather_faults(node: object, found: list[checked.Fault]) -> None:
    """swiftc gives a closure up at its first statement that has any."""
    if isinstance(node, checked.Unresolved):
        if node.is_macro:
            return
        found += node.faults
    before = len(found)
    for child in traversal.children(node):
        _gather_faults(child, found)
        if len(found) > before and isinstance(node, checked.Block):
            return
