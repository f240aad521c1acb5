"""A mismatch in words. An edit reads the same whichever way the value travels."""

from __future__ import annotations

from typing import assert_never

from actorlens_analysis.wire import model
from actorlens_analysis.wire.mismatches import Fault, Mismatch, Spot
from actorlens_analysis.wire.model import Member, Shape

_KEEP_KEY = "keep the old key with 'CodingKeys'"
_KEEP_RAW_VALUE = "give the case its old raw value"
_NEW_PROPERTY = "keep the old type, and add an optional property of the new one"
_FAILURES = {
    Fault.MISSING_KEY: "'DecodingError.keyNotFound'",
    Fault.OMITTED_KEY: "'DecodingError.keyNotFound' for nil",
    Fault.UNKNOWN_CASE: "a 'DecodingError' for that case",
    Fault.WRONG_TYPE: "a 'DecodingError'",
}


def effect(found: Mismatch, *, is_read_by_new: bool, is_result: bool) -> str:
    ages = ("a new", "an old") if is_read_by_new else ("an old", "a new")
    reader = f"{ages[0]} {'caller' if is_result else 'callee'}"
    sent = f"{ages[1]} callee's result" if is_result else f"{ages[1]} caller's argument"
    match found.fault:
        case Fault.LOST_VALUE:
            return f"{reader} silently reads nil for it from {sent}"
        case Fault.OTHER_CASE:
            cases = [each.member.name for each in (found.written, found.read) if each.member]
            return f"{reader} silently reads '{cases[0]}' as '{cases[1]}' in {sent}"
        case Fault.OTHER_MEANING:
            return f"{reader} decodes {sent}, but takes it for something else"
    return f"{reader} cannot decode {sent}, and gets {_FAILURES[found.fault]}"


def edit_and_advice(
    fault: Fault, before: Spot, after: Spot, *, is_read_by_new: bool
) -> tuple[str, str]:
    owner, old, new = _owner(after), before.member, after.member
    match fault:
        case Fault.MISSING_KEY | Fault.LOST_VALUE if old and new:
            return f"key '{old.key}' of {owner} became '{new.key}'", _KEEP_KEY
        case Fault.MISSING_KEY if new:
            advice = "make it optional; derived decoding makes no use of a default value"
            return f"{owner} gained the required key '{new.key}'", advice
        case Fault.MISSING_KEY if old:
            advice = "keep writing it until every peer has it as an optional, or not at all"
            return f"{owner} lost the required key '{old.key}'", advice
        case Fault.OMITTED_KEY if new and is_read_by_new:
            return f"'{new.name}' of {owner} is no longer optional", "keep it optional"
        case Fault.OMITTED_KEY if new:
            advice = "send no nil until every peer has it as an optional"
            return f"'{new.name}' of {owner} became optional", advice
        case Fault.UNKNOWN_CASE if old and new:
            return _renamed_case(old, new, after)
        case Fault.UNKNOWN_CASE if old:
            return f"{owner} lost the case '{old.name}'", "keep the case until no peer sends it"
        case Fault.UNKNOWN_CASE if new:
            return f"{owner} gained the case '{new.name}'", "send it only once every peer has it"
        case Fault.OTHER_CASE if old and new:
            edit = f"raw value {old.key} of {owner} passed from '{old.name}' to '{new.name}'"
            return edit, "give each case its old raw value, and a new case an unused one"
    if old and new:
        types = [_member_type(each) for each in (old, new)]
        if types[0] != types[1]:
            subject = f"the type of '{new.name}' in {owner}"
            return f"{subject}, '{types[0]}', became '{types[1]}'", _NEW_PROPERTY
    subject = f"'{new.name}' in {owner}" if new else owner
    forms = f"{_form(before.shape)} to {_form(after.shape)}"
    return f"the coding of {subject} went from {forms}", "keep its old coding"


def _renamed_case(old: Member, new: Member, after: Spot) -> tuple[str, str]:
    is_raw = isinstance(new.value, model.Scalar)
    if old.name == new.name:
        subject = f"the {'raw value' if is_raw else 'key'} of '{new.name}' in {_owner(after)}"
        edit = f"{subject}, '{old.key}', became '{new.key}'"
    else:
        edit = f"case '{old.name}' of {_owner(after)} became '{new.name}'"
    return edit, _KEEP_RAW_VALUE if is_raw else _KEEP_KEY


def unchecked(before: Spot, after: Spot, *, is_edited: bool) -> str:
    old, new = type_name(before), type_name(after)
    if not is_edited:
        return f"the coding of '{new}' is not checked"
    edit = f"'{new}' was edited" if old == new else f"'{old}' became '{new}'"
    return f"{edit}, and its coding is not checked"


def type_name(spot: Spot) -> str:
    is_whole = spot.owner and not spot.member
    return _spelled(model.Named(spot.owner or "") if is_whole else spot.shape)


def _owner(spot: Spot) -> str:
    if spot.owner is None:
        return "the payload"
    name = _spelled(model.Named(spot.owner))
    return f"'{name}.{spot.case}'" if spot.case else f"'{name}'"


def _member_type(member: Member) -> str:
    return _spelled(member.value) + "?" * member.is_optional


def _spelled(shape: Shape) -> str:
    """Near enough to Swift: a shape does not tell an array from a set."""
    match shape:
        case model.Scalar() | model.Row() | model.Variable() | model.UnknownShape():
            return shape.type
        case model.Named(name):
            return name.partition(".")[2]
        case model.Nullable(value):
            return f"{_spelled(value)}?"
        case model.Repeated(items):
            return f"[{': '.join(map(_spelled, items))}]"
        case model.Keyed(key, value):
            return f"[{key}: {_spelled(value)}]"
        case model.ActorReference(actor):
            return actor
        case model.Constants() | model.Record() | model.Choice():
            return _form(shape)
        case _:
            assert_never(shape)


def _form(shape: Shape) -> str:
    match shape:
        case model.Constants(raw):
            return f"raw values of '{raw.type}'"
        case model.Record() | model.Keyed():
            return "an object"
        case model.Choice():
            return "an object that names its case"
        case model.Repeated() | model.Row():
            return "an array"
    return f"that of '{_spelled(shape)}'"
