"""Compiles Swift in this process, and runs it in another."""

import pickle
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.semantics.declarations import FunctionDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import targets_in
from actorlens_codegen.ir.verifier import verify
from actorlens_codegen.llvm.module import compile_module
from actorlens_codegen.passes.instantiation import Instantiator


@dataclass
class Run:
    output: str
    cause: str | None = None
    message: str | None = None
    line: int | None = None


class Swift:
    """One user's file and, where a test needs `Builtin`, one generated file beside it."""

    def __init__(self, program, process):
        self.program = program
        self.process = process
        self.files = []

    def load(self, source, driver=""):
        file = self.program.set_file("Test.swift", source, "App")
        self.files = [file, self.program.set_generated_file("Driver.swift", driver, file)]
        return self

    def function(self, name):
        members = (member for file in self.files for member in file.members)
        return next(m for m in members if isinstance(m, FunctionDecl) and m.name == name)

    def target(self):
        (target,) = targets_in(self.program, self.files[0])
        return target

    def instances(self):
        """All that `main` reaches, each verified."""
        instantiator = Instantiator(self.program)
        instantiator.compiled(self.function("main"), ())
        instantiator.finish()
        for function in {instance.function for instance in instantiator.instances}:
            verify(function)
        return instantiator.instances

    def compile(self, accessors=None):
        entries = {"main": Reference(self.function("main"))}
        return compile_module(self.program, entries, accessors or {})

    def run(self, accessors=None, *, optimize=False, seconds=10):
        module = self.compile(accessors)
        # Declarations cannot be pickled, and running needs none.
        pickle.dump((replace(module, reached=frozenset()), optimize, seconds), self.process.stdin)
        self.process.stdin.flush()
        output, stop, leaks = pickle.load(self.process.stdout)
        assert leaks == 0
        if stop is None:
            return Run(output)
        cause, message, site = stop
        return Run(output, cause, message, module.sites[site].line if site >= 0 else None)


@pytest.fixture(scope="session")
def shared_program():
    return Program()


@pytest.fixture(scope="session")
def native_processes():
    started = []
    yield started
    for process in started:
        process.communicate()


@pytest.fixture
def swift(shared_program, native_processes):
    if not native_processes or native_processes[-1].poll() is not None:
        command = [sys.executable, Path(__file__).with_name("native_process.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        native_processes.append(subprocess.Popen(command, **pipes))
    return Swift(shared_program, native_processes[-1])
