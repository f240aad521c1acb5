"""Folding ranges: blocks, brackets, long strings, comments, imports and the branches of `#if`."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.cursor.contents import FoldKind, folds
from actorlens_server.features.session import Session

_KINDS = {
    FoldKind.COMMENT: types.FoldingRangeKind.Comment,
    FoldKind.IMPORTS: types.FoldingRangeKind.Imports,
}


def ranges(session: Session, params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    analysed = session.analyse(params.text_document.uri)
    if analysed is None:
        return []
    lines = analysed.file.lines
    found: dict[int, types.FoldingRange] = {}
    # An editor takes one range for each line, and the widest comes last.
    for fold in sorted(folds(analysed.file), key=lambda each: each.end):
        first, (last, column) = lines.position(fold.start)[0], lines.position(fold.end - 1)
        # A closer's line stays in sight, since `else` or another argument may follow it.
        if fold.kind is FoldKind.BRACKETED and lines.line_text(last)[column : column + 1] in tuple(
            ')]}"#'
        ):
            last -= 1
        if first < last:
            found[first] = types.FoldingRange(first, last, kind=_KINDS.get(fold.kind))
    return [found[line] for line in sorted(found)]
