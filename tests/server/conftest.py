"""Two servers answer most tests. Each test has a folder of its own."""

import sys

import pytest
import pytest_asyncio
from support.editor import start_editor
from support.navigation import Marked, like_vscode

SERVER_WITHOUT_LLVM = """
import sys
sys.modules["llvmlite"] = None  # importing it now raises
from actorlens_server.cli.main import main
raise SystemExit(main(["serve"]))
"""


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def editor():
    """A client like VS Code. Every test of it also shows that the server never loads LLVM."""
    async with start_editor(command=(sys.executable, "-c", SERVER_WITHOUT_LLVM)) as started:
        yield started
    assert started.client.messages == []


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def plain_editor():
    """A client without Markdown that counts bytes, names the module and trusts nothing."""
    options = {"module": "App", "trusted": False}
    async with start_editor(markdown=False, encoding="utf-8", options=options) as started:
        yield started
    assert started.client.messages == []


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def navigator():
    """A client with all that VS Code offers for editing."""
    async with start_editor(adjust=like_vscode) as started:
        yield started
    assert started.client.messages == []


@pytest.fixture
def marked(navigator, tmp_path):
    """Opens a marked text, which is closed after the test."""
    opened = []

    def open_text(text, editor=navigator):
        opened.append(Marked(editor, {tmp_path / "Shop.swift": text}))
        return opened[-1]

    yield open_text
    for each in opened:
        each.editor.close(each.document.uri)
