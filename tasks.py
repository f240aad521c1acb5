"""Sets up .venv as far as a task needs, and does the task: python3 tasks.py TASK"""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
EXTENSION = ROOT / "vscode-extension"


def demo() -> None:
    """describe and run an example"""
    set_up()
    run("actorlens", "describe", "examples/bank", "--target", "Bank.deposit")
    run("actorlens", "run", "examples/bank", "--calls", "examples/bank/visit.calls.json")


def test() -> None:
    """run the tests that need only Python"""
    set_up("test")
    run("python", "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8")


def install() -> None:
    """install the actorlens program into .venv"""
    set_up()
    print(f"The program is {find('actorlens')}")


def extension() -> None:
    """build the VS Code extension (needs Node.js 20 or later)"""
    set_up_extension()
    pack_into_extension()
    run("npm", "run", "--silent", "package", folder=EXTENSION)
    print(f"The extension is {EXTENSION / 'actorlens.vsix'}")


def lint() -> None:
    """run the linters and the type checkers (needs Node.js)"""
    set_up("dev")
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy", "--strict")
    run("mypy", "--strict", "tasks.py")
    set_up_extension()
    run("npm", "run", "--silent", "lint", folder=EXTENSION)
    run("npm", "run", "--silent", "typecheck", folder=EXTENSION)


def end_to_end() -> None:
    """test the installed wheel, and the extension in VS Code (see docs/contributing.md)"""
    set_up("dev")
    extension()
    run("npm", "test", "--silent", folder=EXTENSION)
    run("python", "-m", "pytest", "--end-to-end", "tests/end_to_end")


TASKS = {
    task.__name__.replace("_", "-"): task
    for task in (demo, test, install, extension, lint, end_to_end)
}


def set_up(extra: str = "") -> None:
    stamp = VENV / f"installed-{extra or 'program'}"
    # The environment holds absolute paths, so a clone that has moved is set up again.
    wanted = f"{ROOT} {digest(ROOT / 'pyproject.toml')}"
    if holds(stamp, wanted):
        return
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        # No requirement can say that llvmlite has no wheel here, so it is left out by hand.
        pip("install", "--no-deps", "--editable", ".")
        pip("install", *(each for each in requirements(extra) if not each.startswith("llvmlite")))
    else:
        pip("install", "--editable", f".[{extra}]" if extra else ".")
    # pip does this for any other installation, and each start takes half as long.
    run("python", "-m", "compileall", "-q", "analysis", "codegen", "server")
    stamp.write_text(wanted, encoding="utf-8")


def requirements(extra: str) -> list[str]:
    import tomllib  # an older Python must get as far as the message in `main`

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found: list[str] = []
    for each in project["optional-dependencies"][extra] if extra else []:
        own = re.fullmatch(r"actorlens\[(\w+)]", each)
        found += requirements(own[1]) if own else [each]
    return list(dict.fromkeys(project["dependencies"] + found))


def pip(command: str, *arguments: str) -> None:
    if not (shutil.which("python", path=PROGRAMS) and shutil.which("pip", path=PROGRAMS)):
        run(sys.executable, "-m", "venv", ".venv")
    run("python", "-m", "pip", command, "--quiet", "--disable-pip-version-check", *arguments)


def pack_into_extension() -> None:
    """The extension installs its server from this wheel, and never by name from a registry."""
    for name in ("wheel", "example"):
        shutil.rmtree(EXTENSION / name, ignore_errors=True)
    pip("wheel", "--no-deps", "--wheel-dir", "vscode-extension/wheel", ".")
    shutil.copytree(ROOT / "examples/bank", EXTENSION / "example")


def set_up_extension() -> None:
    stamp = EXTENSION / "node_modules" / ".installed"
    wanted = digest(EXTENSION / "package-lock.json")
    if not holds(stamp, wanted):
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=EXTENSION)
        stamp.write_text(wanted, encoding="utf-8")


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="utf-8") == text


def find(program: str) -> str:
    found = shutil.which(program, path=PROGRAMS) or shutil.which(program)
    if found is None:
        sys.exit(f"This task needs {program}, which is not on PATH.")
    return found


def run(program: str, *arguments: str, folder: Path = ROOT) -> None:
    print(f"\n$ {shlex.join([Path(program).name, *arguments])}", flush=True)
    status = subprocess.run([find(program), *arguments], cwd=folder).returncode
    if status != 0:
        sys.exit(status)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("actorlens needs Python 3.11 or later. Name one: make demo PYTHON=python3.12")
    if len(arguments) == 1 and arguments[0] in TASKS:
        TASKS[arguments[0]]()
        return
    print(__doc__, *(f"  {name:<12}{task.__doc__}" for name, task in TASKS.items()), sep="\n")
    sys.exit(0 if arguments in ([], ["help"], ["--help"]) else 2)


if __name__ == "__main__":
    main(sys.argv[1:])
