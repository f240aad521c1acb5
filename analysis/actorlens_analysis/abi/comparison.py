"""What tells one method's identifier, or its name, from another's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.abi.demangler import Decoded
from actorlens_analysis.semantics.declarations import NominalDecl, compound_name
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target


@dataclass(frozen=True, slots=True)
class Name:
    """`App.Bank.deposit(_:note:)`. Its start and its labels may be missing."""

    path: tuple[str, ...]
    labels: tuple[str | None, ...] | None

    def __str__(self) -> str:
        path = ".".join(self.path)
        return path if self.labels is None else compound_name(path, self.labels)


@dataclass(frozen=True, slots=True)
class Difference:
    aspect: str  # `module`, `actor`, `name`, `label 2`, `parameter 1`, `result`, `generics`, ...
    given: str
    actual: str


def name_of(target: Target) -> Name:
    *actor, _ = target.name.partition("(")[0].split(".")
    if target.actor.is_protocol:
        actor[-1] = f"${actor[-1]}"
    return Name((target.actor.module.name, *actor, target.decl.name), target.function.labels)


def is_named(program: Program, target: Target, name: Name) -> bool:
    """The runtime prints no private type's name, and nothing before an extension's method."""
    own = name_of(target)
    if name.labels not in (None, own.labels):
        return False
    private = set()
    holder: NominalDecl | None = target.actor
    while holder is not None:
        private |= {holder.name} if holder.is_file_private else set()
        holder = owning_nominal(program, holder)
    public = (own.path[0], *(each for each in own.path[1:-1] if each not in private), own.path[-1])
    without_stub = tuple(each.removeprefix("$") for each in own.path)
    return name.path in (public, own.path[-len(name.path) :], without_stub[-len(name.path) :])


def differences(given: Decoded | Name, actual: Decoded | Name) -> tuple[Difference, ...]:
    """Where either is only a name, no types are compared."""
    found = [each for each in _of_names(_name(given), _name(actual)) if each.given != each.actual]
    if isinstance(given, Decoded) and isinstance(actual, Decoded):
        found += _of_types(given, actual)
    return tuple(found)


def _name(method: Decoded | Name) -> Name:
    if isinstance(method, Name):
        return method
    return Name((*method.path, method.name), method.labels)


def _of_names(given: Name, actual: Name) -> Iterator[Difference]:
    *holders, name = given.path
    module, *actor, actual_name = actual.path
    if len(holders) > 1:
        yield Difference("module", holders.pop(0), module)
    if holders and holders != [module]:
        yield Difference("actor", ".".join(holders), ".".join(actor))
    yield Difference("name", name, actual_name)
    if given.labels is None or actual.labels is None:
        return
    if len(given.labels) != len(actual.labels):
        yield Difference(
            "labels", compound_name("", given.labels), compound_name("", actual.labels)
        )
        return
    for number, (left, right) in enumerate(zip(given.labels, actual.labels, strict=True), 1):
        yield Difference(f"label {number}", left or "_", right or "_")


def _of_types(given: Decoded, actual: Decoded) -> Iterator[Difference]:
    renamed = {given.actor: actual.actor, given.path[0]: actual.path[0]}
    old_names = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, renamed))})(?!\w)")

    def moved(text: str) -> str:
        """Another module or actor is reported once, and not again for each type inside it."""
        return old_names.sub(lambda each: renamed[each[0]], text)

    if given.path == actual.path and given.actor != actual.actor:
        yield Difference("actor", given.actor, actual.actor)  # one is private, or both in two files
    pairs = {"extension": (given.extension or "", actual.extension or "")}
    if len(given.parameters) == len(actual.parameters):
        types = enumerate(zip(given.parameters, actual.parameters, strict=True), 1)
        pairs |= {f"parameter {number}": both for number, both in types}
    pairs["result"] = given.result, actual.result
    pairs["generics"] = given.generics, actual.generics
    kinds = dict(actual.kinds)
    pairs |= {f"kind of {name}": (kind, kinds.get(moved(name), kind)) for name, kind in given.kinds}
    for aspect, (left, right) in pairs.items():
        if moved(left) != right:
            yield Difference(aspect, left or "none", right or "none")
    if not given.is_thunk:
        yield Difference("symbol", "the method", "its distributed thunk")
