"""Carries a file's declarations over an edit, and says which facts the edit changed."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    InactiveDecl,
    PropertyDecl,
    SourceFile,
    UnreadDecl,
)
from actorlens_analysis.semantics.queries import ANY_HEADER


@dataclass
class Changes:
    added: list[Decl] = field(default_factory=list)  # with everything inside them, as `removed`
    removed: list[Decl] = field(default_factory=list)
    moved: list[Decl] = field(default_factory=list)  # past one of their neighbours
    facts: set[Hashable] = field(default_factory=set)

    def reconcile(self, old: list[Decl], new: list[Decl], holder: Decl | SourceFile) -> list[Decl]:
        """`new`, with the old object in place of each declaration whose header is unchanged."""
        survivors: dict[Hashable, deque[Decl]] = defaultdict(deque)
        untouched = set(old).intersection(new)
        for decl in old:
            if decl not in untouched:
                survivors[_identity(decl)].append(decl)
        merged = []
        for fresh in new:
            if fresh in untouched:
                merged.append(fresh)
            elif same := survivors.get(_identity(fresh)):
                merged.append(self._rebind(same.popleft(), fresh))
            else:
                fresh.parent = holder if isinstance(holder, Decl) else None
                merged.append(fresh)
                self._record(fresh, self.added)
        for remaining in survivors.values():
            for decl in remaining:
                self._record(decl, self.removed)
        if merged != old:
            self._note_order(old, merged)
            self.facts.add(("members", holder))
            if not (holder.file if isinstance(holder, Decl) else holder).generated_for:
                self.facts.add(ANY_HEADER)
        return merged

    def _note_order(self, old: list[Decl], merged: list[Decl]) -> None:
        """Lookups list what they find in source order."""
        both = set(old).intersection(merged)
        before, after = ([each for each in decls if each in both] for decls in (old, merged))
        for was, decl in zip(before, after, strict=True):
            if was is not decl:
                self.facts.update((decl.name, ("member", decl.parent, decl.name)))
                self.moved.append(decl)

    def _rebind(self, kept: Decl, fresh: Decl) -> Decl:
        if isinstance(kept, FunctionDecl) and isinstance(fresh, FunctionDecl):
            if kept.body is not fresh.body and not kept.is_generator:
                self.facts.add(("body", kept))
            kept.body, kept.parameters = fresh.body, fresh.parameters
        elif isinstance(kept, PropertyDecl) and isinstance(fresh, PropertyDecl):
            kept.annotation = fresh.annotation
        elif isinstance(kept, CaseDecl) and isinstance(fresh, CaseDecl):
            kept.element = fresh.element
        kept.syntax, kept.name_node, kept.offset = fresh.syntax, fresh.name_node, fresh.offset
        kept.members = self.reconcile(kept.members, fresh.members, kept)
        return kept

    def _record(self, decl: Decl, into: list[Decl]) -> None:
        into.append(decl)
        self.facts.update((decl, decl.name, ("member", decl.parent, decl.name)))
        if isinstance(decl, UnreadDecl | InactiveDecl):
            self.facts.update(decl.words or ())
        for member in decl.members:
            self._record(member, into)


def _identity(decl: Decl) -> tuple[object, ...]:
    return type(decl), decl.name, decl.header, decl.kind if isinstance(decl, FunctionDecl) else None
