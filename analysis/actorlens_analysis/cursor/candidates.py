"""What a name could mean where inference has not settled it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import building, expressions, names, overloads, spelled_types
from actorlens_analysis.inference.arguments import Arguments, pair
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Solution,
    unresolved,
)
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import CaseDecl, Decl, PropertyDecl, ancestors
from actorlens_analysis.semantics.members import lookup_members
from actorlens_analysis.semantics.signatures import enclosing_self
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import HOLE, MetatypeType, Type
from actorlens_analysis.syntax import tree

Call = tree.CallExpr | tree.SubscriptExpr
_TOO_COMPLEX = "this expression is too complex to check"


def value_of(checker: Checker, node: tree.Expr, *, is_whole: bool = False) -> Solution:
    """Without context, and unresolved where that is not enough. Only a whole `a?.b` is optional."""
    try:
        if named := spelled_types.spelled_type(checker, node):
            return Solution(building.type_value(node, named))
        return (expressions.check if is_whole else expressions.check_in_chain)(checker, node)
    except MismatchError as error:
        return unresolved(node, error.reason)
    except TooComplexError:
        return unresolved(node, _TOO_COMPLEX)


def meanings_of(checker: Checker, node: names.Name, expected: Type = HOLE) -> list[names.Meaning]:
    try:
        if isinstance(node, tree.MemberExpr) and node.base and node.name.text == "init":
            return [initializers(checker, value_of(checker, node.base))]
        return list(names.meanings(checker, node, expected))
    except MismatchError as error:
        return [unresolved(node, error.reason)]
    except TooComplexError:
        return [unresolved(node, _TOO_COMPLEX)]


def unapplied(checker: Checker, node: names.Name) -> list[Decl]:
    """The instance members that it names on a type, which inference does not look for."""
    owners: list[Type | None] = []
    if isinstance(node, tree.NameExpr):
        owners += (enclosing_self(checker.program, each) for each in ancestors(checker.context))
    elif node.base and isinstance(held := value_of(checker, node.base).type, MetatypeType):
        owners.append(held.instance)
    for owner in filter(None, owners):
        if found := lookup_members(checker.program, owner, node.name.text, checker.context):
            return [each.decl for each in found]
    return []


def initializers(checker: Checker, named: Solution) -> names.Overloads:
    """Of a type, or of `self` or `super`."""
    if not isinstance(named.type, MetatypeType):
        named = Solution(building.type_value(named.expression, named.type))
    return names.member_overloads(checker, named, "init")


def callees(checker: Checker, call: Call, expected: Type = HOLE) -> list[Candidate]:
    """All that the call could mean, whatever its arguments."""
    if isinstance(call, tree.SubscriptExpr):
        return names.member_overloads(checker, value_of(checker, call.base), "subscript").candidates
    found: Sequence[names.Meaning]
    if isinstance(call.callee, tree.NameExpr | tree.MemberExpr):
        found = meanings_of(checker, call.callee, expected)
    else:
        found = [value_of(checker, call.callee)]
    candidates = []
    for meaning in found:
        if isinstance(meaning, names.Overloads):
            candidates += meaning.candidates
        elif isinstance(meaning.type, MetatypeType):
            return candidates + initializers(checker, meaning).candidates
        else:
            return (
                candidates + names.member_overloads(checker, meaning, "callAsFunction").candidates
            )
    return candidates


def narrowed(
    checker: Checker, candidates: Iterable[Candidate], call: Call | None
) -> list[Candidate]:
    """Those that can take the call's arguments."""
    found = distinct(checker, candidates)
    if call is None:
        return [each for each in found if names.is_plain_value(each.decl)] or found
    is_compound = getattr(getattr(call, "callee", None), "labels", None) is not None
    arguments = Arguments(call, call.arguments, call.trailing_closures, is_compound)
    found = [each for each in found if _takes_labels(checker, each.decl, arguments)]
    if len(found) > 1:
        return [each for each in found if _is_viable(checker, each, arguments)] or found
    return found


def distinct(checker: Checker, candidates: Iterable[Candidate]) -> list[Candidate]:
    """Without those that an earlier one replaces."""
    found: dict[object, Candidate] = {}
    for each in candidates:
        found.setdefault(_slot(checker, each), each)
    return list(found.values())


def _slot(checker: Checker, candidate: Candidate) -> object:
    """Equal for an override and what it overrides, and for a requirement and its default."""
    decl = candidate.decl
    owner = extensions.owning_nominal(checker.program, decl)
    if owner is None or not (owner.is_protocol or owner.is_reference):
        return decl
    if isinstance(decl, PropertyDecl):
        return decl.name
    signature = overloads.signature_of(checker, decl)
    types = (signature.result, *(each.type for each in signature.parameters))
    spelled = tuple(spell(checker.substitute(each, candidate.bindings)) for each in types)
    has_conditions = bool(getattr(decl.syntax, "requirements", ()) or decl.generic_parameters)
    own = decl.header if has_conditions and not owner.is_protocol else None
    return decl.full_name, spelled, signature.is_async, own and own.replace("override ", "")


def _takes_labels(checker: Checker, decl: Decl, arguments: Arguments) -> bool:
    # A property may hold a function, and a pattern may leave out a case's labels.
    if isinstance(decl, PropertyDecl):
        return not any(each.label for each in arguments.written)
    if isinstance(decl, CaseDecl):
        return True
    return pair(overloads.signature_of(checker, decl).parameters, arguments) is not None


def _is_viable(checker: Checker, candidate: Candidate, arguments: Arguments) -> bool:
    try:
        if not isinstance(candidate.decl, PropertyDecl):
            overloads.resolve(checker, candidate.decl.name, [candidate], arguments, HOLE)
    except MismatchError:
        return False
    except TooComplexError:
        pass
    return True
