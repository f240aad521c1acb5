"""Which branch of an `#if` a build compiles, and which ones another build might."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.semantics.builds import COMPILER_VERSION, PLATFORMS, Build
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.directives import (
    certain_truth,
    dotted_text,
    truth_of,
    version_check,
)

_FORMER_NAMES = {"OSX": "macOS", "xrOS": "visionOS"}


def active_clause(config: tree.IfConfig, build: Build) -> tree.ConfigClause | None:
    for clause in config.clauses:
        if not clause.condition or truth_of(clause.condition, lambda term: _holds(term, build)):
            return clause
    return None


def doubtful_clauses(config: tree.IfConfig, build: Build) -> Iterator[tree.ConfigClause]:
    """The inactive branches that another platform, flag or compiler could make active."""
    active = active_clause(config, build)
    for clause in config.clauses:
        truth = certain_truth(clause.condition)
        if clause is not active and truth is not False:
            yield clause
        if truth:
            return


def _holds(term: tree.Expr, build: Build) -> bool:
    if check := version_check(term):
        actual = COMPILER_VERSION if check.subject == "compiler" else build.language_version
        return check.holds_for(actual)
    match term:
        case tree.NameExpr():
            return term.name.text in build.defines
        case tree.CallExpr(callee=tree.NameExpr(name=function), arguments=(first, *_)):
            return _answer(function.text, dotted_text(first.value), build)
    return False


def _answer(function: str, argument: str, build: Build) -> bool:
    platform = PLATFORMS[build.platform]
    if function == "canImport":
        module = argument.partition(".")[0]
        return module in platform.modules or module in build.modules
    facts = {
        "os": platform.os,
        "arch": platform.arch,
        "_endian": "little",
        "_pointerBitWidth": f"_{platform.pointer_bits}",
        "_runtime": "_ObjC" if platform.is_apple else "_Native",
    }
    return facts.get(function) == _FORMER_NAMES.get(argument, argument)
