"""A bar on standard error while a command works through many files, if that is a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_MANY_FILES = 40


class FileProgress:
    def __init__(self, verb: str, total: int) -> None:
        self._bar = None
        if total >= _MANY_FILES and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress

            self._bar = Progress(
                verb,
                BarColumn(),
                MofNCompleteColumn(),
                console=Console(stderr=True),
                auto_refresh=False,  # its thread would make forking unsafe
                transient=True,
                redirect_stdout=False,
            )
            self._task = self._bar.add_task(verb, total=total)

    def __enter__(self) -> FileProgress:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self) -> None:
        if self._bar:
            self._bar.update(self._task, advance=1, refresh=True)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Lets output through, which would otherwise land in the bar's line."""
        self.__exit__()
        yield
        self.__enter__()


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Shows the latest step of work whose length is not known."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda step: status.update(Text(step))
