"""A short digest of the source that decides how a type is coded, where its shape is unknown.

It cannot tell whether an edit is safe. It tells that there was one, so that someone can look.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator

from actorlens_analysis.semantics import extensions, inheritance, storage
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.types import NominalType, Type, walk
from actorlens_analysis.syntax.scanner import PLAIN_STRING

_CODING_MEMBERS = (
    *("init(from:)", "encode(to:)", "CodingKeys", "init(rawValue:)", "rawValue"),
    *("init(codingKey:)", "codingKey"),
)
_STRING_OR_FILLER = re.compile(rf"({PLAIN_STRING})|//[^\r\n]*|/\*(?s:.*?)\*/|\s+")


def fingerprint(program: Program, subject: Type) -> str | None:
    """It covers the types that `subject` holds, in its own modules: others may be read on one side
    only. None where its source is absent."""
    decls = _users_types(subject)
    modules = {each.module for each in decls}
    texts = []
    for decl in decls:
        lines = []
        for line, held in _parts(program, decl):
            lines.append(_STRING_OR_FILLER.sub(lambda found: found[1] or "", line))
            decls += (
                each for each in _users_types(*held) if each.module in modules and each not in decls
            )
        texts.append("\n".join(lines))
    if not texts:
        return None
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()[:12]


def _users_types(*subjects: Type) -> list[NominalDecl]:
    parts = (part for each in subjects for part in walk(each) if isinstance(part, NominalType))
    return list(dict.fromkeys(each.decl for each in parts if each.decl.file.is_users))


def _parts(program: Program, decl: NominalDecl) -> Iterator[tuple[str, list[Type]]]:
    """Each piece of text that counts, with the types that it names."""
    if parent := inheritance.superclass(program, decl):
        yield "", [parent]
    # An actor sends only its ID.
    for field in () if decl.is_distributed_actor else storage.written_properties(program, decl):
        written = field.locate_node(field.annotation).text if field.annotation else field.header
        yield f"{field.name}:{written}", [storage.field_type(program, field)]
    for case in storage.enum_cases(program, decl):
        held = [each.type for each in signature(program, case).parameters]
        yield case.locate_node(case.element).text, held
    protocols = inheritance.adoptions(program, decl).protocols
    for owner in (decl, *(each for each in protocols if each.file.is_users)):
        for name in _CODING_MEMBERS:
            for member in extensions.written_members(program, owner, name.partition("(")[0]):
                if member.full_name == name:
                    _watch_text(program, member)
                    yield member.locate_node(member.syntax).text, []


def _watch_text(program: Program, decl: Decl) -> None:
    program.queries.watch(decl)
    program.queries.watch(("body", decl))
    for member in extensions.own_members(program, decl):
        _watch_text(program, member)
