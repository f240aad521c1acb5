"""Measures actorlens beside sourcekit-lsp and swiftc, which must be on PATH. Linux only.

Run it from the repository's root: python -m benchmarks.speed
"""

from __future__ import annotations

import argparse
import asyncio
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from dataclasses import astuple
from pathlib import Path
from typing import TypeVar

from benchmarks import editing
from tests.conformance.record.run import build

CASES = Path(__file__).parents[1] / "tests/conformance/cases/run"
SERVER = ["actorlens", "serve"]
_SERVERS = (SERVER, ["sourcekit-lsp"])
_REPEATS = 5
_STARTS = 31  # one start can take half as long again as the next

T = TypeVar("T")
Row = tuple[str, float, float, str]  # the work, our figure, the peer's, and their unit
_SCALES = {"ms": 1e3, "MB": 1e-6}


def editor_rows(folder: Path) -> Iterator[Row]:
    file = folder / "Depots.swift"
    file.write_text(editing.source_of(1_000), encoding="utf-8")
    # An untimed start fills each server's caches, as any earlier use would have.
    for command in _SERVERS:
        asyncio.run(editing.measure_start(command, file))
    for line_count, starts, repeats in ((1_000, _STARTS, _REPEATS), (10_000, 1, 1)):
        file.write_text(editing.source_of(line_count), encoding="utf-8")
        size = f"{line_count:,} lines"
        times = map(statistics.median, _in_turns(editing.measure_start, file, starts))
        yield f"Start to first diagnostics, {size}", *times, "ms"
        ours, peers = map(_medians, _in_turns(editing.measure, file, repeats))
        yield f"Edit to diagnostics, {size}", ours.edit, peers.edit, "ms"
        yield f"Hover, {size}", ours.hover, peers.hover, "ms"
        yield f"Server's peak memory, {size}", ours.memory, peers.memory, "MB"


def click_rows(folder: Path) -> Iterator[Row]:
    case = folder / "Depot.swift"
    case.write_text(editing.source_of(22), encoding="utf-8")
    calls = {"actor": "Depot0", "calls": [{"target": "probe(depth:)", "args": [1]}]}
    case.with_suffix(".calls.json").write_text(json.dumps(calls), encoding="utf-8")
    ours = asyncio.run(editing.measure_run(SERVER, case))
    with tempfile.TemporaryDirectory() as scratch:
        peers = _median(lambda: _run(build(case, Path(scratch), optimize=False), Path(scratch)))
    yield "Edit a body, Run, and see the result", ours, peers, "ms"


def program_rows(folder: Path) -> Iterator[Row]:
    def built_seconds(case: Path) -> float:
        command = build(case, folder, optimize=True)
        return _median(lambda: _run(command, folder))

    starting = built_seconds(CASES / "core_empty_arguments.swift")
    rows = []
    for case in sorted(CASES.glob("bench_*.swift")):
        calls = case.with_suffix(".calls.json")
        command = ["actorlens", "run", case, "--calls", calls, "--optimize", "--format", "json"]
        reports = (json.loads(_run(command, folder)) for _ in range(3))
        ours = statistics.median(report["outcomes"][0]["seconds"] for report in reports)
        rows.append((f"`{case.stem}`, optimized", ours, built_seconds(case) - starting, "ms"))
        yield rows[-1]
    means = (statistics.geometric_mean(row[column] for row in rows) for column in (1, 2))
    yield "Their geometric mean", *means, "ms"


PARTS = {"editor": editor_rows, "click": click_rows, "programs": program_rows}


def _run(command: list[str | Path], folder: Path) -> bytes:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def _in_turns(
    measure: Callable[[list[str], Path], Coroutine[None, None, T]], file: Path, count: int
) -> Iterator[tuple[T, ...]]:
    """Each server's figures. Taking turns shares out the machine's slow spells."""
    turns = [[asyncio.run(measure(each, file)) for each in _SERVERS] for _ in range(count)]
    return zip(*turns, strict=True)


def _medians(turns: Iterable[editing.Figures]) -> editing.Figures:
    return editing.Figures(*map(statistics.median, zip(*map(astuple, turns), strict=True)))


def _median(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_REPEATS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    names = [only] if only else list(PARTS)
    needed = {"actorlens", *("sourcekit-lsp" if name == "editor" else "swiftc" for name in names)}
    if missing := sorted(each for each in needed if not shutil.which(each)):
        parser.error(f"put {' and '.join(missing)} on PATH")
    print("| Work | actorlens | Peer | Peer ÷ actorlens |\n|---|--:|--:|--:|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            for work, ours, peers, unit in PARTS[name](Path(folder).resolve()):
                figures = (f"{each * _SCALES[unit]:,.0f} {unit}" for each in (ours, peers))
                print(f"| {work} | {' | '.join(figures)} | {peers / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
