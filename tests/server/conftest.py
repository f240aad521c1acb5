import pytest_asyncio
from support.editor import start_editor


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def editor():
    """One server for the tests that need no other client. Each has a folder of its own."""
    async with start_editor() as started:
        yield started
    assert started.client.messages == []
