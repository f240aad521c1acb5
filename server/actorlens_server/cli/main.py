"""The `actorlens` command. It ends with a status and a message, never with a traceback.

A command imports what it needs only once it is chosen, so that each one starts quickly.
"""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from actorlens_analysis.failures import describe_failure
from actorlens_server import __version__
from actorlens_server.cli import check, describe, emit, find, run, serve, wire
from actorlens_server.cli.console import CommandError, Status, complain

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    # Trees hold no garbage, and at the usual thresholds scanning them halves the speed.
    gc.set_threshold(700_000, 6, 100)
    atexit.register(gc.freeze)  # freeing them one by one would take a tenth of the time
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments)
        status: int = _on_roomy_stack(options.execute, options)
        sys.stdout.flush()
        return status
    except CommandError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Whatever is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        complain(describe_failure(error))
    return Status.FAILED


def _on_roomy_stack(
    execute: Callable[[argparse.Namespace], int], options: argparse.Namespace
) -> int:
    return execute(options)


# CPython keeps frames in chunks of 16 KB, and asks the system for one whenever a recursion crosses
# an edge. A frame that claims 2 MB gets a chunk twice as large, and leaves half to those it calls.
_on_roomy_stack.__code__ = _on_roomy_stack.__code__.replace(co_stacksize=1 << 18)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="actorlens",
        description="Check, inspect and run Swift distributed actors without a Swift toolchain.",
        epilog="exit status: 0 clean; 1 errors found, a call that did not return, or no match; "
        "2 the command could not do its job",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"actorlens {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (check, describe, run, emit, find, wire, serve):
        name = command.__name__.rpartition(".")[2]
        summary = (command.__doc__ or "").partition("\n")[0]
        own = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_arguments(own)
        own.set_defaults(execute=command.execute)
    return parser
