"""The program works where it is installed, with nothing of the checkout in reach."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

from support.sources import EXAMPLES, REPOSITORY


def call(*command, folder):
    environment = {name: os.environ[name] for name in os.environ if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_and_run(requirement, folder):
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    venv.create(folder / "env", with_pip=True)
    call(programs / "python", "-m", "pip", "install", "--quiet", requirement, folder=folder)
    shutil.copytree(EXAMPLES / "bank", folder / "bank")
    arguments = ("run", "bank", "--calls", "bank/visit.calls.json", "--format", "json")
    report = json.loads(call(programs / "actorlens", *arguments, folder=folder))
    return [outcome["result"] for outcome in report["outcomes"]]


VISIT = [{"balance": 125, "note": "rent"}, 85, 17, 85]


def test_from_a_wheel(tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path, folder=REPOSITORY)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if "dist-info" not in name}
    tops = {name.partition("/")[0] for name in shipped}
    assert tops == {"actorlens_analysis", "actorlens_codegen", "actorlens_server"}
    tracked = call("git", "ls-files", "analysis", "codegen", "server", folder=REPOSITORY).split()
    assert {name.partition("/")[2] for name in tracked} - shipped == set()
    assert install_and_run(wheel, tmp_path) == VISIT


def test_from_a_git_url(tmp_path):
    assert install_and_run(f"git+{REPOSITORY.as_uri()}", tmp_path) == VISIT
