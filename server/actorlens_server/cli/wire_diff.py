"""`wire diff`: reports what peers of another build would notice of these sources."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from actorlens_analysis.diagnostics import Diagnostic, Severity
from actorlens_analysis.semantics.declarations import Location
from actorlens_analysis.wire import comparison
from actorlens_analysis.wire.acceptance import Acceptance, AcceptanceError, acceptance, unaccepted
from actorlens_analysis.wire.changes import Change, Harm, Kind
from actorlens_analysis.wire.contract import Contract, Options
from actorlens_server.cli.console import CommandError, Status, complain, counted, shown_path
from actorlens_server.cli.inputs import Inputs, complain_of_gaps, read_inputs
from actorlens_server.cli.reports import start_report
from actorlens_server.cli.reports.entries import entry_of
from actorlens_server.wire import baselines, files, places
from actorlens_server.wire.git import Revision
from actorlens_server.wire.sources import Sources, read_sources
from actorlens_server.workspace import disk


def execute(options: argparse.Namespace) -> Status:
    roots = [disk.absolute(each) for each in options.paths]
    if missing := next((each for each in options.paths if not each.exists()), None):
        raise CommandError(f"{missing}: no such file or directory")
    folder = baselines.folder_of(roots)
    accepted = _acceptances(options, folder)
    origin = _origin(options.against, folder)
    if isinstance(origin, Path) and not origin.is_dir() and origin.suffix != ".swift":
        inputs, sources, old = _against_lock(options, origin, roots)
    else:
        inputs, sources, old = _against_sources(options, origin, roots)
    is_partial = inputs.complain_of_unreadable()
    if not sources.files:
        return Status.FAILED
    complain_of_gaps(sources.gaps())
    old = sources.comparable(old)
    changes = comparison.changes(old, sources.contract, sources.sites)
    left = unaccepted(changes, accepted)
    found = comparison.diagnostics(left, is_rolling=options.rolling)
    name = options.against or shown_path(str(origin))
    if not old.endpoints():
        found.append(_nothing_compared(name, sources))
    report = start_report(options.format)
    for each in found:
        report.add(entry_of(each))
    for unused in accepted:
        if not any(map(unused.covers, changes)):
            complain(f"'{unused}' is accepted, but there is no such change")
    summary = _summary(len(old.endpoints()), name, found, left, len(changes) - len(left))
    report.finish("Test targets are left out.\n" * sources.lacks_tests + summary)
    if is_partial:
        return Status.FAILED
    return Status.FOUND_FAULTS if any(e.severity is Severity.ERROR for e in found) else Status.CLEAN


def _acceptances(options: argparse.Namespace, folder: Path) -> list[Acceptance]:
    listed = files.load_acceptances(
        options.accepted or places.nearest(places.ACCEPTED_NAME, folder)
    )
    try:
        return [*listed, *(acceptance(*each) for each in options.accept)]
    except AcceptanceError as error:
        raise CommandError(f"--accept: {error}") from None


def _origin(against: str | None, folder: Path) -> Path | Revision:
    if against == "":
        raise CommandError("--against is empty: give a git revision, a folder or a lock file")
    if against is not None:
        return baselines.locate(against, Path(), folder)
    if lock := places.nearest(places.LOCK_NAME, folder):
        return lock
    raise CommandError(
        f"there is no {places.LOCK_NAME} in {folder} or above it: write one with "
        "`actorlens wire lock`, or give --against"
    )


def _inputs(options: argparse.Namespace, defaults: Options) -> Inputs:
    options.platform = options.platform or defaults.platform
    options.defines = options.defines or list(defaults.defines)
    options.module = defaults.module if options.module is None else options.module
    return read_inputs(options)


def _against_lock(
    options: argparse.Namespace, lock: Path, roots: list[Path]
) -> tuple[Inputs, Sources, Contract]:
    old = files.load_lock(lock)
    inputs = _inputs(options, old.options)
    base = baselines.folder_of(roots)
    is_part = roots != [lock.parent] and base.is_relative_to(lock.parent)
    if is_part and (options.against is None or disk.repository_around(lock.parent)):
        # Loose files must see what they saw when the lock was written.
        inputs.workspace.membership.roots = [lock.parent]
    base = lock.parent if is_part else base
    modules = {actor.module for _, actor in old.actors()}
    sources = read_sources(inputs.workspace, inputs.paths, base, options.module, modules)
    asked = [
        each
        for each in old.packages
        if sources.has(each) or any(map(disk.absolute(base / each.folder).is_relative_to, roots))
    ]
    # A lock that was named, and has none of these folders, was written somewhere else.
    if is_part and (asked or options.against is None):
        old = replace(old, packages=tuple(asked))
    return inputs, sources, old


def _against_sources(
    options: argparse.Namespace, origin: Path | Revision, roots: list[Path]
) -> tuple[Inputs, Sources, Contract]:
    inputs = _inputs(options, Options())
    paths, base = inputs.paths, baselines.folder_of(roots)
    membership = inputs.workspace.membership
    build = membership.build
    reading = baselines.Reading(Options(build.platform, tuple(build.defines), options.module))
    if isinstance(origin, Revision):
        kin = {each for path in paths for each in membership.place_of(path).plan.files}
        old = baselines.contract_at(origin, roots, sorted(kin), base, reading)
    else:
        if origin not in roots and any(map(origin.is_relative_to, roots)):
            paths = _apart_from(origin, inputs, options.module)
        old = baselines.contract_in(origin, reading)
    modules = {actor.module for _, actor in old.actors()}
    return inputs, read_sources(inputs.workspace, paths, base, options.module, modules), old


def _apart_from(old: Path, inputs: Inputs, module: str | None) -> list[Path]:
    """The new sources, where the old ones lie among them."""
    paths = [each for each in inputs.paths if not each.is_relative_to(old)]
    membership = inputs.workspace.membership
    if module is not None:
        membership.make_one_module(paths, module)
    seen = {each for path in paths for each in membership.place_of(path).plan.files}
    if not paths or any(each.is_relative_to(old) for each in seen):
        raise CommandError(f"{shown_path(old)} lies among the new sources; move it out of PATH")
    return paths


def _nothing_compared(name: str, sources: Sources) -> Diagnostic:
    message = f"nothing is checked: {name} has no distributed method in these modules"
    return Diagnostic(
        Kind.UNCHECKED.value, Severity.HINT, message, Location(sources.files[0], 0, 0)
    )


def _summary(
    targets: int, name: str, found: Sequence[Diagnostic], left: Sequence[Change], accepted: int
) -> str:
    checked = [each for each in found if each.code != Kind.UNCHECKED.value]
    counts = Counter(each.severity.value for each in checked)
    parts = [counted(count, severity) for severity, count in sorted(counts.items())]
    parts = parts or ["no break found"]
    parts += [f"{len(found) - len(checked)} not checked"] * (len(found) > len(checked))
    parts += [f"{accepted} accepted"] * bool(accepted)
    lines = [f"Compared {counted(targets, 'target')} with {name}: {', '.join(parts)}."]
    if worst := next((each for each in left if each.harm is Harm.TO_OLD_CALLER), None):
        example = Acceptance(worst.target, worst.kind)
        lines.append(f"To accept a break, list it in {places.ACCEPTED_NAME}, like this: {example}")
    return "\n".join(lines)
