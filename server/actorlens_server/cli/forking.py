"""Spreads a command's work over the processor's cores, in copies of this process.

A copy has all that was read before it was made, which would take longer to send than to read again.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import compress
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


@contextmanager
def sifted_meanwhile(
    passes: Callable[[Job], bool], jobs: Sequence[Job], copies: int
) -> Iterator[set[Job]]:
    """After the block, the set has the jobs that were found to pass while the block ran.

    Nobody waits for the copies, so a job that is missing may pass too.
    """
    passed: set[Job] = set()
    if copies < 1 or not jobs:
        yield passed
        return
    import mmap
    import multiprocessing

    def sift(first: int) -> None:
        _follow_parent()
        for index in range(first, len(jobs), copies):
            marks[index] = passes(jobs[index])

    with mmap.mmap(-1, len(jobs)) as marks, ExitStack() as ending:
        for first in range(copies):
            copy = multiprocessing.get_context("fork").Process(target=sift, args=(first,))
            copy.start()
            ending.callback(copy.join)
            ending.callback(copy.kill)
        yield passed
        passed.update(compress(jobs, marks[:]))


def _start_copy(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    _follow_parent()


def _follow_parent() -> None:
    """Ends this copy when the command is interrupted or killed."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _do(job: object) -> Any:
    return _work(job)
