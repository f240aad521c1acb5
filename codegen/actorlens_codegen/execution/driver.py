"""Compiles a plan: the steps of its script, and the module that holds their entries.

Argument slots lie at the accessor plan's own offsets, so what hover shows is what runs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from actorlens_analysis.abi.layout import instance_layout, layout_of
from actorlens_analysis.abi.model import WORD, Layout, align_up
from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    Location,
    NominalDecl,
    SourceFile,
)
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.library import library_function, library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.storage import ownership_of
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import ExistentialType, Type
from actorlens_codegen.execution.conversions import compile_conversions
from actorlens_codegen.execution.driver_source import BUILD, build_source, enter_source, main_source
from actorlens_codegen.execution.planning import (
    Construction,
    JsonValue,
    PlannedCall,
    RunPlan,
    UnsupportedError,
    holds_actors,
)
from actorlens_codegen.execution.requests import RunOptions
from actorlens_codegen.execution.script import (
    SLOT_ALIGNMENT,
    CallScript,
    Inspection,
    Script,
    Slot,
    Step,
)
from actorlens_codegen.execution.watching import UNWATCHED, Watch
from actorlens_codegen.llvm.interface import AccessorRequest, NativeModule, Position
from actorlens_codegen.llvm.module import compile_module
from actorlens_codegen.passes.instances import TargetInstance
from actorlens_codegen.passes.remote_calls import RemoteOptions, has_embedded_system

_DRIVER_PATH = "<driver "


def compile_run(
    program: Program,
    plan: RunPlan,
    watch: Watch = UNWATCHED,
    options: RunOptions | None = None,
    *,
    shows_state: bool = False,
    held_tasks: Collection[str] = (),
    will_run_again: bool = False,
) -> tuple[Script, NativeModule]:
    """`held_tasks` names functions whose tasks never start.

    For a run that will be repeated, the driver's files stay in `program`, until `remove_drivers`.
    """
    options = options or RunOptions()
    writer = _ScriptWriter(program, plan, options.uses_decoder)
    try:
        script = writer.write(shows_state)
        remote = RemoteOptions(watch.is_needed, watch.is_remote, tuple(writer.decoded))
        hold = writer.entry(library_function(program, "_holdTasks")) if held_tasks else ""
        apart = compile_conversions(program, writer.entries) if will_run_again else None
        taken = apart.entries if apart else {}
        entries = {name: each for name, each in writer.entries.items() if name not in taken}
        module = compile_module(
            program, entries, writer.accessors, remote, optimize=options.optimize
        )
        sites = (n for n, each in enumerate(module.sites) if each.function in held_tasks)
        holds = tuple(Step(hold, (site,)) for site in sites)
        return replace(script, build=holds + script.build, conversions=apart), module
    finally:
        remove_drivers(program, kept=writer.generated_files if will_run_again else ())


def remove_drivers(program: Program, kept: Collection[SourceFile] = ()) -> None:
    for file in list(program.files.values()):
        if file.path.startswith(_DRIVER_PATH) and file not in kept:
            program.remove_file(file.path)


def compile_main(
    program: Program, decl: NominalDecl, watch: Watch, options: RunOptions
) -> tuple[Script, NativeModule]:
    file = program.set_generated_file("<driver>", main_source(decl), decl.file)
    try:
        (function,) = file.members
        assert isinstance(function, FunctionDecl)
        remote = RemoteOptions(watch.is_needed, watch.is_remote)
        module = compile_module(
            program, {"main": Reference(function)}, {}, remote, optimize=options.optimize
        )
    finally:
        program.remove_file(file.path)
    position = position_of(decl.location)
    call = CallScript(position, (), Step("main", ()), (), None, ())
    return Script(0, position, (), (call,), ()), module


def position_of(location: Location) -> Position:
    return Position(location.file.path, location.line, location.column)


class _ScriptWriter:
    def __init__(self, program: Program, plan: RunPlan, uses_decoder: bool) -> None:
        self._program = program
        self._plan = plan
        self._actor = plan.actor.type
        self._scratch_size = 0
        self._entry_names: dict[Reference, str] = {}
        self._systems: dict[Type, Slot] = {}
        self.generated_files: list[SourceFile] = []

        self._uses_decoder = uses_decoder
        self.decoded: dict[TargetInstance, int] = {}
        entered = () if uses_decoder else plan.calls
        self._targets = list({call.target.decl: call.target for call in entered}.values())
        self.accessors = {
            f"accessor{index}": AccessorRequest(
                target,
                tuple(dict.fromkeys(self._instance(c) for c in plan.calls if c.target == target)),
            )
            for index, target in enumerate(self._targets)
        }

    @property
    def entries(self) -> dict[str, Reference]:
        return {name: reference for reference, name in self._entry_names.items()}

    def write(self, shows_state: bool) -> Script:
        if self._uses_decoder:
            function = library_function(self._program, "_driverEnterDecoder")
        else:
            function = self._generate(enter_source(self.accessors), self._actor.decl.file)
        enter = self.entry(function, self._actor)
        build: list[Step] = []
        actor = self._construct(self._plan.actor, build)
        write = self._decoder_call if self._uses_decoder else self._buffer_call
        calls = tuple(write(call, enter, actor) for call in self._plan.calls)
        tear_down = [self._helper("Destroy", actor, self._actor)]
        tear_down += (self._helper("Destroy", slot, each) for each, slot in self._systems.items())
        if has_embedded_system(self._program, self._actor):
            tear_down.insert(0, self._helper("ReleaseActors", actor, self._actor))
        return Script(
            scratch_size=self._scratch_size,
            position=position_of(self._actor.decl.location),
            build=tuple(build),
            calls=calls,
            tear_down=tuple(tear_down),
            inspections=tuple(self._inspections(actor)) if shows_state else (),
        )

    def _inspections(self, actor: Slot) -> Iterator[Inspection]:
        layout = instance_layout(self._program, self._actor)
        show = library_function(self._program, "_driverShow")
        for field in layout.fields if isinstance(layout, Layout) else ():
            assert field.decl is not None
            if ownership := ownership_of(field.decl.syntax):
                yield Inspection(field.decl.name, spell(field.type), f"it is '{ownership}'")
            elif field.decl.name != "actorSystem":
                step = Step(self.entry(show, field.type), (actor, field.offset))
                yield Inspection(field.decl.name, spell(field.type), step)

    def _shared_system(self, system: Construction, steps: list[Step]) -> Slot:
        """A slot with a copy of the one system of that type, which all actors share."""
        if system.type not in self._systems:
            self._systems[system.type] = self._construct(system, steps)
        slot = self._reserve_for(system.type)
        steps.append(self._copy(system.type, self._systems[system.type], slot))
        return slot

    def _copy(self, subject: Type, original: Slot, slot: Slot) -> Step:
        copy = self.entry(library_function(self._program, "_driverCopy"), subject)
        return Step(copy, (slot, original))

    def _construct(self, construction: Construction, steps: list[Step]) -> Slot:
        slots = []
        pairs = zip(construction.initializer.parameters, construction.values, strict=True)
        for parameter, value in pairs:
            if isinstance(value, Construction) and parameter.is_system:
                slots.append(self._shared_system(value, steps))
            elif isinstance(value, Construction):
                slots.append(self._construct(value, steps))
            elif value is not None:
                slots.append(self._reserve_for(value.type))
                steps.append(self._decode(value, slots[-1]))
        built, decl = construction.type, construction.initializer.decl
        effects = signature(self._program, decl) if decl else None
        source = build_source(construction, effects, f"{BUILD}{len(self.generated_files)}")
        file = (decl or built.decl).file.home
        method = self._generate(source, file if file.is_users else self._actor.decl.file)
        slot = self._reserve_for(built)
        complaint = f"'{spell(built)}' could not be built, because its initializer failed"
        # In a class that may have subclasses it takes a metatype first, which it never reads.
        unread = (0,) * (signature(self._program, method).self_type is not None)
        operands: tuple[Slot | int, ...] = (*unread, slot, *slots)
        steps.append(Step(self.entry(method, *built.arguments), operands, complaint))
        return slot

    def _buffer_call(self, call: PlannedCall, enter: str, actor: Slot) -> CallScript:
        plan = call.accessor
        buffer = self._reserve(plan.buffer_size or 0)
        result = self._reserve(plan.result.size or 0)
        prepare: list[Step] = []
        destroy: list[Step] = []
        for parameter, value in zip(plan.parameters, call.arguments, strict=True):
            assert parameter.offset is not None
            slot = buffer + parameter.offset
            if isinstance(value, JsonValue):
                prepare.append(self._decode(value, slot, actor))
            elif isinstance(value, Construction):
                built = self._construct(value, prepare)
                prepare.append(self._copy(value.type, built, slot))
                prepare.append(self._helper("Destroy", built, value.type))
            else:
                prepare.append(Step(self.entry(value.generator, *self._instance(call)), (slot,)))
            destroy += self._destroy(slot, parameter.type, parameter.layout)

        # Only a generic accessor reads metadata, and none is compiled that is not asked for.
        parameters = plan.parameters if plan.generic_parameters else ()
        types = self._table(prepare, "StoreType", [(each.type,) for each in parameters])
        own = call.target.function.generic_parameters
        substitutions = self._table(prepare, "StoreType", [(call.bindings[each],) for each in own])
        witnesses: list[tuple[Type, ...]] = [
            (substitute(self._program, w.subject, call.bindings), ExistentialType((w.protocol,)))
            for w in plan.witness_tables or ()
        ]
        tables = self._table(prepare, "StoreWitnessTable", witnesses)

        index = self._targets.index(call.target)
        operands = (index, buffer, types, result, substitutions, tables, len(witnesses), actor)
        script = self._script_of(call, prepare, Step(enter, operands), result)
        return replace(script, destroy_arguments=tuple(reversed(destroy)))

    def _decoder_call(self, call: PlannedCall, enter: str, actor: Slot) -> CallScript:
        decoder = self._reserve_for(library_type(self._program, "_DriverDecoder"))
        result = self._reserve(call.accessor.result.size or 0)
        add_text = self.entry(library_function(self._program, "_driverAddText"))
        add_default = library_function(self._program, "_driverAddDefault")
        prepare, decodings = [self._helper("BeginDecoder", decoder)], []
        for parameter, value in zip(call.accessor.parameters, call.arguments, strict=True):
            slot = self._reserve(parameter.size or 0)
            if isinstance(value, JsonValue):
                text = value.text.encode()
                prepare.append(Step(add_text, (decoder, text, len(text))))
                decodings.append(self._decode(value, slot, actor))
                continue
            if isinstance(value, Construction):
                slot = self._construct(value, prepare)
            else:
                prepare.append(Step(self.entry(value.generator, *self._instance(call)), (slot,)))
            prepare.append(Step(self.entry(add_default, parameter.type), (decoder, slot)))
        entered = TargetInstance(self._actor, call.target, self._instance(call))
        number = self.decoded.setdefault(entered, len(self.decoded))
        step = Step(enter, (number, decoder, result, actor))
        return replace(self._script_of(call, prepare, step, result), decodings=tuple(decodings))

    def _script_of(
        self, call: PlannedCall, prepare: list[Step], enter: Step, slot: Slot
    ) -> CallScript:
        result = call.accessor.result
        return CallScript(
            position=position_of(call.target.decl.location),
            prepare=tuple(prepare),
            enter=enter,
            destroy_arguments=(),
            encode_result=self._helper("Encode", slot, result.type) if call.has_result else None,
            destroy_result=self._destroy(slot, result.type, result.layout),
            target=call.target,
        )

    def _instance(self, call: PlannedCall) -> tuple[Type, ...]:
        parameters = parameters_in_scope(self._program, call.target.function)
        return tuple(call.bindings[each] for each in parameters)

    def _decode(self, value: JsonValue, slot: Slot, actor: Slot | None = None) -> Step:
        expected = spell(value.type)
        if value.is_sample:
            complaint = f"give {value.description}, since the sample is not a valid '{expected}'"
        else:
            complaint = f"{value.description} is not a valid '{expected}'"
        text = value.text.encode()
        if actor and holds_actors(self._program, value.type):
            decode = library_function(self._program, "_driverDecodeWithSystem")
            entry = self.entry(decode, value.type, self._actor)
            return Step(entry, (slot, text, len(text), actor), complaint)
        entry = self.entry(library_function(self._program, "_driverDecode"), value.type)
        return Step(entry, (slot, text, len(text)), complaint, is_decoding=True)

    def _destroy(self, slot: Slot, subject: Type, layout: Layout | None) -> tuple[Step, ...]:
        return () if layout and layout.is_trivial else (self._helper("Destroy", slot, subject),)

    def _table(self, steps: list[Step], helper: str, rows: list[tuple[Type, ...]]) -> Slot:
        table = self._reserve(WORD * len(rows))
        steps += (self._helper(helper, table + WORD * i, *row) for i, row in enumerate(rows))
        return table

    def _helper(self, name: str, slot: Slot, *types: Type) -> Step:
        return Step(self.entry(library_function(self._program, f"_driver{name}"), *types), (slot,))

    def entry(self, function: FunctionDecl, *types: Type) -> str:
        names = self._entry_names
        return names.setdefault(Reference(function, types), f"step{len(names)}")

    def _generate(self, source: str, beside: SourceFile) -> FunctionDecl:
        """The one function of `source`."""
        path = f"{_DRIVER_PATH}{len(self.generated_files)}>"
        file = self._program.set_generated_file(path, source, beside)
        self.generated_files.append(file)
        decl: Decl = file.members[0]
        function = decl if isinstance(decl, FunctionDecl) else decl.members[0]
        assert isinstance(function, FunctionDecl)
        return function

    def _reserve_for(self, subject: Type) -> Slot:
        layout = layout_of(self._program, subject)
        if not isinstance(layout, Layout):
            message = f"'{spell(subject)}' cannot be run: {layout.reason}"
            raise UnsupportedError(message, self._actor.decl.location)
        return self._reserve(layout.size)

    def _reserve(self, size: int) -> Slot:
        slot = Slot(self._scratch_size)
        self._scratch_size += align_up(max(size, 1), SLOT_ALIGNMENT)
        return slot
