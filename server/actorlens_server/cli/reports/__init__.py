"""Prints findings, with a file for each format. They need not come from a rule or a program."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from actorlens_server.cli.reports.entries import Entry

FORMATS = ("text", "json", "github", "sarif")


class Report(Protocol):
    def add(self, entry: Entry) -> None: ...

    def finish(self, summary: str) -> None:
        """Formats that are read by programs leave the summary out."""


def start_report(name: str) -> Report:
    report: Report = import_module(f"{__name__}.{name}").Report()
    return report
