"""Compiles what some entries and accessors can reach, and nothing else, into one LLVM module."""

from __future__ import annotations

from collections.abc import Mapping

from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.semantics.declarations import FunctionKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import is_library_type
from actorlens_codegen.llvm.accessors import Accessor, instantiate_accessor, write_accessor
from actorlens_codegen.llvm.aliasing import with_alias_tags
from actorlens_codegen.llvm.bodies import BodyEmitter
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.entries import write_entry, write_refusal
from actorlens_codegen.llvm.interface import AccessorRequest, NativeModule
from actorlens_codegen.llvm.text import symbol
from actorlens_codegen.passes.concrete import UnsupportedError
from actorlens_codegen.passes.instances import Instance
from actorlens_codegen.passes.instantiation import Instantiator
from actorlens_codegen.passes.remote_calls import RemoteOptions

# In lines of LLVM. `+` on integers is a library function, and should not cost a call.
INLINE_LIMIT = 12


def compile_module(
    program: Program,
    entries: Mapping[str, Reference],
    accessors: Mapping[str, AccessorRequest],
    remote: RemoteOptions | None = None,
    *,
    optimize: bool = False,
) -> NativeModule:
    """Code that cannot be compiled never raises here: it stops the run that reaches it."""
    instantiator = Instantiator(program, remote)
    return compile_with(
        instantiator, entries, accessors, keeps_links=not optimize, optimize=optimize
    )[0]


def compile_with(
    instantiator: Instantiator,
    entries: Mapping[str, Reference],
    accessors: Mapping[str, AccessorRequest],
    *,
    keeps_links: bool = False,
    optimize: bool = False,
) -> tuple[NativeModule, dict[str, Accessor]]:
    """For those who also want to know which instances and accessors the module holds."""
    roots = {key: _root(instantiator, reference) for key, reference in entries.items()}
    planned = {
        key: instantiate_accessor(
            instantiator, symbol(f"accessor {each.target.name}", -number), each
        )
        for number, (key, each) in enumerate(accessors.items(), start=1)
    }
    instantiator.finish()

    names = {key: accessor.symbol for key, accessor in planned.items()}
    context = Context(instantiator, names, keeps_links=keeps_links)
    symbols = {key: f"entry.{number}" for number, key in enumerate(entries)}
    for key, root in roots.items():
        if isinstance(root, str):
            write_refusal(context, symbols[key], root)
        else:
            fills_slot = entries[key].function.kind is FunctionKind.DEFAULT_ARGUMENT
            write_entry(context, symbols[key], root, fills_slot=fills_slot)
    for accessor in planned.values():
        write_accessor(context, accessor)
    bodies = {instance: BodyEmitter(context, instance) for instance in instantiator.instances}
    context.metadata.finish()
    _define(context, bodies)
    support, *written = context.module.parts
    module = NativeModule(
        text="\n".join((support, *([with_alias_tags(written)] if optimize else written), "")),
        entries=symbols,
        imports=frozenset(context.module.imports),
        sites=tuple(context.positions),
        globals=tuple(context.globals),
        served=tuple(instantiator.remote.served),
        reached=frozenset(instantiator.reached),
        watched=tuple(instantiator.remote.watched),
    )
    return module, planned


def _root(instantiator: Instantiator, reference: Reference) -> Instance | str:
    try:
        return instantiator.compiled(reference.function, reference.arguments)
    except UnsupportedError as error:
        return str(error)


def _define(context: Context, bodies: dict[Instance, BodyEmitter]) -> None:
    """Every cycle of calls holds a function that checks the stack; small ones outside it are
    inlined."""
    order, recurring = _callees_first(bodies)
    inlined_sizes: dict[Instance, int] = {}
    for instance in order:
        body = bodies[instance]
        size = len(body.writer.lines) + sum(inlined_sizes.get(each, 0) for each in body.callees)
        checks_stack = instance in recurring or instance in context.called_indirectly
        is_small = size <= INLINE_LIMIT or instance.function.twin is not None
        is_rare = instance.function.is_rare or is_library_type(instance.result.type, "Never")
        if is_small and not (checks_stack or instance.function.is_async or is_rare):
            inlined_sizes[instance] = size - 2  # the call and the return go
        attributes = "alwaysinline" if instance in inlined_sizes else "noinline" * is_rare
        definition = body.writer.definition(body.header, attributes, checks_stack=checks_stack)
        context.module.parts.append(definition)


def _callees_first(bodies: dict[Instance, BodyEmitter]) -> tuple[list[Instance], set[Instance]]:
    """A postorder of the call graph, and the functions at which its cycles close."""
    order: dict[Instance, None] = {}
    recurring: set[Instance] = set()
    for root, body in bodies.items():
        path = {} if root in order else {root: iter(body.callees)}
        while path:
            caller = next(reversed(path))
            callee = next(path[caller], None)
            if callee is None:
                order[caller] = None
                del path[caller]
            elif callee in path:
                recurring.add(callee)
            elif callee not in order:
                path[callee] = iter(bodies[callee].callees)
    return list(order), recurring
