"""A Markdown parser reads back exactly the text that was put in."""

import pytest
from markdown_it import MarkdownIt

from actorlens_server.presentation.markup import Code, Column, Paragraph, Swift, Table, markdown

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
    assert inline(parse(Paragraph([text]))) == [("text", text)]
    assert inline(parse(Paragraph([Code(text)]))) == [("code_inline", text)]
    table = Table([Column("A"), Column("B")], [[Code(text), text]])
    assert inline(parse(table))[2:] == [("code_inline", text), ("text", text)]


def test_code_cannot_close_its_own_fence():
    [fence] = parse(Swift("a\n```\n# b"))
    assert fence.content == "a\n```\n# b\n"
