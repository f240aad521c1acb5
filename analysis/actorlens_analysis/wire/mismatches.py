"""Every way in which what one build writes can go wrong when another build reads it.

Invariant: no mismatch means that every value decodes. What cannot be told is a mismatch too.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from actorlens_analysis.wire import scalars
from actorlens_analysis.wire.contract import Coding
from actorlens_analysis.wire.library_shapes import SCALARS
from actorlens_analysis.wire.model import (
    ActorReference,
    Choice,
    Constants,
    Direction,
    Keyed,
    Member,
    Named,
    Nullable,
    Record,
    Repeated,
    Row,
    Scalar,
    Shape,
    UnknownShape,
    Variable,
)

_RANGES = {"Range", "ClosedRange"}


class Fault(Enum):
    MISSING_KEY = auto()  # the reader needs a key that is never written
    OMITTED_KEY = auto()  # the reader needs a key that is left out for nil
    UNKNOWN_CASE = auto()
    WRONG_TYPE = auto()
    LOST_VALUE = auto()  # an optional's key differs, so it is read as nil
    OTHER_CASE = auto()  # a raw value is read as another case
    OTHER_MEANING = auto()
    UNCHECKED = auto()


@dataclass(frozen=True, slots=True)
class Spot:
    """A place in one build's payload, with what is there."""

    shape: Shape
    owner: str | None = None  # the type that declares the place; None in the signature itself
    case: str | None = None  # of `owner`, where `member` is one of its associated values
    member: Member | None = None  # None for the type as a whole


@dataclass(frozen=True, slots=True)
class Mismatch:
    """A spot without a member, beside one that has it, is where that member is lacking."""

    fault: Fault
    written: Spot
    read: Spot
    path: str  # from the payload: `.to.zip`
    doubt: str | None = None  # why it may be no fault


@dataclass(frozen=True, slots=True)
class Party:
    types: Mapping[str, Coding]
    generics: Sequence[str]
    is_new: bool  # a path is spelled with its names


def mismatches(writer: Party, written: Shape, reader: Party, read: Shape) -> list[Mismatch]:
    return _Walk(writer, reader).run(Spot(written), Spot(read))


