"""Pieces as a table."""

from __future__ import annotations

from collections.abc import Sequence

from actorlens_server.presentation.markup import Code, Column, Inline, Table
from actorlens_server.presentation.pieces import PADDING, Piece

_COLUMNS = (
    Column("Name"),
    Column("Type"),
    Column("Offset", is_numeric=True),
    Column("Size", is_numeric=True),
    Column("Alignment", is_numeric=True),
    Column("Convention"),
    Column("Note"),
)


def piece_table(rows: Sequence[tuple[int, Piece]], *, with_notes: bool = False) -> Table:
    """Each piece comes after its depth. A column that would be empty is left out."""
    cells = [[*_cells(depth, piece), piece.own_note * with_notes] for depth, piece in rows]
    kept = [index for index in range(len(_COLUMNS)) if any(row[index] for row in cells)]
    return Table([_COLUMNS[i] for i in kept], [[row[i] for i in kept] for row in cells])


def _cells(depth: int, piece: Piece) -> list[Inline]:
    indent = "  " * depth
    return [
        f"{indent}(padding)" if piece.role == PADDING else Code(indent + piece.name),
        piece.type and Code(piece.type),
        piece.offset_text,
        piece.size_text,
        str(piece.alignment or (piece.type and piece.size_text)),
        piece.convention,
    ]
