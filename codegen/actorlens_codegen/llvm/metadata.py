"""Type metadata, witness tables and destructors.

Invariant: a type has one metadata record in a module, so comparing addresses compares types. A
record is six words (destructor, retain, release, size, alignment, whether an existential holds it
inline), then the slots of existentials that carry no witness table. A witness table is a
destructor, then slots; an error's box has its table in place of metadata.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from actorlens_analysis.abi.model import (
    EXISTENTIAL_BUFFER_SIZE,
    OBJECT_HEADER_SIZE,
    WORD,
    Layout,
    LayoutKind,
)
from actorlens_analysis.semantics.types import MetatypeType
from actorlens_codegen.llvm.interface import StopKind
from actorlens_codegen.llvm.values import Counter, Counting
from actorlens_codegen.llvm.writer import ModuleText, Writer
from actorlens_codegen.passes.concrete import Concrete, object_layout
from actorlens_codegen.passes.instances import Instance, WitnessSlot
from actorlens_codegen.passes.instantiation import Instantiator

SIZE_OFFSET = 3 * WORD
ALIGNMENT_OFFSET = 4 * WORD
_FIXED_WORDS = 6


def is_inline(layout: Layout) -> bool:
    return layout.size <= EXISTENTIAL_BUFFER_SIZE and layout.alignment <= WORD


def has_table(existential: Concrete) -> bool:
    layout = existential.layout
    return layout.witness_tables > 0 or layout.kind is LayoutKind.ERROR_EXISTENTIAL


class Metadata:
    def __init__(
        self,
        module: ModuleText,
        counter: Counter,
        instantiator: Instantiator,
        address_of: Callable[[Instance], str],
    ) -> None:
        self.module = module
        self.counter = counter
        self.instantiator = instantiator
        self._address_of = address_of
        self._records: dict[Concrete, str] = {}
        self._counted: set[Concrete] = set()  # code that knows only their metadata copies them
        self._destructors: dict[Concrete, str] = {}
        self._tables: dict[tuple[Concrete, Concrete], str] = {}
        self._boxes: dict[str, str] = {}
        self._slot_indices: dict[WitnessSlot, int] = {}
        self._record_slots: list[WitnessSlot] = []
        for existential, slots in instantiator.witnesses.slots.items():
            if has_table(existential):
                self._slot_indices |= {slot: 1 + i for i, slot in enumerate(slots.values())}
            else:
                self._record_slots += slots.values()
        self._slot_indices |= {slot: _FIXED_WORDS + i for i, slot in enumerate(self._record_slots)}

    def record(self, subject: Concrete, *, is_counted: bool = False) -> str:
        if subject not in self._records:
            self._records[subject] = self.module.fresh("type")
        if is_counted:
            self._counted.add(subject)
        return self._records[subject]

    def metatype_value(self, metatype: Concrete) -> str:
        assert isinstance(metatype.type, MetatypeType)
        return self.record(self.instantiator.types.concrete(metatype.type.instance))

    def slot_offset(self, slot: WitnessSlot) -> int:
        return WORD * self._slot_indices[slot]

    def table(self, existential: Concrete, dynamic: Concrete) -> str:
        if (existential, dynamic) not in self._tables:
            name = self._tables[existential, dynamic] = self.module.fresh("witnesses")
            destructor = "null"
            if existential.layout.kind is LayoutKind.ERROR_EXISTENTIAL:
                destructor = self.destructor([(OBJECT_HEADER_SIZE, dynamic.layout)])
            slots = self.instantiator.witnesses.slots[existential].values()
            self._constant(name, [f"ptr {destructor}", *(self._entry(s, dynamic) for s in slots)])
        return self._tables[existential, dynamic]

    def _entry(self, slot: WitnessSlot, dynamic: Concrete) -> str:
        entry = slot.entries.get(dynamic)
        return f"ptr {self._address_of(entry) if entry else 'null'}"

    # Objects

    def object_layout(self, reference: Concrete) -> Layout:
        return object_layout(self.instantiator.program, reference)

    def class_record(self, reference: Concrete, deinitializer: Instance | None) -> str:
        if reference not in self._destructors:
            self._destructors[reference] = self._object_destructor(reference, deinitializer)
        return self.record(reference)

    def _object_destructor(self, reference: Concrete, deinitializer: Instance | None) -> str:
        writer = Writer(self.module)
        is_complete = writer.value("call i1 @begin_destroying(ptr %object)")
        if deinitializer is not None:
            with writer.when(is_complete):
                # `deinit` may copy `self` for a while, which must not bring the count back to zero.
                count = writer.reference_count("%object")
                writer.emit(f"store i64 1, ptr {count}")
                writer.emit(f"call void {self._address_of(deinitializer)}(ptr %object)")
                escaped = writer.value(f"icmp ne i64 {writer.value(f'load i64, ptr {count}')}, 1")
                with writer.when(escaped, rejoins=False):
                    writer.stop(StopKind.TRAP, "an object is still referred to after its 'deinit'")
        fields = [(field.offset, field.layout) for field in self.object_layout(reference).fields]
        return self._finish_destructor(writer, fields, "@end_destroying")

    def box_record(self, contents: Iterable[tuple[int, Layout]]) -> str:
        """For an object of no named class, which needs only a destructor."""
        destructor = self.destructor(contents)
        if destructor not in self._boxes:
            self._boxes[destructor] = self.module.fresh("box")
            self._constant(self._boxes[destructor], [f"ptr {destructor}"])
        return self._boxes[destructor]

    def destructor(self, fields: Iterable[tuple[int, Layout]]) -> str:
        return self._finish_destructor(Writer(self.module), fields, "@actorlens_deallocate")

    def _finish_destructor(
        self, writer: Writer, fields: Iterable[tuple[int, Layout]], free: str
    ) -> str:
        for offset, layout in fields:
            if not layout.is_trivial:
                pointer = writer.offset("%object", offset)
                self.counter.count_at(writer, layout, pointer, Counting.RELEASE)
        writer.emit(f"call void {free}(ptr %object)")
        writer.emit("ret void")
        return writer.define_shared("destroy", "ptr %object")

    def finish(self) -> None:
        for subject, name in list(self._records.items()):
            layout, is_counted = subject.layout, subject in self._counted
            words = [
                f"ptr {self._destructors.get(subject, 'null')}",
                *(
                    f"ptr {self.counter.helper(layout, c) if is_counted else 'null'}"
                    for c in Counting
                ),
                f"i64 {layout.size}",
                f"i64 {layout.alignment}",
                f"i64 {int(is_inline(layout))}",
                *(self._record_entry(slot, subject) for slot in self._record_slots),
            ]
            while len(words) > _FIXED_WORDS and words[-1] == "ptr null":
                words.pop()
            self._constant(name, words)

    def _record_entry(self, slot: WitnessSlot, subject: Concrete) -> str:
        if slot.existential.layout.kind is not LayoutKind.METATYPE:
            return self._entry(slot, subject)
        # An existential metatype holds the record of the instance type, not of the metatype.
        metatype = MetatypeType(subject.type)
        dynamic = next((each for each in slot.entries if each.type == metatype), None)
        return self._entry(slot, dynamic) if dynamic else "ptr null"

    def _constant(self, name: str, words: list[str]) -> None:
        kinds = ", ".join(word[:3] for word in words)
        self.module.parts.append(f"{name} = internal constant {{{kinds}}} {{{', '.join(words)}}}")
