"""The only C functions that compiled code may link against. None touches a file or the network."""

from __future__ import annotations

import ctypes
import functools
import sys
from collections.abc import Iterable

from actorlens_codegen.llvm.interface import C_SYMBOLS

# No module declares these: LLVM calls them for instructions that the processor lacks, or puts them
# in the place of slower code.
_COMPILER_HELPERS = frozenset(
    {
        *("memcmp", "bcmp", "strlen", "bzero", "__bzero", "memset_pattern16"),
        *("__chkstk", "___chkstk_darwin", "__chkstk_darwin"),
        *("sincos", "sincosf", "__sincos_stret", "__sincosf_stret"),
        *("exp10", "exp10f", "__exp10", "__exp10f", "ldexp", "ldexpf", "fma", "fmaf"),
        *("roundeven", "roundevenf"),
        *("__divti3", "__udivti3", "__modti3", "__umodti3", "__muloti4"),
        *("__floattidf", "__floattisf", "__floatuntidf", "__floatuntisf"),
        *("__fixdfti", "__fixsfti", "__fixunsdfti", "__fixunssfti"),
        *("__extendhfsf2", "__extendhfdf2", "__truncsfhf2", "__truncdfhf2"),
    }
)
_LIBRARIES = {
    "win32": ("ucrtbase", "vcruntime140", "ntdll"),
    "darwin": ("/usr/lib/libSystem.B.dylib",),
}
_ELF_LIBRARIES = ("libc.so.6", "libm.so.6", "libgcc_s.so.1")


def allowed_c_symbols() -> dict[str, int]:
    """The address of each one that this system has."""
    return c_symbols(C_SYMBOLS | _COMPILER_HELPERS)


def c_symbols(names: Iterable[str]) -> dict[str, int]:
    found = {}
    for name in names:
        for library in _libraries():
            if hasattr(library, name):
                found[name] = ctypes.cast(library[name], ctypes.c_void_p).value or 0
                break
    return found


@functools.cache
def _libraries() -> list[ctypes.CDLL]:
    return [ctypes.CDLL(name) for name in _LIBRARIES.get(sys.platform, _ELF_LIBRARIES)]