class _Walk:
    def __init__(self, writer: Party, reader: Party) -> None:
        self._writer, self._reader = writer, reader
        self._pending: deque[tuple[Spot, Spot, str]] = deque()
        self._seen: set[tuple[Spot, Spot]] = set()

    def run(self, written: Spot, read: Spot) -> list[Mismatch]:
        """Breadth first, so that each fault is named by its shortest path."""
        found: list[Mismatch] = []
        self._visit(written, read, "")
        while self._pending:
            found += self._compare(*self._pending.popleft())
        return found

    def _visit(self, written: Spot, read: Spot, path: str) -> None:
        if (written, read) not in self._seen:
            self._seen.add((written, read))
            self._pending.append((written, read, path))

    def _compare(self, written: Spot, read: Spot, path: str) -> Iterator[Mismatch]:
        sent = _entered(written, self._writer, Direction.WRITTEN)
        taken = _entered(read, self._reader, Direction.READ)
        # Where a type has changed and kept its name, the change lies in its own declaration.
        blamed = (sent, taken) if written.shape == read.shape else (written, read)

        def fault(kind: Fault, doubt: str | None = None) -> Mismatch:
            return Mismatch(kind, *blamed, path, doubt)

        def inside(left: Shape, right: Shape, step: str = "") -> None:
            self._visit(replace(written, shape=left), replace(read, shape=right), path + step)

        match sent.shape, taken.shape:
            case Nullable(left), Nullable(right):
                inside(left, right)
            case _, Nullable(right):
                inside(written.shape, right)
            case (UnknownShape() as unknown, _) | (_, UnknownShape() as unknown):
                yield Mismatch(Fault.UNCHECKED, sent, taken, path, unknown.reason)
            case Variable() as left, Variable() as right if self._is_same_variable(left, right):
                for pair in zip(left.parts, right.parts, strict=True):
                    inside(*pair, "[]")
                if not left.parts:
                    doubt = f"each caller chooses the type that '{right.type}' stands for"
                    yield Mismatch(Fault.UNCHECKED, Spot(right), Spot(right), path, doubt)
            case (Variable(), _) | (_, Variable()):
                yield fault(Fault.UNCHECKED, "it depends on the generic arguments of each call")
            case ActorReference() as left, ActorReference() as right:
                inside(left.identity, right.identity)
                if left.actor != right.actor and written.owner is not None:
                    yield fault(Fault.OTHER_MEANING)
            case ActorReference(identity=left), _:
                inside(left, read.shape)
            case _, ActorReference(identity=right):
                inside(written.shape, right)
            case Choice(()) | Constants(values=()), _:
                pass  # there is no value to write
            case Scalar() as left, Scalar() as right:
                if not scalars.reads_all(right, left):
                    yield fault(Fault.WRONG_TYPE)
                elif scalars.changes_meaning(right, left):
                    yield fault(Fault.OTHER_MEANING)
            case Constants() as left, Scalar() as right:
                if not all(scalars.reads(right, value) for _, value in left.values):
                    yield fault(Fault.WRONG_TYPE)
            case Constants() as left, Constants() as right if _is_text(left) == _is_text(right):
                yield from _raw_values(sent, left, taken, right, path)
            case Record() as left, Record() as right:
                yield from self._records(sent, left, taken, right, path)
            case Choice() as left, Choice() as right:
                yield from self._choices(sent, left, taken, right, path)
            case Choice(cases), Record() | Keyed():
                for case in cases:
                    self._visit(replace(sent, shape=Record((case,))), read, path)
            case Record(members), Choice(cases):
                known = {each.key: each for each in cases}
                shared = [each for each in members if each.key in known]
                if len(shared) == 1 and not shared[0].is_optional:
                    inside(shared[0].value, known[shared[0].key].value)
                else:
                    yield fault(Fault.WRONG_TYPE)
            case Record(members), Keyed() as right:
                keys = tuple((each.name, each.key) for each in members)
                if not self._takes_any_key(right):
                    inside(Constants(SCALARS["String"], keys), right.key)
                for member in members:
                    inside(member.value, right.value, "[]")
            case Keyed() as left, Record(members):
                if not all(each.is_optional for each in members):
                    yield fault(Fault.WRONG_TYPE)
                for member in members:
                    inside(left.value, Nullable(member.value), "[]")
            case Keyed() as left, Keyed() as right:
                if not self._takes_any_key(right):
                    inside(left.key, right.key, ".keys")
                inside(left.value, right.value, "[]")
            case (Repeated() | Row()) as left, Repeated() as right:
                if len(left.items) % len(right.items):
                    yield fault(Fault.WRONG_TYPE)
                else:
                    for index, item in enumerate(left.items):
                        inside(item, right.items[index % len(right.items)], "[]")
            case Row() as left, Row() as right if len(left.items) >= len(right.items):
                for pair in zip(left.items, right.items, strict=False):
                    inside(*pair, "[]")
                if {left.type, right.type} == _RANGES:
                    yield fault(Fault.OTHER_MEANING)
                elif left.type != right.type:
                    yield fault(Fault.UNCHECKED, f"'{right.type}' may refuse some of these values")
            case _, Record(()) if self._takes_anything(taken):
                pass
            case _:
                yield fault(Fault.WRONG_TYPE)

    def _is_same_variable(self, written: Variable, read: Variable) -> bool:
        """A generic parameter is known by its place."""
        if written.parts or read.parts:
            return len(written.parts) == len(read.parts)
        names = dict(zip(self._writer.generics, self._reader.generics, strict=False))
        renamed = re.sub(r"^\w+", lambda root: names.get(root[0], root[0]), written.type)
        return read.type in (names.get(written.type), renamed)

    def _takes_any_key(self, read: Keyed) -> bool:
        return _entered(Spot(read.key), self._reader, Direction.READ).shape == SCALARS["String"]

    def _takes_anything(self, read: Spot) -> bool:
        """A type that has no keys at all never looks at its input."""
        is_whole = read.owner is not None and read.member is None
        return is_whole and self._reader.types[read.owner or ""].written == Record(())

    def _records(
        self, written: Spot, left: Record, read: Spot, right: Record, path: str
    ) -> Iterator[Mismatch]:
        sent = {each.key: each for each in left.members}
        lacking = [each for each in right.members if each.key not in sent]
        ignored = [each for each in left.members if each.key not in self._keys_of(read, right)]
        for member in right.members:
            twin = sent.get(member.key) or _twin(member, lacking, ignored)
            named = twin if twin and self._writer.is_new else member
            there, step = _at(read, member), f"{path}.{named.name}"
            if member.key not in sent:
                here = _at(written, twin) if twin else _lacking(written)
                if not member.is_optional:
                    yield Mismatch(Fault.MISSING_KEY, here, there, step, _absence_doubt(member))
                elif twin:
                    yield Mismatch(Fault.LOST_VALUE, here, there, step)
                continue
            here = _at(written, sent[member.key])
            if sent[member.key].is_optional and not member.is_optional:
                yield Mismatch(Fault.OMITTED_KEY, here, there, step, _absence_doubt(member))
            if member.is_optional and isinstance(here.shape, Nullable):
                there = replace(there, shape=Nullable(member.value))
            self._visit(here, there, step)

    def _keys_of(self, read: Spot, record: Record) -> set[str]:
        """With those of its constants, which the reader writes but does not read."""
        whole = self._reader.types[read.owner].written if read.owner and not read.member else None
        members = whole.members if isinstance(whole, Record) else ()
        return {each.key for each in (*record.members, *members)}

    def _choices(
        self, written: Spot, left: Choice, read: Spot, right: Choice, path: str
    ) -> Iterator[Mismatch]:
        known = {each.key: each for each in right.cases}
        lacking = [each for each in left.cases if each.key not in known]
        spare = [each for each in right.cases if all(each.key != sent.key for sent in left.cases)]
        for case in left.cases:
            named = case if self._writer.is_new else known.get(case.key, case)
            here, step = _at(written, case), f"{path}.{named.name}"
            if case.key in known:
                there = _at(read, known[case.key])
                self._visit(_in_case(here), _in_case(there), step)
            else:
                twin = _twin(case, lacking, spare)
                yield Mismatch(Fault.UNKNOWN_CASE, here, _at(read, twin) if twin else read, path)


