"""A feature is loaded when it is first asked for, so nothing else checks its entry."""

import inspect
import subprocess
import sys

import pytest

from actorlens_server.features import catalog

ENTRIES = catalog.COMMANDS | catalog.REQUESTS | catalog.EDITING_REQUESTS


@pytest.mark.parametrize("name", ENTRIES.values())
def test_an_entry_names_a_function_of_a_session_and_parameters(name):
    session, _ = inspect.signature(catalog.function_named(name)).parameters
    assert session == "session"


def test_a_start_loads_only_what_diagnostics_need():
    script = "import sys, actorlens_server.language_server; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    features = {f"actorlens_server.features.{name.partition(':')[0]}" for name in ENTRIES.values()}
    others = {"actorlens_analysis.cursor", "actorlens_analysis.wire", "llvmlite", "lark"}
    assert "actorlens_analysis.rules" in loaded
    assert loaded & (features | others) == set()
