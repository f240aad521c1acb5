"""Which bodies are worth checking: those that may do something with a distributed actor.

Checking is costly and most bodies do not. The names that a body spells decide.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.inference import certainty
from actorlens_analysis.inference.leads import Vocabulary, is_type, members_of_leads, vocabulary
from actorlens_analysis.inference.spellings import (
    headers_around,
    last_word,
    names_used,
    words_in,
    words_of,
)
from actorlens_analysis.semantics import extensions, generics, members
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    SourceFile,
    ancestors,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def functions_in(decls: Iterable[Decl]) -> Iterator[FunctionDecl]:
    for decl in decls:
        if isinstance(decl, FunctionDecl) and decl.body is not None:
            yield decl
        yield from functions_in(decl.members)


def relevant_functions(program: Program, file: SourceFile) -> Iterator[FunctionDecl]:
    known = vocabulary(program, file.module)
    private = members_of_leads(program, file, known.leads)
    # Only then can a name that no actor has be known to be a fault.
    is_closed = certainty.sees_all_modules(program, file.module)

    def is_relevant(function: FunctionDecl) -> bool:
        words = words_of(program, function)
        if known.leads.isdisjoint(words):
            return False
        if is_closed or not known.telling.isdisjoint(words):
            return True
        used = names_used(program, function)
        if known.members.isdisjoint(used.of_values) and private.isdisjoint(used.of_values):
            return False
        return _names_lead(program, function, known)

    for decl in file.members:
        yield from _selected(decl, known.leads, is_relevant)


def _selected(
    decl: Decl, leads: frozenset[str], is_relevant: Callable[[FunctionDecl], bool]
) -> Iterator[FunctionDecl]:
    if is_type(decl) and last_word(decl) in leads:
        yield from functions_in(decl.members)
        return
    if isinstance(decl, FunctionDecl) and decl.body is not None and is_relevant(decl):
        yield decl
    for member in decl.members:
        yield from _selected(member, leads, is_relevant)


def _names_lead(program: Program, function: FunctionDecl, known: Vocabulary) -> bool:
    """Not only in a string, or as the name of a local that is spelled like another's member."""
    used = names_used(program, function)
    if not known.leads.isdisjoint((*used.dotted, *words_in(headers_around(function)))):
        return True
    bare = known.leads.intersection(used.bare)
    if not bare.isdisjoint(known.free) or (bare and used.declares_type):
        return True
    around = (extensions.nominal_of(program, each) for each in ancestors(function))
    selves = [generics.self_type(program, each) for each in around if each]
    scope = generics.generic_scope(function)
    return any(members.all_members(program, own, name, scope) for name in bare for own in selves)
