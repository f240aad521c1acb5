"""Asks about marked Swift: `‸` is the cursor, and `«»` surround the ranges of an answer."""

import re

from lsprotocol import types
from pygls.uris import to_fs_path
from support.editor import CURSOR
from support.sources import manifest

# Every line starts with this, so that each position stands after an emoji.
EMOJI = "/*😀*/ "


def like_vscode(offered):
    documents = offered.text_document
    markdown = [types.MarkupKind.Markdown]
    documents.completion = types.CompletionClientCapabilities(
        completion_item=types.ClientCompletionItemOptions(
            snippet_support=True, documentation_format=markdown
        )
    )
    documents.signature_help = types.SignatureHelpClientCapabilities(
        signature_information=types.ClientSignatureInformationOptions(
            documentation_format=markdown,
            parameter_information=types.ClientSignatureParameterInformationOptions(True),
        )
    )
    documents.document_symbol = types.DocumentSymbolClientCapabilities(
        hierarchical_document_symbol_support=True
    )
    offered.experimental = {"actorlensCommands": ["editor.action.triggerParameterHints"]}
    documents.rename = types.RenameClientCapabilities(prepare_support=True)
    offered.workspace.workspace_edit = types.WorkspaceEditClientCapabilities(document_changes=True)


def unmarked(text):
    return re.sub("[‸«»]", "", text)


def with_emoji(text):
    return re.sub(r"(?m)^(?!\s*(///|\*|#|$))", EMOJI, text) if "///" not in text else text


def offset_of(text, position):
    lines = text.split("\n")
    before = lines[position.line].encode("utf-16-le")[: position.character * 2].decode("utf-16-le")
    return sum(len(each) + 1 for each in lines[: position.line]) + len(before)


def applied(text, edits):
    """Each edit is a range and its new text."""
    spans = [(offset_of(text, at.start), offset_of(text, at.end), new) for at, new in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def write_package(root, files):
    """The files are named `Module/File`. Returns their texts by path."""
    modules = dict.fromkeys(name.partition("/")[0] for name in files)
    (root / "Package.swift").write_text(manifest(*(f'.target(name: "{m}")' for m in modules)))
    texts = {root / f"Sources/{name}.swift": text for name, text in files.items()}
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(unmarked(with_emoji(text)), encoding="utf-8")
    return texts


class Marked:
    """The file that has the cursor, or else the only one, is opened."""

    def __init__(self, editor, texts):
        self.editor, self.client = editor, editor.client
        self.expected = {path.name: text.replace(CURSOR, "") for path, text in texts.items()}
        self.texts = {path: unmarked(with_emoji(text)) for path, text in texts.items()}
        self.path = next((path for path in texts if CURSOR in texts[path]), next(iter(texts)))
        self.text = self.texts[self.path]
        self.document = types.TextDocumentIdentifier(editor.open(self.path, self.text))
        *above, before = unmarked(with_emoji(texts[self.path]).partition(CURSOR)[0]).split("\n")
        self.position = types.Position(len(above), len(before.encode("utf-16-le")) // 2)

    async def ask(self, method, **more):
        params = types.METHOD_TO_TYPES[method][2]
        placed = {"position": self.position} if hasattr(params, "position") else {}
        request = params(text_document=self.document, **placed, **more)
        return await self.client.protocol.send_request_async(method, request)

    def edited(self, edits):
        """Each file's text by its name, given a URI, a range and a text for each edit."""
        return {
            path.name: applied(
                text, [(at, new) for uri, at, new in edits if to_fs_path(uri) == str(path)]
            ).replace(EMOJI, "")
            for path, text in self.texts.items()
        }

    def marking(self, places):
        """The texts with `«»` around each of these URIs and ranges."""
        marks = (
            (uri, types.Range(end, end), mark)
            for uri, at in places
            for end, mark in ((at.start, "«"), (at.end, "»"))
        )
        return self.edited(list(marks))

    def slice(self, at):
        return self.text[offset_of(self.text, at.start) : offset_of(self.text, at.end)]
