"""A calls file's object, checked for its shape alone.

Values stay JSON text: compiled `Codable` code is the only judge of whether they fit their types.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.json_text import dump_json, kind_of, load_json
from actorlens_codegen.runtime.chance import Chance

_LARGEST_ARGUMENT = 8 << 20
_LONGEST_SEED = 20
_KEYS = (
    "actor",
    "init",
    "calls",
    "main",
    "expect",
    "trace",
    "remote",
    "fail",
    "fail_reply",
    "sources",
    "seed",
    "clock",
)
# These are for editors, and an error does not list them.
_OTHER_KEYS = ("$schema", "uri")
_OUTCOME_KINDS = ("result", "error", "trap", "timeout", "unsupported")


@dataclass(frozen=True, slots=True)
class Expectation:
    kind: str  # the outcome's key in JSON
    value: str | None = None  # a result's JSON text, or an error's description
    output: str | None = None  # None accepts any


@dataclass(frozen=True, slots=True)
class Call:
    target: str
    arguments: tuple[str, ...] = ()  # JSON texts; later parameters take defaults or samples
    types: dict[str, str] = field(default_factory=dict)  # Swift types, by generic parameter
    expectation: Expectation | None = None


@dataclass(frozen=True, slots=True)
class Calls:
    """Calls that go, in order, to one instance."""

    calls: tuple[Call, ...]
    actor: str | None = None  # `Bank` or `Cache<Int>`; by default, that of the first target
    initializer: dict[str, str] = field(default_factory=dict)  # JSON texts, by label
    is_main: bool = False  # in place of any calls, the `@main` type is run
    main_expectation: Expectation | None = None
    sources: str | None = None  # the Swift file or folder, from the calls file's own folder
    schema: str | None = None
    is_traced: bool = False
    is_remote: bool = False
    # Calls between actors that are to fail: by their target, or by their number in the trace.
    lost_requests: tuple[str | int, ...] = ()
    lost_replies: tuple[str | int, ...] = ()
    chance: Chance = field(default_factory=Chance)


def read_calls(text: str, name: str = "the calls file") -> Calls:
    """Parses the text of a calls file, which errors call `name`."""
    content = load_json(text, name)
    try:
        return parse_calls(content)
    except RunError as error:
        raise RunError(f"{name}: {error}") from None


def parse_calls(content: object) -> Calls:
    """Checks a calls file's object. `uri` is allowed, and is left to the caller."""
    top = _object(content, "the top level", _KEYS + _OTHER_KEYS)
    plain = Calls(
        calls=(),
        is_main=_flag(top, "main"),
        main_expectation=_expectation(top, "expect"),
        sources=_name(top["sources"], "sources") if "sources" in top else None,
        schema=_name(top["$schema"], "$schema") if "$schema" in top else None,
        is_traced=_flag(top, "trace"),
        is_remote=_flag(top, "remote"),
        lost_requests=_failures(top, "fail"),
        lost_replies=_failures(top, "fail_reply"),
        chance=Chance(_seed(top), _clock(top)),
    )
    if plain.is_main:
        if extra := next((key for key in ("actor", "init", "calls") if key in top), None):
            raise RunError(f"'{extra}' cannot go with 'main', which builds no actor")
        return plain
    if "expect" in top:
        raise RunError("'expect' belongs in a call, unless it goes with 'main'")
    if "calls" not in top:
        raise RunError("'calls' is missing: it lists the calls to make")
    listed = top["calls"]
    if not isinstance(listed, list | tuple):
        raise _mismatch("calls", "an array", listed)
    if not listed:
        raise RunError("'calls' is empty: there is nothing to run")
    actor = top.get("actor")
    return replace(
        plain,
        calls=tuple(_call(each, f"calls[{index}]") for index, each in enumerate(listed)),
        actor=None if actor is None else _name(actor, "actor"),
        initializer=parse_initializer(top.get("init", {}), "init"),
    )


def parse_arguments(value: object, place: str) -> tuple[str, ...]:
    """Takes an array, or its JSON text, which keeps integers that JavaScript would round."""
    if isinstance(value, str):
        value = load_json(value, place)
    if not isinstance(value, list | tuple):
        raise _mismatch(place, "an array with one value for each parameter", value)
    return tuple(_argument_text(each, f"{place}[{index}]") for index, each in enumerate(value))


