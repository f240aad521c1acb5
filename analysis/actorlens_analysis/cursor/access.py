"""How far a declaration can be seen. Lookup is lenient about it, so as to give no false error."""

from __future__ import annotations

from enum import IntEnum

from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    LocalBlock,
    SourceFile,
    ancestors,
)
from actorlens_analysis.semantics.program import Program


class Access(IntEnum):
    PRIVATE = 0
    FILE = 1
    MODULE = 2
    PUBLIC = 3


_MODIFIERS = {
    "private": Access.PRIVATE,
    "fileprivate": Access.FILE,
    "internal": Access.MODULE,
    **dict.fromkeys(("package", "public", "open"), Access.PUBLIC),
}


def access_of(decl: Decl) -> Access:
    """No wider than the type that holds it."""
    parent = decl.parent
    if isinstance(parent, LocalBlock):
        return Access.FILE
    written = next((_MODIFIERS[each] for each in decl.modifiers if each in _MODIFIERS), None)
    if parent is None:
        return Access.MODULE if written is None else max(written, Access.FILE)
    if isinstance(parent, ExtensionDecl):
        return access_of(parent) if written is None else written
    limit = max(access_of(parent), Access.FILE)
    if written is None and (isinstance(decl, CaseDecl) or decl.is_requirement):
        return limit
    return min(limit, Access.MODULE if written is None else written)


def reaches(decl: Decl, file: SourceFile, *, is_same_module: bool) -> bool:
    """Whether its access admits some code in that file, which imports its module."""
    access = access_of(decl)
    if access <= Access.FILE:
        return decl.file.home.path == file.path
    if is_same_module or access is Access.PUBLIC:
        return True
    return any(each.is_testable and each.module == decl.module.name for each in file.imports)


def can_use(program: Program, decl: Decl, context: Decl) -> bool:
    if not decl.file.is_users:
        return True
    if not reaches(decl, context.file, is_same_module=decl.module is context.module):
        return False
    owner = extensions.owning_nominal(program, decl)
    around = (extensions.nominal_of(program, each) for each in ancestors(context))
    return access_of(decl) is not Access.PRIVATE or owner in around
