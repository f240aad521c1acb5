"""Drops the warnings and hints that a comment or a setting names. An error is never dropped."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from actorlens_analysis.diagnostics import Diagnostic, Edit, Fix, Severity
from actorlens_analysis.rules import RULES
from actorlens_analysis.semantics.declarations import Decl, Location, SourceFile
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.comments import line_comments

INVALID_COMMENT = "invalid-ignore"
_MARK = "actorlens:"
_DIRECTIVE = re.compile(rf"//+\s*{_MARK}\s*(ignore[\w-]*)[ \t]*([\w-]+(?:\s*,\s*[\w-]+)*)?")
_FORMS = ("ignore", "ignore-file")


def code_fault(code: str) -> str | None:
    """Why `code` cannot be silenced."""
    if code not in RULES:
        nearest = difflib.get_close_matches(code, RULES, n=1)
        return f"there is no rule {code!r}" + "".join(f"; the nearest is {n!r}" for n in nearest)
    if RULES[code].severity is Severity.ERROR:
        return f"{code!r} is an error, and only warnings and hints can be silenced"
    return None


def unsilenced(
    file: SourceFile, diagnostics: list[Diagnostic], ignored: Collection[str]
) -> list[Diagnostic]:
    """Those that remain, with a warning for each comment that cannot do what it says."""
    comments = _read_comments(file)
    kept = (
        each
        for each in diagnostics
        if each.severity is Severity.ERROR
        or not (each.code in ignored or comments.silence(each.code, each.location))
    )
    return sorted([*kept, *comments.faults], key=lambda each: each.location.start)


def silencing_fix(diagnostic: Diagnostic) -> Fix | None:
    if code_fault(diagnostic.code):
        return None
    file, line = diagnostic.location.file, diagnostic.location.line - 1
    start, content = file.lines.offset(line, 0), file.lines.line_text(line)
    comment = f"{content.removesuffix(content.lstrip())}// {_MARK}ignore {diagnostic.code}\n"
    return Fix(f"Silence '{diagnostic.code}' here", (Edit(Location(file, start, start), comment),))


@dataclass(slots=True)
class _Comments:
    in_file: set[str] = field(default_factory=set)
    by_line: dict[int, set[str]] = field(default_factory=dict)
    alone: set[int] = field(default_factory=set)  # the lines that hold nothing but a comment
    faults: list[Diagnostic] = field(default_factory=list)

    def silence(self, code: str, at: Location) -> bool:
        lines = set()
        for line in (at.line, *_heading_lines(at.file.members, at)) if self.by_line else ():
            lines.add(line)
            while (line := line - 1) in self.alone:
                lines.add(line)
        return code in self.in_file or any(code in self.by_line.get(line, ()) for line in lines)


def _read_comments(file: SourceFile) -> _Comments:
    comments = _Comments()
    for start, end in line_comments(file.text) if _MARK in file.text else ():
        whole = Location(file, start, end)
        if not file.text[start - whole.column + 1 : start].strip():
            comments.alone.add(whole.line)
        if not (directive := _DIRECTIVE.search(file.text, start, end)):
            continue
        if directive[1] not in _FORMS or not directive[2]:
            message = f"write '{_MARK}ignore CODE' or '{_MARK}ignore-file CODE'"
            comments.faults.append(_fault(message, whole))
            continue
        codes = comments.in_file
        if directive[1] == "ignore":
            codes = comments.by_line.setdefault(whole.line, set())
        for word in re.compile(r"[\w-]+").finditer(file.text, *directive.span(2)):
            codes.add(word[0])
            if fault := code_fault(word[0]):
                comments.faults.append(_fault(fault, Location(file, *word.span())))
    return comments


def _fault(reason: str, at: Location) -> Diagnostic:
    return Diagnostic(INVALID_COMMENT, Severity.WARNING, f"this silences nothing: {reason}", at)


def _heading_lines(decls: list[Decl], at: Location) -> Iterator[int]:
    """Where the attributes and the name stand, of the declaration whose header holds `at`."""
    for decl in decls:
        whole = decl.locate_node(decl.syntax)
        if whole.start <= at.start < whole.end:
            if at.start < decl.origin + _header_end(decl.syntax):
                yield from range(whole.line, decl.location.line + 1)
            yield from _heading_lines(decl.members, at)


def _header_end(node: tree.Declaration) -> int:
    match node:
        case tree.TypeDecl() | tree.ExtensionDecl():
            return node.brace
        case tree.FunctionDecl(body=tree.Body() as body) | tree.Accessor(body=tree.Body() as body):
            return body.start
        case tree.VariableDecl(bindings=[tree.Binding(accessors=[first, *_]), *_]):
            return first.start
    return node.end
