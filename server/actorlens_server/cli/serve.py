"""Serve the Language Server Protocol on standard input and output."""

from __future__ import annotations

import argparse
import gc
import signal
import sys
from contextlib import redirect_stdout

from actorlens_server.cli.console import Status, complain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; many editors pass it")


def execute(_: argparse.Namespace) -> Status:
    import logging

    gc.disable()  # importing makes little garbage
    from platformdirs import user_cache_path

    from actorlens_server.cli import deferred_classes, generated_methods

    deferred_classes.import_protocol()
    with generated_methods.kept_in(user_cache_path("actorlens")):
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
    gc.set_threshold(20_000, 5, 10)  # short pauses, and what edits leave is collected soon
    gc.enable()
    # The protocol has a descriptor of its own, which pygls closes. A stray print goes to the log.
    protocol_output = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
    with redirect_stdout(sys.stderr):
        was_shut_down = serve(sys.stdin.buffer, protocol_output)
    return Status.CLEAN if was_shut_down else Status.FOUND_FAULTS
