"""Key paths: as functions, as objects that hold a getter and a setter, and as dynamic members."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from actorlens_analysis.inference import (
    building,
    checked,
    closures,
    coercion,
    expressions,
    names,
    overloads,
    places,
)
from actorlens_analysis.inference.arguments import Arguments, unlabelled
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    Solution,
    has_holes,
    needs_context,
    unresolved,
)
from actorlens_analysis.semantics import conformance, extensions, library
from actorlens_analysis.semantics.declarations import SubscriptDecl
from actorlens_analysis.semantics.types import (
    ANY,
    HOLE,
    FunctionParameter,
    FunctionType,
    NominalType,
    Type,
    UnknownType,
    first_unknown,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_CLASSES = (
    "ReferenceWritableKeyPath",
    "WritableKeyPath",
    "KeyPath",
    "PartialKeyPath",
    "AnyKeyPath",
)


def is_key_path(held: NominalType) -> bool:
    return any(map(held.is_library, _CLASSES))


def literal(checker: Checker, node: tree.KeyPathExpr, expected: Type) -> Solution:
    wanted = without_optionals(expected)
    root = checker.substitute(checker.resolve(node.root), {}) if node.root else HOLE
    if isinstance(wanted, FunctionType) and len(wanted.parameters) == 1:
        if has_holes(wanted.parameters[0].type) and node.root:
            wanted = replace(wanted, parameters=(FunctionParameter(root),))
        return _getter(checker, node, wanted)
    if has_holes(root) and isinstance(wanted, NominalType) and is_key_path(wanted):
        root = next(iter(wanted.arguments), root)
    if has_holes(root):
        if isinstance(wanted, UnknownType):
            return unresolved(node, wanted.reason)
        raise needs_context("the type that this key path starts from")
    found = _getter(checker, node, FunctionType((FunctionParameter(root),), HOLE))
    if not isinstance(found.expression, checked.Closure):
        held = found.type.result if isinstance(found.type, FunctionType) else found.type
        unknown = first_unknown(found.type)
        assert unknown is not None
        return unresolved(
            node,
            unknown.reason,
            [found.expression],
            checker.named("KeyPath", root, held) if held != unknown else None,
        )
    return Solution(_object(checker, found.expression), found.cost)


def _getter(checker: Checker, node: tree.KeyPathExpr, wanted: FunctionType) -> Solution:
    """Its captures are the path's indices, which are evaluated where the path is written."""
    indices: list[checked.Declare] = []

    def held(index: checked.Expression) -> checked.Expression:
        declare, variable = building.temporary(index)
        indices.append(declare)
        return variable

    def use(values: list[tree.Expr], result: Type) -> Solution:
        outer, checker.key_path_root = checker.key_path_root, expressions.check(checker, values[0])
        try:
            found = expressions.check(checker, node.path, result)
        finally:
            checker.key_path_root = outer
        for step in reversed(_steps(found.expression)):
            if isinstance(step, checked.Access):
                step.indices = tuple(map(held, step.indices))
        return found

    found = closures.forwarding(checker, node, wanted, use, form=checked.Form.KEY_PATH)
    closure = (
        found.expression.parts[0]
        if isinstance(found.expression, checked.Unresolved)
        else found.expression
    )
    assert isinstance(closure, checked.Closure)
    closure.captures = tuple(indices)
    return found


def _steps(path: checked.Expression) -> list[checked.Expression]:
    """From the whole path back to its root."""
    before = None if isinstance(path, checked.Local) else next(iter(places.operands(path)), None)
    return [path, *(_steps(before) if before else ())]


def _from(path: checked.Expression, root: checked.Variable) -> checked.Expression:
    """The same path from another root."""
    match path:
        case checked.Local():
            return building.read(path, root)
        case checked.Access() if path.receiver:
            return replace(path, receiver=_from(path.receiver, root))
        case checked.TupleElement():
            return replace(path, base=_from(path.base, root))
        case checked.ForceUnwrap() | checked.Convert():
            return replace(path, operand=_from(path.operand, root))
    return path


