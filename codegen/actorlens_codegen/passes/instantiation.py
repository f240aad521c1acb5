"""Finds the instances that a run can reach.

Invariants: there is one instance for each function and list of concrete type arguments. What cannot
be instantiated becomes a refusal at the operation that needs it, so it costs nothing unless it is
reached.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from actorlens_analysis.abi.model import LayoutKind
from actorlens_analysis.failures import LimitError
from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.inference.witnesses import instantiable_body
from actorlens_analysis.semantics.classes import class_of, may_be_subclass
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.library import library_function
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.storage import ownership_of
from actorlens_analysis.semantics.types import (
    VOID,
    MetatypeType,
    OpenedType,
    Substitution,
    Type,
    wrapped_type,
)
from actorlens_analysis.semantics.wrapping import initial_storage
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import UNIT, Block, Function, Value
from actorlens_codegen.ir.printer import qualified_name
from actorlens_codegen.lowering.functions import lower
from actorlens_codegen.passes import casts, dispatch, existentials, reflection, specialization
from actorlens_codegen.passes.concrete import Concrete, Types, UnsupportedError
from actorlens_codegen.passes.folding import fold, holds_exactly
from actorlens_codegen.passes.instances import Global, Instance, Native, Target, WitnessSlot
from actorlens_codegen.passes.remote_calls import RemoteCalls, RemoteOptions

# A function that asks for ever larger instances of itself this many times will not stop by itself.
GROWTH_LIMIT = 8
INSTANCE_LIMIT = 50_000
_SCHEDULER_HOOKS = "_mustSuspendToHop", "_finishCall"


@dataclass(frozen=True, slots=True)
class Scheduler:
    """What hops and entries call. A module that has no use for tasks does without."""

    hop: Instance
    finish_call: Instance


def _is_scheduler(variable: PropertyDecl) -> bool:
    return variable.name == "_scheduler" and variable.module.is_library


class Instantiator:
    def __init__(self, program: Program, remote: RemoteOptions | None = None) -> None:
        self.program = program
        self.types = Types(program)
        self.instances: list[Instance] = []
        self.witnesses = existentials.Witnesses()
        self.scheduler: Scheduler | None = None
        self.remote = RemoteCalls(self, remote or RemoteOptions())
        self._memo: dict[tuple[Function, tuple[Concrete, ...]], Instance] = {}
        self.reached: set[FunctionDecl] = set()
        self._callees: dict[Hashable, Instance | Native] = {}
        self._direct: dict[tuple[Function, tuple[Concrete | None, ...]], Function] = {}
        self._written: dict[Hashable, Instance] = {}
        self._globals: dict[tuple[PropertyDecl, tuple[Concrete, ...]], Global] = {}
        self._orders: dict[Function, list[Block]] = {}
        self._pending: deque[Instance] = deque()
        self._current: Instance | None = None

    def finish(self) -> None:
        """Instantiates all that has been asked for, and all that it reaches."""
        while self._pending:
            self._current = self._pending.popleft()
            if not self.remote.is_unwritten(self._current.function):
                self._resolve(self._current)
            if not self._pending:
                self._pending += map(self.instance, self.remote.advance())
        self._current = None
        if self.scheduler is None and any(_is_scheduler(decl) for decl, _ in self._globals):
            hooks = (library_function(self.program, name) for name in _SCHEDULER_HOOKS)
            self.scheduler = Scheduler(*(self.compiled(hook, ()) for hook in hooks))
            self.finish()

    def resolve_again(self, instance: Instance) -> None:
        """For one in which a branch that was dropped can be taken after all."""
        self._pending.append(instance)

    def instance(self, function: Function, arguments: tuple[Concrete, ...] = ()) -> Instance:
        if found := self._memo.get((function, arguments)):
            return found
        self._refuse_runaway(function, arguments)
        given = zip(function.generic_parameters, arguments, strict=True)
        substitution: Substitution = {parameter: each.type for parameter, each in given}
        types = {UNIT: self.types.concrete(VOID)}
        for value in (*function.parameters, *(function.captures or ())):
            types[value] = self.types.concrete(value.type, substitution)
        result = self.types.concrete(function.result, substitution)
        number = len(self.instances)
        made = Instance(function, arguments, substitution, number, self._current, result, types)
        self._memo[function, arguments] = made
        self.instances.append(made)
        self._pending.append(made)
        return made

    def callee(
        self,
        decl: FunctionDecl,
        arguments: tuple[Concrete, ...],
        contents: tuple[Concrete | None, ...] = (),
    ) -> Instance | Native:
        """`contents` has the dynamic type of each operand that is an existential of a known one."""
        key = decl, arguments, contents
        if (found := self._callees.get(key)) is None:
            self.reached.add(decl)
            found = self._callees[key] = self._find_callee(decl, arguments, contents)
        return found

    def compiled(self, decl: FunctionDecl, arguments: tuple[Type, ...]) -> Instance:
        found = self.callee(decl, tuple(map(self.types.concrete, arguments)))
        if isinstance(found, Native):
            raise UnsupportedError(f"'{qualified_name(decl)}' has no code of its own")
        return found

    def written(self, key: Hashable, write: Callable[[], Function]) -> Instance:
        """The instance of a function that a pass writes, for types that are already concrete."""
        if key not in self._written:
            self._written[key] = self.instance(write())
        return self._written[key]

    def _find_callee(
        self,
        decl: FunctionDecl,
        arguments: tuple[Concrete, ...],
        contents: tuple[Concrete | None, ...],
    ) -> Instance | Native:
        owner = owning_nominal(self.program, decl) if decl.module.is_library else None
        if (
            owner
            and decl.body is None
            and (owner.is_library("Builtin") or owner.is_library("_Host"))
        ):
            if write := reflection.WRITERS.get(decl.name):
                return self.written((decl, arguments), lambda: write(self.program, *arguments))
            if decl.name == "makeProxy":
                return self.instance(self.remote.write_proxy_maker(*arguments))
            if decl.name == "runTarget":
                return self.instance(self.remote.begin_dispatcher(*arguments))
            return Native(decl.name, arguments, is_host=owner.name == "_Host")
        reference = Reference(decl, tuple(each.type for each in arguments))
        body = instantiable_body(self.program, reference)
        if body is None and isinstance(decl.parent, PropertyDecl) and decl.parent.is_stored:
            raise UnsupportedError(f"the macro on '{decl.name}' is not supported")
        if body is None:
            origin = "the embedded library" if decl.module.is_library else "the sources"
            raise UnsupportedError(f"'{qualified_name(decl)}' has no body in {origin}")
        function = specialization.specialize(self.program, decl, lower(self.program, body))
        if function.generic_parameters != parameters_in_scope(self.program, decl):
            given = dict(zip(parameters_in_scope(self.program, decl), arguments, strict=True))
            arguments = tuple(given[parameter] for parameter in function.generic_parameters)
        if function.twin is not None and contents:
            function = self._without_lookup(function, contents)
        return self.instance(function, arguments)

    def _without_lookup(self, thunk: Function, contents: tuple[Concrete | None, ...]) -> Function:
        opened = tuple(contents[each] for each in specialization.opened_positions(thunk))
        if None in opened:
            return thunk
        if (thunk, opened) not in self._direct:
            types = tuple(each.type for each in opened if each)
            self._direct[thunk, opened] = specialization.without_lookup(self.program, thunk, types)
        return self._direct[thunk, opened]

    def _refuse_runaway(self, function: Function, arguments: tuple[Concrete, ...]) -> None:
        if len(self.instances) >= INSTANCE_LIMIT:
            raise UnsupportedError(
                f"this run needs more than {INSTANCE_LIMIT} instances of functions"
            )
        weight = sum(each.weight for each in arguments)
        if weight <= GROWTH_LIMIT:
            return
        chain, ancestor = [], self._current
        while ancestor is not None:
            if ancestor.function is function:
                smaller = sum(each.weight for each in ancestor.arguments)
                if smaller < weight:
                    chain.append(ancestor)
                    weight = smaller
            ancestor = ancestor.requester
        if len(chain) >= GROWTH_LIMIT:
            steps = " -> ".join(map(str, chain[:-4:-1]))
            raise UnsupportedError(f"generic instances grow without end: {steps} -> ...")

    def _resolve(self, instance: Instance) -> None:
        function = instance.function
        instance.blocks, instance.constants, instance.refusals = [], {}, {}
        if reason := self.witnesses.runaway(instance):
            instance.blocks.append(function.entry)
            instance.refusals[function.entry.ops[0]] = reason
            return
        if function not in self._orders:
            self._orders[function] = ir.reachable_blocks(function)
        resolver = _Resolver(self, instance)
        for block in self._orders[function]:
            if block in resolver.reached:
                instance.blocks.append(block)
                resolver.resolve(block)

    def global_variable(
        self, decl: PropertyDecl, arguments: tuple[Concrete, ...], of: Concrete
    ) -> Global:
        if (decl, arguments) not in self._globals:
            initial = None
            if generator := initial_storage(self.program, decl):
                initial = self.compiled(generator, tuple(each.type for each in arguments))
            elif wrapped_type(of.type) is None:
                raise UnsupportedError(f"'{qualified_name(decl)}' has no initial value")
            self._globals[decl, arguments] = Global(
                qualified_name(decl), of, initial, ownership_of(decl.syntax) is not None
            )
        return self._globals[decl, arguments]


class _Resolver:
    """Fills in one instance."""

    def __init__(self, instantiator: Instantiator, instance: Instance) -> None:
        self.instantiator = instantiator
        self.instance = instance
        self.reached = {instance.function.entry}
        self._incoming: dict[Value, set[int | None]] = {}  # what each jump passes, if constant
        self._contents: dict[Value, Concrete] = {}  # of the existentials that are made here
        self._classes: dict[Value, Concrete] = {}  # of what cannot be of a subclass of that
        if instance.function.knows_class:
            first = instance.function.parameters[0]
            self._classes[first] = instance.types[first]
        self._by_identity: dict[int, Concrete] = {}  # hashing a type walks all of it

    def concrete(self, subject: Type) -> Concrete:
        if (found := self._by_identity.get(id(subject))) is None:
            found = self.instantiator.types.concrete(subject, self.instance.substitution)
            self._by_identity[id(subject)] = found
        return found

    def resolve(self, block: Block) -> None:
        instance = self.instance
        for parameter in block.parameters:
            match list(self._incoming.get(parameter, ())):
                case [int(only)]:
                    instance.constants[parameter] = only
        for op in block.ops:
            try:
                instance.types[op.result] = self.concrete(op.result.type)
                if target := self._target(op):
                    instance.targets[op] = target
                for following in self._successors(op):
                    for parameter in following.parameters:
                        instance.types[parameter] = self.concrete(parameter.type)
                    self.reached.add(following)
            except (UnsupportedError, LimitError) as error:
                instance.refusals[op] = str(error)
                return

    def _successors(self, op: ir.Op) -> tuple[Block, ...]:
        if isinstance(op, ir.Branch) and op.condition in self.instance.constants:
            return (op.then if self.instance.constants[op.condition] else op.otherwise,)
        return ir.successors(op)

    def _target(self, op: ir.Op) -> Target | None:
        instantiator, instance = self.instantiator, self.instance
        types, constants = instance.types, instance.constants
        match op:
            case ir.Call():
                return self._call(op)
            case ir.Constant(value=int(number)) if holds_exactly(types[op.result], number):
                constants[op.result] = number
            case ir.IsCase() if op.value in constants:
                constants[op.result] = constants[op.value] == (op.case.name == "some")
            case ir.MakeCase() if wrapped_type(op.result.type):
                constants[op.result] = op.case.name == "some"
            case ir.Jump():
                for parameter, argument in zip(op.target.parameters, op.arguments, strict=True):
                    self._incoming.setdefault(parameter, set()).add(constants.get(argument))
            case ir.MakeClosure():
                # A twin has more type arguments than the closures that it shares with its original.
                count = len(op.function.generic_parameters)
                return instantiator.instance(op.function, instance.arguments[:count])
            case ir.MakeObject():
                deinitializers = dispatch.deinitializers(instantiator, types[op.result])
                dispatch.reach(instantiator, types[op.result])
                return deinitializers
            case ir.Metatype():
                self._classes[op.result] = types[op.result]
                dispatch.reach(instantiator, types[op.result])
            case ir.GlobalAddress():
                arguments = tuple(map(self.concrete, op.type_arguments))
                return instantiator.global_variable(op.variable, arguments, types[op.result])
            case ir.Erase():
                return self._erase(op)
            case ir.Cast():
                source, optional = types[op.value], types[op.result]
                succeeds = casts.outcome(instantiator.program, source.type, optional.type)
                if succeeds is not None:
                    constants[op.result] = succeeds  # for an optional: whether it has a value
                if succeeds is not False:
                    return casts.cast(instantiator, source, optional)
        return None

    def _erase(self, op: ir.Erase) -> WitnessSlot | None:
        source, target = self.instance.types[op.value], self.instance.types[op.result]
        holds_class = target.layout.kind in (LayoutKind.CLASS_EXISTENTIAL, LayoutKind.METATYPE)
        if holds_class and may_be_subclass(source.type) and op.value not in self._classes:
            return dispatch.erase(self.instantiator, source, target)
        if not source.is_existential:
            self._contents[op.result] = source
        return existentials.erase(self.instantiator, source, target)

    def _call(self, op: ir.Call) -> Instance | Native | WitnessSlot:
        instantiator, instance = self.instantiator, self.instance
        if any(isinstance(each, OpenedType) for each in op.type_arguments):
            return existentials.opened_call(instantiator, instance, op)
        arguments = tuple(map(self.concrete, op.type_arguments))
        if isinstance(op.callee, Function):
            return instantiator.instance(op.callee, arguments)
        if op.callee.kind is FunctionKind.DISTRIBUTED_THUNK:
            types = tuple(each.type for each in arguments)
            return instantiator.remote.thunk(op.callee, types, is_exact=op.is_exact)
        first = instance.types[op.arguments[0]].type if op.arguments else None
        if first and (isinstance(first, MetatypeType) or class_of(first)):
            operands = tuple((instance.types[each], each.is_address) for each in op.arguments)
            call = dispatch.ClassCall(op.callee, arguments, operands, instance.types[op.result])
            known = self._classes.get(op.arguments[0])
            if found := dispatch.target(instantiator, call, known, is_exact=op.is_exact):
                return found
        contents = tuple(map(self._contents.get, op.arguments))
        callee = instantiator.callee(op.callee, arguments, contents if any(contents) else ())
        if isinstance(callee, Native):
            folded = fold(callee, [instance.constants.get(each) for each in op.arguments])
            if callee.name == "isProxy" and not instantiator.remote.may_be_proxy(
                arguments[0], instance
            ):
                folded = False
            if folded is not None:
                instance.constants[op.result] = folded
        return callee