def parse_initializer(value: object, place: str) -> dict[str, str]:
    """Takes an object, or its JSON text."""
    if isinstance(value, str):
        value = load_json(value, place)
    if not isinstance(value, dict):
        raise _mismatch(place, "an object with the initializer's labels as keys", value)
    return {label: _argument_text(each, f"{place}.{label}") for label, each in value.items()}


def _argument_text(value: object, place: str) -> str:
    text = dump_json(value, place)
    if len(text) > _LARGEST_ARGUMENT:
        raise RunError(f"{place} is past the limit of {_LARGEST_ARGUMENT >> 20} MiB for a value")
    return text


def _flag(top: dict[str, object], key: str) -> bool:
    value = top.get(key, False)
    if not isinstance(value, bool):
        raise _mismatch(key, "true or false", value)
    return value


def _seed(top: dict[str, object]) -> int | None:
    if "seed" not in top:
        return None
    text = dump_json(top["seed"], "seed")
    if not text.isdecimal() or len(text) > _LONGEST_SEED:
        raise RunError(f"seed must be a whole number from 0, of at most {_LONGEST_SEED} digits")
    return int(text)


def _clock(top: dict[str, object]) -> tuple[float, ...]:
    listed = top.get("clock", ())
    if isinstance(listed, list | tuple) and all(kind_of(each) == "a number" for each in listed):
        readings = tuple(float(dump_json(each, "clock")) for each in listed)
        if all(map(math.isfinite, readings)):
            return readings
    raise RunError("clock must be an array of numbers, each the seconds since 1970")


def _failures(top: dict[str, object], key: str) -> tuple[str | int, ...]:
    listed = top.get(key, ())
    if not isinstance(listed, list | tuple):
        raise _mismatch(key, "an array of targets and call numbers", listed)
    texts = (each if isinstance(each, str) else dump_json(each, key) for each in listed)
    return tuple(parse_failure(each, key) for each in texts)


def parse_failure(text: str, place: str) -> str | int:
    if text.isascii() and text.isdecimal() and len(text) < 19 and int(text) > 0:
        return int(text)
    if text.strip() in ("", "true", "false", "null") or (
        text[0] in "-0123456789[{" and ":" not in text
    ):
        raise RunError(f"{place} takes a target, or the number of a call from 1, not '{text}'")
    return text.strip()


def _call(value: object, place: str) -> Call:
    call = _object(value, place, ("target", "args", "types", "expect"))
    if "target" not in call:
        raise RunError(f"{place} has no 'target': it names the method to call")
    types = call.get("types", {})
    if not isinstance(types, dict):
        raise _mismatch(f"{place}.types", 'an object such as {"T": "[Int]"}', types)
    return Call(
        target=_name(call["target"], f"{place}.target"),
        arguments=parse_arguments(call.get("args", ()), f"{place}.args"),
        types={name: _name(each, f"{place}.types.{name}") for name, each in types.items()},
        expectation=_expectation(call, f"{place}.expect"),
    )


def _expectation(holder: dict[str, object], place: str) -> Expectation | None:
    if "expect" not in holder:
        return None
    expected = _object(holder["expect"], place, (*_OUTCOME_KINDS, "output"))
    kinds = [each for each in _OUTCOME_KINDS if each in expected]
    if len(kinds) != 1:
        raise RunError(f"{place} must have just one of {', '.join(map(repr, _OUTCOME_KINDS))}")
    (kind,) = kinds
    texts: dict[str, str] = {}
    for key, value in expected.items():
        if key == "result":
            texts[key] = dump_json(value, f"{place}.result")
        elif key in ("error", "output") and isinstance(value, str):
            texts[key] = value
        elif key in ("error", "output"):
            raise _mismatch(f"{place}.{key}", "a string", value)
        elif value is not True:
            raise RunError(f"{place}.{key} can only be true")
    return Expectation(kind, texts.get(kind), texts.get("output"))


def _object(value: object, place: str, keys: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _mismatch(place, "an object", value)
    for key in value:
        # A misspelled `args` would otherwise run the method on samples without a word.
        if key not in keys:
            known = ", ".join(f"'{each}'" for each in keys if each not in _OTHER_KEYS)
            raise RunError(f"{place} has the unknown key '{key}'; its keys are {known}")
    return value


def _name(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise _mismatch(place, "a string", value)
    if not value.strip():
        raise RunError(f"{place} is empty")
    return value.strip()


def _mismatch(place: str, expected: str, found: object) -> RunError:
    return RunError(f"{place} must be {expected}, not {kind_of(found)}")
