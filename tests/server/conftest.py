"""Two servers answer most tests. Each test has a folder of its own."""

import sys

import pytest_asyncio
from support.editor import start_editor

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
