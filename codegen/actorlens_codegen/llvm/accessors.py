"""The accessor: the `async throws` function by which a receiver calls a method that it cannot name.

It takes the argument buffer, the arguments' types, the result buffer, the generic substitutions,
the witness tables, their count and the actor. Every offset and convention comes from the
`AccessorPlan` that hover prints. A generic target has one accessor for all substitutions: it finds
each slot by the sizes in metadata, and hands the slots' addresses to a selector, which picks the
thunk's instance by metadata.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.abi.model import WORD, AccessorPlan, Convention, ParameterPlan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.targets import distributed_thunk
from actorlens_codegen.llvm import calls, values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.interface import AccessorRequest, StopKind
from actorlens_codegen.llvm.metadata import ALIGNMENT_OFFSET, SIZE_OFFSET
from actorlens_codegen.llvm.values import Counting
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import UnsupportedError
from actorlens_codegen.passes.instances import Instance
from actorlens_codegen.passes.instantiation import Instantiator

_PARAMETERS = (
    "ptr %arguments, ptr %argument_types, ptr %result, ptr %substitutions, "
    "ptr %witness_tables, i64 %witness_table_count, ptr %actor"
)


@dataclass(frozen=True, slots=True)
class Accessor:
    symbol: str
    plan: AccessorPlan
    thunks: tuple[Instance, ...]
    refusal: str | None

    @property
    def selector(self) -> str:
        return self.symbol.removesuffix('"') + '.select"'


def instantiate_accessor(
    instantiator: Instantiator, symbol: str, request: AccessorRequest
) -> Accessor:
    plan = accessor_plan(instantiator.program, request.target)
    thunk = distributed_thunk(instantiator.program, request.target)
    try:
        thunks = tuple(
            instantiator.remote.thunk(thunk, each, is_exact=False) for each in request.instances
        )
    except UnsupportedError as error:
        return Accessor(symbol, plan, (), plan.no_lowering_reason or str(error))
    return Accessor(symbol, plan, thunks, plan.no_lowering_reason or _missing_fact(plan))


def _missing_fact(plan: AccessorPlan) -> str | None:
    for parameter in plan.parameters:
        if parameter.convention is None or not (parameter.layout or parameter.needs_metadata):
            return f"how '{parameter.name}' is passed is not known: {parameter.reason}"
    if plan.witness_tables is None:
        return f"the witness tables are not known: {plan.witness_tables_reason}"
    return None


def write_accessor(context: Context, accessor: Accessor) -> None:
    writer = Writer(context.module, is_coroutine=True)
    if accessor.refusal is None:
        _AccessorWriter(context, writer, accessor).write()
    else:
        writer.stop(StopKind.UNSUPPORTED, accessor.refusal)
    writer.define(f"internal ptr {accessor.symbol}({_PARAMETERS})")


@dataclass(frozen=True, slots=True)
class _Slot:
    parameter: ParameterPlan
    address: str
    record: str | None  # its metadata, where its size comes from there

    @property
    def is_owned(self) -> bool:
        return self.parameter.convention is not None and self.parameter.convention.is_owned


class _AccessorWriter:
    def __init__(self, context: Context, writer: Writer, accessor: Accessor) -> None:
        self.context = context
        self.writer = writer
        self.plan = accessor.plan
        self.thunks = accessor.thunks
        self.selector = accessor.selector

    def write(self) -> None:
        writer, result = self.writer, self.plan.result
        tables = self._load_witness_tables()
        slots = [self._loaded(slot) for slot in self._find_slots()]
        # A direct result comes back to the accessor, which stores it; the thunk writes any other.
        direct = None if result.is_indirect or result.needs_metadata else result.layout
        destination = writer.alloca(direct.size, direct.alignment) if direct else "%result"
        addresses = [slot.address for slot in slots]
        if self.plan.generic_parameters:
            task = self._call_selector(destination, addresses, tables)
        else:
            task = _start_thunk(self.context, writer, self.thunks[0], destination, addresses)
        error = writer.wait_for(task)
        for slot in slots:
            if slot.is_owned:
                self._discard(slot)
        if direct and direct.size:
            with writer.when(writer.value(f"icmp eq ptr {error}, null")):
                writer.copy_bytes("%result", destination, direct.size)
        writer.finish_coroutine(error)

    def _load_witness_tables(self) -> list[str]:
        writer, expected = self.writer, len(self.plan.witness_tables or ())
        with writer.when(
            writer.value(f"icmp ne i64 %witness_table_count, {expected}"), rejoins=False
        ):
            name = self.plan.target.name
            writer.stop(
                StopKind.TRAP, f"the number of witness tables for '{name}' must be {expected}"
            )
        return [writer.load_pointer("%witness_tables", WORD * index) for index in range(expected)]

    def _find_slots(self) -> list[_Slot]:
        writer, slots, end = self.writer, [], "0"
        for index, parameter in enumerate(self.plan.parameters):
            record = None
            if parameter.needs_metadata:
                record = writer.load_pointer("%argument_types", WORD * index)
                size, alignment = (
                    self._word(record, SIZE_OFFSET),
                    self._word(record, ALIGNMENT_OFFSET),
                )
            else:
                size, alignment = str(parameter.size), str(parameter.alignment)
            if parameter.offset is not None and record is None:
                offset, end = str(parameter.offset), str(parameter.offset + int(size))
            else:
                offset = self._aligned(end, size, alignment)
                end = writer.value(f"add i64 {offset}, {size}")
            address = writer.value(f"getelementptr i8, ptr %arguments, i64 {offset}")
            slots.append(_Slot(parameter, address, record))
        return slots

    def _word(self, record: str, offset: int) -> str:
        return self.writer.value(f"load i64, ptr {self.writer.offset(record, offset)}")

    def _aligned(self, end: str, size: str, alignment: str) -> str:
        """An empty value is not aligned."""
        value = self.writer.value
        padding = value(f"and i64 {value(f'sub i64 0, {end}')}, {value(f'sub i64 {alignment}, 1')}")
        is_empty, rounded = value(f"icmp eq i64 {size}, 0"), value(f"add i64 {end}, {padding}")
        return value(f"select i1 {is_empty}, i64 {end}, i64 {rounded}")

    def _loaded(self, slot: _Slot) -> _Slot:
        """Where the thunk is to find the argument. Only a guaranteed indirect one stays put."""
        if slot.is_owned:
            return self._copied(slot)
        layout = slot.parameter.layout
        if slot.parameter.convention is Convention.INDIRECT_GUARANTEED or layout is None:
            return slot
        loaded = self.writer.alloca(layout.size, layout.alignment)
        self.writer.copy_bytes(loaded, slot.address, layout.size)
        return _Slot(slot.parameter, loaded, slot.record)

    def _copied(self, slot: _Slot) -> _Slot:
        """An owned argument is a copy. Instances borrow, so the accessor gives it up on their
        behalf."""
        writer, layout = self.writer, slot.parameter.layout
        size: int | str
        if slot.record is None:
            assert layout is not None
            size, temporary = layout.size, writer.alloca(layout.size, layout.alignment)
        else:
            # A coroutine's frame cannot hold memory of a size that is not known until now.
            size = self._word(slot.record, SIZE_OFFSET)
            temporary = writer.value(f"call ptr @actorlens_allocate(i64 {size})")
        writer.copy_bytes(temporary, slot.address, size)
        copy = _Slot(slot.parameter, temporary, slot.record)
        self._count(copy, Counting.RETAIN)
        return copy

    def _discard(self, copy: _Slot) -> None:
        self._count(copy, Counting.RELEASE)
        if copy.record is not None:
            self.writer.emit(f"call void @actorlens_deallocate(ptr {copy.address})")

    def _count(self, slot: _Slot, counting: Counting) -> None:
        if slot.record is None:
            assert slot.parameter.layout is not None
            self.context.counter.count_at(
                self.writer, slot.parameter.layout, slot.address, counting
            )
        else:
            witness = self.writer.load_pointer(slot.record, counting.value)
            self.writer.emit(f"call void {witness}(ptr {slot.address})")

    def _call_selector(self, destination: str, addresses: list[str], tables: list[str]) -> str:
        count = len(self.plan.target.function.generic_parameters)
        substitutions = [self.writer.load_pointer("%substitutions", WORD * i) for i in range(count)]
        self._write_selector(len(addresses), count, len(tables))
        passed = (destination, *addresses, *substitutions, *tables, "%actor")
        arguments = ", ".join(f"ptr {each}" for each in passed)
        return self.writer.value(f"call ptr {self.selector}({arguments})")

    def _write_selector(self, slot_count: int, own_count: int, table_count: int) -> None:
        """An instance has its witnesses compiled in, so the tables go no further than this."""
        writer, metadata = Writer(self.context.module), self.context.metadata
        addresses, substitutions, tables = (
            [writer.name() for _ in range(count)] for count in (slot_count, own_count, table_count)
        )
        actor_record = writer.load_pointer("%actor")
        for thunk in self.thunks:
            actor, *parameters = (thunk.types[each] for each in thunk.function.parameters)
            for parameter in parameters:
                metadata.record(parameter, is_counted=True)
            own = thunk.arguments[len(thunk.arguments) - own_count :]
            fits = writer.value(f"icmp eq ptr {actor_record}, {metadata.record(actor)}")
            for given, wanted in zip(substitutions, own, strict=True):
                is_same = writer.value(f"icmp eq ptr {given}, {metadata.record(wanted)}")
                fits = writer.value(f"and i1 {fits}, {is_same}")
            with writer.when(fits, rejoins=False):
                writer.emit(
                    f"ret ptr {_start_thunk(self.context, writer, thunk, '%result', addresses)}"
                )
        writer.stop(
            StopKind.UNSUPPORTED, f"'{self.plan.target.name}' was not compiled for these types"
        )
        received = ("%result", *addresses, *substitutions, *tables, "%actor")
        listed = ", ".join(f"ptr {each}" for each in received)
        writer.define(f"internal ptr {self.selector}({listed})")


def _start_thunk(
    context: Context, writer: Writer, thunk: Instance, destination: str, addresses: list[str]
) -> str:
    arguments = [f"ptr {destination}"] if calls.convention_of(thunk).returns_in_memory else []
    arguments.append("ptr %actor")
    for parameter, address in zip(thunk.function.parameters[1:], addresses, strict=True):
        subject = thunk.types[parameter]
        arguments += calls.passed(subject, values.load(writer, subject, address))
    return writer.value(f"call ptr {context.address_of(thunk)}({', '.join(arguments)})")
