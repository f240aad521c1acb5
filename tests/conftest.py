"""Options and fixtures for the whole suite."""

import os

import pytest

# Each server and worker that a test starts would otherwise compile all its modules again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption(
        "--end-to-end",
        action="store_true",
        help="also run tests/end_to_end, which then fails if a tool that it needs is missing",
    )


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder, exactly as given, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
