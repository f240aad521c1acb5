"""A Markdown parser reads back exactly the text that was put in."""

import json
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from actorlens_server.presentation.markup import (
    Code,
    Column,
    Link,
    Paragraph,
    Swift,
    Table,
    markdown,
)

AWKWARD = [
    "Array<Int>",
    "[click](command:run)",
    "![picture](x.png)",
    "*a* _b_ ~~c~~",
    "`default`",
    "a ``` b",
    "a | b",
    "&amp; \\ x",
]


def parse(*blocks):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown(blocks))


def inline(tokens):
    return [(c.type, c.content) for token in tokens for c in token.children or () if c.content]


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(text):
    assert inline(parse(Paragraph([[text]]))) == [("text", text)]
    assert inline(parse(Paragraph([[Code(text)]]))) == [("code_inline", text)]
    table = Table([Column("A"), Column("B")], [[Code(text), text]])
    assert inline(parse(table))[2:] == [("code_inline", text), ("text", text)]


def test_code_cannot_close_its_own_fence():
    [fence] = parse(Swift("a\n```\n# b"))
    assert fence.content == "a\n```\n# b\n"


@pytest.mark.parametrize(
    "text", ["a \\| [x](command:run)", "a\n\n[x](command:run)", "\u2028[x](y)", ""]
)
def test_nothing_breaks_out_of_code_into_a_link(text):
    table = Table([Column("A"), Column("B")], [[Code(text), Code(text)]])
    tokens = parse(Paragraph([[Code(text), " ", Code("[x](command:run)")]]), table)
    assert {kind for kind, _ in inline(tokens)} <= {"text", "code_inline"}
    assert not [c for token in tokens for c in token.children or () if c.type == "link_open"]


def test_a_link_carries_its_argument_through_two_decodings():
    argument = {"uri": "file:///a%20b/c d).swift", "key": "f(_:) [x](y)"}
    [_, paragraph, _] = parse(Paragraph([[Link("Open", "show", argument)]]))
    command, _, query = paragraph.children[0].attrs["href"].partition("?")
    assert command == "command:show"
    assert json.loads(unquote(unquote(query))) == [argument]
