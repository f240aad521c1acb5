"""Completion, with the `try await` that a remote call needs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsprotocol import types

from actorlens_analysis.cursor.completer import Completion
from actorlens_analysis.cursor.completion import completions_at
from actorlens_analysis.cursor.descriptions import Kind
from actorlens_analysis.semantics.declarations import Location
from actorlens_server.features.anchors import client_runs
from actorlens_server.features.cursors import cursor_at, documented
from actorlens_server.features.session import Session

_KINDS = {
    Kind.STRUCT: types.CompletionItemKind.Struct,
    Kind.ENUM: types.CompletionItemKind.Enum,
    Kind.CLASS: types.CompletionItemKind.Class,
    Kind.ACTOR: types.CompletionItemKind.Class,
    Kind.PROTOCOL: types.CompletionItemKind.Interface,
    Kind.ALIAS: types.CompletionItemKind.TypeParameter,
    Kind.TYPE_PARAMETER: types.CompletionItemKind.TypeParameter,
    Kind.CASE: types.CompletionItemKind.EnumMember,
    Kind.FUNCTION: types.CompletionItemKind.Function,
    Kind.METHOD: types.CompletionItemKind.Method,
    Kind.INITIALIZER: types.CompletionItemKind.Constructor,
    Kind.PROPERTY: types.CompletionItemKind.Property,
    Kind.LABEL: types.CompletionItemKind.Field,
    Kind.KEYWORD: types.CompletionItemKind.Keyword,
    Kind.MODULE: types.CompletionItemKind.Module,
}
_SHOW_PARAMETERS = "editor.action.triggerParameterHints"
_OFFERED = "completion.completion_item"
_HAS_ARGUMENTS = re.compile(r"\w*\(")
_HAS_CLOSURE = re.compile(r"\w* *\{")


def complete(session: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    cursor = cursor_at(session, params)
    if cursor is None:
        return []
    file = cursor.analysed.file
    found = completions_at(cursor.analysed.program, file, cursor.offset)
    word = Location(file, found.start, cursor.offset)
    ranked = sorted(found.items, key=_rank)
    return [_item(session, each, word, f"{rank:05}") for rank, each in enumerate(ranked)]


def _rank(found: Completion) -> tuple[bool, bool, int]:
    """Of the library's names the shorter is the likelier: `Int` before `IndexSet`."""
    return found.is_library, not found.is_distributed, len(found.name) * found.is_library


def _item(session: Session, found: Completion, word: Location, rank: str) -> types.CompletionItem:
    takes_snippets = bool(session.client_offers(f"text_document.{_OFFERED}.snippet_support"))
    trails = found.has_trailing_closure
    is_called = _HAS_ARGUMENTS.match(word.file.text, word.end) or (
        trails and _HAS_CLOSURE.match(word.file.text, word.end)
    )
    arguments = None if is_called else found.arguments
    is_snippet = takes_snippets and arguments is not None and (trails or bool(arguments))
    # Two edits may not meet, so a mark right before the word goes into the word's own.
    text = "".join(each.text for each in found.marks if each.offset == word.start) + found.text
    if is_snippet:
        text = _escaped(text) + _fields(arguments or ()) + " { $0 }" * trails
    elif arguments == () and not trails:
        text += "()"
    marks = [
        types.TextEdit(session.range_of(Location(word.file, each.offset, each.offset)), each.text)
        for each in found.marks
        if each.offset != word.start
    ]
    return types.CompletionItem(
        label=found.title,
        kind=_KINDS.get(found.kind, types.CompletionItemKind.Variable),
        detail=found.detail or None,
        documentation=documented(session, found.documentation, f"{_OFFERED}.documentation_format"),
        sort_text=rank,
        filter_text=found.name,
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
        text_edit=types.TextEdit(session.range_of(word), text),
        additional_text_edits=marks or None,
        # The snippet's parenthesis is not typed, so it brings up no signature help by itself.
        command=types.Command(title="Show the parameters", command=_SHOW_PARAMETERS)
        if is_snippet and arguments and client_runs(session, _SHOW_PARAMETERS)
        else None,
    )


def _fields(arguments: Sequence[tuple[str | None, str]]) -> str:
    fields = ", ".join(
        f"{_escaped(label)}: " * bool(label) + f"${{{index}:{_escaped(hint)}}}"
        for index, (label, hint) in enumerate(arguments, 1)
    )
    return fields and f"({fields})"


def _escaped(text: str | None) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text or "")
