"""Runs modules for the tests of the code generator, apart from them, since LLVM can abort."""

import ctypes
import pickle
import sys
from functools import partial

from actorlens_codegen.runtime.machine import Console, Limits, Machine


def run(machine, module, optimize, seconds):
    roots = [each.symbol for each in module.globals]
    code = machine.compile(module.text, optimize=optimize)
    image = machine.load(code, [*module.entries.values(), *roots])
    output = bytearray()
    stop = machine.run(
        ctypes.CFUNCTYPE(None)(image.addresses[module.entries["main"]]),
        Limits(seconds, heap_bytes=1 << 28, output_bytes=1 << 20),
        Console(output.extend, lambda: None, partial(print, file=sys.stderr), str),
    )
    sizes = {image.addresses[each.symbol]: each.size for each in module.globals}
    leaks = 0 if stop else machine.find_leaks(sizes)[0]
    return output.decode(), stop and (stop.cause.name, stop.message, stop.site), leaks, image


def main():
    machine, images = Machine(), []
    while sys.stdin.buffer.peek(1):
        *answer, image = run(machine, *pickle.load(sys.stdin.buffer))
        images.append(image)  # a stopped run's thread is still inside it
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
