"""What a rename changes for a process that still runs the old code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from actorlens_analysis.abi.headers import thunk_signature
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.cursor.symbols import Role, Symbol
from actorlens_analysis.renaming.obstacles import title
from actorlens_analysis.semantics import derived, derived_coding, extensions, inheritance
from actorlens_analysis.semantics.declarations import CaseDecl, NominalDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import targets_in

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    identifier: str | None
    signature: str  # what tells of a change where the identifier is unknown


def identities(programs: Iterable[Program]) -> dict[tuple[str, int], Identity]:
    """Of every target, by its file and its place among that file's."""
    return {
        (path, index): Identity(
            target.name, accessor_plan(program, target).identifier, thunk_signature(program, target)
        )
        for program in programs
        for path, file in program.files.items()
        if file.is_users and "distributed" in file.text
        for index, target in enumerate(targets_in(program, file))
        if target.is_resolvable or not target.is_requirement
    }


def changed_identifiers(
    before: dict[tuple[str, int], Identity], after: dict[tuple[str, int], Identity]
) -> Iterator[str]:
    def sent(identity: Identity | None) -> object:
        return identity and (identity.identifier or identity)

    names = list(
        dict.fromkeys(old.name for at, old in before.items() if sent(old) != sent(after.get(at)))
    )
    if names:
        listed = ", ".join(f"'{each}'" for each in names[:_MOST_NAMED])
        more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        yield f"The remote call identifier changes for {listed}{more}."


def changed_key(program: Program, symbol: Symbol, new_name: str) -> Iterator[str]:
    decl = symbol.decl
    owner = extensions.owning_nominal(program, decl)
    if owner is None or symbol.role not in (Role.DECLARATION, Role.LABEL):
        return
    change = f"changes from '{symbol.name}' to '{new_name}'."
    raw = inheritance.raw_type(program, owner)
    is_field = isinstance(decl, PropertyDecl) and decl.is_stored and not decl.is_static
    if isinstance(decl, CaseDecl) and symbol.role is Role.DECLARATION:
        is_text = raw is not None and raw.is_library("String")
        is_named_by_itself = not (is_text and decl.element.raw_value)
        if inheritance.adopts(program, owner, "CodingKey") and is_named_by_itself:
            yield f"The coding key {title(symbol)} {change}"
        elif is_text and is_named_by_itself:
            yield f"The raw value of {title(symbol)} {change}"
    if (is_field or isinstance(decl, CaseDecl)) and _has_derived_keys(program, owner, symbol):
        yield f"The coding key of {title(symbol)} {change}"


def _has_derived_keys(program: Program, owner: NominalDecl, symbol: Symbol) -> bool:
    if symbol.role is Role.DECLARATION and extensions.written_members(program, owner, "CodingKeys"):
        return False
    # A macro can hide the storage, and yet the keys are derived.
    coded = [
        each for each in ("Encodable", "Decodable") if inheritance.adopts(program, owner, each)
    ]
    if inheritance.raw_type(program, owner):
        return any(derived_coding.is_derived(program, owner, each) for each in coded)
    members = {"Encodable": "encode(to:)", "Decodable": "init(from:)"}
    return not owner.is_distributed_actor and any(
        not derived.is_written(program, owner, members[each]) for each in coded
    )