def _entered(spot: Spot, party: Party, direction: Direction) -> Spot:
    if isinstance(spot.shape, Named):
        return Spot(party.types[spot.shape.name].shape(direction), spot.shape.name)
    return spot


def _at(holder: Spot, member: Member) -> Spot:
    return Spot(member.value, holder.owner, holder.case, member)


def _in_case(spot: Spot) -> Spot:
    return replace(spot, case=spot.member.name if spot.member else None)


def _lacking(holder: Spot) -> Spot:
    return replace(holder, member=None)


def _absence_doubt(member: Member) -> str | None:
    value = member.value
    return value.reason if isinstance(value, UnknownShape) and value.may_be_absent else None


def _twin(member: Member, peers: Sequence[Member], others: Sequence[Member]) -> Member | None:
    """The one among `others` that is `member` under another key, where that is plain."""
    if namesake := next((each for each in others if each.name == member.name), None):
        return namesake
    alike = [each for each in others if each.value == member.value]
    rivals = [each for each in peers if each.value == member.value]
    return alike[0] if len(alike) == len(rivals) == 1 else None


def _is_text(constants: Constants) -> bool:
    return constants.raw.kind == "string"


def _raw_values(
    written: Spot, left: Constants, read: Spot, right: Constants, path: str
) -> Iterator[Mismatch]:
    """Each case stands as a member, whose key is its raw value."""
    sent = {value: Member(str(value), name, left.raw) for name, value in left.values}
    known = {value: Member(str(value), name, left.raw) for name, value in right.values}
    lacking = [each for value, each in sent.items() if value not in known]
    names = {each.name for each in sent.values()}
    by_name = {each.name: each for each in known.values()}
    spare = [each for value, each in known.items() if value not in sent and each.name not in names]
    for value, case in sent.items():
        if value not in known:
            twin = by_name.get(case.name) or _twin(case, lacking, spare)
            there = _at(read, twin) if twin else read
            yield Mismatch(Fault.UNKNOWN_CASE, _at(written, case), there, path)
        elif known[value].name != case.name and (
            case.name in by_name or known[value].name in names
        ):
            yield Mismatch(Fault.OTHER_CASE, _at(written, case), _at(read, known[value]), path)
