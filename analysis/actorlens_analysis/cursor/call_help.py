"""What the call around a cursor may mean, and which parameter is being typed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from actorlens_analysis.cursor import candidates
from actorlens_analysis.cursor.access import can_use
from actorlens_analysis.cursor.descriptions import documentation_of, parameter_text
from actorlens_analysis.cursor.expectations import callees_at, next_parameters
from actorlens_analysis.cursor.spots import Spot, open_brackets, spot_at
from actorlens_analysis.cursor.symbols import declared
from actorlens_analysis.cursor.tokens import tokens_around
from actorlens_analysis.inference import isolation, overloads
from actorlens_analysis.inference.checker import Candidate
from actorlens_analysis.semantics.declarations import CaseDecl, PropertyDecl, SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID, Hole, contains
from actorlens_analysis.syntax.lexer import Token


@dataclass(frozen=True, slots=True)
class Overload:
    opening: str  # up to and with the bracket
    parameters: tuple[str, ...]
    closing: str
    documentation: str
    fits: bool
    active: int | None


def overloads_at(program: Program, file: SourceFile, offset: int) -> list[Overload]:
    tokens = tokens_around(file.text, offset, in_literal=True) or []
    for opener in reversed(open_brackets(tokens, offset)):
        labels = _labels(tokens, opener, offset)
        end = tokens[opener.closer].start if opener.closer else offset
        with spot_at(program, file, tokens, opener.end, end) as spot:
            if spot and spot.path[2:] and isinstance(spot.path[-3], candidates.Call):
                found = callees_at(spot, spot.path[:-2])
                return [
                    _overload(spot, each, labels)
                    for each in found
                    if not isinstance(each.decl, PropertyDecl)
                    and can_use(program, each.decl, spot.checker.context)
                ]
    return []


def _labels(tokens: Sequence[Token], opener: Token, offset: int) -> list[str | None]:
    """Of the arguments up to the one at the position."""
    index = tokens.index(opener)
    labels: list[str | None] = []
    while index < len(tokens) and tokens[index].end <= offset:
        token = tokens[index]
        if token is opener or token.kind == ",":
            following = tokens[index + 1 : index + 3]
            is_label = [each.kind for each in following] == ["word", ":"]
            labels.append(following[0].text.strip("`") if is_label else None)
        index = token.closer + 1 if token.closer and token is not opener else index + 1
    return labels


def _overload(spot: Spot, candidate: Candidate, labels: list[str | None]) -> Overload:
    decl = candidate.decl
    signature = overloads.signature_of(spot.checker, decl)
    parameters = signature.parameters
    following = next_parameters(parameters, labels[:-1])
    places = [p for p in following or () if parameters[p].label == labels[-1]]
    if labels[-1] is None:
        places = places or following or []  # its label may be still to come
    is_remote = (
        decl.is_distributed
        and candidate.receiver is not None
        and (
            isolation.standing_of(spot.standings, candidate.receiver.expression)
            is isolation.Standing.REMOTE
        )
    )
    effects = " async" * (signature.is_async or is_remote) + " throws" * (
        signature.throws or is_remote
    )
    result = spot.checker.substitute(signature.result, candidate.bindings)
    result = signature.result if contains(result, Hole) else result
    has_result = result != VOID and decl.name != "init" and not isinstance(decl, CaseDecl)
    return Overload(
        f"{decl.name}(",
        tuple(parameter_text(decl, each) for each in parameters),
        f"){effects}" + f" -> {spell(result)}" * has_result,
        documentation_of(declared(decl)),
        bool(places) or (labels == [None] and not parameters),
        next(iter(places), None),
    )
