"""Hover on a distributed method, a call, a parameter, a payload, an actor, or any other name."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from lsprotocol import types

from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.cursor import subjects
from actorlens_analysis.cursor.calls import Called
from actorlens_analysis.cursor.descriptions import documentation_of
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import Substitution
from actorlens_server.features.anchors import COPY, anchor_of, client_runs, views_of
from actorlens_server.features.cursors import cursor_at, reads_markdown
from actorlens_server.features.session import Session
from actorlens_server.presentation import declarations, hovers
from actorlens_server.presentation.markup import Block, Link, markdown, plain_text
from actorlens_server.workspace.targets import Found
from actorlens_server.workspace.workspace import Analysed


def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    cursor = cursor_at(session, params)
    if cursor is None:
        return None
    analysed = cursor.analysed
    subject = subjects.subject_at(analysed.program, analysed.file, cursor.offset)
    blocks = _blocks(session, analysed, subject) if subject else []
    location = subject.location if subject else None
    mention = next(reversed(cursor.mentions()), None) if session.is_editing else None
    if mention and mention.symbol and subject and location == mention.location:
        blocks += declarations.documentation(documentation_of(mention.symbol))
    elif mention and mention.symbol and not isinstance(subject, subjects.Slot | subjects.Payload):
        blocks, location = declarations.hover(analysed.program, mention), mention.location
    elif mention and not blocks:
        blocks, location = declarations.unresolved(analysed.program, mention), mention.location
    if not blocks:
        return None
    if reads_markdown(session):
        contents = types.MarkupContent(kind=types.MarkupKind.Markdown, value=markdown(blocks))
    else:
        contents = types.MarkupContent(kind=types.MarkupKind.PlainText, value=plain_text(blocks))
    return types.Hover(contents=contents, range=session.range_of(location) if location else None)


def _blocks(session: Session, analysed: Analysed, subject: subjects.Subject) -> list[Block]:
    program = analysed.program

    def found(target: Target) -> Found:
        return Found(replace(analysed, file=target.decl.file), target)

    match subject:
        case subjects.Declared():
            return _method(session, found(subject.target), {})
        case Called():
            return _method(session, found(subject.target), subject.bindings)
        case subjects.Slot():
            plan = measured_plan(accessor_plan(program, subject.target))
            if plan.no_lowering_reason:
                return _method(session, found(subject.target), {})
            links = _links(session, found(subject.target), {})[:1]
            return hovers.parameter_hover(program, plan, plan.parameters[subject.index], links)
        case subjects.Payload():
            return hovers.type_hover(program, subject.type, subject.context)
        case subjects.Actor():
            targets = subjects.targets_of_actor(program, subject.decl)
            plans = [measured_plan(accessor_plan(program, each)) for each in targets]
            return hovers.actor_hover(program, subject.decl, plans)
        case _:
            assert_never(subject)


def _method(session: Session, found: Found, bindings: Substitution) -> list[Block]:
    program = found.analysed.program
    plan = measured_plan(accessor_plan(program, found.target, bindings))
    links = _links(session, found, bindings)
    if links and client_runs(session, COPY):
        copies = {
            "Copy identifier": plan.identifier,
            "Copy Apple's spelling (not measured)": plan.apple_identifier,
        }
        links += (Link(title, COPY, text) for title, text in copies.items() if text)
    return hovers.method_hover(program, plan, bindings, found.assumed_module, links)


def _links(session: Session, found: Found, bindings: Substitution) -> list[Link]:
    if not reads_markdown(session) or not found.target.decl.file.is_users:
        return []
    texts = {type_key(parameter): spell(bound) for parameter, bound in bindings.items()}
    argument = anchor_of(session, found) | {"types": texts}
    return [Link(title, command, argument) for title, command in views_of(session, found).items()]
