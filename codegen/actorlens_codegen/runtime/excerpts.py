"""Some functions of a module, as LLVM IR or as assembly. Only a worker may import this module."""

from __future__ import annotations

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from actorlens_codegen.llvm.text import escaped
from actorlens_codegen.runtime.jit import host_machine, parsed, run_passes

if TYPE_CHECKING:
    from llvmlite import binding as llvm

# What an assembler needs, but a reader does not.
_DIRECTIVE = re.compile(
    r"\s*\.(cfi_\w+|seh_\w+|file|text|section|p2align|type|size|globl|hidden|build_version)\b"
    r"|\.?Lfunc_(begin|end)\d+:"
)


def excerpts(
    text: str, groups: Mapping[str, Sequence[str]], *, as_assembly: bool, optimize: bool
) -> dict[str, str]:
    """The code of each group of symbols, with the parts that LLVM splits off a coroutine."""
    with host_machine(optimize=optimize) as machine, parsed(text, machine) as module:
        for function in _members(module, [*itertools.chain(*groups.values())]):
            # Nothing in the module calls the accessor, and a function that is inlined would go.
            function.linkage = "external"
        if optimize or as_assembly:
            run_passes(module, machine, optimize=optimize)
        if as_assembly:
            return {title: _assembly(module, machine, group) for title, group in groups.items()}
        return {
            title: "\n\n".join(str(each).strip() for each in _members(module, group))
            for title, group in groups.items()
        }


def _members(module: llvm.ModuleRef, symbols: Sequence[str]) -> list[llvm.ValueRef]:
    """A symbol starts with a number of its own, so only its parts start with the whole of it."""
    return [
        function
        for start in (each.removeprefix('@"').removesuffix('"') for each in symbols)
        for function in module.functions
        if escaped(function.name.encode()).startswith(start)
    ]


def _assembly(module: llvm.ModuleRef, machine: llvm.TargetMachine, symbols: Sequence[str]) -> str:
    with module.clone() as copy:
        kept = {each.name for each in _members(copy, symbols)}
        for value in itertools.chain(copy.functions, copy.global_variables):
            if value.name not in kept and not value.is_declaration:
                value.linkage = "available_externally"  # no code is emitted for it
        lines = machine.emit_assembly(copy).splitlines()
    return "\n".join(line for line in lines if line and not _DIRECTIVE.match(line)).expandtabs()
