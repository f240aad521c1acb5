"""The diagnostics, one file each, in groups. A rule reports only what is certain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.inference.relevance import functions_in
from actorlens_analysis.rules import (
    calls,
    conformances,
    declarations,
    hazards,
    signatures,
    syntax_error,
)
from actorlens_analysis.rules.declarations import missing_import
from actorlens_analysis.rules.group import run
from actorlens_analysis.rules.guard import guarded, without_repeats
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.inventory import declarations_in
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.targets import target_of
from actorlens_analysis.syntax import tree

RULES = {
    rule.code: rule
    for rule in (
        syntax_error.RULE,
        missing_import.RULE,
        *signatures.RULES,
        *declarations.RULES,
        *conformances.RULES,
        *calls.RULES,
        *hazards.RULES,
    )
}


def check_file(program: Program, file: SourceFile) -> list[Diagnostic]:
    return in_order(chain.from_iterable(check_in_steps(program, file)))


def check_in_steps(program: Program, file: SourceFile) -> Iterator[Iterable[Diagnostic]]:
    """The findings of one declaration or body at a time. An edit voids them and the rest."""
    if not file.is_known_well_formed:
        yield from _check_syntax(program, file)
    lacks_import = missing_import.lacks_import(program, file)
    for decl in declarations_in(program, file):
        # Without the import, the compiler says nothing else about the declaration.
        if lacks_import and (unimported := list(run(program, decl, [missing_import]))):
            yield unimported
        elif _is_of_interest(program, decl):
            yield () if _is_sound(program, decl) else _check_declaration(program, decl)
    yield from calls.check_in_steps(program, file)


def in_order(found: Iterable[Diagnostic]) -> list[Diagnostic]:
    # Names that are declared together share their modifiers, and perhaps their value.
    return without_repeats(sorted(dict.fromkeys(found), key=lambda each: each.location.start))


def _check_syntax(program: Program, file: SourceFile) -> Iterator[Iterable[Diagnostic]]:
    for function in functions_in(file.members):
        if isinstance(function.body, tree.Body):
            function.body.parse()
            yield ()
    yield map(syntax_error.RULE.report, syntax_error.check(program, file))


def _is_of_interest(program: Program, decl: Decl) -> bool:
    """No rule has anything to say about most members, which are spared a memoized answer."""
    return (
        isinstance(decl, NominalDecl | ExtensionDecl | AliasDecl)
        or bool(decl.syntax.attributes)
        or decl.is_distributed
        or program.has_distributed(decl.name)
    )


@query
def _is_sound(program: Program, decl: Decl) -> bool:
    """Findings hold positions, which go stale with any edit. That there are none does not."""
    program.queries.watch(("members", decl))
    if not isinstance(decl, FunctionDecl | PropertyDecl):
        program.queries.watch(decl.name)
    return not any(_check_declaration(program, decl))


def _check_declaration(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    return guarded(decl, _run_rules(program, decl))


def _run_rules(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    misuses = declarations.check_modifiers(program, decl)
    yield from misuses
    yield from declarations.check(program, decl)
    yield from hazards.check(program, decl)
    if isinstance(decl, NominalDecl | ExtensionDecl):
        yield from conformances.check(program, decl)
        yield from signatures.check_payload(program, decl)
    elif decl.is_distributed and isinstance(decl, FunctionDecl | PropertyDecl):
        target = target_of(program, decl)
        if target and all(each.code == "nonisolated-distributed" for each in misuses):
            yield from signatures.check_signature(program, target) or hazards.check_target(
                program, target
            )
