"""LLVM text to code in this process. LLVM can abort, so only a worker may import this module."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

try:
    from llvmlite import binding as llvm
except ModuleNotFoundError:
    llvm = None  # it has no wheel for some platforms, where all that needs no LLVM still works

# Twice LLVM's own: even a subscript is a call here, with its checks.
_INLINING_THRESHOLD = 500

HAS_LLVM = llvm is not None
WITHOUT_LLVM = (
    "the embedded engine needs the Python package llvmlite, which is not installed. It has no "
    "build for Intel Macs, or for Linux with musl. Checking, hovers and layouts work without it"
)


class LinkError(Exception):
    """The module needs a symbol that it may not have, or that this system lacks."""


@dataclass(frozen=True, slots=True)
class Image:
    """Linked code, which is unloaded when this value is dropped."""

    addresses: Mapping[str, int]
    _library: object


def host_machine(*, optimize: bool) -> llvm.TargetMachine:
    """Needs a `Jit` to have been made."""
    return llvm.Target.from_default_triple().create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=_level(optimize),
        jit=True,
    )


def parsed(text: str, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    module = llvm.parse_assembly(text)
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    module.verify()
    return module


def run_passes(module: llvm.ModuleRef, machine: llvm.TargetMachine, *, optimize: bool) -> None:
    """Even at level 0 the pipeline must run, since it is what splits coroutines."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=_level(optimize))
    if optimize:
        tuning.inlining_threshold = _INLINING_THRESHOLD
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def _level(optimize: bool) -> int:
    return 2 if optimize else 0


class Jit:
    def __init__(self) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        self._engine = llvm.create_lljit_compiler(suppress_errors=True)
        self._names = (f"image{number}" for number in itertools.count())

    def compile(self, text: str, allowed: Collection[str], *, optimize: bool) -> bytes:
        """Object code for a module that declares nothing but intrinsics and `allowed`."""
        with host_machine(optimize=optimize) as machine, parsed(text, machine) as module:
            # ORC would find any symbol of this process, so the list is enforced here.
            for value in itertools.chain(module.functions, module.global_variables):
                is_foreign = value.is_declaration and not value.name.startswith("llvm.")
                if is_foreign and value.name not in allowed:
                    raise LinkError(f"compiled code may not use the C symbol '{value.name}'")
            run_passes(module, machine, optimize=optimize)
            return bytes(machine.emit_object(module))

    def link(self, code: bytes, imports: Mapping[str, int], exports: Iterable[str]) -> Image:
        builder = llvm.JITLibraryBuilder().add_object_img(code)
        for name, address in imports.items():
            builder.import_symbol(name, address)
        exported = list(exports)
        for name in exported:
            builder.export_symbol(name)
        try:
            library = builder.link(self._engine, next(self._names))
        except RuntimeError as error:
            raise LinkError(f"the compiled code could not be linked: {error}") from None
        return Image({name: library[name] for name in exported}, library)
