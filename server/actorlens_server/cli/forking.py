"""Spreads a command's work over the processor's cores, in copies of this process.

A copy has all that was read before it was made, which would take longer to send than to read again.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from actorlens_server.cli.console import CommandError

Job = TypeVar("Job")
Result = TypeVar("Result")

_work: Callable[[Any], Any]  # in a copy


def usable_cores() -> int:
    """Only Linux promises that a forked process works."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


def map_forked(
    work: Callable[[Job], Result], jobs: Sequence[Job], copies: int
) -> Generator[Result, None, None]:
    """In the order of the jobs."""
    if copies < 2:
        yield from map(work, jobs)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    gc.freeze()  # a collection would write to, and so copy, every page
    pool = ProcessPoolExecutor(copies, multiprocessing.get_context("fork"), _start_copy, (work,))
    try:
        yield from pool.map(_do, jobs)
    except BrokenProcessPool:
        raise CommandError("a process that shared the work was killed; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_copy(work: Callable[[Any], Any]) -> None:
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _do(job: object) -> Any:
    return _work(job)
