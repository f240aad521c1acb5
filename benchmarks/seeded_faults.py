"""Seeds faults into Swift projects, one at a time and in memory, and counts those that are found.

A seed that draws no error is missed, unless `verdicts.tsv` says why it is no fault or why the
sources at hand cannot decide it.
"""

from __future__ import annotations

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from seeds import KINDS, Seed, seeds_in

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules import check_file
from actorlens_analysis.semantics.program import Program
from actorlens_server.cli.inputs import read_inputs
from actorlens_server.workspace.workspace import Analysed

OUTCOMES = ("found", "missed", "undecidable", "not a fault")
# For a dropped mark, any other error would be a lucky hit.
_EXPECTED_CODES = {"drop try": {"missing-try"}, "drop await": {"missing-await", "cannot-suspend"}}


def _verdicts() -> dict[tuple[str, str], tuple[str, str]]:
    with Path(__file__).with_name("verdicts.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return {
        (kind, f"{row['file']}:{line}"): (row["verdict"], row["reason"])
        for row in rows
        for kind in row["seeds"].split(", ")
        for line in row["lines"].split()
    }


def _errors(analysed: Analysed) -> Counter[str]:
    found = check_file(analysed.program, analysed.file)
    return Counter(each.code for each in found if each.severity is Severity.ERROR)


def _is_found(seed: Seed, before: dict[Analysed, Counter[str]]) -> bool:
    file, at, original = seed.at.file, seed.at, seed.at.file.text
    affected = [each for each in before if each.file is file]
    if seed.kind in ("drop Codable", "drop distributed"):
        affected += (each for each in before if seed.name in each.file.text)
    # A package that another one depends on is read by both.
    programs: set[Program] = {each.program for each in affected if file.path in each.program.files}

    def write(text: str) -> None:
        for program in programs:
            program.set_file(file.path, text, program.files[file.path].module.name)

    write(original[: at.start] + seed.replacement + original[at.end :])
    new_codes = (code for each in affected for code in _errors(each) - before[each])
    is_found = any(code in _EXPECTED_CODES.get(seed.kind, {code}) for code in new_codes)
    write(original)
    return is_found


def outcomes_in(folder: Path, platform: str) -> Iterator[tuple[Seed, str, str, str]]:
    """Each seed with its place, its outcome, and the reason for that."""
    options = argparse.Namespace(paths=[folder], module=None, platform=platform, defines=[])
    files, verdicts = read_inputs(options).analysed(), _verdicts()
    before = {each: _errors(each) for each in files}
    for seed in seeds_in(each.file for each in files):
        path = Path(seed.at.file.path).relative_to(folder.parent)
        place = f"{path.as_posix()}:{seed.at.line}"
        if _is_found(seed, before):
            yield seed, place, "found", ""
        else:
            yield seed, place, *verdicts.get((seed.kind, place), ("missed", ""))


def _row(title: str, counts: Counter[str]) -> str:
    decidable = counts["found"] + counts["missed"]
    share = f"{counts['found'] / decidable:.1%}" if decidable else ""
    return f"| {title} | {' | '.join(str(counts[each]) for each in OUTCOMES)} | {share} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--platform", default="linux", help="as for 'actorlens check'")
    parser.add_argument("--list", action="store_true", help="name each seed that is not found")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    for folder in options.folders:
        for seed, place, outcome, reason in outcomes_in(folder.resolve(), options.platform):
            totals[seed.kind][outcome] += 1
            if options.list and outcome != "found":
                print(place, seed.kind, outcome, reason, sep="\t", flush=True)
    print(f"| Seed | {' | '.join(map(str.capitalize, OUTCOMES))} | Found of decidable |")
    print("|---|" + "--:|" * (len(OUTCOMES) + 1))
    for kind, counts in totals.items():
        print(_row(kind, counts))
    print(_row("all", sum(totals.values(), Counter())))


if __name__ == "__main__":
    main()
