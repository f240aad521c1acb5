"""The quick fix that keeps an old key through `CodingKeys`, or an old raw value."""

from __future__ import annotations

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.semantics import derived_coding, extensions, inheritance, storage
from actorlens_analysis.semantics.declarations import CaseDecl, NominalDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.wire.forwarders import escaped
from actorlens_analysis.wire.mismatches import Fault, Spot
from actorlens_analysis.wire.model import Scalar

_RENAMINGS = (Fault.MISSING_KEY, Fault.LOST_VALUE, Fault.UNKNOWN_CASE)


def key_fix(
    program: Program, owner: NominalDecl, fault: Fault, before: Spot, after: Spot
) -> Fix | None:
    old, new = before.member, after.member
    if fault not in _RENAMINGS or old is None or new is None:
        return None
    cases = {each.name: each for each in storage.enum_cases(program, owner)}
    if fault is Fault.UNKNOWN_CASE and isinstance(new.value, Scalar):
        # A number would shift the cases after it, or be another's already.
        if new.value.kind != "string" or new.name not in cases or not _is_free(cases, old.key):
            return None
        edit = _set_raw_value(cases[new.name], old.key)
        return Fix(f"Keep the raw value {_literal(old.key)}", (edit,))
    if after.case is not None and after.case not in cases:
        return None
    name = derived_coding.payload_keys_name(cases[after.case]) if after.case else "CodingKeys"
    found = _keys_edits(program, owner, name, new.name, old.key)
    return Fix(f"Keep the key {_literal(old.key)} with '{name}'", found) if found else None


def _keys_edits(
    program: Program, owner: NominalDecl, name: str, member: str, key: str
) -> tuple[Edit, ...]:
    match extensions.written_members(program, owner, name):
        case []:
            members = derived_coding.coding_keys(program, owner, name)
            if member in members and key not in members:
                return (_add_keys(owner, name, members, member, key),)
        case [NominalDecl() as keys]:
            cases = {each.name: each for each in storage.enum_cases(program, keys)}
            raw = inheritance.raw_type(program, keys)
            if member in cases and _is_free(cases, key, member):
                edit = _set_raw_value(cases[member], key)
                if raw is None and keys.syntax.inherited:
                    first = keys.locate_node(keys.syntax.inherited[0])
                    return edits.insert_before(first, "String, "), edit
                if raw is not None and raw.is_library("String"):
                    return (edit,)
    return ()


def _is_free(cases: dict[str, CaseDecl], key: str, but: str | None = None) -> bool:
    """Two cases cannot have one raw value."""
    taken = (
        case.locate_node(raw).text if (raw := case.element.raw_value) else _literal(name)
        for name, case in cases.items()
        if name != but
    )
    return _literal(key) not in taken


def _add_keys(owner: NominalDecl, name: str, members: list[str], member: str, key: str) -> Edit:
    outer = edits.indentation(owner.location)
    first = next((each.location for each in owner.members), owner.location)
    step = edits.indentation(first).removeprefix(outer) or "    "
    cases = (escaped(each) + f" = {_literal(key)}" * (each == member) for each in members)
    lines = [f"private enum {name}: String, CodingKey {{", *(f"{step}case {c}" for c in cases), "}"]
    text = "".join(f"\n{outer}{step}{line}" for line in lines)
    whole = owner.locate_node(owner.syntax)
    end = whole.start + len(whole.text[:-1].rstrip())
    gap = owner.locate(end - owner.origin, owner.syntax.end - 1)
    return Edit(gap, f"\n{text}\n{outer}")


def _set_raw_value(case: CaseDecl, value: str) -> Edit:
    if case.element.raw_value is not None:
        return Edit(case.locate_node(case.element.raw_value), _literal(value))
    return edits.insert_after(case.locate_node(case.element), f" = {_literal(value)}")


def _literal(text: str) -> str:
    escapes = (c if c.isprintable() and c not in '"\\' else f"\\u{{{ord(c):x}}}" for c in text)
    return f'"{"".join(escapes)}"'
