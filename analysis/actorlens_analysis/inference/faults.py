"""Tells which failures of inference are type errors for certain.

Inference has no constraint solver and a partial library, so a failure alone proves nothing. Each
fault here is established afresh, from declarations that are known to be the only ones.
"""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from actorlens_analysis.inference import (
    certainty,
    checked,
    expressions,
    isolation,
    labelling,
    misfits,
    names,
    overloads,
    solving,
)
from actorlens_analysis.inference.arguments import Arguments, pair
from actorlens_analysis.inference.checked import Fault, FaultKind
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Prechecked,
    Solution,
    unresolved,
)
from actorlens_analysis.inference.folding import fold, is_assignment
from actorlens_analysis.semantics import (
    attributes,
    extensions,
    inheritance,
    members,
    scopes,
    signatures,
    storage,
    synthesis,
)
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    NominalDecl,
    ancestors,
)
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    MetatypeType,
    NominalType,
    Type,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

_OPTIONALS_MEMBERS = ("map", "flatMap", "take", "unsafelyUnwrapped", "customMirror")


def attached(solution: Solution, faults: Iterable[Fault]) -> Solution:
    if not (found := tuple(faults)):
        return solution
    value = solution.expression
    reason = value.reason if isinstance(value, checked.Unresolved) else found[0].message
    holder = unresolved(value, reason, [value], value.type)
    assert isinstance(holder.expression, checked.Unresolved)
    holder.expression.faults = found
    return holder


def of_expression(checker: Checker, node: tree.Expr) -> Iterator[Fault]:
    """Of the node itself. Its parts are asked when they fail in their turn."""
    node = fold(checker, node)
    with suppress(MismatchError):
        if isinstance(node, tree.CallExpr):
            # Desugaring builds calls too, and they are not the user's to answer for.
            if not isinstance(getattr(node.callee, "base", None), Prechecked):
                yield from of_call(checker, node)
        elif isinstance(node, tree.BinaryExpr) and is_assignment(checker, node.operator.text):
            place = expressions.check_in_chain(checker, node.left).expression
            if isinstance(place, checked.Access) and place.storage.is_distributed and place.name:
                message = f"'{place.storage.name}' is distributed, so it can only be read"
                advice = "add a distributed method that takes the new value"
                yield Fault(FaultKind.READ_ONLY, place.name, message, advice, place.storage)
            elif node.operator.text == "=" and isinstance(place, checked.Local | checked.Access):
                yield from misfits.of_value(checker, node.right, place.type)


def of_member(checker: Checker, node: tree.MemberExpr, base: Solution) -> Iterator[Fault]:
    """For a name that lookup did not find."""
    if node.base is None or isinstance(node.base, Prechecked) or base.runners_up:
        return
    name, wrapped = node.name.text, wrapped_type(base.type)
    owner = wrapped or _instance(base.type)
    namesakes = members.lookup_members(checker.program, owner, name, checker.context)
    if wrapped is not None and not base.is_unwrappable:
        if name in _OPTIONALS_MEMBERS:
            return
        if namesakes and _sees_all(checker, wrapped, name):
            message = f"this '{spell(base.type)}' may be nil, and has no member '{name}' itself"
            advice = "unwrap it first, with '?', '!' or 'if let'"
            end = tree.Node(node.base.end - 1, node.base.end)
            yield Fault(FaultKind.UNKNOWN_MEMBER, end, message, advice)
    elif isinstance(base.type, MetatypeType) and namesakes and _sees_all(checker, owner, name):
        decls = [each.decl for each in namesakes]
        if all(
            isinstance(d, FunctionDecl) and isolation.is_isolated(checker.program, d) for d in decls
        ):
            message = f"'{decls[0].full_name}' runs on an actor, so it cannot be named on the type"
            advice = "call it on an actor"
            yield Fault(FaultKind.UNAPPLIED_METHOD, node.name, message, advice, decls[0])
    yield from absent_member(checker, owner, node.name)


def absent_member(checker: Checker, owner: Type, name: tree.Word) -> Iterator[Fault]:
    program = checker.program
    if not _sees_all(checker, owner, name.text):
        return
    is_loaded = partial(scopes.loads, program, checker.context.module)
    found = members.all_members(program, owner, name.text, checker.generic_scope)
    if any(is_loaded(each.decl) for each in found):
        return
    holders: list[NominalDecl | ExtensionDecl] = []
    if isinstance(owner, NominalType):
        holders += (owner.decl, *filter(is_loaded, extensions.extensions_of(program, owner.decl)))
    known = [each.name for holder in holders for each in extensions.own_members(program, holder)]
    if name.text not in known:
        nearest = difflib.get_close_matches(name.text, known, n=1, cutoff=0.75)
        yield Fault(
            FaultKind.UNKNOWN_MEMBER,
            name,
            f"'{spell(owner)}' has no member '{name.text}'",
            f"did you mean '{nearest[0]}'?" if nearest else None,
            corrections=tuple(replace(name, text=each) for each in nearest),
        )


def _instance(subject: Type) -> Type:
    return subject.instance if isinstance(subject, MetatypeType) else subject


