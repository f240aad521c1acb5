"""What every command does when it cannot answer: it refuses, with a message for the user."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn, TypeVar

from actorlens_analysis.semantics.selection import SelectionError
from actorlens_codegen.execution.errors import RunError
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.session import Session

Answer = TypeVar("Answer")


def answer(session: Session, work: Callable[[], Answer]) -> Answer:
    def checked() -> Answer:
        try:
            return work()
        except (RunError, SelectionError) as error:
            raise Refusal(str(error)) from None

    def refuse(fault: str) -> NoReturn:
        raise Refusal(fault)

    return session.attempt(checked, refuse)
