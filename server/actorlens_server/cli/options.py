"""The options that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path


def add_source_options(
    parser: argparse.ArgumentParser, formats: Sequence[str] = ("text", "json")
) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path()],
        metavar="PATH",
        help="a Swift file or a folder (default: the current folder)",
    )
    parser.add_argument("--module", metavar="NAME", help="make all of PATH one module, so named")
    parser.add_argument(
        "--platform",
        default="linux",
        metavar="NAME",
        help="decide `#if` for linux (the default), macos, ios, tvos, watchos, visionos, windows, "
        "android or wasi",
    )
    parser.add_argument(
        "-D",
        dest="defines",
        action="append",
        default=[],
        metavar="NAME",
        help="make `#if NAME` true; may be repeated",
    )
    parser.add_argument("--format", choices=formats, default="text", help="default: %(default)s")


def add_target_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--target",
        type=_target,
        metavar="T",
        help="'Bank.deposit(_:note:)', a shorter form of it, an identifier, or FILE:LINE",
    )


def _target(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty; in a shell, '$s...' needs single quotes")
    return text
