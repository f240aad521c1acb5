"""The names that may give a body a distributed actor.

An actor reaches a body only through a name: that of its type, or of a declaration whose header
leads to its type. Names are compared as words, so some of them lead nowhere.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from actorlens_analysis.inference import isolation
from actorlens_analysis.inference.spellings import last_word, words_in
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
)
from actorlens_analysis.semantics.queries import ANY_HEADER, query
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_ROOTS = frozenset(("distributed", "DistributedActor", "_local"))
# Code uses these members without spelling their names.
_UNSPOKEN = ("init", "subscript", "callAsFunction", "next", "wrappedValue", "Element")


class _Lead(NamedTuple):
    name: str
    is_free: bool  # it is a type's name, or no member's
    owner: str | None  # the type whose value it takes to use it


@dataclass(slots=True)
class _Index:
    leads_by_word: dict[str, set[_Lead]] = field(default_factory=dict)  # if the word is a lead
    members_by_type: dict[str, list[Decl]] = field(default_factory=dict)
    isolating: set[str] = field(default_factory=set)  # functions with an `isolated` parameter


@dataclass(frozen=True, slots=True)
class Vocabulary:
    leads: frozenset[str]  # the names that may give a body an actor
    free: frozenset[str]  # those of them that code outside their type can write without a dot
    members: frozenset[str]  # of the types among the leads, unless private to a file
    telling: frozenset[str]  # the words that matter by themselves


def index_ahead(program: Program, file: SourceFile) -> None:
    """The first `vocabulary` of a module would otherwise index all its files at once."""
    _index(program, file)


def members_of_leads(program: Program, file: SourceFile, leads: frozenset[str]) -> set[str]:
    """Those that one file declares, with the private ones."""
    own = _index(program, file).members_by_type
    return {each.name for name in own.keys() & leads for each in own[name]}


def is_type(decl: Decl) -> bool:
    return isinstance(decl, NominalDecl | ExtensionDecl)


@query
def vocabulary(program: Program, module: Module) -> Vocabulary:
    program.queries.watch(ANY_HEADER)  # a new file is among these
    modules = (each for each in scopes.module_imports(program, module).read if not each.is_library)
    indexes = [_index(program, file) for each in modules for file in each.files.values()]
    tables = [each.leads_by_word for each in indexes]
    leads: set[str] = set()
    free, latest = set(_ROOTS), set(_ROOTS)
    while latest:
        leads |= latest
        found = {each for t in tables for word in t.keys() & latest for each in t[word]}
        # A body that has a value of the owner has named a lead already.
        latest = {name for name, _, owner in found if owner is None} - leads
        latest |= {n for n, _, owner in found if owner not in leads and owner not in latest} - leads
        free.update(each.name for each in found if each.is_free)
    owned = {"resolve", "whenLocal", "assumeIsolated"}
    telling = {"distributed", "_local", "isolated"}
    for index in indexes:
        telling |= index.isolating
        for name in index.members_by_type.keys() & leads:
            owned.update(m.name for m in index.members_by_type[name] if not m.is_file_private)
    return Vocabulary(frozenset(leads), frozenset(free), frozenset(owned), frozenset(telling))


@query
def _index(program: Program, file: SourceFile) -> _Index:
    program.queries.watch(("members", file))
    found = _Index()
    for part in (_index_of(program, decl) for decl in file.members):
        found.isolating |= part.isolating
        for word, leads in part.leads_by_word.items():
            found.leads_by_word.setdefault(word, set()).update(leads)
        for name, owned in part.members_by_type.items():
            found.members_by_type.setdefault(name, []).extend(owned)
    return found


@query
def _index_of(program: Program, outermost: Decl) -> _Index:
    found, pending = _Index(), [outermost]
    for decl in pending:
        if isolation.isolated_parameter(decl) is not None:
            found.isolating.add(decl.name)
        if is_type(decl):
            pending += extensions.own_members(program, decl)
            owned = found.members_by_type.setdefault(last_word(decl), [])
            owned += filter(_may_be_isolated, decl.members)
        if words := words_in(_yielded(decl)):
            lead = _lead_of(decl)
            for word in words:
                found.leads_by_word.setdefault(word, set()).add(lead)
    return found


def _lead_of(decl: Decl) -> _Lead:
    holder = decl.parent if decl.name in _UNSPOKEN and decl.parent else decl
    name = last_word(holder)
    if not holder.is_member or is_type(holder) or isinstance(holder, AliasDecl):
        return _Lead(name, True, None)
    # A distributed name also tells of an actor that a generic parameter hides from its extension.
    needs_value = _is_of_instance(holder) and not decl.is_distributed
    # An extension may be of a type whose values need no name, as an array's do not.
    owner = holder.parent.name if needs_value and isinstance(holder.parent, NominalDecl) else None
    return _Lead(name, False, owner)


def _is_of_instance(member: Decl) -> bool:
    is_value = isinstance(member, FunctionDecl | StorageDecl) and member.name != "init"
    return is_value and not member.is_static


def _may_be_isolated(member: Decl) -> bool:
    return _is_of_instance(member) and "nonisolated" not in member.modifiers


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
