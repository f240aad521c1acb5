"""In `slots[allocate()]` the variable is read only after the index, which may change it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.checked import Expression
from actorlens_analysis.semantics.declarations import FunctionKind, PropertyDecl
from actorlens_codegen.lowering import places
from actorlens_codegen.lowering.frame import Frame


@contextmanager
def evaluated_first(frame: Frame, access: checked.Access) -> Iterator[None]:
    early = []
    if any(_may_change_storage(index) for index in access.indices):
        early = [each for each in _before_access(access) if each not in frame.evaluated]
    for each in early:
        frame.evaluated[each] = places.kept(frame, each)
    try:
        yield
    finally:
        for each in early:
            del frame.evaluated[each]


def _may_change_storage(index: Expression) -> bool:
    return any(
        isinstance(node, checked.InOut | checked.Apply | checked.Assign)
        or (isinstance(node, checked.Call) and not node.callee.function.module.is_library)
        for node in traversal.descendants(index)
    )


def _before_access(place: Expression) -> list[Expression]:
    """The object or value, and then the indices, that lead to a place."""
    base = _base_of(place)
    indices = list(place.indices) if isinstance(place, checked.Access) else []
    if base is None:
        return indices
    is_read_late = _is_variable(base) and not places.is_object(base.type)
    return (_before_access(base) if is_read_late else [base]) + indices


def _base_of(place: Expression) -> Expression | None:
    match place:
        case checked.Access():
            return place.receiver
        case checked.TupleElement():
            return place.base
        case checked.ForceUnwrap():
            return place.operand
    return None


def _is_variable(place: Expression) -> bool:
    match place:
        case checked.Local(variable=variable):
            return variable.is_mutable or variable.is_inout
        case checked.Access(storage=storage):
            is_var = isinstance(storage, PropertyDecl) and storage.is_stored and not storage.is_let
            writers = FunctionKind.SETTER, FunctionKind.MUTABLE_ADDRESS
            if not is_var and not any(map(storage.accessor, writers)):
                return False
    base = _base_of(place)
    if base is None:
        return isinstance(place, checked.Access)
    return places.is_object(base.type) or _is_variable(base)
