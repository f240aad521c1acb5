import json
from dataclasses import dataclass

import pytest

from actorlens_server.cli.main import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def actorlens(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, from the test's folder."""
    monkeypatch.chdir(tmp_path)

    def actorlens(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return Finished(status, *capsys.readouterr())

    return actorlens
