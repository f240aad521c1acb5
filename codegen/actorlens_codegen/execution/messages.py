"""What a worker tells its parent, as one stream of bytes.

The program's printed text flows as it is, so none of it waits in a buffer that a crash would lose.
A message is a line of JSON behind a byte that UTF-8 never holds.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TypeAlias, get_args

from actorlens_codegen.execution.outcomes import (
    Leak,
    Returned,
    StackFrame,
    StopKind,
    Stopped,
    StoredValue,
    Threw,
)
from actorlens_codegen.execution.trace import Answered, Participant, Sent, TracedArgument
from actorlens_codegen.runtime.chance import Chance

_MARK = b"\xff"


@dataclass(frozen=True, slots=True)
class Planned:
    calls: str  # see `Report.calls`
    references: list[str]


@dataclass(frozen=True, slots=True)
class Staged:
    stand_ins: list[str]
    own_system: str | None  # the name of a system that is built from the user's source


@dataclass(frozen=True, slots=True)
class Running:
    """Compiling is over, and the time limit starts."""


@dataclass(frozen=True, slots=True)
class Calling:
    """The actor exists, and a call starts."""


@dataclass(frozen=True, slots=True)
class Inspected:
    """The actor's stored properties, after the replayed calls or after all."""

    is_final: bool
    state: tuple[StoredValue, ...]


@dataclass(frozen=True, slots=True)
class Emitted:
    """See `emission.Listing`."""

    target: str
    types: dict[str, str]
    sections: dict[str, str]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Refused:
    message: str


@dataclass(frozen=True, slots=True)
class Finished:
    is_reusable: bool


Message: TypeAlias = (
    Planned
    | Staged
    | Running
    | Calling
    | Returned
    | Threw
    | Stopped
    | Leak
    | Emitted
    | Refused
    | Finished
    | Sent
    | Answered
    | Inspected
    | Chance
)
_KINDS: dict[str, type[Message]] = {kind.__name__: kind for kind in get_args(Message)}


def encode_message(message: Message) -> bytes:
    line = json.dumps([type(message).__name__, asdict(message)], default=lambda kind: kind.value)
    return _MARK + line.encode("ascii") + b"\n"


def encode_output(text: bytes) -> bytes:
    return text.replace(_MARK, b"?")


class StreamReader:
    """Splits the stream into output and messages, wherever its chunks happen to end."""

    def __init__(self) -> None:
        self._message: bytearray | None = None

    def feed(self, chunk: bytes) -> Iterator[bytes | Message]:
        while chunk:
            if self._message is None:
                output, mark, chunk = chunk.partition(_MARK)
                if output:
                    yield output
                if mark:
                    self._message = bytearray()
            else:
                part, end, chunk = chunk.partition(b"\n")
                self._message += part
                if end:
                    yield _decode(self._message)
                    self._message = None


def _decode(line: bytearray) -> Message:
    name, fields = json.loads(line)
    if name == Stopped.__name__:
        fields["kind"] = StopKind(fields["kind"])
    if "stack" in fields:
        fields["stack"] = tuple(StackFrame(**each) for each in fields["stack"])
    if name == Inspected.__name__:
        fields["state"] = tuple(StoredValue(**each) for each in fields["state"])
    if name == Chance.__name__:
        fields["clock_readings"] = tuple(fields["clock_readings"])
    if name == Sent.__name__:
        fields["arguments"] = tuple(TracedArgument(**each) for each in fields["arguments"])
        fields |= {key: Participant(**fields[key]) for key in ("caller", "callee") if fields[key]}
    return _KINDS[name](**fields)
