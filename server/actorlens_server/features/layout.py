"""The command `actorlens.layout`: all that the Layout panel shows, already put into words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from actorlens_analysis.abi.bindings import BindingError, bind_types, type_key
from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import Substitution
from actorlens_server.features.anchors import anchor_of, anchored, type_texts
from actorlens_server.features.commands import answer
from actorlens_server.features.session import Session
from actorlens_server.presentation import facts
from actorlens_server.presentation.pieces import argument_buffer, result_buffer
from actorlens_server.workspace.targets import Found


def layout(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    return answer(session, lambda: _layout(session, arguments))


def _layout(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    found, request = anchored(session, arguments)
    program = found.analysed.program
    bindings, problems = _bind(found, type_texts(request))
    plan = measured_plan(accessor_plan(program, found.target, bindings))
    buffers = [argument_buffer(program, plan), result_buffer(program, plan)]
    sections = {
        "Remote call target": [*facts.identifiers(plan, found.assumed_module)],
        "Calling convention": [*facts.calling_facts(plan)],
        "Accessor": [*facts.ACCESSOR_FORMS, facts.decoding_fact(plan)],
        "With a default JSONEncoder": [*facts.payload_facts(program, plan)],
    }
    caveats = facts.hidden_facts(plan)
    if plan.no_lowering_reason:
        buffers, sections, caveats = [], {}, [facts.no_accessor(plan)]
    return {
        "anchor": anchor_of(session, found),
        "name": found.target.name,
        "thunk": plan.thunk_signature,
        "generics": [
            {"key": type_key(each), "name": spell(each), "problem": problems.get(type_key(each))}
            for each in plan.generic_parameters
        ],
        "caveats": [asdict(each) for each in caveats],
        "buffers": [asdict(each) for each in buffers],
        "sections": [
            {"title": title, "facts": [asdict(each) for each in listed]}
            for title, listed in sections.items()
            if listed
        ],
    }


def _bind(found: Found, texts: Mapping[str, str]) -> tuple[Substitution, dict[str, str]]:
    """One at a time, so that a wrong type is blamed on its own field and the others still apply."""
    bindings: Substitution = {}
    problems = {}
    for key, text in texts.items():
        try:
            bindings = bind_types(found.analysed.program, found.target, {key: text}, bindings)
        except BindingError as error:
            problems[key] = str(error)
    return bindings, problems
