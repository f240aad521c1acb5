"""Which bodies are worth checking: those that may do something with a distributed actor.

Checking is costly and most bodies do not. An actor reaches a body only through a name: that of its
type, or of a declaration whose header leads to its type. So words alone decide.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from actorlens_analysis.inference import certainty, isolation
from actorlens_analysis.semantics import extensions, scopes
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    Module,
    NominalDecl,
    PropertyDecl,
    SourceFile,
    StorageDecl,
    ancestors,
)
from actorlens_analysis.semantics.queries import ANY_HEADER, query
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_WORD = re.compile(r"[\w\U0001f000-\U0001ffff]+")
# Of a value other than `self`.
_MEMBER = re.compile(rf"\.(?<!\bself\.)(?<!\(\.)(?<![:,=] \.)`?({_WORD.pattern})")
_COMMENT_OR_LABEL = re.compile(r"[/(,](?:(?<=/)(?<!\S/)/.*|(?<!/)\s*+(?:\w++ )?\w++:)")
_ROOTS = frozenset(("distributed", "DistributedActor", "_local"))
# Code uses these members without spelling their names.
_UNSPOKEN = ("init", "subscript", "callAsFunction", "next", "wrappedValue", "Element")


@dataclass(slots=True)
class _Index:
    leads_by_word: dict[str, set[str]] = field(default_factory=dict)  # if the word is a lead
    members_by_type: dict[str, list[Decl]] = field(default_factory=dict)
    isolating: set[str] = field(default_factory=set)  # functions with an `isolated` parameter


@dataclass(frozen=True, slots=True)
class _Vocabulary:
    leads: frozenset[str]  # the names that may give a body an actor
    members: frozenset[str]  # of the types among those, unless private to a file
    telling: frozenset[str]  # the words that matter by themselves


def functions_in(decls: Iterable[Decl]) -> Iterator[FunctionDecl]:
    for decl in decls:
        if isinstance(decl, FunctionDecl) and decl.body is not None:
            yield decl
        yield from functions_in(decl.members)


def relevant_functions(program: Program, file: SourceFile) -> Iterator[FunctionDecl]:
    known = _vocabulary(program, file.module)
    own = _index(program, file).members_by_type
    private = {each.name for name in own if name in known.leads for each in own[name]}
    # Only then can a name that no actor has be known to be a fault.
    is_closed = certainty.sees_all_modules(program, file.module)
    for function in functions_in(file.members):
        words = words_of(program, function)
        if not known.leads.isdisjoint(words) and (
            is_closed
            or not known.telling.isdisjoint(words)
            or any(m in known.members or m in private for m in _members_used(program, function))
            or any(
                _last_word(each) in known.leads for each in ancestors(function) if _is_type(each)
            )
        ):
            yield function


def index_ahead(program: Program, file: SourceFile) -> None:
    """The first `relevant_functions` of a module would otherwise index all its files at once."""
    _index(program, file)


def _is_type(decl: Decl) -> bool:
    return isinstance(decl, NominalDecl | ExtensionDecl)


def _last_word(decl: Decl) -> str:
    """The `Inner` of an extension of `Outer.Inner<Int>`."""
    return "".join(_WORD.findall(decl.name.partition("<")[0])[-1:])


def _words(text: str) -> list[str]:
    return _WORD.findall(_COMMENT_OR_LABEL.sub(" ", text))


def _text(program: Program, function: FunctionDecl) -> str:
    program.queries.watch(("body", function))
    assert function.body is not None
    return function.locate_node(function.body).text


@query
def words_of(program: Program, function: FunctionDecl) -> tuple[str, ...]:
    """Those of its body, and of the headers around it. A set would be far larger."""
    # An accessor's keyword follows its property's header, after a null.
    around = (each for each in ancestors(function) if not isinstance(each.syntax, tree.Accessor))
    texts = (_text(program, function), *(each.header.partition("\0")[0] for each in around))
    return tuple(map(sys.intern, set(_words("\n".join(texts)))))


@query
def _members_used(program: Program, function: FunctionDecl) -> frozenset[str]:
    text = _text(program, function)
    return frozenset(_MEMBER.findall(text) + ["subscript"] * ("[" in text))


@query
def _vocabulary(program: Program, module: Module) -> _Vocabulary:
    program.queries.watch(ANY_HEADER)  # a new file is among these
    modules = (each for each in scopes.module_imports(program, module).read if not each.is_library)
    indexes = [_index(program, file) for each in modules for file in each.files.values()]
    tables = [each.leads_by_word for each in indexes]
    leads: set[str] = set()
    latest = set(_ROOTS)
    while latest:
        leads |= latest
        latest = {name for t in tables for word in t.keys() & latest for name in t[word]} - leads
    members = {"resolve", "whenLocal", "assumeIsolated"}
    telling = {"distributed", "_local", "isolated"}
    for index in indexes:
        telling |= index.isolating
        for name in index.members_by_type.keys() & leads:
            members.update(m.name for m in index.members_by_type[name] if not m.is_file_private)
    return _Vocabulary(frozenset(leads), frozenset(members), frozenset(telling))


@query
def _index(program: Program, file: SourceFile) -> _Index:
    program.queries.watch(("members", file))
    found = _Index()
    for part in (_index_of(program, decl) for decl in file.members):
        found.isolating |= part.isolating
        for word, leads in part.leads_by_word.items():
            found.leads_by_word.setdefault(word, set()).update(leads)
        for name, members in part.members_by_type.items():
            found.members_by_type.setdefault(name, []).extend(members)
    return found


@query
def _index_of(program: Program, outermost: Decl) -> _Index:
    found, pending = _Index(), [outermost]
    for decl in pending:
        holder = decl.parent if decl.name in _UNSPOKEN and decl.parent else decl
        if isolation.isolated_parameter(decl) is not None:
            found.isolating.add(decl.name)
        if _is_type(decl):
            pending += extensions.own_members(program, decl)
            members = found.members_by_type.setdefault(_last_word(decl), [])
            members += filter(_may_be_isolated, decl.members)
        name = _last_word(holder)
        for word in _words(_yielded(decl)):
            found.leads_by_word.setdefault(word, set()).add(name)
    return found


def _may_be_isolated(member: Decl) -> bool:
    is_value = isinstance(member, FunctionDecl | StorageDecl) and member.name != "init"
    return is_value and not member.is_static and "nonisolated" not in member.modifiers


def _yielded(decl: Decl) -> str:
    """The text that says what its user gets. Generic arguments are the user's own to name."""
    nodes: list[tree.Node | None] = []
    match decl:
        case _ if decl.is_distributed:
            return "distributed"
        case NominalDecl() | ExtensionDecl():
            nodes += decl.syntax.inherited
            if isinstance(decl, NominalDecl) and decl.is_protocol:
                nodes += decl.syntax.requirements
        case AliasDecl():
            nodes += (*decl.syntax.inherited, decl.syntax.value)
        case PropertyDecl():
            nodes += (decl.annotation or each.value for each in decl.syntax.bindings)
        case CaseDecl():
            nodes += (each.type for each in decl.element.payload or ())
        case Decl(syntax=tree.FunctionDecl(result=result, parameters=parameters)):
            nodes += (result, *(p.type for p in parameters if "->" in decl.locate_node(p).text))
    return " ".join(decl.locate_node(each).text for each in nodes if each)
