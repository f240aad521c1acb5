"""What the code around a call lets it do: whether it may suspend, and where its errors go."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import PurePath
from typing import TYPE_CHECKING

from actorlens_analysis.inference import checked
from actorlens_analysis.semantics import attributes, signatures
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, SourceFile
from actorlens_analysis.semantics.library import error_type
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import FunctionType, Type, first_unknown, is_library_type
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


class Errors(Enum):
    HANDLED = auto()  # or not known to be otherwise
    UNHANDLED = auto()  # though a `throws` or a `catch` could change that
    FORBIDDEN = auto()
    ONLY_RETHROWN = auto()
    ONLY_TYPED = auto()


@dataclass(frozen=True, slots=True)
class Surroundings:
    name: str  # for messages: `'run()'`, `this closure`, `a 'defer' block`
    is_async: bool = True  # or not known to be otherwise
    errors: Errors = Errors.HANDLED
    thrown: Type | None = None  # the only type that may be thrown
    forbids_await: bool = False  # by its nature, so that nothing could be declared `async`
    function: FunctionDecl | None = None  # whose effects these are
    partial_catch_end: int | None = None  # of the last `do` whose clauses may miss an error

    @property
    def can_await(self) -> bool:
        return self.is_async and not self.forbids_await


UNKNOWN = Surroundings("this code")


def closed(name: str) -> Surroundings:
    return Surroundings(name, False, Errors.FORBIDDEN, forbids_await=True)


def _throwing(program: Program, place: Surroundings, thrown: Type | None) -> Surroundings:
    if thrown is None or thrown == error_type(program) or first_unknown(thrown):
        return place
    return replace(place, errors=Errors.ONLY_TYPED, thrown=thrown)


@query
def _is_script(program: Program, file: SourceFile) -> bool:
    program.queries.watch(("members", file))
    kinds = (each.kind for each in file.members if isinstance(each, FunctionDecl))
    return PurePath(file.path).name == "main.swift" or FunctionKind.TOP_LEVEL_CODE in kinds


def of_function(program: Program, function: FunctionDecl) -> Surroundings:
    if function.kind is FunctionKind.DEFAULT_ARGUMENT:
        return closed("a default value")
    if function.kind is FunctionKind.INITIAL_VALUE:
        is_global = function.parent is not None and function.parent.parent is None
        is_code = is_global and _is_script(program, function.file)
        return UNKNOWN if is_code else closed("an initial value")
    # A macro may move the body into a task. Swift Testing's does not.
    if attributes.attached_macro(program, function) not in (None, "Test"):
        return UNKNOWN
    signature = signatures.signature(program, function)
    errors = Errors.HANDLED if signature.throws else Errors.UNHANDLED
    if getattr(function.syntax, "effects", tree.NO_EFFECTS).throws == "rethrows":
        errors = Errors.ONLY_RETHROWN
    place = Surroundings(f"'{function.full_name}'", signature.is_async, errors, function=function)
    return _throwing(program, place, signature.thrown)


def of_closure(program: Program, closure: checked.Closure) -> Surroundings:
    assert isinstance(closure.type, FunctionType)
    is_async, throws = closure.type.is_async, closure.type.throws
    if closure.form is checked.Form.AUTOCLOSURE:
        errors = Errors.HANDLED if throws else Errors.FORBIDDEN
        return Surroundings("an autoclosure", is_async, errors)
    is_unplaced = closure.form is checked.Form.UNPLACED
    is_async |= is_unplaced
    # A `try` that is added later makes it throw, if its effects are inferred.
    throws |= is_unplaced or "_hasThrowingTwin" in closure.attributes
    throws = closure.throws_itself if closure.declares_effects else throws
    place = Surroundings("this closure", is_async, Errors.HANDLED if throws else Errors.UNHANDLED)
    return _throwing(program, place, closure.thrown)


def handling(outer: Surroundings) -> Surroundings:
    return replace(outer, errors=Errors.HANDLED, thrown=None, partial_catch_end=None)


def of_do(program: Program, outer: Surroundings, node: checked.Do) -> Surroundings:
    if node.thrown is not None and not is_library_type(node.thrown, "Never"):
        return _throwing(
            program, replace(handling(outer), name="this 'do' block", function=None), node.thrown
        )
    if node.is_exhaustive:
        return handling(outer)
    return replace(outer, partial_catch_end=outer.partial_catch_end or node.end)


def of_catch(outer: Surroundings) -> Surroundings:
    """A function that rethrows may throw what it likes once its argument has thrown."""
    return handling(outer) if outer.errors is Errors.ONLY_RETHROWN else outer
