"""A payload that leaves `Codable` to the compiler has fields from which that can be derived."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules.places import heading_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures import derivation
from actorlens_analysis.semantics import (
    derived_coding,
    extensions,
    inheritance,
    scopes,
    storage,
    unseen,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    FunctionKind,
    NominalDecl,
)
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.spelling import spell_constraint
from actorlens_analysis.semantics.types import ExistentialType

RULE = Rule("underivable-codable")

_MEMBERS = {"Decodable": "init", "Encodable": "encode"}
# An unread module may give these a default way of coding.
_OFTEN_EXTENDED = ("RawRepresentable", "LosslessStringConvertible")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if not isinstance(decl, NominalDecl | ExtensionDecl) or not decl.syntax.inherited:
        return
    nominal, protocols = extensions.nominal_of(program, decl), _left_to_compiler(program, decl)
    if nominal is None or not protocols:
        return
    obstacles = list(derivation.obstacles(program, nominal, protocols, decl))
    notes = [each.note for each in obstacles]
    if nominal.file is not decl.file:
        notes.insert(0, Note("the type is declared in another file", nominal.location))
    notes += _key_faults(program, nominal, protocols)
    if notes and derivation.is_payload(program, nominal):
        yield Finding(
            f"'{nominal.name}' is sent in remote calls, but the compiler cannot make it "
            f"'{spell_constraint(ExistentialType(protocols))}': {notes[0].message}",
            at=heading_of(decl),
            help="change that, or write the coding by hand",
            notes=tuple(notes),
            fixes=tuple(
                fix
                for each in obstacles
                for fix in derivation.adoption_fixes(program, each.cause, each.protocols)
            ),
        )


@query
def _left_to_compiler(
    program: Program, holder: NominalDecl | ExtensionDecl
) -> tuple[NominalDecl, ...]:
    """The coding protocols that `holder` adopts, and that nothing written implements."""
    nominal = extensions.nominal_of(program, holder)
    if nominal is None or nominal.is_protocol or not nominal.file.is_users:
        return ()
    adopted = inheritance.adoptions(program, nominal).protocols
    if scopes.module_imports(program, holder.module).unread and any(
        inheritance.adopts(program, nominal, name) for name in _OFTEN_EXTENDED
    ):
        return ()
    keys = extensions.written_members(program, nominal, "CodingKeys")
    if any(isinstance(each, AliasDecl) for each in keys):
        return ()
    return tuple(
        protocol
        for name, member in _MEMBERS.items()
        if adopted.get(protocol := library_decl(program, name), [])[:1] == [holder]
        and derived_coding.is_derived(program, nominal, name)
        and not any(unseen.may_have_member(program, nominal, n) for n in (member, "CodingKeys"))
    )


def _key_faults(
    program: Program, nominal: NominalDecl, protocols: tuple[NominalDecl, ...]
) -> Iterator[Note]:
    written = extensions.written_members(program, nominal, "CodingKeys")
    keys = next((each for each in written if isinstance(each, NominalDecl)), None)
    if keys is None or storage.hidden_storage(program, keys):
        return
    cases = storage.enum_cases(program, keys)
    properties = storage.written_properties(program, nominal)
    names = {each.name for each in (*properties, *storage.enum_cases(program, nominal))}
    for case in (each for each in cases if each.name not in names):
        yield Note(f"the key '{case.name}' names nothing that is stored", case.location)
    for each in properties if any(p.name == "Decodable" for p in protocols) else ():
        has_value = each.accessor(FunctionKind.INITIAL_VALUE) or storage.is_wrapped(program, each)
        if not has_value and all(case.name != each.name for case in cases):
            yield Note(
                f"'{each.name}' has neither a coding key nor an initial value", each.location
            )
