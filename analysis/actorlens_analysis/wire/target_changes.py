"""The changes to which methods there are, and to the identifiers that name them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from actorlens_analysis.abi.comparison import Difference, Name, differences
from actorlens_analysis.abi.demangler import demangle
from actorlens_analysis.abi.symbol_reader import UndecodableError
from actorlens_analysis.diagnostics import Note
from actorlens_analysis.semantics import inheritance
from actorlens_analysis.semantics.declarations import Location
from actorlens_analysis.wire.changes import Change, Harm, Kind
from actorlens_analysis.wire.contract import Endpoint
from actorlens_analysis.wire.forwarders import forwarder
from actorlens_analysis.wire.pairing import Home, Pairing, is_module_in_doubt
from actorlens_analysis.wire.sites import Sites

_THROWS = "does not know the identifier, and throws 'ExecuteDistributedTargetError'"
_NOT_FOUND = f"an old caller fails, since a new callee {_THROWS}"
_UNTIL_UNUSED = "until no deployed peer calls it"
_ALL_AT_ONCE = "undo that, or upgrade all peers together"
_PRIVATE_MARK = " in _"  # as in the demangled `App.(Cart in _798D...)`


def target_changes(pairing: Pairing, sites: Sites) -> Iterator[Change]:
    for old, new in pairing.changed:
        yield _unseen(old, sites.target(new).decl.location, sites) or _changed(old, new, sites)
    for old, home in pairing.removed:
        change = _removed(old, home, sites)
        yield _unseen(old, change.at, sites) or change
    for new in pairing.added:
        yield _added(new.full_name, f"'{new.name}' is new", sites.target(new).decl.location)
    for old, new in pairing.kept:
        if old.method.identifier is None or old.method.identifier != new.method.identifier:
            yield _uncompared(old, new, sites)
    yield from _stub_changes(pairing, sites)


def _unseen(old: Endpoint, at: Location, sites: Sites) -> Change | None:
    if not (reason := sites.why_unseen(old)):
        return None
    edit = f"whether '{old.name}' is still there is not checked"
    return Change(Kind.UNCHECKED, Harm.SUSPECTED, old.full_name, edit, reason, None, at)


def _added(target: str, edit: str, at: Location) -> Change:
    effect = f"a new caller fails, since an old callee {_THROWS}"
    advice = "deploy every callee before any caller uses it"
    return Change(Kind.TARGET_ADDED, Harm.TO_UPGRADE, target, edit, effect, advice, at)


def _removed(old: Endpoint, home: Home | None, sites: Sites) -> Change:
    note = None
    if home is None:
        at = sites.trace_of(old.actor)
        edit = f"'{old.actor.full_name}' of {old.actor.file} is gone"
        note = Note(f"it had '{old.method.name}'", at)
    elif local := sites.namesake(*home, old.method.name):
        at, edit = local.location, f"'{old.name}' is no longer distributed"
    else:
        at, edit = sites.actor(*home).location, f"'{old.name}' was removed"
    advice = f"keep it {_UNTIL_UNUSED}"
    return Change(
        Kind.TARGET_REMOVED, Harm.TO_OLD_CALLER, old.full_name, edit, _NOT_FOUND, advice, at, note
    )


def _changed(old: Endpoint, new: Endpoint, sites: Sites) -> Change:
    found = _differences(old, new)
    if any(each.aspect == "name" for each in found):
        found = [each for each in found if not each.aspect.startswith("label")]
    edits = ", and ".join(dict.fromkeys(_edit(each, old, new) for each in found))
    decl = sites.target(new).decl
    note = fix = None
    if found and all(each.aspect in ("module", "actor") for each in found):
        at, edit = sites.actor(new.package, new.actor).location, edits
        note = Note(f"the identifier of '{old.name}' changes", decl.location)
        advice = "keep the old name, and give the new one to a 'typealias'"
        if found[0].aspect == "module" or old.actor.name == new.actor.name:
            advice = _ALL_AT_ONCE
        elif old.actor.stubs:
            advice += f"; calls through '{old.actor.stubs[0].partition('.')[2]}' still work"
    else:
        at = _place(found[0].aspect, new, sites) if found else decl.location
        edit = f"in '{old.name}', {edits or 'the identifier changed'}"
        if edits.startswith(f"'{old.method.name}' became"):
            edit = f"'{old.actor.name}.{edits[1:]}"
        advice = f"keep the old method beside the new one {_UNTIL_UNUSED}"
        if any(each.aspect.startswith("kind of") for each in found):
            advice = "undo that: whether a type is a struct, enum or class is in the identifier"
        elif any(each.aspect in ("module", "actor", "extension") for each in found):
            advice = _ALL_AT_ONCE
        elif all(each.aspect != "generics" for each in found):
            fix = forwarder(sites.program(new.package), old.method, new.method, sites.target(new))
    harm = Harm.TO_OLD_CALLER
    return Change(Kind.TARGET_CHANGED, harm, old.full_name, edit, _NOT_FOUND, advice, at, note, fix)


def _differences(old: Endpoint, new: Endpoint) -> list[Difference]:
    before, after = old.method, new.method
    if before.identifier and after.identifier:
        with suppress(UndecodableError):
            found = differences(demangle(before.identifier), demangle(after.identifier))
            return [
                e
                for e in found
                if e.aspect != "module" or not is_module_in_doubt(old.actor, new.actor)
            ]
    found = differences(_name(old), _name(new))
    aspects = [f"parameter {number}" for number, _ in enumerate(before.arguments, 1)]
    pairs = zip(aspects, before.arguments, after.arguments, strict=False)
    typed = [*(pairs if len(aspects) == len(after.arguments) else ())]
    typed.append(("result", before.result, after.result))
    return [*found, *(Difference(at, a.type, b.type) for at, a, b in typed if a.type != b.type)]


def _name(endpoint: Endpoint) -> Name:
    actor, method = endpoint.actor, endpoint.method
    return Name((actor.module, *actor.name.split("."), method.base_name), method.labels)


def _edit(difference: Difference, old: Endpoint, new: Endpoint) -> str:
    before, after = difference.given, difference.actual
    match difference.aspect.split():
        case ["actor"] if old.actor.name == new.actor.name:
            return _privacy_edit(difference, old, new)
        case ["name"] | ["labels"]:
            return f"'{old.method.name}' became '{new.method.name}'"
        case ["label", _]:
            return f"label '{before}' became '{after}'"
        case ["parameter", _] | ["result"]:
            index = _payload_index(difference.aspect)
            spelled = old.method.payloads[index].type, new.method.payloads[index].type
            before, after = spelled if spelled[0] != spelled[1] else (before, after)
            subject = "the result" if index < 0 else f"argument {index + 1}"
            return f"the type of {subject}, '{before}', became '{after}'"
        case ["kind", "of", *name]:
            return f"{before} '{' '.join(name)}' became {'an' if after == 'enum' else 'a'} {after}"
        case ["generics"]:
            return f"the generic signature, '{before}', became '{after}'"
        case ["extension"]:
            return f"the extension in its identifier, '{before}', became '{after}'"
    return f"{difference.aspect} '{before}' became '{after}'"


def _privacy_edit(difference: Difference, old: Endpoint, new: Endpoint) -> str:
    name = f"'{new.actor.name}'"
    match _PRIVATE_MARK in difference.given, _PRIVATE_MARK in difference.actual:
        case True, True:
            return f"the private actor {name} moved from {old.actor.file} to {new.actor.file}"
        case False, True:
            return f"{name} became private"
        case True, False:
            return f"{name} is no longer private"
    return f"'{difference.given}' became '{difference.actual}'"


def _payload_index(aspect: str) -> int:
    return -1 if aspect == "result" else int(aspect.split()[1]) - 1


def _place(aspect: str, new: Endpoint, sites: Sites) -> Location:
    target = sites.target(new)
    match aspect.split():
        case ["label", _]:
            parameter = target.function.parameters[_payload_index(aspect)]
            return target.decl.locate_node(parameter.label or parameter.name)
        case ["parameter", _] | ["result"]:
            return sites.payload(new, _payload_index(aspect))
        case ["kind", "of", name] if owner := sites.owner(new.package, name):
            return owner.locate_node(owner.syntax.keyword)
    return target.decl.location


def _uncompared(old: Endpoint, new: Endpoint, sites: Sites) -> Change:
    at = sites.target(new).decl.location
    if is_module_in_doubt(old.actor, new.actor):
        edit = f"whether module '{old.actor.module}' became '{new.actor.module}' is not checked"
        effect = (
            "no manifest or project states the name on both sides, and it is in each identifier"
        )
        advice = "if it has not changed, state it with --module"
        return Change(Kind.UNCHECKED, Harm.SUSPECTED, old.full_name, edit, effect, advice, at)
    edits = [_edit(each, old, new) for each in _differences(old, new)]
    reason = new.method.identifier_doubt or old.method.identifier_doubt
    effect = f"{', and '.join(edits)}, but {reason}" if edits else str(reason)
    harm = Harm.SUSPECTED if edits else Harm.NOT_KNOWN
    edit = f"the identifier of '{old.name}' is not checked"
    return Change(Kind.UNCHECKED, harm, old.full_name, edit, effect, None, at)


def _stub_changes(pairing: Pairing, sites: Sites) -> Iterator[Change]:
    """A stub's identifiers outlast an actor's conformance, without which they cannot be called."""
    successors = {old.full_name: new.full_name for (_, old), (_, new) in pairing.actors}
    gone = {old.actor.full_name for old, home in pairing.removed if home is None}
    declared = {new.full_name for _, (_, new) in pairing.actors}
    for (_, old), (package, new) in pairing.actors:
        decl = sites.actor(package, new)
        before = {successors.get(stub, stub) for stub in old.stubs if stub not in gone}
        is_certain = not inheritance.adoptions(sites.program(package), decl).unknown
        for stub in sorted(before.difference(new.stubs)):
            if is_certain or stub in declared:
                edit = f"'{new.name}' no longer conforms to '{_protocol(stub)}'"
                effect = f"an old caller's call through '{stub.partition('.')[2]}' can crash it"
                advice = f"keep the conformance {_UNTIL_UNUSED}"
                kind, harm = Kind.TARGET_REMOVED, Harm.TO_OLD_CALLER
                yield Change(kind, harm, old.full_name, edit, effect, advice, decl.location)
        # A dependency's protocol may only have been unread before.
        own = {each.full_name for each in package.actors}
        for stub in sorted(own.intersection(new.stubs) - before):
            edit = f"'{new.name}' newly conforms to '{_protocol(stub)}'"
            yield _added(old.full_name, edit, decl.location)


def _protocol(stub: str) -> str:
    return stub.partition(".")[2].replace("$", "")
