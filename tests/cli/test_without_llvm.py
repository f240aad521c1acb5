"""llvmlite has no wheel for some platforms. Only native code needs it."""

import os

import pytest
from support.sources import BANK


@pytest.fixture(autouse=True)
def workers_lack_llvmlite(write, monkeypatch):
    write("Bank.swift", BANK)
    shadow = write("absent/llvmlite.py", "raise ModuleNotFoundError(name='llvmlite')")
    monkeypatch.setenv("PYTHONPATH", str(shadow.parent), prepend=os.pathsep)


@pytest.mark.parametrize("command", ["run", "emit --stage asm"])
def test_native_code_is_refused_with_the_reason(actorlens, command):
    finished = actorlens(*command.split(), "--target", "deposit")
    assert finished.status == 2
    assert "needs the Python package llvmlite" in finished.err


def test_actorlens_ir_is_still_shown(actorlens):
    finished = actorlens("emit", "--target", "deposit")
    assert finished.status == 0
    assert "Distributed thunk" in finished.out
