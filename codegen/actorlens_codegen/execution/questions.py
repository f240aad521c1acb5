"""Answers what compiled code asks with `_tell` and `_ask`. The first field says what is asked."""

from __future__ import annotations

from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.accessor_table import AccessorTable, Failure, describe_target
from actorlens_codegen.execution.channel import Channel
from actorlens_codegen.execution.watching import Watch, Watcher
from actorlens_codegen.llvm.interface import NativeModule


class Answerer:
    def __init__(
        self, program: Program, module: NativeModule, home: Decl, watch: Watch, channel: Channel
    ) -> None:
        """`home` is the actor or the `@main` type, from which types' names are looked up."""
        self._table = AccessorTable(program, module.served, home)
        self.watcher = Watcher(program, watch, module.watched, channel.send)
        self._reason = ""
        # What a user's `encode(to:)` prints for the trace is no output of the program.
        self.is_muted = False

    def answer(self, question: list[str]) -> str:
        table, watcher = self._table, self.watcher
        match question:
            case ["describe", identifier]:
                return describe_target(identifier)
            case ["mangle", name]:
                return table.mangle(name)
            case ["is generic", identifier]:
                return "yes" * table.is_generic(identifier)
            case ["find accessor", identifier, actor, *substitutions]:
                found = table.find(identifier, actor, substitutions)
                if isinstance(found, Failure):
                    self._reason = found.reason
                    return found.code
                return str(found)
            case ["reason"]:
                return self._reason
            case ["mute" | "unmute" as verb]:
                self.is_muted = verb == "mute"
            case ["begin", *fields]:
                self.is_muted = True
                watcher.begin(*fields)
            case ["argument", text, digits]:
                watcher.add_argument(text, digits)
            case ["send"]:
                self.is_muted = False
                return str(watcher.send())
            case ["fate"]:
                return watcher.fate
            case ["returned", number, text]:
                self.is_muted = False
                watcher.end(int(number), result=text)
            case ["threw", number, text]:
                self.is_muted = False
                watcher.end(int(number), error=text)
            case _:
                raise ValueError(f"compiled code asked {question!r}")
        return ""
