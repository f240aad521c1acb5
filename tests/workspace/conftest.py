from pathlib import Path

import pytest

from actorlens_analysis.semantics.builds import Build
from actorlens_server.workspace.checking import diagnostics_of
from actorlens_server.workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace([tmp_path])


@pytest.fixture
def codes(workspace):
    """Of a file as the disk has it now."""

    def codes(path):
        workspace.refresh()
        return [each.code for each in diagnostics_of(workspace, workspace.analyse(path), ())]

    return codes


@pytest.fixture
def module_of(workspace):
    def module_of(path, platform="linux"):
        workspace.membership.build = Build(platform)
        workspace.refresh()
        module = workspace.analyse(path).file.module
        return module, sorted(Path(each).name for each in module.files)

    return module_of
