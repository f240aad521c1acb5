"""What Swift's runtime knows of a program's distributed methods, for `executeDistributedTarget`.

A failure has the name of the `ErrorCode` that Swift 6.0.3 reports in the same situation.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from actorlens_analysis.abi.bindings import BindingError, broken_requirement, concrete_type
from actorlens_analysis.abi.demangler import Decoded, demangle
from actorlens_analysis.abi.mangler import Mangler
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.abi.symbol import UnmangledError
from actorlens_analysis.abi.symbol_reader import UndecodableError
from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules import hazards
from actorlens_analysis.semantics.declarations import Decl, compound_name
from actorlens_analysis.semantics.generics import requirements_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target, qualified_name, targets_in
from actorlens_analysis.semantics.types import Type
from actorlens_codegen.execution.type_arguments import users_nominals
from actorlens_codegen.passes.instances import TargetInstance
from actorlens_codegen.passes.type_names import runtime_name

_NOT_FOUND = "targetAccessorNotFound"
_GENERIC_PARAMETER = re.compile(r"(?<![\w.])[A-Z]\d*(?!\w)")
_QUALIFIED_NAME = re.compile(r"\w+(?:\.\w+)+")


@dataclass(frozen=True, slots=True)
class Failure:
    code: str  # or "trap" or "unsupported", which end the run
    reason: str = ""


def describe_target(identifier: str) -> str:
    """A `RemoteCallTarget`'s description. It shows the module only of a top-level actor."""
    try:
        decoded = demangle(identifier)
    except UndecodableError:
        return identifier
    shown = decoded.path if len(decoded.path) == 2 and not decoded.extension else decoded.path[-1:]
    labels = decoded.labels or (None,) * len(decoded.parameters)
    return ".".join((*shown, compound_name(decoded.name, labels)))


class AccessorTable:
    def __init__(self, program: Program, served: Sequence[TargetInstance], context: Decl) -> None:
        self._program = program
        self._served = served
        self._context = context

    def is_generic(self, identifier: str) -> bool:
        target = self._targets.get(identifier)
        return bool(target and accessor_plan(self._program, target).generic_parameters)

    def find(self, identifier: str, actor: str, substitutions: Sequence[str]) -> int | Failure:
        """The number of an accessor. Types go by their qualified names."""
        target = self._targets.get(identifier)
        if target is None:
            return self._why_unknown(identifier)
        if not substitutions and self.is_generic(identifier):
            reason = f"'{target.name}' is generic, and the call names no types for it"
            return Failure("missingGenericSubstitutions", reason)
        if failure := self._hazards[target]:
            return failure
        own = substitutions[len(substitutions) - len(target.function.generic_parameters) :]
        number = self._numbers.get((target, actor, *own))
        return self._why_not_compiled(target, own, actor) if number is None else number

    def mangle(self, name: str) -> str:
        """Empty where the name is not known."""
        mangler = Mangler(self._program, self._context.module)
        try:
            mangler.write_type(concrete_type(self._program, name, self._context, {}))
        except (BindingError, UnmangledError):
            return ""
        return mangler.symbol.text()

    @cached_property
    def _targets(self) -> dict[str, Target]:
        files = list(self._program.files.values())
        targets = (each for file in files for each in targets_in(self._program, file))
        plans = (accessor_plan(self._program, each) for each in targets)
        return {each.identifier: each.target for each in plans if each.identifier}

    @cached_property
    def _numbers(self) -> dict[tuple[Target | str, ...], int]:
        return {
            (each.target, *map(self._name, (each.actor, *each.own_arguments))): number
            for number, each in enumerate(self._served)
        }

    @cached_property
    def _hazards(self) -> dict[Target, Failure | None]:
        return {each: self._hazard(each) for each in self._targets.values()}

    def _name(self, subject: Type) -> str:
        return runtime_name(self._program, subject, qualified=True)

    def _hazard(self, target: Target) -> Failure | None:
        """The call would work here, and does not in Swift."""
        for found in hazards.check_target(self._program, target):
            if found.code == "extension-only-target":
                return Failure(_NOT_FOUND)
            if found.severity is Severity.WARNING:
                reason = f"Swift mishandles a remote call of '{target.name}': {found.message}"
                return Failure("unsupported", f"{reason} [{found.code}]")
        return None

    def _why_unknown(self, identifier: str) -> Failure:
        try:
            decoded = demangle(identifier)
        except UndecodableError as error:
            return Failure("invalidParameterCount", f"'{identifier}' names no method: {error}")
        if missing := self._missing_type(decoded, *decoded.parameters):
            return Failure("invalidParameterCount", f"a parameter's type, {missing}, is not known")
        if missing := self._missing_type(decoded, decoded.result):
            reason = f"the result's type, {missing}, is not known"
            return Failure("typeDeserializationFailure", reason)
        return Failure(_NOT_FOUND)

    def _missing_type(self, decoded: Decoded, *types: str) -> str | None:
        program, text = self._program, " ".join(types)
        if generic := _GENERIC_PARAMETER.search(text):
            return generic[0]
        declared = {
            f"{d.module.name}.{qualified_name(program, d)}" for d in users_nominals(program)
        }
        named = {name for name, _ in decoded.kinds}.intersection(_QUALIFIED_NAME.findall(text))
        library = ("FoundationEssentials", *program.library)
        missing = (n for n in sorted(named - declared) if n.partition(".")[0] not in library)
        return next(missing, None)

    def _why_not_compiled(self, target: Target, own: Sequence[str], actor: str) -> Failure:
        program, parameters = self._program, target.function.generic_parameters
        if not parameters:
            return Failure("trap", f"a call of '{target.name}' was delivered to a '{actor}'")
        try:
            types = [concrete_type(program, each, target.function, {}) for each in own]
        except BindingError:
            types = []
        requirements = requirements_in_scope(program, target.function)
        if broken := broken_requirement(
            program, requirements, dict(zip(parameters, types, strict=False))
        ):
            return Failure("invalidGenericSubstitutions", f"'{target.name}' requires that {broken}")
        reason = f"no call in this program sends '{target.name}' with <{', '.join(own)}>"
        return Failure("unsupported", f"{reason}, so it was not compiled for that")
