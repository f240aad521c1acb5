"""How every command reports: its status, its complaints and its JSON."""

from __future__ import annotations

import json
import re
import sys
from enum import IntEnum
from pathlib import Path


class Status(IntEnum):
    CLEAN = 0
    FOUND_FAULTS = 1
    FAILED = 2


class CommandError(Exception):
    """The command cannot do its job. The message is ready to be shown."""


def complain(message: str) -> None:
    print(printable(f"actorlens: {message}"), file=sys.stderr)


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2))


def print_text(text: str) -> None:
    print(printable(text))


def printable(text: str) -> str:
    """Keeps control characters in a user's code from steering the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def shown_path(file: str | Path) -> str:
    """From the current folder, if it lies inside it."""
    path, here = Path(file), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
