"""Serve the Language Server Protocol on standard input and output."""

from __future__ import annotations

import argparse
import gc
import signal
import sys
import threading
from contextlib import redirect_stdout

from actorlens_server.cli.console import Status, complain

_START_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; many editors pass it")


def execute(_: argparse.Namespace) -> Status:
    _hold_garbage_collection()
    from platformdirs import user_cache_path

    from actorlens_server.cli import deferred_classes, generated_methods

    with generated_methods.kept_in(user_cache_path("actorlens")):
        deferred_classes.import_protocol()
        return Status.CLEAN if _serve() else Status.FOUND_FAULTS


def _hold_garbage_collection() -> None:
    """A start makes little garbage, so looking for it would only delay the first diagnostics."""
    gc.disable()
    gc.set_threshold(20_000, 5, 10)  # short pauses, and what edits leave is collected soon
    resumption = threading.Timer(_START_SECONDS, gc.enable)
    resumption.daemon = True
    resumption.start()


def _import_asyncio_without_tls() -> None:
    """It does without where Python has none, and the server opens no connection."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import asyncio  # noqa: F401

        del sys.modules["ssl"]


def _serve() -> bool:
    import logging

    _import_asyncio_without_tls()
    from actorlens_server.features.protocol import is_worth_logging
    from actorlens_server.language_server import serve

    if sys.stdin.isatty():
        complain("waiting for an editor to speak on standard input; Ctrl-C ends this")
    # An orderly exit would wait for the thread that reads the input. Workers end with their pipes.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    log = logging.StreamHandler()
    log.addFilter(is_worth_logging)
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s", handlers=[log])
    gc.freeze()
    # The protocol has a descriptor of its own, which pygls closes. A stray print goes to the log.
    protocol_output = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
    with redirect_stdout(sys.stderr):
        return serve(sys.stdin.buffer, protocol_output)
