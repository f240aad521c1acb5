"""The Swift that makes a run's calls. It goes at the end of the actor's file, to see private names.

No value enters this text. Types are spelled where they are known, and left to swiftc otherwise.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.semantics.declarations import NominalDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project, substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import NominalType, Type, first_unknown
from actorlens_codegen.execution.calls import Call, Calls, parse_initializer
from actorlens_codegen.execution.conformers import chosen_conformer, conformers_for
from actorlens_codegen.execution.driver_source import path_of
from actorlens_codegen.execution.entry_points import choose_main
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.initializers import (
    choose_initializer,
    why_unbuildable,
    why_unfilled,
)
from actorlens_codegen.execution.json_text import dump_json, load_json
from actorlens_codegen.execution.sample_values import (
    INITIALIZER_SAMPLE,
    asks_for_new_actor,
    sample_argument,
    sample_value,
)
from actorlens_codegen.execution.selection import call_bindings, select_calls

ENTRY = "_actorlensMain"


@dataclass(frozen=True, slots=True)
class Driver:
    home: NominalDecl
    text: str
    script: str  # what `Support.swift` reads
    descriptions: list[str]  # of the script's values
    calls: str | None  # see `Report.calls`
    count: int


def write_driver(
    program: Program, calls: Calls, paths: Collection[str], system: str | None
) -> Driver:
    """`system` is the expression that makes the actor system. Raises RunError."""
    if calls.is_main:
        home = choose_main(program, paths)
        text = _frame(home, path_of(home), "", [f"try await {path_of(home)}.main()"])
        return Driver(home, text, json.dumps({"calls": [0], "values": []}), [], None, 1)
    actor, targets = select_calls(program, calls, paths)
    writer = _Writer(program, system)
    made, initializer = writer.construction(actor, calls.initializer, ())
    setup = [*writer.setup, f"let actor = {made}", "run.system = actor.actorSystem"]
    written = [writer.call(actor, *each) for each in zip(targets, calls.calls, strict=True)]
    shapes = list(dict.fromkeys(code for code, _ in written))
    script = {"calls": [shapes.index(code) for code, _ in written], "values": writer.values}
    ran = {"actor": spell(actor), "init": initializer, "calls": [each for _, each in written]}
    text = _frame(actor.decl, spell(actor), "\n".join(setup), shapes)
    return Driver(
        actor.decl,
        text,
        json.dumps(script),
        writer.descriptions,
        dump_json(ran, "the calls"),
        len(written),
    )


def _frame(home: NominalDecl, spelled: str, setup: str, calls: list[str]) -> str:
    cases = "".join(f"case {n}: run.returned({code})\n" for n, code in enumerate(calls))
    return f"""
import ActorlensSupport
public func {ENTRY}() async {{
let run = ActorlensRun()
do {{ try await {spelled}._actorlensCalls(run) }} catch {{ run.failed(error) }}
}}
extension {path_of(home)} {{
fileprivate static func _actorlensCalls(_ run: ActorlensRun) async throws {{
{setup}
while true {{
do {{
switch run.nextCall() {{
{cases}default: break
}}
}} catch {{ run.threw(error) }}
}}
}}
}}
"""


class _Writer:
    """Values are listed in the order in which the code reads them."""

    def __init__(self, program: Program, system: str | None) -> None:
        self._program = program
        self._system = system
        self.setup: list[str] = []
        self.values: list[str] = []
        self.descriptions: list[str] = []

    def construction(
        self, built: NominalType, given: Mapping[str, str], outer: tuple[Type, ...]
    ) -> tuple[str, dict[str, object]]:
        """The expression, and the `init` of a calls file that says the same."""
        initializer = choose_initializer(self._program, built, given)
        if obstacle := why_unbuildable(built, initializer, outer):
            raise RunError(obstacle)
        arguments, chosen = [], dict[str, object]()
        for number, each in enumerate(initializer.parameters, INITIALIZER_SAMPLE):
            what = f"the argument '{each.key}' of the initializer of '{built.decl.name}'"
            is_given = self._system is not None if each.is_system else each.key in given
            if each.can_be_left_out and not is_given:
                continue
            if each.is_system:
                code = self._shared_system(outer[0] if outer else built)
            elif each.is_built:
                assert isinstance(each.type, NominalType)
                own = parse_initializer(given.get(each.key, "{}"), what)
                code, chosen[each.key] = self.construction(each.type, own, (*outer, built))
            elif conformers := conformers_for(self._program, initializer, each):
                conformer, own = chosen_conformer(conformers, given.get(each.key), what)
                code, values = self.construction(conformer, own, (*outer, built))
                chosen[each.key] = {spell(conformer): values}
            elif is_given or each.needs_sample:
                sample = json.dumps(sample_value(self._program, each.type, each.name, number))
                text = given.get(each.key, sample)
                code, chosen[each.key] = self._value(text, each.type, what), load_json(text, what)
            elif each.can_be_filled:
                code = each.last_resort
            else:
                raise RunError(why_unfilled(each, what))
            arguments.append(_labelled(each.label, code))
        made = f"try await {spell(built)}({', '.join(arguments)})"
        return f"run.built({made})" if initializer.is_failable else made, chosen

    def call(self, actor: NominalType, target: Target, call: Call) -> tuple[str, dict[str, object]]:
        bindings = call_bindings(self._program, target, actor, call.types)
        declared = signature(self._program, target.function)
        parameters = declared.parameters
        if len(call.arguments) > len(parameters):
            raise RunError(f"'{target.name}' cannot take {len(call.arguments)} arguments")
        arguments, values = [], []
        for index, each in enumerate(parameters):
            held = substitute(self._program, each.type, bindings)
            if index < len(call.arguments):
                text = call.arguments[index]
            elif all(later.default for later in parameters[index:]):
                break
            else:
                text = json.dumps(sample_argument(self._program, held, each.name, index + 1, actor))
            what = f"argument {index + 1} ('{each.name}') of '{target.name}'"
            if asks_for_new_actor(self._program, held, text):
                assert isinstance(held, NominalType)
                code, _ = self.construction(held, parse_initializer(text, what), ())
            else:
                code = self._value(text, held, what)
            arguments.append(_labelled(each.label, code))
            values.append(load_json(text, what))
        listed = "" if isinstance(target.decl, PropertyDecl) else f"({', '.join(arguments)})"
        result = substitute(self._program, declared.result, bindings)
        types = {type_key(p): spell(bindings[p]) for p in target.function.generic_parameters}
        code = _typed(f"try await actor.`{target.decl.name}`{listed}", result)
        return code, {"target": target.name, "types": types, "args": values}

    def _shared_system(self, actor: Type) -> str:
        if not self.setup:
            name = spell(project(self._program, actor, "ActorSystem", None))
            usual = '"actorlens"' if name == "ClusterSystem" else ""
            made = self._system or f".init({usual})"
            self.setup = [
                f"let system: {spell(actor)}.ActorSystem = try await {made}",
                "run.system = system",
            ]
        return "system"

    def _value(self, text: str, held: Type, description: str) -> str:
        self.values.append(text)
        self.descriptions.append(f"{description} is not a valid '{spell(held)}'")
        return _typed("run.value()", held)


def _typed(code: str, held: Type) -> str:
    return code if first_unknown(held) else f"{code} as {spell(held)}"


def _labelled(label: str | None, code: str) -> str:
    return f"`{label}`: {code}" if label else code
