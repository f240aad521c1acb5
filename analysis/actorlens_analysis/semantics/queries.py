"""Memoized questions about a program, each of which knows what its answer rests on.

Invariant: after `invalidate(facts)`, no answer survives that watched one of the facts, itself or
through another answer. A fact is a name, a declaration, or a tagged tuple.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from actorlens_analysis.failures import LimitError
from actorlens_analysis.semantics.declarations import Decl

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

P = ParamSpec("P")
R = TypeVar("R")

ANY_EDIT = ("any edit",)  # for an answer that rests on more than can be named
ANY_HEADER = ("any header",)  # changed by every edit but those of bodies and of generated files
MOST_NESTED = 400
_EDITS_BETWEEN_SWEEPS = 250


class Cell:
    __slots__ = ("depth", "is_provisional", "key", "readers", "sources", "value", "was_asked")

    def __init__(self, key: tuple[Any, ...], depth: int) -> None:
        self.key = key
        self.depth = depth  # its place on the stack while it is computed, then -1
        self.value: Any = None
        self.is_provisional = False
        self.was_asked = True
        self.readers: set[Cell] = set()
        self.sources: list[set[Cell]] = []

    def read(self, readers: set[Cell]) -> None:
        if self not in readers:
            readers.add(self)
            self.sources.append(readers)

    def let_go(self) -> None:
        for readers in self.sources:
            readers.discard(self)
        self.sources.clear()


class Queries:
    def __init__(self) -> None:
        self.cells: dict[tuple[Any, ...], Cell] = {}
        self.active: list[Cell] = []
        self.log: list[tuple[Any, ...]] | None = None  # the keys computed, for whoever counts work
        self._watchers: dict[Hashable, set[Cell]] = defaultdict(set)
        self._edits = 0

    def watch(self, fact: Hashable) -> None:
        """Makes the answer being computed rest on `fact`."""
        if self.active:
            self.active[-1].read(self._watchers[fact])

    def invalidate(self, facts: Iterable[Hashable]) -> None:
        stale = [cell for fact in (ANY_EDIT, *facts) for cell in self._watchers.pop(fact, ())]
        while stale:
            cell = stale.pop()
            if self.cells.get(cell.key) is cell:
                del self.cells[cell.key]
            stale.extend(cell.readers)
            cell.readers.clear()
            cell.let_go()
        self._edits += 1
        if self._edits >= _EDITS_BETWEEN_SWEEPS and not self.active:
            self._edits = 0
            self._sweep()

    def _sweep(self) -> None:
        """Drops what no other answer rests on and nobody has asked for since the last sweep.

        Each half-typed name would otherwise leave its lookups behind for good.
        """
        # A reader is made before what it reads, so a whole chain goes in one pass.
        for cell in list(self.cells.values()):
            # One without sources has no record of its readers, who may hold what it made.
            is_replaceable = cell.sources or cell.value is True or not cell.value
            if is_replaceable and not (cell.readers or cell.was_asked):
                del self.cells[cell.key]
                cell.let_go()
            cell.was_asked = False
        for fact in [fact for fact, readers in self._watchers.items() if not readers]:
            del self._watchers[fact]

    def compute(
        self, key: tuple[Any, ...], answer: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> Any:
        active = self.active
        if len(active) >= MOST_NESTED:
            raise LimitError(f"declarations rest on one another more than {MOST_NESTED} deep")
        cell = self.cells[key] = Cell(key, len(active))
        active.append(cell)
        if self.log is not None:
            self.log.append(key)
        for argument in key:
            if isinstance(argument, Decl) and not argument.file.module.is_library:
                cell.read(self._watchers[argument])
        try:
            cell.value = answer(*arguments)
        except BaseException:
            cell.is_provisional = True
            raise
        finally:
            active.pop()
            cell.depth = -1
            if cell.is_provisional:
                del self.cells[key]
            if active and cell.sources:
                active[-1].read(cell.readers)
        return cell.value


def query_or(
    on_cycle: Callable[..., Any] | None,
) -> Callable[[Callable[Concatenate[Program, P], R]], Callable[Concatenate[Program, P], R]]:
    """Like `query`; `on_cycle` answers when the question turns out to depend on itself."""

    def decorate(
        function: Callable[Concatenate[Program, P], R],
    ) -> Callable[Concatenate[Program, P], R]:
        @wraps(function)
        def ask(program: Program, /, *arguments: P.args, **keywords: P.kwargs) -> Any:
            queries = program.queries
            key = (ask, *arguments, *keywords.items()) if keywords else (ask, *arguments)
            cell = queries.cells.get(key)
            if cell is None:
                answer = partial(function, **keywords) if keywords else function
                return queries.compute(key, answer, (program, *arguments))
            is_computed, cell.was_asked = cell.depth < 0, True
            # An answer that rests on nothing never goes stale.
            if queries.active and (cell.sources or not is_computed):
                queries.active[-1].read(cell.readers)
            if is_computed:
                return cell.value
            # Answers inside a cycle rest on a guess. Keeping them would make results depend on
            # which question was asked first.
            for inner in queries.active[cell.depth + 1 :]:
                inner.is_provisional = True
            if on_cycle is None:
                return function(program, *arguments, **keywords)
            return on_cycle(program, *arguments, **keywords)

        return ask

    return decorate


def query(function: Callable[Concatenate[Program, P], R]) -> Callable[Concatenate[Program, P], R]:
    """Memoizes a function of a program and hashable arguments, until what it read changes.

    If it can reach itself, some other query on the way must be a `query_or`.
    """
    return query_or(None)(function)
