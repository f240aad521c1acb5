"""JSON whose numbers keep their exact text, since only their Swift type can say what they mean."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import NoReturn

from actorlens_codegen.execution.errors import RunError


@dataclass(frozen=True, slots=True)
class Number:
    text: str


def load_json(text: str, what: str) -> object:
    """Parses `text`, with each number as a `Number`. `what` names the text in an error."""

    def refuse_constant(name: str) -> NoReturn:
        raise RunError(f"{what} is not valid JSON: JSON has no {name}")

    try:
        return json.loads(
            text.removeprefix("\ufeff"),
            parse_int=Number,
            parse_float=Number,
            parse_constant=refuse_constant,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RunError(f"{what} is not valid JSON: {error.msg.lower()} ({place})") from None
    except RecursionError:
        raise RunError(f"{what} is nested too deeply") from None


def dump_json(value: object, what: str, *, lines: int = 0) -> str:
    """The compact ASCII text of what `load_json` or `json.loads` gave.

    For a file that people read, the outer `lines` levels have one entry a line.
    """
    try:
        return _spread(value, lines, "") + "\n" if lines else _dump(value)
    except (TypeError, ValueError):
        raise RunError(f"{what} holds a value that JSON cannot express") from None
    except RecursionError:
        raise RunError(f"{what} is nested too deeply") from None


def kind_of(value: object) -> str:
    """What a JSON value is, as an error names it."""
    match value:
        case None:
            return "null"
        case bool():
            return "a boolean"
        case str():
            return "a string"
        case list() | tuple():
            return "an array"
        case dict():
            return "an object"
        case _:
            return "a number"


def _spread(value: object, levels: int, margin: str) -> str:
    inner = margin + "  "
    if levels and value and isinstance(value, dict):
        entries = [f"{_dump(k)}: {_spread(v, levels - 1, inner)}" for k, v in value.items()]
    elif levels and value and isinstance(value, list):
        entries = [_spread(each, levels - 1, inner) for each in value]
    else:
        return _dump(value)
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    return f"{opener}\n{inner}" + f",\n{inner}".join(entries) + f"\n{margin}{closer}"


def _dump(value: object) -> str:
    match value:
        case Number(text):
            return text
        case list() | tuple():
            return "[" + ",".join(map(_dump, value)) + "]"
        case dict():
            return "{" + ",".join(f"{json.dumps(k)}:{_dump(v)}" for k, v in value.items()) + "}"
        case _:
            return json.dumps(value, allow_nan=False)
