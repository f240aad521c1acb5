"""Which files outside any package target are analysed together.

Nothing states their modules. A sibling may hold a conformance that a file needs, or may be an
unrelated program. Two files that declare the same type cannot be one module, so a file sees the
widest folder around it in which no two files do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from actorlens_analysis.syntax import tree

Names = frozenset[str]


def exported_names(source: tree.SourceTree) -> Names:
    """The types that a file declares for its whole module, whatever `#if` decides."""
    declarations = (member.node for member in source.members if isinstance(member, tree.Placed))
    return frozenset(
        each.name.text
        for each in declarations
        if isinstance(each, tree.TypeDecl | tree.AliasDecl)
        and not any(modifier.name in ("private", "fileprivate") for modifier in each.modifiers)
    )


def shared_files(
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
