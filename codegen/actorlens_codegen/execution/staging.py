"""Holds a worker's program, and makes a real project's sources fit to run.

Invariant: whatever is left out or replaced has a sentence in the report's stand-ins.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from actorlens_analysis.semantics import attributes, storage
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    Location,
    NominalDecl,
    SourceFile,
)
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.program import RUNNING_STAND_INS, Program
from actorlens_analysis.semantics.queries import ANY_HEADER, query
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import NominalType, Type, UnknownType
from actorlens_analysis.semantics.unset import is_lenient, why_unreadable, why_unset
from actorlens_codegen.execution import blanking, system_stand_ins
from actorlens_codegen.execution.calls import Calls
from actorlens_codegen.execution.driver import remove_drivers
from actorlens_codegen.execution.initializers import choose_initializer
from actorlens_codegen.execution.messages import Staged
from actorlens_codegen.execution.requests import Request, Source
from actorlens_codegen.execution.selection import select_calls

_SYSTEM_FILE = "<stand-in system>"
_CLUSTER = "the embedded actor system stands in for 'DistributedCluster', as a cluster of one node"
_MODULES = {
    "DistributedCluster": _CLUSTER,
    "Logging": "swift-log's 'Logger' prints to the run's output",
    "os": "'os.Logger' prints to the run's output",
}


class Staging:
    def __init__(self) -> None:
        self.program = Program(is_for_running=True)
        self._sources: dict[str, Source] = {}
        self._notes: list[str] = []
        self._headers: object = None
        self._own_system: str | None = None

    def load(self, sources: Collection[Source], target_paths: Collection[str]) -> None:
        self._notes, self._own_system = [], None
        self.program.remove_file(_SYSTEM_FILE)
        # Whoever runs a method of such a module means the real one.
        own = {each.module for each in sources if not target_paths or each.path in target_paths}
        replaced = set(RUNNING_STAND_INS) - own
        self._update({each.path: each for each in sources if each.module not in replaced})
        imported = {each.module for file in self.program.files.values() for each in file.imports}
        self.program.stand_in_for(replaced if imported & replaced else ())

    def prepare(self, request: Request) -> Calls:
        """The calls, without values for parameters that cannot have any. Raises RunError."""
        self._provide_system(request)
        self._notes += (
            f"the tasks that {function} starts are held back, since one stops: {reason}"
            for function, reason in request.held_tasks
        )
        actor = self._actor(request)
        initializer = choose_initializer(self.program, actor, request.calls.initializer)
        lacking = {
            position: (each.key, reason)
            for position, each in enumerate(initializer.parameters)
            if not each.is_system and (reason := why_unreadable(self.program, each.type))
        }
        given = request.calls.initializer
        idle = {
            each.key: each.idle_value[1]
            for position, each in enumerate(initializer.parameters)
            if each.idle_value and position not in lacking
            if each.key in given or not each.can_be_left_out
        }
        self._notes += (
            f"the initializer of '{actor.decl.name}' gets {value} as '{key}'"
            for key, value in idle.items()
        )
        if initializer.decl and lacking:
            self._blank(blanking.parameters_at(initializer.decl, lacking))
            self._notes += (
                f"the initializer of '{actor.decl.name}' gets no '{key}': {reason}"
                for key, reason in lacking.values()
            )
        dropped = idle | dict(lacking.values())
        return replace(request.calls, initializer={k: given[k] for k in given if k not in dropped})

    def message(self, reached: Iterable[FunctionDecl] = ()) -> Staged:
        used = sorted({note for each in reached for note in self._notes_on(each)})
        return Staged(list(dict.fromkeys((*self._notes, *used))), self._own_system)

    def _actor(self, request: Request) -> NominalType:
        return select_calls(self.program, request.calls, request.target_paths)[0]

    def _system(self, request: Request) -> Type:
        return project(self.program, self._actor(request), "ActorSystem", None)

    def _provide_system(self, request: Request) -> None:
        actor, system = self._actor(request).decl, self._system(request)
        if isinstance(system, UnknownType):
            for alias in system_stand_ins.aliases_for(self.program, actor, system):
                self._generate(alias, actor.file)
                if not isinstance(self._system(request), UnknownType):
                    self._note_system(f"that of '{actor.name}': {system.reason}")
                    return
            self.program.remove_file(_SYSTEM_FILE)
        elif isinstance(system, NominalType) and system.decl.file.is_users:
            if not request.replaces_system:
                self._own_system = system.decl.name
                return
            dropped, completion = system_stand_ins.reduction_of(self.program, system)
            self._blank(blanking.all_but_types(self.program, system.decl, dropped))
            self._generate(completion, system.decl.file)
            self._note_system(f"'{system.decl.name}', which cannot be built here")
        elif self._is_clustered(actor):
            self._notes.append(_CLUSTER)

    def _is_clustered(self, actor: NominalDecl) -> bool:
        """`ClusterSystem` is an alias of the embedded system, so no type tells."""
        cluster = self.program.modules.get("DistributedCluster")
        imports = (each.module for file in actor.module.files.values() for each in file.imports)
        return cluster is not None and cluster.is_stand_in and cluster.name in imports

    def _note_system(self, replaced: str) -> None:
        self._notes.append(f"the embedded actor system stands in for {replaced}")

    def _notes_on(self, function: FunctionDecl) -> Iterator[str]:
        if function.module.is_stand_in:
            yield _MODULES[function.module.name]
        is_initializer = function.kind is FunctionKind.INITIALIZER
        owner = owning_nominal(self.program, function) if is_initializer else None
        if owner is None or not is_lenient(self.program, owner):
            return
        if macro := attributes.ignored_macro(self.program, owner):
            yield f"the macro '@{macro}' on '{owner.name}' is not expanded"
        for each in storage.written_properties(self.program, owner):
            if macro := attributes.ignored_macro(self.program, each):
                name = f"{owner.name}.{each.name}"
                yield f"the macro '@{macro}' is not expanded, so '{name}' is a plain variable"
            if reason := why_unset(self.program, each):
                yield f"'{owner.name}.{each.name}' stays unset: {reason}"

    def _generate(self, text: str, beside: SourceFile) -> None:
        self.program.set_generated_file(_SYSTEM_FILE, text, beside)

    def _blank(self, places: Iterable[Location]) -> None:
        texts = blanking.blanked(places)
        edited = {path: replace(self._sources[path], text=text) for path, text in texts.items()}
        self._update(self._sources | edited)

    def _update(self, sources: dict[str, Source]) -> None:
        for path in self._sources.keys() - sources.keys():
            self.program.remove_file(path)
        for path, source in sources.items():
            if source != self._sources.get(path):
                self.program.set_file(path, source.text, source.module, source.build)
        self._sources = sources
        if self._headers is not (headers := _version_of_headers(self.program)):
            remove_drivers(self.program)
            self._headers = headers


@query
def _version_of_headers(program: Program) -> object:
    program.queries.watch(ANY_HEADER)
    return object()
