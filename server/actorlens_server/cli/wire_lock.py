"""`wire lock`: writes a contract down, whole or not at all."""

from __future__ import annotations

import argparse
from dataclasses import replace

from actorlens_analysis.wire.lock import FORMAT, lock_text
from actorlens_server.cli.console import Status, counted, print_json, print_text, shown_path
from actorlens_server.cli.inputs import read_inputs
from actorlens_server.wire import files, places
from actorlens_server.wire.baselines import Reading, contract_at, folder_of, refuse_gaps
from actorlens_server.wire.git import find_revision
from actorlens_server.wire.sources import read_sources
from actorlens_server.workspace import disk


def execute(options: argparse.Namespace) -> Status:
    inputs = read_inputs(options)
    roots = [disk.absolute(each) for each in options.paths]
    folder = folder_of(roots)
    path = disk.absolute(options.output or folder / places.LOCK_NAME)
    base = path.parent if folder.is_relative_to(path.parent) else folder
    sources = read_sources(inputs.workspace, inputs.paths, base, options.module)
    contract = sources.contract
    if options.revision is None:
        refuse_gaps(inputs.workspace, sources, inputs.paths)
    else:
        revision = find_revision(folder, options.revision)
        contract = contract_at(revision, roots, (), base, Reading(contract.options))
    contract = replace(contract, packages=tuple(e for e in contract.packages if e.actors))
    text = lock_text(contract)
    is_current = not options.check or (path.exists() and lock_text(files.load_lock(path)) == text)
    if not options.check:
        files.save_lock(path, text)
    targets, shown = len(contract.endpoints()), shown_path(path)
    types = sum(len(each.types) for each in contract.packages)
    if options.format == "json":
        counts = {"targets": targets, "types": types}
        print_json({"file": shown, "format": FORMAT, **counts, "current": is_current})
    elif options.check:
        print_text(f"{shown} is {'up to date' if is_current else 'out of date'}.")
    else:
        print_text(f"Wrote {shown}: {counted(targets, 'target')}, {counted(types, 'type')}.")
    return Status.CLEAN if is_current else Status.FOUND_FAULTS
