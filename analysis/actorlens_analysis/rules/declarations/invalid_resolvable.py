"""`@Resolvable` stands on a protocol that refines `DistributedActor`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import associated_types, inheritance, scopes, unseen
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import ANY_EDIT

RULE = Rule("invalid-resolvable")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    attribute = decl.attribute("Resolvable")
    if attribute is None:
        return
    if not isinstance(decl, NominalDecl) or not decl.is_protocol:
        if _is_swifts_macro(program, decl):
            at = decl.locate_node(attribute)
            yield Finding(
                f"'@Resolvable' makes a stub for a protocol, and '{decl.full_name}' is none",
                at=at,
                fixes=(edits.removal(at),),
            )
        return
    if inheritance.adoptions(program, decl).unknown:
        return
    if not associated_types.protocol_aliases(program, decl, "ActorSystem"):
        for requirement in decl.syntax.requirements:
            at = decl.locate_node(requirement.left)
            if at.text.removeprefix("Self.") == "ActorSystem":
                edit = edits.add_inherited(decl, "DistributedActor")
                yield Finding(
                    f"'{decl.name}' has no 'ActorSystem', since it does not refine "
                    "'DistributedActor'",
                    at=at,
                    fixes=(Fix(f"Let '{decl.name}' refine 'DistributedActor'", (edit,)),),
                )


def _is_swifts_macro(program: Program, decl: Decl) -> bool:
    """Another module may declare a macro, a wrapper or a builder of the same name."""
    program.queries.watch(ANY_EDIT)
    return not (
        scopes.top_level(program, decl.file, "Resolvable")
        or unseen.may_declare_globally(program, decl.file, "Resolvable")
        or any(
            "macro Resolvable" in file.text
            for module in scopes.file_imports(program, decl.file).read
            for file in module.files.values()
        )
    )
