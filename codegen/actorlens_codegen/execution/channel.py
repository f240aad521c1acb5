"""The worker's end of the stream to its parent."""

from __future__ import annotations

from typing import BinaryIO

from actorlens_codegen.execution.messages import Message, encode_message, encode_output

# A crash must not lose what was printed, but a flood should not cost a system call for each line.
_PROMPT_WRITES = 2000


class Channel:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._writes = 0

    def send(self, message: Message) -> None:
        self._pipe.write(encode_message(message))
        self._pipe.flush()
        self._writes = 0

    def write_output(self, text: bytes) -> None:
        self._pipe.write(encode_output(text))
        self._writes += 1
        if self._writes <= _PROMPT_WRITES:
            self._pipe.flush()

    def flush(self) -> None:
        self._pipe.flush()
