"""Memoized questions about a program, each of which knows what its answer rests on.

Invariant: after `invalidate(facts)`, no answer survives that watched one of the facts, itself or
through another answer. A fact is a name, a declaration, or a tagged tuple.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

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
        self.readers: set[Cell] | None = None  # a set is large, and most answers rest on nothing
        self.sources: list[set[Cell]] = []

    def read(self, readers: set[Cell]) -> None:
        if self not in readers:
            readers.add(self)
            self.sources.append(readers)

    def add_reader(self, reader: Cell) -> None:
        if (readers := self.readers) is None:
            readers = self.readers = set()
        if reader not in readers:  # `read` is spelled out, since this is the commonest call of all
            readers.add(reader)
            reader.sources.append(readers)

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
        self.edits = 0
        self._next_sweep = _EDITS_BETWEEN_SWEEPS
        self.is_watching = True

    def watch(self, fact: Hashable) -> None:
        """Makes the answer being computed rest on `fact`."""
        if self.is_watching and self.active:
            self.active[-1].read(self._watchers[fact])

    def stop_watching(self) -> None:
        """Saves the bookkeeping where no edit is expected. One would then drop every answer."""
        for cell in self.cells.values():
            cell.let_go()
        self.is_watching = False

    def invalidate(self, facts: Iterable[Hashable]) -> None:
        if not self.is_watching:
            self.cells.clear()
        stale = [cell for fact in (ANY_EDIT, *facts) for cell in self._watchers.pop(fact, ())]
        while stale:
            cell = stale.pop()
            if self.cells.get(cell.key) is cell:
                del self.cells[cell.key]
            if cell.readers:
                stale.extend(cell.readers)
                cell.readers.clear()
            cell.let_go()
        self.edits += 1
        if self.edits >= self._next_sweep and not self.active:
            self._next_sweep = self.edits + _EDITS_BETWEEN_SWEEPS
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

    def compute(self, key: tuple[Any, ...], answer: Callable[..., Any], program: Program) -> Any:
        active = self.active
        if len(active) >= MOST_NESTED:
            raise LimitError(f"declarations rest on one another more than {MOST_NESTED} deep")
        cell = self.cells[key] = Cell(key, len(active))
        active.append(cell)
        if self.log is not None:
            self.log.append(key)
        for argument in key if self.is_watching else ():
            if isinstance(argument, Decl) and not argument.file.module.is_library:
                cell.read(self._watchers[argument])
        try:
            cell.value = answer(program, *key[1:])
        except BaseException:
            cell.is_provisional = True
            raise
        finally:
            active.pop()
            cell.depth = -1
            if cell.is_provisional:
                del self.cells[key]
            if cell.sources and active:
                cell.add_reader(active[-1])
        return cell.value


def query_or(
    on_cycle: Callable[..., Any] | None,
) -> Callable[[Callable[Concatenate[Program, P], R]], Callable[Concatenate[Program, P], R]]:
    """Like `query`; `on_cycle` answers when the question turns out to depend on itself."""

    def decorate(
        function: Callable[Concatenate[Program, P], R],
    ) -> Callable[Concatenate[Program, P], R]:
        @wraps(function)
        def ask(program: Program, /, *arguments: Any) -> Any:
            queries, key = program.queries, head + arguments
            cell = queries.cells.get(key)
            if cell is None:
                return queries.compute(key, function, program)
            cell.was_asked = True
            if cell.depth < 0:
                # An answer that rests on nothing never goes stale.
                if cell.sources and queries.active:
                    cell.add_reader(queries.active[-1])
                return cell.value
            if queries.is_watching:
                cell.add_reader(queries.active[-1])
            # Answers inside a cycle rest on a guess. Keeping them would make results depend on
            # which question was asked first.
            for inner in queries.active[cell.depth + 1 :]:
                inner.is_provisional = True
            answer: Callable[..., Any] = on_cycle or function
            return answer(program, *arguments)

        head = (ask,)
        return cast("Callable[Concatenate[Program, P], R]", ask)

    return decorate


def query(function: Callable[Concatenate[Program, P], R]) -> Callable[Concatenate[Program, P], R]:
    """Memoizes a function of a program and hashable arguments, until what it read changes.

    It takes no keywords. If it can reach itself, another query on the way must be a `query_or`.
    """
    return query_or(None)(function)
