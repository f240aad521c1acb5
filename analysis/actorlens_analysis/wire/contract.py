"""All that one build's callers and callees must agree on with another build's.

Invariant: a contract holds only plain values, in an order that does not depend on the source's.
So it can be stored, and a comparison gives the same with sources as with their lock file.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from actorlens_analysis.wire.model import Direction, Shape


@dataclass(frozen=True, slots=True)
class Payload:
    """An argument or a result."""

    type: str  # as Swift spells it, with aliases resolved
    shape: Shape | None  # None for a result that is `Void`
    is_exact: bool = True  # no other spelling can mean the same type


@dataclass(frozen=True, slots=True)
class Method:
    name: str  # `send(_:copies:)`, or a property's bare name
    identifier: str | None
    arguments: tuple[Payload, ...]
    result: Payload
    generics: tuple[str, ...] = ()  # the names of the parameters in scope, outermost first
    identifier_doubt: str | None = None  # why there is no identifier
    coding_doubt: str | None = None  # why its payloads may not be coded by `Codable`
    is_system_unread: bool = False

    @property
    def base_name(self) -> str:
        return self.name.partition("(")[0]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.name.partition("(")[2].split(":")[:-1])

    @property
    def payloads(self) -> tuple[Payload, ...]:
        return (*self.arguments, self.result)


@dataclass(frozen=True, slots=True)
class Actor:
    """A distributed actor, or the stub `$P` through which a protocol's methods are called."""

    name: str  # without its module
    module: str
    file: str  # the name alone
    system: str
    methods: tuple[Method, ...]
    stubs: tuple[str, ...] = ()  # those through which it can be called, each with its module
    is_module_assumed: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.module}.{self.name}"


@dataclass(frozen=True, slots=True)
class Coding:
    written: Shape
    read: Shape

    def shape(self, direction: Direction) -> Shape:
        return self.written if direction is Direction.WRITTEN else self.read


@dataclass(frozen=True, slots=True)
class Package:
    """Modules that are built together. Two packages may use the same names."""

    folder: str  # from the contract's own
    actors: tuple[Actor, ...]
    types: Mapping[str, Coding]  # what each `Named` shape refers to


@dataclass(frozen=True, slots=True, eq=False)
class Endpoint:
    """A method, with all that surrounds it."""

    package: Package
    actor: Actor
    method: Method

    @property
    def name(self) -> str:
        return f"{self.actor.name}.{self.method.name}"

    @property
    def full_name(self) -> str:
        return f"{self.actor.module}.{self.name}"


@dataclass(frozen=True, slots=True)
class Options:
    """How the sources were read. With other options, the same sources have another contract."""

    platform: str = "linux"
    defines: tuple[str, ...] = ()
    module: str | None = None


@dataclass(frozen=True, slots=True)
class Contract:
    packages: tuple[Package, ...]
    options: Options = Options()

    def actors(self) -> Iterator[tuple[Package, Actor]]:
        return ((package, actor) for package in self.packages for actor in package.actors)

    def endpoints(self) -> list[Endpoint]:
        return [Endpoint(p, actor, each) for p, actor in self.actors() for each in actor.methods]
