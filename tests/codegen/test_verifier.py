"""The verifier rejects each way of getting ownership wrong."""

import pytest

from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.types import VOID
from actorlens_codegen.ir.builder import Builder, borrowed
from actorlens_codegen.ir.model import UNIT, Block, Function
from actorlens_codegen.ir.verifier import InvalidFunctionError, verify


def balanced(builder, text, flag):
    builder.destroy(builder.copy(text))


def leak(builder, text, flag):
    builder.copy(text)


def double_free(builder, text, flag):
    copy = builder.copy(text)
    builder.destroy(copy)
    builder.destroy(copy)


def consuming_a_borrow(builder, text, flag):
    builder.destroy(builder.slot(text.type, text))


def use_after_free(builder, text, flag):
    slot = builder.slot(text.type, builder.copy(text))
    view = builder.load(slot)
    builder.destroy(slot)
    builder.destroy(builder.copy(view))


def leak_on_one_path(builder, text, flag):
    copy, join = builder.copy(text), Block()
    builder.require(flag, join)
    builder.destroy(copy)
    builder.continue_in(join)


def build(program, write):
    parameters = tuple(borrowed(library_type(program, name)) for name in ("String", "Bool"))
    builder = Builder(program, Function("sample", (), parameters, VOID))
    write(builder, *parameters)
    builder.return_(UNIT)
    return builder.function


@pytest.mark.parametrize(
    ("write", "fault"),
    [
        (leak, "leaks"),
        (double_free, "owner is gone"),
        (consuming_a_borrow, "does not own"),
        (use_after_free, "owner is gone"),
        (leak_on_one_path, "owns other values"),
    ],
)
def test_rejects(shared_program, write, fault):
    verify(build(shared_program, balanced))
    with pytest.raises(InvalidFunctionError, match=fault):
        verify(build(shared_program, write))
