"""Reads and writes the lock file, and reads the list of accepted breaks."""

from __future__ import annotations

from pathlib import Path

from actorlens_analysis.wire.acceptance import Acceptance, AcceptanceError, read_acceptances
from actorlens_analysis.wire.contract import Contract
from actorlens_analysis.wire.lock import LockError, NewerLockError, is_lock, read_lock
from actorlens_server.wire.errors import BaselineError
from actorlens_server.wire.places import LOCK_NAME
from actorlens_server.workspace.saving import write_atomically
from actorlens_server.workspace.texts import Unreadable, read_text


def load_lock(path: Path) -> Contract:
    try:
        return read_lock(text := _text(path))
    except NewerLockError as error:
        raise BaselineError(f"{path} {error}") from None
    except LockError as error:
        advice = "restore it from version control, or run `actorlens wire lock` on what is deployed"
        raise BaselineError(f"{path} {error}" + f"; {advice}" * is_lock(text)) from None


def load_acceptances(path: Path | None) -> list[Acceptance]:
    try:
        return read_acceptances(_text(path)) if path else []
    except AcceptanceError as error:
        raise BaselineError(f"{path}, {error}") from None


def save_lock(path: Path, text: str) -> None:
    """A reader sees the old file or the new one, whole. Only a lock file is ever replaced."""
    try:
        if path.exists():
            _refuse_loss(path)
        write_atomically(path, text)
    except OSError as error:
        raise BaselineError(f"{path} cannot be written: {str(error.strerror).lower()}") from None


def _refuse_loss(path: Path) -> None:
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else None
    if text is None or not (is_lock(text) or path.name == LOCK_NAME):
        raise BaselineError(f"{path} is not a wire lock file, so it is left as it is")
    try:
        read_lock(text)
    except NewerLockError as error:
        raise BaselineError(f"{path} {error}") from None
    except LockError:
        pass  # writing it again is the cure


def _text(path: Path) -> str:
    text = read_text(path)
    if isinstance(text, Unreadable):
        raise BaselineError(f"{path} cannot be used, because {text.reason}")
    return text
