"""Show an accessor and its target as actorlens IR, LLVM IR or assembly."""

from __future__ import annotations

import argparse

from actorlens_server.cli.console import CommandError, Status, print_json, print_text
from actorlens_server.cli.jobs import add_compile_options, bound_types, read_job
from actorlens_server.cli.options import add_source_options, add_target_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)
    add_target_option(parser.add_mutually_exclusive_group(required=True))
    parser.add_argument(
        "--stage", choices=("ir", "llvm", "asm"), default="ir", help="default: %(default)s"
    )
    add_compile_options(parser)


def execute(options: argparse.Namespace) -> Status:
    from actorlens_codegen.execution.calls import Call, Calls
    from actorlens_codegen.execution.emission import Stage, emit
    from actorlens_codegen.execution.errors import RunError
    from actorlens_codegen.execution.runner import Runner
    from actorlens_server.workspace.gaps import warnings_json

    stage, types = Stage(options.stage), bound_types(options)
    if stage is Stage.IR and (options.optimize or types):
        raise CommandError("--optimize and --type go with --stage llvm or asm; the IR is generic")
    try:
        with Runner() as runner:
            runner.warm_up()  # it loads while this process reads the files
            job = read_job(options, Calls((Call(options.target),)))
            listing = emit(
                runner,
                job.sources,
                job.calls.calls[0].target,
                stage,
                types=types,
                optimize=options.optimize,
                target_paths=job.target_paths,
            )
    except RunError as error:
        raise CommandError(str(error)) from None
    if options.format == "json":
        print_json(listing.json() | warnings_json(job.gaps))
    else:
        print_text(listing.text)
    return Status.FOUND_FAULTS if listing.notes else Status.CLEAN
