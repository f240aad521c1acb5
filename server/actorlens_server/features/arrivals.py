"""Tells long work when a message is coming in, so that it pauses only then."""

from __future__ import annotations

from typing import BinaryIO


class Arrivals:
    """Stands for the client's stream on pygls's thread, which reads header lines, then a body."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._is_in_header = False
        self.is_under_way = False  # from a message's first line until it has been handled

    def readline(self) -> bytes:
        self.is_under_way = self._is_in_header
        line = self._stream.readline()
        self.is_under_way = self._is_in_header = True
        return line

    def read(self, size: int) -> bytes:
        self._is_in_header = False
        return self._stream.read(size)
