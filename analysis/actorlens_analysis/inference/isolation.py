"""The uses of distributed members that leave the caller's isolation, and how each is marked.

Invariant: where the caller's isolation cannot be told, the use is not listed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from typing import TYPE_CHECKING

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics import attributes, signatures
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    Location,
    NominalDecl,
    SourceFile,
    ancestors,
)
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import FunctionType

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_RUNTIME_ENTRIES = ("resolve", "whenLocal")
_WORD = re.compile(r"[\w\U0001f000-\U0001ffff]+")


class _Self(Enum):
    ISOLATED = auto()  # or not known to be otherwise
    LOCAL = auto()  # captured from isolated code, so it is no proxy
    MAYBE_REMOTE = auto()


@dataclass(frozen=True, slots=True)
class Crossing:
    caller: FunctionDecl
    use: checked.Expression  # a call, an access, or the read of an `async let`
    member: Decl
    may_be_remote: bool  # otherwise the actor is known to be in this process
    has_try: bool
    has_await: bool
    statement_start: int  # of the whole expression around it, where `await` usually goes

    @property
    def notes(self) -> tuple[Note, ...]:
        if not self.member.file.is_users:
            return ()
        return (Note(f"'{self.member.full_name}' is distributed", self.member.location),)

    @property
    def location(self) -> Location:
        return self.caller.locate(self.use.start, self.use.end)


@dataclass(frozen=True, slots=True)
class _Context:
    own: checked.Variable | None
    isolation: _Self
    has_try: bool = False
    has_await: bool = False
    anchor: int | None = None

    def fresh(self, isolation: _Self | None = None) -> _Context:
        return _Context(self.own, isolation or self.isolation)


def crossings_in(program: Program, file: SourceFile) -> Iterator[Crossing]:
    for function in functions_in(file.members):
        # Most bodies name no distributed member, and need not be checked at all.
        words = _words(program, function)
        if any(program.distributed_names[word] or word in _RUNTIME_ENTRIES for word in words):
            yield from crossings(program, function)


@query
def _words(program: Program, function: FunctionDecl) -> frozenset[str]:
    program.queries.watch(("body", function))
    assert function.body is not None
    return frozenset(_WORD.findall(function.locate_node(function.body).text))


def functions_in(decls: list[Decl]) -> Iterator[FunctionDecl]:
    for decl in decls:
        if isinstance(decl, FunctionDecl) and decl.body is not None:
            yield decl
        yield from functions_in(decl.members)


@query
def crossings(program: Program, function: FunctionDecl) -> tuple[Crossing, ...]:
    body = checked_body(program, function)
    # Swift 5 asks for no marks in a default argument, and no version does in a pattern.
    if body is None or function.kind is FunctionKind.DEFAULT_ARGUMENT:
        return ()
    is_nonisolated = any(_is_outside_actor(program, each) for each in _member_chain(function))
    is_special = function.kind in (FunctionKind.INITIALIZER, FunctionKind.DEINITIALIZER)
    isolation = _Self.MAYBE_REMOTE if is_nonisolated and not is_special else _Self.ISOLATED
    finder = _Finder(program, function)
    finder.visit(body.block, _Context(body.self_variable, isolation))
    nested = (crossings(program, each) for each in functions_in(list(body.local_types)))
    return (*finder.found, *(crossing for each in nested for crossing in each))


def _is_outside_actor(program: Program, decl: Decl) -> bool:
    return bool(
        "nonisolated" in decl.modifiers
        or decl.attribute("MainActor")
        or attributes.type_marked(program, decl, "globalActor")
    )


def _member_chain(function: FunctionDecl) -> list[Decl]:
    """The function, the property whose accessor it is, and the extension that holds either."""
    return list(takewhile(lambda each: not isinstance(each, NominalDecl), ancestors(function)))


class _Finder:
    def __init__(self, program: Program, function: FunctionDecl) -> None:
        self._program, self._function = program, function
        self.found: list[Crossing] = []
        self._pending: dict[checked.Variable, Decl] = {}  # each `async let` of a remote call

    def visit(self, node: object, context: _Context) -> None:
        if isinstance(node, checked.Expression) and context.anchor is None:
            context = replace(context, anchor=node.start)
        match node:
            case checked.Unresolved(is_macro=True) | checked.TestPattern():
                return
            case checked.Marked(keyword="await"):
                context = replace(context, has_await=True)
            case checked.Marked():
                context = replace(context, has_try=True)
            case checked.Declare(is_async=True):
                self._async_let(node, context)
                return
            case checked.Assign() | checked.BlockExpression(is_written=True):
                context = replace(context, anchor=None)
            case checked.LocalFunction():
                context = context.fresh()
            case checked.Closure():
                self._closure(node, context, is_detached="Sendable" in node.attributes)
                return
            case checked.Call():
                self._note(node, node.callee.function, context)
                self._call(node, context)
                return
            case checked.Local(variable=variable) if variable in self._pending:
                self._record(node, self._pending[variable], context)
            case checked.Access():
                self._note(node, node.storage, context)
        for child in traversal.children(node):
            self.visit(child, context)

    def _async_let(self, node: checked.Declare, context: _Context) -> None:
        """The call needs no mark; each read of its result does."""
        first = len(self.found)
        self.visit(node.value, replace(context, has_try=True, has_await=True))
        inside_closures = {
            part
            for each in traversal.descendants(node.value)
            if isinstance(each, checked.Closure)
            for part in traversal.descendants(each)
        }
        is_handled = any(
            isinstance(each, checked.Marked) and each.keyword in ("try?", "try!")
            for each in traversal.descendants(node.value)
        )
        for crossing in self.found[first:]:
            if crossing.may_be_remote and crossing.use not in inside_closures and not is_handled:
                bound = traversal.descendants(node.pattern)
                self._pending.update(
                    (b.variable, crossing.member) for b in bound if isinstance(b, checked.Bind)
                )

    def _call(self, call: checked.Call, context: _Context) -> None:
        if call.receiver is not None:
            self.visit(call.receiver, context)
        parameters = signatures.signature(self._program, call.callee.function).parameters
        for parameter, argument in zip(parameters, call.arguments, strict=True):
            if isinstance(argument, checked.Closure):
                self._closure(argument, context, is_detached=_detaches(parameter))
            else:
                self.visit(argument, context)

    def _closure(self, closure: checked.Closure, context: _Context, *, is_detached: bool) -> None:
        for capture in closure.captures:
            self.visit(capture, context)
        if closure.is_implicit:
            # An autoclosure is covered by the marks around it. A wrapper holds no written call.
            if not closure.parameters and not closure.captures:
                self.visit(closure.body, context)
            return
        is_detached |= "MainActor" in closure.attributes
        leaves_actor = is_detached and context.isolation is _Self.ISOLATED and self._is_method
        self.visit(closure.body, context.fresh(_Self.LOCAL if leaves_actor else None))

    @property
    def _is_method(self) -> bool:
        return self._function.kind is FunctionKind.FUNCTION

    def _note(self, use: checked.Call | checked.Access, member: Decl, context: _Context) -> None:
        if member.name in _RUNTIME_ENTRIES and member.module.is_library:
            self._note_runtime_entry(use, member, context)
        if not member.is_distributed or use.receiver is None:
            return
        variable = _root_variable(use.receiver)
        isolation = _Self.MAYBE_REMOTE
        if variable is not None and variable.is_isolated:
            isolation = _Self.ISOLATED
        elif variable is not None and variable is context.own:
            isolation = context.isolation
        if isolation is not _Self.ISOLATED:
            self._record(use, member, context, may_be_remote=isolation is _Self.MAYBE_REMOTE)

    def _note_runtime_entry(self, use: checked.Expression, member: Decl, context: _Context) -> None:
        """These declare their effects, so only the ones they have can be missing."""
        if isinstance(use, checked.Call) and member.module.name == "Distributed":
            has_try = context.has_try or member.name != "resolve"
            has_await = context.has_await or not use.is_async
            self._record(use, member, replace(context, has_try=has_try, has_await=has_await))

    def _record(
        self, use: checked.Expression, member: Decl, context: _Context, may_be_remote: bool = True
    ) -> None:
        marks = context.has_try, context.has_await
        anchor = min(use.start, use.start if context.anchor is None else context.anchor)
        self.found.append(Crossing(self._function, use, member, may_be_remote, *marks, anchor))


def _detaches(parameter: signatures.Parameter) -> bool:
    """Whether a closure passed here runs outside its creator's isolation."""
    if not isinstance(parameter.type, FunctionType):
        return False
    marks = set(parameter.type.attributes)
    marks.update(each.name for each in (parameter.syntax.attributes if parameter.syntax else ()))
    return bool(marks & {"Sendable", "sending"}) and "_inheritActorContext" not in marks


def _root_variable(receiver: checked.Expression) -> checked.Variable | None:
    wrappers = (checked.Convert, checked.ForceUnwrap, checked.ChainUnwrap, checked.Marked)
    while isinstance(receiver, wrappers):
        receiver = receiver.operand
    return receiver.variable if isinstance(receiver, checked.Local) else None
