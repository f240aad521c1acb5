"""Shows the memory of a server and its worker over many edits and runs. Linux only.

Run it from the repository's root: python -m benchmarks.endurance
"""

from __future__ import annotations

import asyncio
import tempfile
from pathlib import Path

from benchmarks.editing import Editor, source_of

_STEPS, _EDITS, _RUNS = 5, 1000, 100


async def measure(file: Path) -> None:
    editor = Editor(file)
    await editor.start(["actorlens", "serve"])
    print("| Edits | Runs | Server's peak | Worker's peak |\n|--:|--:|--:|--:|")
    for step in range(_STEPS):
        for number in range(step * _EDITS, (step + 1) * _EDITS):
            await editor.edit(f"name{number}", is_wrong=number % 2 == 0)
        worker = 0
        for number in range(step * _RUNS, (step + 1) * _RUNS):
            await editor.edit_and_run(number)
            worker = max(worker, editor.peak_memory_of_children())
        peaks = " | ".join(f"{each / 1e6:.0f} MB" for each in (editor.peak_memory(), worker))
        print(f"| {(step + 1) * _EDITS:,} | {(step + 1) * _RUNS} | {peaks} |", flush=True)
    await editor.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder).resolve() / "Depots.swift"
        source.write_text(source_of(1000), encoding="utf-8")
        asyncio.run(measure(source))
