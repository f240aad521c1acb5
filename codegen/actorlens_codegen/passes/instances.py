"""What instantiation makes.

An instance does not copy its function's code. It records what each value's type and each call's
target are for one list of type arguments, so the generic original is never changed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from actorlens_analysis.semantics import targets
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import Substitution, Type
from actorlens_codegen.ir.model import Block, Function, Op, Value
from actorlens_codegen.passes.concrete import Concrete


@dataclass(slots=True, eq=False, repr=False)
class Instance:
    function: Function
    arguments: tuple[Concrete, ...]
    substitution: Substitution
    number: int
    requester: Instance | None
    result: Concrete
    types: dict[Value, Concrete]
    blocks: list[Block] = field(default_factory=list)  # those that can run, definitions first
    targets: dict[Op, Target] = field(default_factory=dict)
    constants: dict[Value, int] = field(default_factory=dict)
    refusals: dict[Op, str] = field(default_factory=dict)  # the run stops there, for this reason

    def __str__(self) -> str:
        arguments = ", ".join(map(str, self.arguments))
        return f"{self.function.name}<{arguments}>" if arguments else self.function.name


@dataclass(frozen=True, slots=True)
class Native:
    """An instance of a member of `Builtin` or `_Host`."""

    name: str
    arguments: tuple[Concrete, ...]
    is_host: bool


@dataclass(slots=True, eq=False)
class WitnessSlot:
    """One thing to do with an existential: an instance for each type that reaches it."""

    existential: Concrete
    operand: int  # which argument is the existential
    make: Callable[[Concrete], Instance]
    entries: dict[Concrete, Instance] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Global:
    name: str
    type: Concrete
    initial_value: Instance | None  # without one it starts as nil
    is_uncounted: bool  # `weak` or `unowned`


@dataclass(frozen=True, slots=True)
class TargetInstance:
    actor: Type
    target: targets.Target
    arguments: tuple[Type, ...]  # one for each generic parameter in the target's scope

    @property
    def own_arguments(self) -> tuple[Type, ...]:
        return self.arguments[len(self.arguments) - len(self.target.function.generic_parameters) :]

    def bindings(self, program: Program) -> Substitution:
        parameters = parameters_in_scope(program, self.target.function)
        return dict(zip(parameters, self.arguments, strict=True))


Target: TypeAlias = Instance | Native | WitnessSlot | Global