def _sees_all(checker: Checker, owner: Type, name: str) -> bool:
    return certainty.sees_all_members(checker.program, owner, name, checker.context)


def of_call(checker: Checker, node: tree.CallExpr) -> Iterator[Fault]:
    callee = node.callee
    if not isinstance(callee, tree.NameExpr | tree.MemberExpr) or callee.labels is not None:
        return
    candidates, is_complete = _candidates(checker, callee)
    if not candidates or any(names.is_plain_value(each.decl) for each in candidates):
        held = [overloads.signature_of(checker, each.decl).result for each in candidates]
        if is_complete and len(held) == 1 and misfits.is_scalar(held[0]):
            message = f"'{callee.name.text}' is a property of type '{spell(held[0])}', not a method"
            yield Fault(FaultKind.WRONG_TYPE, callee.name, message, None, candidates[0].decl)
        return
    if any(_takes_pack(each.decl) for each in candidates):
        return
    arguments = Arguments(node, node.arguments, node.trailing_closures, name=callee.name)
    offered = {c.decl: overloads.signature_of(checker, c.decl).parameters for c in candidates}
    readings = [
        list(_of_arguments(checker, candidate, paired, is_complete))
        for candidate in candidates
        if (paired := pair(offered[candidate.decl], arguments)) is not None
    ]
    if not readings and is_complete:
        yield labelling.fault(offered, arguments)
    elif readings and all(readings):
        if len({tuple((f.kind, f.at) for f in each) for each in readings}) > 1 or (
            len(readings) > 1 and readings[0][0].kind is FaultKind.WRONG_TYPE
        ):
            message = f"no '{candidates[0].decl.full_name}' takes arguments of these types"
            yield Fault(FaultKind.WRONG_TYPE, callee.name, message, None, candidates[0].decl)
        else:
            yield from readings[0]


def _takes_pack(decl: Decl) -> bool:
    written = (each.type for each in getattr(decl, "parameters", ()))
    return any(isinstance(each, tree.PrefixedType) and each.keyword == "repeat" for each in written)


def _of_arguments(
    checker: Checker, candidate: Candidate, paired: list[list[tree.Expr]], is_complete: bool
) -> Iterator[Fault]:
    decl = candidate.decl
    parameters = overloads.signature_of(checker, decl).parameters
    bindings = dict.fromkeys(decl.generic_parameters, HOLE) | candidate.bindings
    for parameter, nodes in zip(parameters, paired, strict=True):
        wanted = checker.substitute(solving.argument_type(decl, parameter), bindings)
        for node in () if parameter.is_inout else nodes:
            if is_complete or isinstance(node, tree.ClosureExpr):
                found = misfits.of_value(checker, node, wanted)
                yield from (replace(each, declaration=each.declaration or decl) for each in found)


def _candidates(checker: Checker, callee: names.Name) -> tuple[list[Candidate], bool]:
    """Also whether they are all that there are.

    The prelude may lack overloads, but never one that differs only in its closure's effects.
    """
    program, name = checker.program, callee.name.text
    base = getattr(callee, "base", None)
    if isinstance(callee, tree.MemberExpr) and base is None:
        return [], False
    found = list(names.meanings(checker, callee, HOLE))
    if found and isinstance(found[0], Solution):
        return _initializers(checker, found[0])
    candidates = [c for each in found if isinstance(each, names.Overloads) for c in each.candidates]
    if base is not None:
        owners = [_instance(each.receiver.type) for each in candidates if each.receiver]
        if name == "init":
            return _initializers(checker, expressions.check(checker, base))
        if not owners:
            return [], False
    else:
        holders = (
            d for d in ancestors(checker.context) if isinstance(d, NominalDecl | ExtensionDecl)
        )
        owners = [own for each in holders if (own := signatures.enclosing_self(program, each))]
    # A member hides every function of its name.
    is_complete = all(_sees_all(checker, each, name) for each in owners) and (
        any(each.decl.is_member for each in candidates)
        or certainty.sees_all_functions(program, name, checker.context)
    )
    is_complete &= not any(attributes.attached_macro(program, each.decl) for each in candidates)
    is_library = all(each.decl.module.is_library for each in candidates)
    if is_complete or (is_library and certainty.sees_all_modules(program, checker.context.module)):
        return candidates, is_complete
    return [], False


def _initializers(checker: Checker, metatype: Solution) -> tuple[list[Candidate], bool]:
    made, program = _instance(metatype.type), checker.program
    if not isinstance(metatype.expression, checked.TypeValue) or not isinstance(made, NominalType):
        return [], False
    if not _sees_all(checker, made, "init") or inheritance.superclass(program, made.decl):
        return [], False
    candidates = names.member_overloads(checker, metatype, "init").candidates
    properties = storage.written_properties(program, made.decl)
    if any(synthesis.is_memberwise(each.decl) for each in candidates) and any(
        each.syntax.attributes or "lazy" in each.modifiers for each in properties
    ):
        return [], False
    if members.all_members(program, made, "callAsFunction", checker.generic_scope):
        return [], False  # which would take a trailing closure
    return candidates, True
