"""Checks many files, on several cores where that pays. A failure costs one file's result."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.failures import describe_failure
from actorlens_analysis.syntax.parser import parse_file
from actorlens_server.cli.forking import map_forked, sifted_meanwhile
from actorlens_server.cli.reports.entries import Entry, entry_of
from actorlens_server.workspace.checking import diagnostics_of
from actorlens_server.workspace.workspace import Analysed, Workspace

_FILES_IN_BATCH = 5


@dataclass(frozen=True, slots=True)
class FileResult:
    path: Path
    entries: list[Entry] | None = None  # None if the file is unreadable or unchecked
    failure: str | None = None
    doubt: str | None = None  # about its whole module


class FileChecks:
    def __init__(self, workspace: Workspace, ignored: Collection[str]) -> None:
        self._workspace = workspace
        self._ignored = ignored
        self._well_formed: set[str] = set()  # texts that are known to have no syntax error

    def results(self, paths: Sequence[Path], processes: int) -> Iterator[FileResult]:
        """In the order of the paths. The largest group is shared out, and any other stays whole."""
        *others, largest = sorted(self._workspace.by_group(paths), key=len)
        # Loading takes one core. The others can already look for syntax errors.
        texts = self._texts_to_sift(largest)
        with sifted_meanwhile(_is_well_formed, texts, processes - 1) as passed:
            self._load(largest)
        self._well_formed = passed
        starts = range(0, len(largest), _FILES_IN_BATCH)
        batches = [(largest[start : start + _FILES_IN_BATCH], False) for start in starts]
        batches += ((group, True) for group in others)
        order = {path: position for position, path in enumerate(paths)}
        batches.sort(key=lambda batch: order[batch[0][0]])
        ready: dict[Path, FileResult] = {}
        with closing(map_forked(self._check_batch, batches, processes)) as done:
            for path in paths:
                while path not in ready:
                    ready.update((each.path, each) for each in next(done))
                yield ready.pop(path)

    def _texts_to_sift(self, group: list[Path]) -> list[str]:
        """Those that save most come first. Other rules parse the bodies around actors anyway."""
        texts = (text for text in map(self._workspace.text_of, group) if isinstance(text, str))
        return sorted(texts, key=lambda text: ("distributed " in text, -len(text)))

    def _load(self, group: list[Path]) -> None:
        try:
            self._workspace.load_for_good(group)
        except Exception:
            self._workspace.release()  # the files that it concerns will meet the error again

    def _check_batch(self, batch: tuple[list[Path], bool]) -> list[FileResult]:
        paths, is_whole_group = batch
        if is_whole_group:
            self._load(paths)
        results = list(map(self._check, paths))
        if is_whole_group:
            self._workspace.release_group_of(paths[0])
        return results

    def _check(self, path: Path) -> FileResult:
        try:
            analysed = self._workspace.analyse(path)
            if not isinstance(analysed, Analysed):
                return FileResult(path)
            analysed.file.is_known_well_formed = analysed.file.text in self._well_formed
            found = diagnostics_of(self._workspace, analysed, self._ignored)
            return FileResult(path, list(map(entry_of, found)), doubt=_doubt(analysed))
        except Exception as error:
            self._workspace.release()
            return FileResult(path, failure=describe_failure(error))


def _is_well_formed(text: str) -> bool:
    try:
        return not parse_file(text).faults()
    except Exception:
        return False  # the file's check will meet the error again, and report it


def _doubt(analysed: Analysed) -> str | None:
    module = analysed.file.module
    if not module.incomplete or "distributed" not in analysed.file.text:
        return None
    return (
        f"In {module.name}, errors that another file could cure are left out: {module.incomplete}."
    )
