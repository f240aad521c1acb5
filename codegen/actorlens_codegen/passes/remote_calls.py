"""What a module needs for remote calls, found as a fixed point with its other instances.

A thunk's remote branch is compiled only once the module can make a proxy of that actor. A receiver
gets the decoder accessor of each of its targets, and for a generic one an instance for each list of
types with which some caller can send it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from actorlens_analysis.abi.bindings import broken_requirement
from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.thunks import target_of_function
from actorlens_analysis.inference.witnesses import instantiable_body
from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind
from actorlens_analysis.semantics.generics import requirements_in_scope
from actorlens_analysis.semantics.library import library_function, library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.storage import stored_properties
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target, distributed_thunk, targets_in
from actorlens_analysis.semantics.types import (
    VOID,
    MemberType,
    MetatypeType,
    NominalType,
    Type,
    is_library_type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, address_of, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Block, Function
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.instances import Instance, TargetInstance
from actorlens_codegen.passes.remote_bodies import decoder_accessor, watched_call

if TYPE_CHECKING:
    from actorlens_codegen.passes.instantiation import Instantiator


@dataclass(frozen=True, slots=True)
class RemoteOptions:
    is_watching: bool = False  # each call that could be remote is reported to the host
    is_remote: bool = False  # and on the embedded system it is
    entries: tuple[TargetInstance, ...] = ()  # what the driver enters by the decoder form


@dataclass(slots=True)
class _Dispatcher:
    """A chain of functions, since what it runs can send targets that it then has to run too."""

    types: tuple[Concrete, ...]  # the actor, the decoder and the result handler
    unwritten: Function
    served: set[TargetInstance] = field(default_factory=set)


def has_embedded_system(program: Program, actor: Type) -> bool:
    system = substitute(program, MemberType(actor, "ActorSystem"), {})
    return is_library_type(system, "LocalTestingDistributedActorSystem")


def targets_of_actor(program: Program, actor: NominalType) -> Iterator[Target]:
    """Those that have an accessor which takes this actor."""
    for file in list(program.files.values()):
        for target in targets_in(program, file):
            if target.actor is actor.decl or (
                target.actor.is_protocol
                and (target.has_body or target.is_resolvable)
                and is_conforming(program, actor, target.actor)
            ):
                yield target


class RemoteCalls:
    def __init__(self, instantiator: Instantiator, options: RemoteOptions) -> None:
        self._instantiator = instantiator
        self._program = instantiator.program
        self._options = options
        # Compiled code and the host know these by their numbers.
        self.served = {each: number for number, each in enumerate(options.entries)}
        self.watched: dict[TargetInstance, int] = {}
        self._with_proxies: set[Concrete] = set()
        self._without_remote_branch: defaultdict[Concrete, list[Instance]] = defaultdict(list)
        self._thunks: dict[TargetInstance, Concrete] = {}
        self._dispatchers: list[_Dispatcher] = []
        self._unwritten: set[Function] = set()

    # Sending

    def thunk(self, decl: FunctionDecl, arguments: tuple[Type, ...], *, is_exact: bool) -> Instance:
        """A requirement's is that of its witness, unless the conformer is a stub."""
        assert isinstance(decl.parent, FunctionDecl)
        reference = checked.Reference(decl.parent, arguments)
        if decl.parent.is_requirement and not _is_stub(arguments[0]):
            reference = self._witness(reference)
        program, target = self._program, target_of_function(self._program, reference.function)
        assert target is not None
        found = self._instantiator.compiled(distributed_thunk(program, target), reference.arguments)
        actor = found.types[found.function.parameters[0]]
        called = TargetInstance(actor.type, target, reference.arguments)
        self._thunks[called] = actor
        if is_exact or not self._options.is_watching:
            return found
        number = self.watched.setdefault(called, len(self.watched))
        is_remote = self._options.is_remote and has_embedded_system(program, actor.type)
        return self._instantiator.instance(
            watched_call(program, target, number, is_remote), found.arguments
        )

    def _witness(self, requirement: checked.Reference) -> checked.Reference:
        for node in traversal.descendants(instantiable_body(self._program, requirement)):
            if isinstance(node, checked.Unresolved):
                raise UnsupportedError(node.reason)
            if isinstance(node, checked.Call) and node.callee.function.is_distributed:
                return node.callee
            if isinstance(node, checked.Access) and node.storage.is_distributed:
                getter = node.storage.accessor(FunctionKind.GETTER)
                assert getter is not None
                return checked.Reference(getter, node.type_arguments)
        raise UnsupportedError(f"what implements '{requirement.function.name}' is not distributed")

    def may_be_proxy(self, actor: Concrete, asker: Instance) -> bool:
        """After a no, the asker is resolved again if the answer changes."""
        if actor not in self._with_proxies:
            self._without_remote_branch[actor].append(asker)
        return actor in self._with_proxies

    def write_proxy_maker(self, actor: Concrete) -> Function:
        """A proxy is an abandoned object, so it has no `deinit`. Its other fields stay zero."""
        program, subject = self._program, actor.type
        assert isinstance(subject, NominalType)
        if self._options.is_remote or not has_embedded_system(program, subject):
            self._with_proxies.add(actor)
            for asker in dict.fromkeys(self._without_remote_branch.pop(actor, ())):
                self._instantiator.resolve_again(asker)
        fields = {each.name: each for each in stored_properties(program, subject.decl)}
        given = {
            name: borrowed(substitute(program, MemberType(subject, member), {}))
            for name, member in (("id", "ID"), ("actorSystem", "ActorSystem"))
        }
        parameters = borrowed(MetatypeType(subject)), *given.values()
        builder = Builder(program, Function(f"proxy [{actor}]", (), parameters, subject))
        made = builder.add(ir.MakeObject(owned(subject)))
        for name, value in given.items():
            address = builder.add(ir.FieldAddress(address_of(value.type), made, fields[name]))
            builder.store(address, builder.copy(value))
        builder.add(ir.Abandon(UNIT, made, (builder.constant("Bool", 0),)))
        builder.return_(made)
        return builder.function

    # Receiving

    def begin_dispatcher(self, *types: Concrete) -> Function:
        self._dispatchers.append(_Dispatcher(types, self._link(types)))
        return self._dispatchers[-1].unwritten

    def _link(self, types: tuple[Concrete, ...]) -> Function:
        actor, decoder, handler = (each.type for each in types)
        number = borrowed(library_type(self._program, "Int"))
        parameters = number, borrowed(actor), address_of(decoder), borrowed(handler)
        link = Function(f"run target [{types[0]}]", (), parameters, VOID, True, True)
        self._unwritten.add(link)
        return link

    def is_unwritten(self, function: Function) -> bool:
        return function in self._unwritten

    def advance(self) -> list[Function]:
        """Called when all else is instantiated. Returns the functions that it has written."""
        written = []
        for dispatcher in list(self._dispatchers):
            wanted = (each for each in self._wanted(dispatcher) if each not in dispatcher.served)
            if new := list(dict.fromkeys(wanted)):
                written.append(dispatcher.unwritten)
                self._extend(dispatcher, new)
        if not written:
            written = [each.unwritten for each in self._dispatchers]
            self._dispatchers.clear()
            for function in written:
                Builder(self._program, function).end(ir.Unreachable(UNIT))
        self._unwritten.difference_update(written)
        return written

    def _wanted(self, dispatcher: _Dispatcher) -> Iterator[TargetInstance]:
        program, (actor, _, handler) = self._program, (each.type for each in dispatcher.types)
        if is_library_type(handler, "_DriverHandler"):
            yield from self._options.entries
            return
        assert isinstance(actor, NominalType)
        for target in targets_of_actor(program, actor):
            outer = (actor,) if target.actor.is_protocol else actor.arguments
            lists = [
                each.own_arguments
                for each, sender in self._thunks.items()
                if each.target == target and sender in self._with_proxies
            ]
            for own in lists if target.function.generic_parameters else [()]:
                wanted = TargetInstance(actor, target, (*outer, *own))
                requirements = requirements_in_scope(program, target.function)
                if not broken_requirement(program, requirements, wanted.bindings(program)):
                    yield wanted

    def _extend(self, dispatcher: _Dispatcher, new: list[TargetInstance]) -> None:
        program, function = self._program, dispatcher.unwritten
        builder, (given, *operands) = Builder(program, function), function.parameters
        is_same, on_error = library_function(program, "_isTarget"), builder.rethrowing_block()
        for each in new:
            number = builder.constant("Int", self.served.setdefault(each, len(self.served)))
            following = Block()
            test = builder.call(is_same, (), (given, number), library_type(program, "Bool"))
            builder.require(test, following)
            self._serve(builder, each, operands, on_error)
            builder.block = following
        dispatcher.served.update(new)
        dispatcher.unwritten = self._link(dispatcher.types)
        builder.add(ir.Call(UNIT, dispatcher.unwritten, (), function.parameters, True, on_error))
        builder.return_(UNIT)

    def _serve(
        self, builder: Builder, served: TargetInstance, operands: list[ir.Value], on_error: Block
    ) -> None:
        program, (actor, decoder, handler) = self._program, operands
        is_entry = is_library_type(handler.type, "_DriverHandler")
        accessor = decoder_accessor(program, served.target, decoder.type, is_entry)
        returned = substitute(program, accessor.result, served.bindings(program))
        result = builder.add(
            ir.Call(owned(returned), accessor, served.arguments, (actor, decoder), True, on_error)
        )
        failed = builder.rethrowing_block()
        if result.needs_consuming:
            failed.ops.insert(0, ir.Destroy(UNIT, result))
        if returned == VOID:
            reply = library_function(program, "_returnVoid")
            builder.add(ir.Call(UNIT, reply, (handler.type,), (handler,), True, failed))
        else:
            reply, types = library_function(program, "_returnValue"), (handler.type, returned)
            builder.add(ir.Call(UNIT, reply, types, (handler, result), True, failed))
        builder.destroy(result)
        builder.return_(UNIT)


def _is_stub(conformer: Type) -> bool:
    return isinstance(conformer, NominalType) and conformer.decl.name.startswith("$")
