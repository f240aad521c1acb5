"""Runs many actors and many tasks at three sizes, to show how time and memory grow. Linux only.

Time is the call's own, with optimization. Memory is the worker's peak, less that of an empty run.
"""

from __future__ import annotations

import resource
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from actorlens_codegen.execution.calls import Call, Calls
from actorlens_codegen.execution.outcomes import Returned
from actorlens_codegen.execution.runner import Runner, RunOptions, Source

SOURCE = Path(__file__).with_name("Concurrency.swift")
SIZES = {"ring": (10_000, 100_000, 1_000_000), "tasks": (10_000, 100_000, 1_000_000)}


def measure(target: str, count: int) -> tuple[float, int]:
    """Seconds and peak KiB. The peak is that of all children, so this needs a new process."""
    source = Source(SOURCE.name, "App", SOURCE.read_text(encoding="utf-8"))
    options = RunOptions(timeout=600, optimize=True, memory_limit=8 << 30)
    with Runner() as runner:
        report = runner.run([source], Calls((Call(target, (str(count),), {}),)), options)
    (outcome,) = report.outcomes
    if not isinstance(outcome, Returned) or outcome.result != str(count):
        raise SystemExit(f"{target}({count}) ended with {outcome}")
    return outcome.seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss


def main() -> None:
    print("| Work | Count | Time | Memory |\n|---|---|---|---|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for target, sizes in SIZES.items():
            _, empty = pool.submit(measure, target, 0).result()
            for count in sizes:
                seconds, peak = pool.submit(measure, target, count).result()
                memory = max(0, peak - empty) / 1024
                print(f"| `{target}` | {count:,} | {seconds * 1000:,.0f} ms | {memory:,.0f} MiB |")


if __name__ == "__main__":
    main()
