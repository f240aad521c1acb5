"""What a name that could not be resolved may still stand for. In doubt, the answer is yes."""

from __future__ import annotations

from actorlens_analysis.cursor.access import reaches
from actorlens_analysis.cursor.mentions import in_other_builds
from actorlens_analysis.cursor.search import Search, Source
from actorlens_analysis.cursor.symbols import Doubt, Mention, Reach, Role, Symbol, label_symbols
from actorlens_analysis.semantics import attributes, extensions, scopes
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    InactiveDecl,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    UnreadDecl,
)
from actorlens_analysis.semantics.program import Program


def possible_uses(search: Search) -> list[Mention]:
    """The words that are not known to be the symbol, nor known not to be."""
    symbol = search.symbol
    return [
        mention
        for source, mention in search.mentions
        if mention.doubt and not symbol.is_local
        if sees(source, symbol) and may_be(source.program, mention.doubt, symbol)
    ]


def of_other_builds(program: Program, mention: Mention) -> list[Decl]:
    """The top-level declarations of its name in branches of `#if` that this build leaves out."""
    at, name = mention.location, mention.text
    is_missing = mention.doubt and mention.doubt.reach in (Reach.EXTENSIONS, Reach.UNDECLARED)
    if not is_missing or at.file.text.endswith(".", 0, at.start):
        return []
    modules = scopes.file_imports(program, at.file).read
    found = (
        decl
        for branch in program.unread
        if isinstance(branch, InactiveDecl) and branch.parent is None and branch.module in modules
        if name in (branch.words or ())
        for decl in in_other_builds(program, branch)
        if decl.name == name and not isinstance(decl, ExtensionDecl)
    )
    return scopes.in_source_order(list(found))


def sees(source: Source, symbol: Symbol) -> bool:
    decl, file = symbol.decl, source.file
    if symbol.is_local:
        return decl.file.path == file.path
    imports = scopes.module_imports(source.program, file.module)
    own = source.program.files.get(decl.file.path)
    is_imported = own.module in imports.read if own else decl.module.name in imports.unread
    return is_imported and reaches(
        decl, file, is_same_module=bool(own and own.module is file.module)
    )


def may_be(program: Program, doubt: Doubt, symbol: Symbol) -> bool:
    decl = symbol.decl
    if doubt.callee:
        return _may_be_label(program, *doubt.callee, symbol)
    if doubt.reach is Reach.CANDIDATES:
        return any(each.key == symbol.key for each in doubt.candidates)
    if symbol.role is Role.LABEL:
        return doubt.reach is Reach.PAYLOAD_LABEL and isinstance(decl, CaseDecl)
    if symbol.role is not Role.DECLARATION:
        return doubt.reach is Reach.UNDECLARED and symbol.role is Role.VARIABLE
    return _admits(program, doubt, decl)


def _admits(program: Program, doubt: Doubt, decl: Decl) -> bool:
    if not decl.is_member:
        return False
    if isinstance(decl, FunctionDecl) and doubt.labels is not None:
        remaining = iter(decl.labels)
        if not all(label in remaining for label in doubt.labels if label):
            return False
    if doubt.reach is Reach.STATIC_MEMBER:
        is_type = isinstance(decl, NominalDecl | AliasDecl)
        return is_type or decl.is_static or isinstance(decl, CaseDecl) or decl.name == "init"
    if doubt.reach in (Reach.EXTENSIONS, Reach.UNDECLARED):
        return _extends_others(program, decl)
    return doubt.reach is Reach.ANY_MEMBER


def _extends_others(program: Program, decl: Decl) -> bool:
    owner = extensions.owning_nominal(program, decl)
    return decl.is_member and (owner is None or owner.is_protocol or not owner.file.is_users)


def _may_be_label(program: Program, called: str, doubt: Doubt, symbol: Symbol) -> bool:
    if doubt.reach is Reach.CANDIDATES:
        labels = (label for each in doubt.candidates for label in label_symbols(program, each.decl))
        return any(each.key == symbol.key for each in labels)
    decl, owner = symbol.decl, symbol.decl.parent
    if symbol.role is Role.DECLARATION:
        is_field = isinstance(decl, PropertyDecl) and decl.is_stored and not decl.is_static
        is_call = called == "init" and doubt.reach is not Reach.EXTENSIONS
        return is_field and is_call and _may_be_memberwise(doubt, owner)
    if symbol.role is not Role.LABEL:
        return False
    if called == decl.name:
        return _admits(program, doubt, decl)
    if decl.name == "init":
        return not called[:1].islower() and _extends_others(program, decl)
    return decl.name == "callAsFunction" or (decl.name == "subscript" and not called)


def _may_be_memberwise(doubt: Doubt, owner: Decl | None) -> bool:
    if not isinstance(owner, NominalDecl) or owner.kind is not NominalKind.STRUCT:
        return False
    names = {each.name for each in owner.members}
    is_all_seen = not any(isinstance(each, InactiveDecl | UnreadDecl) for each in owner.members)
    is_all_seen = is_all_seen and not any(map(attributes.is_custom, owner.syntax.attributes))
    return not is_all_seen or ("init" not in names and set(doubt.labels or ()) <= names)
