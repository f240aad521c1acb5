"""The ways to build an actor or its system, seen as the keys of a calls file's `init`."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from actorlens_analysis.semantics.conformance import Lacks, conforms, is_conforming
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.extensions import extensions_of, own_members
from actorlens_analysis.semantics.generics import bindings_of
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.synthesis import is_memberwise, synthesized_members
from actorlens_analysis.semantics.types import (
    VOID,
    ExistentialType,
    FunctionType,
    MemberType,
    NominalType,
    Type,
    first_unknown,
    is_library_type,
    wrapped_type,
)
from actorlens_analysis.syntax import tree
from actorlens_codegen.execution.errors import RunError


@dataclass(frozen=True, slots=True)
class InitializerParameter:
    label: str | None
    name: str
    type: Type
    written_type: str  # means the same in any extension beside the initializer
    has_default: bool
    is_variadic: bool
    is_system: bool
    is_decodable: bool
    is_built: bool = False  # by an initializer of its own, as another actor is
    idle_value: tuple[str, str] | None = None  # Swift for one that does nothing, and its name

    @property
    def key(self) -> str:
        return self.label or self.name

    @property
    def can_be_left_out(self) -> bool:
        return self.has_default or self.is_variadic

    @property
    def needs_sample(self) -> bool:
        return self.is_decodable and not (self._is_made or self.can_be_left_out)

    @property
    def can_be_filled(self) -> bool:
        """Whether a value can be found for it when the user gives none."""
        is_optional = wrapped_type(self.type) is not None
        return self._is_made or self.is_decodable or self.can_be_left_out or is_optional

    @property
    def last_resort(self) -> str:
        return self.idle_value[0] if self.idle_value else "nil"

    @property
    def _is_made(self) -> bool:
        return self.is_system or self.is_built or self.idle_value is not None


@dataclass(frozen=True, slots=True)
class Initializer:
    decl: FunctionDecl | None  # None for an implicit `init(actorSystem:)` or `init()`
    parameters: tuple[InitializerParameter, ...]

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.parameters if not each.is_system]

    @property
    def is_failable(self) -> bool:
        syntax = self.decl.syntax if self.decl else None
        return isinstance(syntax, tree.FunctionDecl) and syntax.failability is not None


def choose_initializer(program: Program, actor: NominalType, keys: Collection[str]) -> Initializer:
    """The initializer that takes all of `keys` and leaves the least to be made up."""
    written = [
        _initializer(program, actor, member)
        for member in members_of(program, actor.decl)
        if isinstance(member, FunctionDecl) and member.kind is FunctionKind.INITIALIZER
    ]
    if not any(each.decl and each.decl.parent is actor.decl for each in written):
        memberwise = filter(is_memberwise, synthesized_members(program, actor.decl, "init"))
        written += [
            _initializer(program, actor, each)
            for each in memberwise
            if isinstance(each, FunctionDecl)
        ] or [_implicit_initializer(program, actor)]
    fitting = [each for each in written if set(keys) <= set(each.keys)]
    if not fitting:
        offered = " or ".join(_listed(each.keys) for each in written)
        raise RunError(
            f"no initializer of '{actor.decl.name}' takes {_listed(keys)}; "
            f"besides the actor system, it can be given {offered}"
        )

    def cost(initializer: Initializer) -> tuple[bool, int, int]:
        rest = [each for each in initializer.parameters if each.key not in keys]
        is_generic = bool(initializer.decl and initializer.decl.generic_parameters)
        is_stuck = is_generic or not all(each.can_be_filled for each in rest)
        return is_stuck, sum(each.needs_sample for each in rest), len(rest)

    return min(fitting, key=cost)


def why_unbuildable(
    built: NominalType, initializer: Initializer, outer: Collection[Type]
) -> str | None:
    """By either engine. `outer` are the types whose initializers wait for this one."""
    name = built.decl.name
    if built.decl.is_local:
        return f"'{name}' is inside a function, where no run can reach it; move it out to run it"
    if built in outer:
        return f"'{name}' cannot be built without another of its kind"
    if initializer.decl and initializer.decl.generic_parameters:
        return f"'{name}' cannot be built with a generic initializer"
    return None


def why_unfilled(parameter: InitializerParameter, description: str) -> str:
    reason = "it does not conform to 'Decodable'"
    if unknown := first_unknown(parameter.type):
        reason = unknown.reason
    elif isinstance(parameter.type, ExistentialType):
        reason = "the initializer sees no struct, class or actor of yours to build for it"
    return (
        f"no '{spell(parameter.type)}' can be made for {description}: {reason}; "
        "give the parameter a default value, or add an initializer without it"
    )


def members_of(program: Program, nominal: NominalDecl) -> Iterator[Decl]:
    """Those in its body, then those in its extensions."""
    yield from own_members(program, nominal)
    for extension in extensions_of(program, nominal):
        if extension.file.generated_for is None:
            yield from own_members(program, extension)


def _initializer(program: Program, actor: NominalType, decl: FunctionDecl) -> Initializer:
    system = library_decl(program, "DistributedActorSystem")
    decodable = library_decl(program, "Decodable")
    parameters = []
    for parameter, written in zip(
        signature(program, decl).parameters, decl.parameters, strict=True
    ):
        concrete = substitute(program, parameter.type, bindings_of(program, actor))
        is_system = parameter.label == "actorSystem" or is_conforming(program, concrete, system)
        is_decodable = not isinstance(conforms(program, concrete, decodable), Lacks)
        parameters.append(
            InitializerParameter(
                label=parameter.label,
                name=parameter.name,
                type=concrete,
                written_type=(
                    spell(parameter.type)
                    if is_memberwise(decl)
                    else _written_type(decl, written.type)
                ),
                has_default=parameter.default is not None,
                is_variadic=parameter.is_variadic,
                is_system=is_system,
                is_decodable=is_decodable,
                is_built=not is_system and _is_built(concrete, is_decodable),
                idle_value=_idle_value(concrete, is_decodable),
            )
        )
    return Initializer(decl, tuple(parameters))


def _idle_value(subject: Type, is_decodable: bool) -> tuple[str, str] | None:
    if isinstance(subject, FunctionType) and subject.result == VOID:
        ignored = ", ".join("_" * len(subject.parameters))
        return f"{{ {ignored} in }}" if ignored else "{}", "a function that does nothing"
    if any(is_library_type(subject, each) for each in ("AsyncStream", "AsyncThrowingStream")):
        return ".init { $0.finish() }", "an empty stream"
    if not is_decodable and any(
        is_library_type(subject, e) for e in ("Array", "Set", "Dictionary")
    ):
        return ".init()", "an empty collection"
    return None


def _is_built(subject: Type, is_decodable: bool) -> bool:
    if not isinstance(subject, NominalType) or not subject.decl.file.is_users:
        return False
    has_cases = subject.decl.kind is NominalKind.ENUM
    return subject.decl.is_distributed_actor or not (is_decodable or has_cases)


def _implicit_initializer(program: Program, owner: NominalType) -> Initializer:
    if not owner.decl.is_distributed_actor:
        return Initializer(None, ())
    system = InitializerParameter(
        label="actorSystem",
        name="actorSystem",
        type=substitute(program, MemberType(owner, "ActorSystem"), {}),
        written_type="ActorSystem",
        has_default=False,
        is_variadic=False,
        is_system=True,
        is_decodable=False,
    )
    return Initializer(None, (system,))


def _written_type(decl: FunctionDecl, node: tree.TypeNode) -> str:
    while isinstance(node, tree.AttributedType):
        node = node.base
    if isinstance(node, tree.OptionalType):
        return decl.locate_node(node).text[:-1] + "?"
    return decl.locate_node(node).text


def _listed(keys: Collection[str]) -> str:
    return "(" + ", ".join(f"'{key}'" for key in keys) + ")" if keys else "nothing"
