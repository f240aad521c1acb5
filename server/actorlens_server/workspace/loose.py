"""Which files outside any package target are analysed together.

Nothing states their modules. A sibling may hold a conformance that a file needs, or may be an
unrelated program. Two files that declare the same type cannot be one module, so a file sees the
widest folder around it in which no two files do.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file
from actorlens_server.workspace import disk
from actorlens_server.workspace.texts import Texts

Names = frozenset[str]
# How far the search goes for files that a module may have left out.
_NEARBY_DEPTH = 3
_NEARBY_FILES = 500


class LooseFiles:
    def __init__(self, texts: Texts, is_loose: Callable[[Path], bool]) -> None:
        self._texts = texts
        self._is_loose = is_loose
        self._names: dict[Path, tuple[str, Names]] = {}
        self._shared: dict[Path, frozenset[Path]] = {}
        self._nearby: dict[Path, list[Path]] = {}

    def forget(self) -> None:
        self._shared.clear()
        self._nearby.clear()

    def note_names(self, path: Path, text: str, names: Names) -> bool:
        """Returns whether they differ from those that earlier answers rest on."""
        if path not in self._names:
            return False
        changed = self._names[path][1] != names
        self._names[path] = text, names
        if changed:
            self._shared.clear()
        return changed

    def seen_by(self, path: Path, limit: Path | None) -> frozenset[Path]:
        """`limit` is the widest folder that it may see; with none it sees only its siblings."""
        if path.parent not in self._shared:
            self._shared[path.parent] = self._shared_files(path.parent, limit)
        shared = self._shared[path.parent]
        return shared if path in shared else shared | {path}

    def _shared_files(self, folder: Path, limit: Path | None) -> frozenset[Path]:
        on_disk = disk.swift_files(folder, lambda _: False)
        in_editor = (p for p in self._texts.in_editor if p.parent == folder)
        siblings = [p for p in sorted({*on_disk, *in_editor}) if self._is_loose(p)]
        return _without_clashes(siblings, self._steps_outwards(folder, limit), self._names_of)

    def _steps_outwards(self, folder: Path, limit: Path | None) -> Iterator[Iterator[Path]]:
        if limit is None:
            return
        yield (path for path in self._loose_files(folder, None) if path.parent != folder)
        while folder != limit:
            yield self._loose_files(folder.parent, folder)
            folder = folder.parent

    def _loose_files(self, folder: Path, skipped: Path | None) -> Iterator[Path]:
        found = disk.swift_files(folder, lambda sub: sub != skipped and not disk.is_package(sub))
        return filter(self._is_loose, found)

    def what_is_left_out(self, files: frozenset[Path], limit: Path) -> str | None:
        """A loose file nearby that may belong to the module too, and would matter if it did."""
        by_folder: dict[Path, list[Path]] = {}
        for path in self._files_near(limit):
            by_folder.setdefault(path.parent, []).append(path)
        unseen = [paths for paths in by_folder.values() if not files.issuperset(paths)]
        # Files that are parted from their siblings are programs side by side, and reach no further.
        if not unseen or not all(map(files.isdisjoint, unseen)):
            return None
        declared = frozenset(name for each in files for name in self._names_of(each))
        wanted = _completion(declared, "\n".join(map(self._text_of, files)))
        for paths in unseen:
            if found := next((p for p in paths if wanted(self._text_of(p))), None):
                # A folder that declares one of these types again holds another program.
                names = [*declared, *(name for each in paths for name in self._names_of(each))]
                if len(names) == len(set(names)):
                    return f"{found.parent.name}/{found.name} may belong to it too"
        return None

    def _text_of(self, path: Path) -> str:
        text = self._texts.get(path)
        return text if isinstance(text, str) else ""

    def _files_near(self, folder: Path) -> list[Path]:
        if folder not in self._nearby:
            bounds = filter(None, (disk.repository_around(folder), Path.cwd()))
            is_inside = any(bound.parent != bound and bound in folder.parents for bound in bounds)
            start = folder.parent if is_inside else folder
            deepest = len(start.parts) + _NEARBY_DEPTH
            found = disk.swift_files(
                start, lambda sub: len(sub.parts) <= deepest and not disk.is_package(sub)
            )
            self._nearby[folder] = list(islice(filter(self._is_loose, found), _NEARBY_FILES))
        return self._nearby[folder]

    def _names_of(self, path: Path) -> Names:
        text = self._text_of(path)
        if path not in self._names or self._names[path][0] is not text:
            self._names[path] = text, exported_names(parse_file(text))
        return self._names[path][1]


def exported_names(source: tree.SourceTree) -> Names:
    """The types that a file declares for its whole module, whatever `#if` decides."""
    declarations = (member.node for member in source.members if isinstance(member, tree.Placed))
    return frozenset(
        each.name.text
        for each in declarations
        if isinstance(each, tree.TypeDecl | tree.AliasDecl)
        and not any(modifier.name in ("private", "fileprivate") for modifier in each.modifiers)
    )


def _without_clashes(
    siblings: list[Path], wider: Iterable[Iterable[Path]], names_of: Callable[[Path], Names]
) -> frozenset[Path]:
    """The files that each of `siblings` sees besides itself.

    `wider` gives the files that each step outwards adds.
    """
    chosen = list(siblings)
    declared: set[str] | None = None
    if len(siblings) > 1:
        counts = Counter(name for path in siblings for name in names_of(path))
        if any(count > 1 for count in counts.values()):
            # Separate programs, side by side. A file that clashes with none may serve them all.
            return frozenset(p for p in siblings if all(counts[n] == 1 for n in names_of(p)))
    for step in wider:
        added = []
        for path in step:
            if declared is None:  # a file that is alone is not parsed for this
                declared = {name for sibling in siblings for name in names_of(sibling)}
            if not declared.isdisjoint(names_of(path)):
                return frozenset(chosen)
            declared.update(names_of(path))
            added.append(path)
        chosen += added
    return frozenset(chosen)


def _completion(declared: Names, own: str) -> Callable[[str], bool]:
    """Whether a text could give a module a conformance, or a default system that it needs."""
    needs_default = own.count("distributed actor ") > own.count("typealias ActorSystem")
    return lambda text: (
        not declared.isdisjoint(re.findall(r"\bextension\s+(\w+)", text))
        or (needs_default and "typealias DefaultDistributedActorSystem" in text)
    )
