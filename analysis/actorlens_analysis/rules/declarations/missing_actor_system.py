"""Each distributed actor names a type that conforms to `DistributedActorSystem`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.conformances.access import access_prefix
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import (
    extensions,
    generics,
    inheritance,
    resolution,
    scopes,
    substitution,
    unseen,
)
from actorlens_analysis.semantics.conformance import Lacks, conforms
from actorlens_analysis.semantics.declarations import AliasDecl, Decl, NominalDecl
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import UnknownType
from actorlens_analysis.semantics.unseen import DEFAULT_SYSTEM
from actorlens_analysis.syntax import tree

RULE = Rule("missing-actor-system")

_MAX_OFFERS = 4


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if isinstance(decl, AliasDecl) and _is_choice(program, decl):
        if name := _undeclared_name(program, decl):
            yield Finding(f"there is no actor system named '{name.text}'", decl.locate_node(name))
    elif isinstance(decl, NominalDecl) and decl.is_distributed_actor:
        yield from _check_actor(program, decl)


def _is_choice(program: Program, alias: AliasDecl) -> bool:
    owner = extensions.owning_nominal(program, alias)
    if owner is None:
        return alias.name == DEFAULT_SYSTEM and alias.parent is None
    return alias.name == "ActorSystem" and owner.is_distributed_actor


def _undeclared_name(program: Program, alias: Decl) -> tree.Word | None:
    """The library is known only in part, but none of the rest is an actor system."""
    node = alias.syntax.value if isinstance(alias, AliasDecl) else None
    if not isinstance(node, tree.NamedType) or node.base is not None:
        return None
    name, owner = node.name.text, extensions.owning_nominal(program, alias)
    is_undeclared = (
        isinstance(resolution.resolve_written(program, node, alias), UnknownType)
        and resolution.Resolver(program, alias, in_header=False).lookup(name) is None
        and not unseen.may_declare_globally(program, alias.file, name)
        and not (owner and unseen.may_have_member(program, owner, name))
    )
    return node.name if is_undeclared else None


def _check_actor(program: Program, actor: NominalDecl) -> Iterator[Finding]:
    declared = generics.declared_type(program, actor)
    system = substitution.project(program, declared, "ActorSystem", actor)
    written = extensions.written_members(program, actor, "ActorSystem")
    if not written and _may_be_inferred(program, actor):
        return
    choices = written or scopes.top_level(program, actor.file, DEFAULT_SYSTEM)
    notes = tuple(Note("the system is chosen here", each.location) for each in choices[:1])
    if not isinstance(system, UnknownType):
        protocol = library_decl(program, "DistributedActorSystem")
        if isinstance(conforms(program, system, protocol, actor), Lacks):
            yield Finding(
                f"'{actor.name}' cannot use '{spell(system)}' as its actor system: that type does "
                "not conform to 'DistributedActorSystem'",
                at=actor.location,
                notes=notes,
            )
    elif choices:
        if name := _undeclared_name(program, choices[0]):
            message = f"'{actor.name}' has no actor system, since '{name.text}' is not declared"
            yield Finding(message, actor.location, notes=notes)
    elif not unseen.may_declare_globally(program, actor.file, DEFAULT_SYSTEM):
        yield Finding(
            f"'{actor.name}' does not say which actor system it uses",
            at=actor.location,
            help="add 'typealias ActorSystem = ...' to it, or "
            f"'typealias {DEFAULT_SYSTEM} = ...' to the module",
            fixes=tuple(
                _choose(program, actor, name) for name in _systems_in_sight(program, actor)
            ),
        )


def _may_be_inferred(program: Program, actor: NominalDecl) -> bool:
    """From a witness or from one of its protocols, in a way that we may not follow."""
    if unseen.may_have_member(program, actor, "ActorSystem"):
        return True
    if any(extensions.written_members(program, actor, name) for name in ("actorSystem", "resolve")):
        return True
    ours = [p for p in inheritance.adoptions(program, actor).protocols if not p.module.is_library]
    equations = (r for p in ours for r in generics.own_requirements(program, p) if r.other)
    return any(spell(r.subject).endswith("ActorSystem") for r in equations) or any(
        "ActorSystem" in member.header
        for p in ours
        for member in extensions.own_members(program, p)
    )


def _systems_in_sight(program: Program, actor: NominalDecl) -> list[str]:
    """The user's own come first."""
    return [
        decl.name
        for module in scopes.file_imports(program, actor.file).read
        for name in module.declared_names()
        for decl in module.declared(name)
        if isinstance(decl, NominalDecl)
        and not (decl.is_protocol or decl.generic_parameters)
        and scopes.is_accessible(decl, actor.file)
        and inheritance.adopts(program, decl, "DistributedActorSystem")
    ][:_MAX_OFFERS]


def _choose(program: Program, actor: NominalDecl, system: str) -> Fix:
    alias = f"typealias ActorSystem = {system}"
    edit = edits.add_members(actor, [access_prefix(program, actor) + alias])
    return Fix(f"Add '{alias}'", (edit,))
