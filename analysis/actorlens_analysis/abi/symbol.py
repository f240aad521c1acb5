"""Writes a mangled name, with Swift's three compressions: back references, runs and words."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

T = TypeVar("T")

# A word ends before an underscore, or before a capital that follows anything but a capital.
WORD = re.compile(r"[^\d_](?:[^A-Z_]|(?<=[A-Z])[A-Z])*")
_RAW = re.compile(r"^[0-9]|(?![\w$])[\0-\x7f]")  # only backticks allow these, since Swift 6.2
LETTERS = len(ascii_uppercase)
PUNYCODE_DIGITS = str.maketrans("0123456789", ascii_uppercase[:10])


class UnmangledError(Exception):
    """Says why a name cannot be written."""


def index_code(index: int) -> str:
    return f"{index - 1}_" if index else "_"


@dataclass(frozen=True, slots=True)
class _Reference:
    """`A` and a letter for something already written, or `S` and a code for a standard type."""

    prefix: str
    code: str


class SymbolWriter:
    def __init__(self) -> None:
        self._pieces: list[str | _Reference] = []
        self._numbers: dict[Hashable, int] = {}
        self._count = 0
        self._words: list[str] = []

    def write(self, operator: str) -> None:
        self._pieces.append(operator)

    def write_standard(self, code: str) -> None:
        self._pieces.append(_Reference("S", code))

    def listed(self, items: Sequence[T]) -> Iterator[T]:
        """Yields each item to be written. `_` follows the first, and `y` stands for none."""
        for index, item in enumerate(items):
            yield item
            if index == 0:
                self.write("_")
        if not items:
            self.write("y")

    def remember(self, entity: Hashable) -> None:
        self._numbers[entity] = self._count
        self._count += 1

    def refer_back(self, entity: Hashable) -> bool:
        """Writes a back reference, if `entity` has been remembered."""
        number = self._numbers.get(entity)
        if number is None:
            return False
        if number < LETTERS:
            self._pieces.append(_Reference("A", ascii_uppercase[number]))
        else:
            self.write("A" + index_code(number - LETTERS))
        return True

    def write_identifier(self, name: str) -> None:
        if _RAW.search(name):
            raise UnmangledError(f"Swift 6.0.3 has no names like '{name}', so none was measured")
        if not self.refer_back(name):
            self.remember(name)
            self.write(self._with_words(name) if name.isascii() else _punycode(name))

    def text(self) -> str:
        pieces: list[str] = []
        follows_back_reference = False
        for piece, run in groupby(self._pieces):
            count = len(list(run))
            if isinstance(piece, str):
                pieces.append(piece * count)
            else:
                prefix = piece.prefix
                if prefix == "A" and follows_back_reference:
                    # Neighbours share one `A`, and a capital marks the last of them.
                    pieces[-1] = pieces[-1][:-1] + pieces[-1][-1].lower()
                    prefix = ""
                pieces.append(f"{prefix}{count if count > 1 else ''}{piece.code}")
            follows_back_reference = isinstance(piece, _Reference) and piece.prefix == "A"
        return "".join(pieces)

    def _with_words(self, name: str) -> str:
        repeats = []
        for word in WORD.finditer(name):
            if word[0] in self._words:
                repeats.append(word)
            elif len(word[0]) > 1 and len(self._words) < LETTERS:
                self._words.append(word[0])
        if not repeats:
            return _counted(name)
        text, end = "0", 0
        for word in repeats:
            letters = ascii_uppercase if word is repeats[-1] else ascii_lowercase
            text += _counted(name[end : word.start()]) + letters[self._words.index(word[0])]
            end = word.end()
        return text + (_counted(name[end:]) or "0")


def _counted(text: str) -> str:
    return f"{len(text)}{text}" if text else ""


def _punycode(name: str) -> str:
    """Swift's variant has `_` for the hyphen, and capitals for digits."""
    plain, hyphen, deltas = name.encode("punycode").decode("ascii").rpartition("-")
    encoded = plain + "_" * bool(hyphen) + deltas.translate(PUNYCODE_DIGITS)
    separator = "_" if encoded[0] in "_0123456789" else ""
    return f"00{len(encoded)}{separator}{encoded}"
