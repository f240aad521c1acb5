"""Which new method each old one is, or has become.

Only `kept` bears on what is an error. The rest is inferred, to say what was edited.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from actorlens_analysis.wire.contract import Actor, Contract, Endpoint, Package

Home = tuple[Package, Actor]


@dataclass(frozen=True, slots=True)
class Pairing:
    kept: list[tuple[Endpoint, Endpoint]]  # their identifiers are equal, or not known to differ
    changed: list[tuple[Endpoint, Endpoint]]
    removed: list[tuple[Endpoint, Home | None]]  # each with what its actor has become
    added: list[Endpoint]  # to an actor that was there before
    actors: list[tuple[Home, Home]]


def pair(old: Contract, new: Contract) -> Pairing:
    before, after = old.endpoints(), new.endpoints()
    kept = _by_identifier(before, after, {each.folder for each in new.packages})
    gone, fresh = _unpaired(before, after, kept)
    actors = _successors(old, new)
    homes = {(package.folder, actor): home for (package, actor), home in actors}
    kin: dict[tuple[str, Actor], tuple[list[Endpoint], list[Endpoint]]] = {
        (package.folder, actor): ([], []) for _, (package, actor) in actors
    }
    removed: list[tuple[Endpoint, Home | None]] = []
    for each in gone:
        if home := homes.get((each.package.folder, each.actor)):
            kin[home[0].folder, home[1]][0].append(each)
        else:
            removed.append((each, None))
    for each in fresh:
        kin.get((each.package.folder, each.actor), ([], []))[1].append(each)
    changed: list[tuple[Endpoint, Endpoint]] = []
    added: list[Endpoint] = []
    for left, right in kin.values():
        for likeness in _LIKENESSES:
            found = _sole_pairs(left, right, likeness)
            left, right = _unpaired(left, right, found)
            for both in found:
                (kept if _may_be_same(*both) else changed).append(both)
        # Among overloads, one whose identifier is unknown may be any of the others.
        for each in left:
            if double := next((other for other in right if _may_be_same(each, other)), None):
                kept.append((each, double))
                right = [other for other in right if other is not double]
            else:
                removed.append((each, homes[each.package.folder, each.actor]))
        added += right
    return Pairing(kept, changed, removed, added, actors)


def _by_identifier(
    before: Sequence[Endpoint], after: Sequence[Endpoint], folders: set[str]
) -> list[tuple[Endpoint, Endpoint]]:
    """A method may move to another package, but a copy that one always had is no stand-in."""
    known = {(each.package.folder, each.method.identifier) for each in before}
    bearers = defaultdict(list)
    for each in after:
        bearers[each.method.identifier].append(each)
    # Where a whole package has moved, its methods are new to their folder, and yet old copies.
    moved = {identifier for folder, identifier in known if folder not in folders}
    pairs = []
    for each in before:
        folder, identifier = each.package.folder, each.method.identifier
        others = bearers[identifier]
        found = [other for other in others if other.package.folder == folder]
        if folder not in folders or identifier not in moved:
            found += (other for other in others if (other.package.folder, identifier) not in known)
        found += others if folder not in folders else ()
        if identifier and found:
            pairs.append((each, found[0]))
    return pairs


def _unpaired(
    left: Sequence[Endpoint], right: Sequence[Endpoint], pairs: Sequence[tuple[Endpoint, Endpoint]]
) -> tuple[list[Endpoint], list[Endpoint]]:
    taken = {each for both in pairs for each in both}
    return [each for each in left if each not in taken], [e for e in right if e not in taken]


def _successors(old: Contract, new: Contract) -> list[tuple[Home, Home]]:
    def place(home: Home) -> tuple[str, str]:
        return home[0].folder, home[1].full_name

    def likeness(before: Actor, after: Actor) -> tuple[bool, bool, int]:
        shared = {each.name for each in before.methods} & {each.name for each in after.methods}
        is_most = 2 * len(shared) > len(before.methods)
        return before.full_name == after.full_name, before.name == after.name, len(shared) * is_most

    namesakes = defaultdict(list)  # private actors of several files may share a name
    for home in new.actors():
        namesakes[place(home)].append(home)
    old_places = set(map(place, old.actors()))
    fresh = [home for home in new.actors() if place(home) not in old_places]
    pairs = []
    for home in old.actors():
        actor = home[1]
        if same := namesakes.get(place(home)):
            pairs.append((home, max(same, key=lambda each: each[1].file == actor.file)))
        elif alike := [each for each in fresh if any(likeness(actor, each[1]))]:
            pairs.append((home, max(alike, key=lambda each: likeness(actor, each[1]))))
    return pairs


def _types(endpoint: Endpoint) -> tuple[str, ...]:
    return tuple(each.type for each in endpoint.method.payloads)


_LIKENESSES: tuple[Callable[[Endpoint], Hashable], ...] = (
    lambda each: (each.method.name, _types(each)),
    lambda each: each.method.name,
    lambda each: (each.method.base_name, _types(each)),
    lambda each: each.method.base_name,
    lambda each: (each.method.labels, _types(each)),
    _types,
)


def _sole_pairs(
    left: Sequence[Endpoint], right: Sequence[Endpoint], likeness: Callable[[Endpoint], Hashable]
) -> list[tuple[Endpoint, Endpoint]]:
    groups: dict[Hashable, tuple[list[Endpoint], list[Endpoint]]] = defaultdict(lambda: ([], []))
    for side, endpoints in enumerate((left, right)):
        for each in endpoints:
            groups[likeness(each)][side].append(each)
    return [(a[0], b[0]) for a, b in groups.values() if len(a) == len(b) == 1]


def is_module_in_doubt(old: Actor, new: Actor) -> bool:
    return old.module != new.module and (old.is_module_assumed or new.is_module_assumed)


def _may_be_same(old: Endpoint, new: Endpoint) -> bool:
    before, after = old.method, new.method
    if not is_module_in_doubt(old.actor, new.actor) and (
        (before.identifier and after.identifier) or old.actor.module != new.actor.module
    ):
        return False
    names = [(each.actor.name, each.method.base_name, each.method.labels) for each in (old, new)]
    return names[0] == names[1] and all(
        left.type == right.type or not (left.is_exact and right.is_exact)
        for left, right in zip(before.payloads, after.payloads, strict=True)
    )
