"""The calls that a run made between distributed actors, and their JSON."""

from __future__ import annotations

from dataclasses import dataclass, replace

MOST_TRACED_CALLS = 10_000


@dataclass(frozen=True, slots=True)
class Participant:
    type: str
    id: str

    def __str__(self) -> str:
        return f"{self.type} {self.id}"


@dataclass(frozen=True, slots=True)
class TracedArgument:
    name: str
    type: str
    json: str | None  # None for a value that is not `Encodable`, or fails to encode
    offset: int
    bytes: str  # two digits for each, or `..` for padding


@dataclass(frozen=True, slots=True)
class Sent:
    """`time` orders the sendings and endings of a run; it is no clock."""

    number: int  # from 1
    time: int
    entry: int  # the index of the outcome during which it was sent, or -1 for the initializer
    caller: Participant | None  # None for the run itself
    callee: Participant
    target: str
    identifier: str | None
    is_remote: bool
    arguments: tuple[TracedArgument, ...]

    @property
    def payload(self) -> str | None:
        texts = [each.json for each in self.arguments]
        return None if None in texts else f"[{','.join(filter(None, texts))}]"

    @property
    def payload_size(self) -> int | None:
        return None if self.payload is None else len(self.payload.encode())

    @property
    def buffer(self) -> str:
        text = ""
        for each in self.arguments:
            text = text.ljust(2 * each.offset, ".") + each.bytes
        return text


@dataclass(frozen=True, slots=True)
class Answered:
    number: int
    time: int
    error: str | None
    result: str | None  # JSON text; None after an error, and for a value that does not encode


@dataclass(frozen=True, slots=True)
class Trace:
    events: tuple[Sent | Answered, ...] = ()
    is_cut: bool = False  # there were more than `MOST_TRACED_CALLS`


def trace_from(trace: Trace, entry: int) -> Trace:
    """The calls sent during that outcome and later ones, which then count from 0."""
    sent = {e.number for e in trace.events if isinstance(e, Sent) and e.entry >= entry}
    kept = (each for each in trace.events if each.number in sent)
    moved = (replace(e, entry=e.entry - entry) if isinstance(e, Sent) else e for e in kept)
    return Trace(tuple(moved), trace.is_cut)


def trace_json(trace: Trace) -> dict[str, object]:
    answers = {each.number: each for each in trace.events if isinstance(each, Answered)}
    sent = (each for each in trace.events if isinstance(each, Sent))
    calls = [_call_json(each, answers.get(each.number)) for each in sent]
    return {"calls": calls, "is_cut": trace.is_cut}


def _call_json(sent: Sent, answer: Answered | None) -> dict[str, object]:
    outcome = None
    if answer:
        is_error = answer.error is not None
        outcome = {"error": answer.error} if is_error else {"result_text": answer.result}
    return {
        "number": sent.number,
        "during": sent.entry,
        "caller": sent.caller and {"type": sent.caller.type, "id": sent.caller.id},
        "callee": {"type": sent.callee.type, "id": sent.callee.id},
        "target": sent.target,
        "identifier": sent.identifier,
        "remote": sent.is_remote,
        "arguments": [
            {"name": a.name, "type": a.type, "text": a.json, "offset": a.offset, "bytes": a.bytes}
            for a in sent.arguments
        ],
        "payload": sent.payload,
        "payload_size": sent.payload_size,
        "buffer": sent.buffer,
        "outcome": outcome,
        "sent": sent.time,
        "ended": answer.time if answer else None,
    }
