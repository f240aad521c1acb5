"""The changes to what a method that both builds have takes and returns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.wire import wording
from actorlens_analysis.wire.changes import Change, Harm, Kind
from actorlens_analysis.wire.contract import Coding, Endpoint
from actorlens_analysis.wire.key_fixes import key_fix
from actorlens_analysis.wire.mismatches import Fault, Mismatch, Party, Spot, mismatches
from actorlens_analysis.wire.model import UnknownShape, Variable
from actorlens_analysis.wire.sites import Sites

_KINDS = {
    Fault.MISSING_KEY: Kind.MISSING_KEY,
    Fault.OMITTED_KEY: Kind.MISSING_KEY,
    Fault.UNKNOWN_CASE: Kind.UNKNOWN_CASE,
    Fault.WRONG_TYPE: Kind.WRONG_TYPE,
}


def payload_changes(old: Endpoint, new: Endpoint, sites: Sites) -> Iterator[Change]:
    doubt = _coding_doubt(old, new)
    yield from _system_changes(old, new, doubt, sites)
    parties = [Party(e.package.types, e.method.generics, e is new) for e in (old, new)]
    pairs = zip(old.method.payloads, new.method.payloads, strict=True)
    for index, (before, after) in enumerate(pairs):
        if before.shape is None or after.shape is None:
            continue
        sides = (parties[0], before.shape), (parties[1], after.shape)
        for is_read_by_new, (writer, reader) in ((True, sides), (False, sides[::-1])):
            flow = _Flow(old, new, sites, index, is_read_by_new, doubt)
            for each in map(flow.change, mismatches(*writer, *reader)):
                if each.harm is not Harm.NOT_KNOWN or doubt is None:
                    yield each


def _coding_doubt(old: Endpoint, new: Endpoint) -> str | None:
    """What one side knows of a system holds for the other, which lacks only its source."""
    known = [each.method for each in (new, old) if not each.method.is_system_unread]
    methods = known if known and old.actor.system == new.actor.system else (new.method, old.method)
    return next((each.coding_doubt for each in methods if each.coding_doubt), None)


def _system_changes(
    old: Endpoint, new: Endpoint, doubt: str | None, sites: Sites
) -> Iterator[Change]:
    at = sites.actor(new.package, new.actor).location
    before, after = old.actor.system, new.actor.system
    is_generic = after.partition(".")[0] in new.method.generics
    if (
        before != after
        and not is_generic
        and old.method.is_system_unread == new.method.is_system_unread
    ):
        edit = f"the actor system '{before}' became '{after}', which is not checked"
        effect = "its envelope, its coder and its IDs are the system's own"
        yield Change(Kind.UNCHECKED, Harm.SUSPECTED, old.full_name, edit, effect, None, at)
    if doubt and any(each.shape for each in new.method.payloads):
        edit = f"the payloads of '{new.actor.name}' are not checked"
        yield Change(Kind.UNCHECKED, Harm.NOT_KNOWN, old.full_name, edit, doubt, None, at)


@dataclass(frozen=True, slots=True)
class _Flow:
    """One payload, on its way from one build to the other."""

    old: Endpoint
    new: Endpoint
    sites: Sites
    index: int
    is_read_by_new: bool
    doubt: str | None

    @property
    def _is_result(self) -> bool:
        return self.index == len(self.new.method.arguments)

    def change(self, found: Mismatch) -> Change:
        before, after = found.written, found.read
        if not self.is_read_by_new:
            before, after = after, before
        package, target = self.new.package, self.old.full_name
        use = self.sites.payload(self.new, self.index)
        at = self.sites.spot(package, after) or use
        note = Note(self._use(found.path), use)
        if found.fault is Fault.UNCHECKED:
            is_edited = self._is_edited(before, after)
            edit = wording.unchecked(before, after, is_edited=is_edited)
            harm = Harm.SUSPECTED if is_edited else Harm.NOT_KNOWN
            advice = "test it against a peer of the old build" if is_edited else None
            return Change(Kind.UNCHECKED, harm, target, edit, str(found.doubt), advice, at, note)
        edit, advice = wording.edit_and_advice(
            found.fault, before, after, is_read_by_new=self.is_read_by_new
        )
        effect = wording.effect(
            found, is_read_by_new=self.is_read_by_new, is_result=self._is_result
        )
        owner = self.sites.owner(package, after.owner)
        program = self.sites.program(package)
        fix = key_fix(program, owner, found.fault, before, after) if owner else None
        if fix and not all(self.sites.is_own(each.location.file) for each in fix.edits):
            fix = None
        kind = _KINDS.get(found.fault, Kind.MISREAD)
        is_callers_old = self.is_read_by_new != self._is_result
        harm = (
            Harm.TO_OLD_CALLER if is_callers_old and kind is not Kind.MISREAD else Harm.TO_UPGRADE
        )
        if doubt := found.doubt or self.doubt:
            kind, harm = Kind.UNCHECKED, Harm.SUSPECTED
            edit, effect = f"{edit}, which is not checked", f"it may be that {effect}; {doubt}"
        return Change(kind, harm, target, edit, effect, advice, at, note, fix)

    def _use(self, path: str) -> str:
        if self._is_result:
            return f"'{self.new.name}' returns it" + f" in '{path.lstrip('.')}'" * bool(path)
        name = self.sites.target(self.new).function.parameters[self.index].name.text
        return f"'{self.new.name}' takes it as '{name}{path}'"

    def _is_edited(self, before: Spot, after: Spot) -> bool:
        if isinstance(before.shape, Variable) and before == after:
            return False
        if wording.type_name(before) != wording.type_name(after):
            return True
        if before.member or after.member or not (before.owner and after.owner):
            return False
        codings = self.old.package.types[before.owner], self.new.package.types[after.owner]
        marks = [_fingerprints(each) for each in codings]
        return marks[0] != marks[1] and None not in (*marks[0], *marks[1])


def _fingerprints(coding: Coding) -> set[str | None]:
    """None stands for a source that is absent."""
    shapes = (coding.written, coding.read)
    return {each.fingerprint for each in shapes if isinstance(each, UnknownShape)}
