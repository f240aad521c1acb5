"""Lists and clauses that several kinds of node are built from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.terminal import Terminal

T = TypeVar("T")
Builder = TypeVar("Builder", bound=Callable[..., object])

BUILDERS: dict[str, Callable[..., object]] = {}


def builder(function: Builder) -> Builder:
    BUILDERS[function.__name__] = function
    return function


class Spanned(Protocol):
    start: int
    end: int


@dataclass(slots=True)
class Clause(Generic[T]):
    """A value that has no position of its own, with that of the text it was read from."""

    start: int
    end: int
    value: T


def items_of(clause: Clause[tuple[T, ...]] | None) -> tuple[T, ...]:
    return clause.value if clause else ()


def effects_of(clause: Clause[tree.Effects] | None) -> tree.Effects:
    return clause.value if clause else tree.NO_EFFECTS


def start_of(leading: Sequence[Spanned] | None, otherwise: Spanned) -> int:
    return (leading[0] if leading else otherwise).start


@builder
def first_item(item: T) -> list[T]:
    return [item]


@builder
def next_item(items: list[T], item: T) -> list[T]:
    items.append(item)
    return items


@builder
def separated_item(items: list[T], separator: Terminal, item: T) -> list[T]:
    items.append(item)
    return items


@builder
def bracketed(opener: Terminal, items: list[T] | None, closer: Terminal) -> Clause[tuple[T, ...]]:
    return Clause(opener.start, closer.end, tuple(items or ()))


@builder
def introduced(introducer: Terminal, value: T) -> T:
    return value


@builder
def introduced_list(introducer: Terminal, items: list[Spanned]) -> Clause[tuple[Spanned, ...]]:
    return Clause(introducer.start, items[-1].end, tuple(items))


@builder
def detail(opener: Terminal, name: Terminal, closer: Terminal) -> Clause[tree.Word]:
    return Clause(opener.start, closer.end, name)


@builder
def async_effect(keyword: Terminal) -> Clause[tree.Effects]:
    return Clause(keyword.start, keyword.end, tree.Effects(is_async=True))


@builder
def throwing_effect(
    asynchronous: Terminal | None, throws: Terminal, thrown: Clause[tree.TypeNode] | None
) -> Clause[tree.Effects]:
    effects = tree.Effects(asynchronous is not None, throws.text, thrown.value if thrown else None)
    return Clause((asynchronous or throws).start, (thrown or throws).end, effects)


@builder
def thrown_type(opener: Terminal, thrown: tree.TypeNode, closer: Terminal) -> Clause[tree.TypeNode]:
    return Clause(opener.start, closer.end, thrown)
