"""Record whether a caller built from ``before/`` fails against a callee built from ``after/``.

``caller.swift`` holds the caller's statements, in which ``remote(Actor.self)`` is the callee.
The callee is the first distributed actor of its side, with ``Int`` for a generic parameter.
The same calls must succeed against ``before/`` itself, or the case shows nothing.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from .run import RecordError

_RELAY = Path(__file__).with_name("Relay.swift")
_TIMEOUT_SECONDS = 600
_KINDS = re.compile(r"(?<=ErrorCode\.)\w+|\w+NotFound|typeMismatch|dataCorrupted|crashed")
_MAIN = """
@main private enum _Main {{
    static func main() async throws {{
        let system = _Relay()
        if CommandLine.arguments.contains("serve") {{
            return try await system.serve({actor}(actorSystem: system))
        }}
        await system.call {{
{calls}
        }}
    }}
}}
"""


def record(case: Path) -> dict[str, object]:
    calls = (case / "caller.swift").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory(prefix="record-") as name:
        folder = Path(name)
        old = _build(case / "before", calls, folder)
        new = _build(case / "after", "", folder)
        if failure := _failure(old, old, folder):
            raise RecordError(f"{case.name} fails without its edit: {failure}")
        failure = _failure(old, new, folder)
    return {"breaking": True, "failure": failure} if failure else {"breaking": False}


def _build(side: Path, calls: str, folder: Path) -> list[str]:
    """The entry point goes into the actor's file, since the actor may be private."""
    sources = {path.name: path.read_text("utf-8") for path in sorted(side.rglob("*.swift"))}
    target = re.search(r'\.target\(name: "(\w+)"', sources.pop("Package.swift", ""))
    for name, text in sources.items():
        if actor := re.search(r"distributed actor (\w+)(<)?", text):
            spelled = actor[1] + "<Int>" * bool(actor[2])
            sources[name] += _MAIN.format(actor=spelled, calls=calls)
            break
    (folder / side.name).mkdir()
    for name, text in {**sources, _RELAY.name: _RELAY.read_text("utf-8")}.items():
        (folder / side.name / name).write_text(text, encoding="utf-8")
    program = str(folder / side.name / "peer")
    flags = ["-wmo", "-parse-as-library", "-suppress-warnings", "-o", program]
    flags += ["-module-name", target[1] if target else "App"]
    files = [f"{side.name}/{name}" for name in (*sources, _RELAY.name)]
    done = subprocess.run(["swiftc", *flags, *files], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RecordError(f"{side} does not build:\n{done.stderr}")
    return ["swift-exec", program] if shutil.which("swift-exec") else [program]


def _failure(caller: list[str], callee: list[str], folder: Path) -> str | None:
    """The kind of failure, if there is one."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*callee, "serve"], cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as served:
        done = subprocess.run(
            caller,
            cwd=folder,
            stdin=served.stdout,
            stdout=served.stdin,
            stderr=pipe,
            text=True,
            timeout=_TIMEOUT_SECONDS,
        )
    kind = _KINDS.search(done.stderr)
    return (kind[0] if kind else done.stderr or "crashed") if done.returncode else None