def _object(checker: Checker, getter: checked.Closure) -> checked.Expression:
    (root,), (returned,) = getter.parameters, getter.body.statements
    assert isinstance(returned, checked.Return)
    path, steps = returned.value, _steps(returned.value)[::-1]
    hashable = checker.named("AnyHashable")
    indices = tuple(
        coercion.coerce(checker, Solution(index), hashable).expression
        for step in steps
        if isinstance(step, checked.Access)
        for index in step.indices
    )
    is_stored = all(
        isinstance(step, checked.Local) or (isinstance(step, checked.Access) and step.is_direct)
        for step in steps
    )
    arguments: list[checked.Expression] = [
        checked.Literal(
            path.start, path.end, checker.named("String"), "".join(map(_spelled, steps))
        ),
        building.truth(checker, path, is_stored),
        checked.ArrayLiteral(path.start, path.end, checker.named("Array", hashable), indices),
        replace(getter, captures=()),
    ]
    maker = "_keyPath"
    for name, is_inout in (("_referenceKeyPath", False), ("_writableKeyPath", True)):
        changed, new = (
            checked.Variable("<root>", root.type, is_inout=is_inout),
            checked.Variable("<new>", path.type),
        )
        if places.is_assignable(checker, place := _from(path, changed)):
            maker = name
            arguments.append(
                building.closure(
                    path, (changed, new), building.assign(place, building.read(path, new))
                )
            )
            break
    made = building.library_call(checker, getter, maker, (root.type, path.type), *arguments)
    return building.block_expression(getter, made.type, *getter.captures, checked.Produce(made))


def _spelled(step: checked.Expression) -> str:
    match step:
        case checked.Access():
            return f".{step.storage.full_name}"
        case checked.TupleElement():
            return f".{step.index}"
        case checked.ForceUnwrap():
            return "!"
        case checked.ChainUnwrap():
            return "?"
    return ""


def application(checker: Checker, node: tree.SubscriptExpr, base: Solution) -> Solution:
    """`base[keyPath: path]`, as one of the subscripts that the prelude gives every type."""
    written, program = node.arguments[0].value, checker.program
    path = expressions.natural(checker, written)
    if path is None:
        path = expressions.recover(checker, written, checker.named("PartialKeyPath", base.type))
        if isinstance(path.expression, checked.Convert):
            path = replace(path, expression=path.expression.operand)
    chain = conformance.superclasses(program, path.type, checker.generic_scope)
    kind = next((each for each in chain if is_key_path(each)), None)
    if kind is None or first_unknown(base.type):
        reason = (
            path.expression.reason
            if isinstance(path.expression, checked.Unresolved)
            else "this key path's type is not known"
        )
        return unresolved(node, reason, [base.expression, path.expression])
    root = coercion.coerce(checker, base, kind.arguments[0]) if kind.arguments else base
    owner = library.library_decl(program, "_KeyPathRoot")
    decl = next(
        each
        for each in extensions.written_members(program, owner, "subscript")
        if isinstance(each, SubscriptDecl) and each.labels == (kind.decl.name,)
    )
    held = kind.arguments[1:]
    result = held[0] if held else ANY if kind.arguments else checker.named("Optional", ANY)
    index = coercion.coerce(checker, path, kind).expression
    access = checked.Access(
        node.start, node.end, result, decl, (root.type, *held), root.expression, (index,), False
    )
    return Solution(access, root.cost + path.cost)


def dynamic_member(checker: Checker, node: names.Name, expected: Type) -> Solution | None:
    r"""`base.name` as `base[dynamicMember: \.name]`, or else with the name as a string."""
    if not isinstance(node, tree.MemberExpr) or node.base is None:
        return None
    base = expressions.check_in_chain(checker, node.base)
    candidates = [
        each
        for each in names.member_overloads(checker, base, "subscript").candidates
        if isinstance(each.decl, SubscriptDecl) and each.decl.labels == ("dynamicMember",)
    ]
    start, end = node.name.start, node.name.end
    path = tree.KeyPathExpr(
        start, end, None, tree.MemberExpr(start, end, tree.KeyPathRoot(start, start), node.name)
    )
    for index in (path, tree.StringLiteral(start, end, (node.name.text,))) if candidates else ():
        arguments = Arguments(node, unlabelled(index), ignores_labels=True)
        with suppress(MismatchError):
            found = overloads.resolve(checker, "subscript", candidates, arguments, expected)
            if found.cost < Cost.UNRESOLVED:
                return found
    return None
