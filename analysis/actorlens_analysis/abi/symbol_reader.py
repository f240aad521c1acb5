"""Reads the numbers and names of a mangled name, undoing what `symbol` does to them."""

from __future__ import annotations

import re
from string import ascii_lowercase

from actorlens_analysis.abi.symbol import LETTERS, PUNYCODE_DIGITS, WORD

_NUMBER = re.compile(r"[0-9]{1,4}")
_PLAIN_DIGITS = {swifts: plain for plain, swifts in PUNYCODE_DIGITS.items()}


class UndecodableError(Exception):
    """Says why a text is not the mangled name of a method."""


class SymbolReader:
    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self.position = start
        self._words: list[str] = []

    def peek(self) -> str:
        return self._text[self.position : self.position + 1]

    def take(self, count: int = 1) -> str:
        if self.position + count > len(self._text):
            raise UndecodableError("it ends too early")
        self.position += count
        return self._text[self.position - count : self.position]

    def skip(self, expected: str) -> bool:
        is_next = self._text.startswith(expected, self.position)
        self.position += len(expected) * is_next
        return is_next

    def fault(self) -> UndecodableError:
        return UndecodableError(f"it cannot be decoded at character {self.position}")

    def number(self) -> int | None:
        found = _NUMBER.match(self._text, self.position)
        return int(self.take(len(found[0]))) if found else None

    def index(self) -> int:
        number = self.number()
        if self.take() != "_":
            raise self.fault()
        return 0 if number is None else number + 1

    def identifier(self) -> str:
        if self.skip("00"):
            count = self.number() or 0
            self.skip("_")
            return self._from_punycode(self.take(count))
        if not self.skip("0"):
            return self._literal()
        name = ""
        while True:
            if self.peek().isdecimal():
                name += self._literal()
            letter = self.take()
            index = ascii_lowercase.find(letter.lower())
            if not 0 <= index < len(self._words):
                raise self.fault()
            name += self._words[index]
            if letter.isupper():
                return name if self.skip("0") else name + self._literal()

    def _literal(self) -> str:
        count = self.number()
        if not count:
            raise self.fault()
        text = self.take(count)
        self._words += [word for word in WORD.findall(text) if len(word) > 1]
        del self._words[LETTERS:]
        return text

    def _from_punycode(self, text: str) -> str:
        plain, hyphen, deltas = text.rpartition("_")
        try:
            encoded = plain + "-" * bool(hyphen) + deltas.translate(_PLAIN_DIGITS)
            return encoded.encode("ascii").decode("punycode")
        except UnicodeError:
            raise self.fault() from None
