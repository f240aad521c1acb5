"""A buffer in one line: `0 [amount ■■■■] 4 [····] 8 [note ■■■■■■■■■■■■■■■■] 24`.

The numbers are the offsets between pieces. A mark stands for a byte, as long as they all fit.
"""

from __future__ import annotations

from collections.abc import Sequence

from actorlens_server.presentation.pieces import CASE, PADDING, VARIES, Piece

_WIDTH = 84
_LONGEST_NAME = 24


def picture(pieces: Sequence[Piece]) -> str:
    drawn = [each for each in pieces if each.role != CASE]
    if sum(each.size or 0 for each in drawn) < _WIDTH:
        to_scale = _line(drawn, is_to_scale=True)
        if len(to_scale) <= _WIDTH:
            return to_scale
    shown = min(len(drawn), _WIDTH)
    while shown > 1 and len(_line(drawn[:shown], is_to_scale=False)) > _WIDTH:
        shown -= 1
    left_out = sum(each.role != PADDING for each in drawn[shown:])
    return _line(drawn[:shown], is_to_scale=False) + (f" … {left_out} more" if left_out else "")


def _line(pieces: Sequence[Piece], *, is_to_scale: bool) -> str:
    words = ["0"]
    for piece in pieces:
        words.append(f"[{_label(piece, is_to_scale=is_to_scale)}]")
        if piece.offset is not None and piece.size is not None:
            words.append(str(piece.offset + piece.size))
    return " ".join(words)


def _label(piece: Piece, *, is_to_scale: bool) -> str:
    name = piece.name if len(piece.name) <= _LONGEST_NAME else f"{piece.name[:_LONGEST_NAME]}…"
    if piece.size is None:
        return f"{name} {'~' if piece.size_text == VARIES else '?'}"
    if piece.role == PADDING:
        return "·" * piece.size if is_to_scale else "pad"
    return f"{name} {'■' * piece.size}".rstrip() if is_to_scale else name
