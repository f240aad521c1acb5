"""Record what the real Swift compiler makes of an execution case.

A case is ``NAME.swift`` (or a folder ``NAME/`` of Swift files) next to
``NAME.calls.json``. A generated driver builds one actor, makes the calls in
order and writes a report to standard output after each, so whatever lies
between two reports is what that call printed.
"""

from __future__ import annotations

import json
import os
import pathlib
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any, NamedTuple

_TIMEOUT_SECONDS = 600
_TRAP_SIGNALS = (signal.SIGILL, signal.SIGTRAP, signal.SIGABRT)
_REPORT = re.compile("\x1e([^\n]*)\n")

# Names are module-qualified because a case may declare its own `Data` or `Error`.
_SUPPORT = r"""
import Distributed
#if canImport(FoundationEssentials)
import FoundationEssentials
private typealias _Decoder = FoundationEssentials.JSONDecoder
private typealias _Encoder = FoundationEssentials.JSONEncoder
#else
import Foundation
private typealias _Decoder = Foundation.JSONDecoder
private typealias _Encoder = Foundation.JSONEncoder
#endif
#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

private enum _Driver {
    static func decode<T: Swift.Decodable>(_ json: Swift.String) -> T {
        do {
            return try _Decoder().decode(T.self, from: .init(json.utf8))
        } catch {
            fail("cannot decode \(json) as \(T.self): \(error)")
        }
    }

    static func encode<T: Swift.Encodable>(_ value: T) -> Swift.String {
        let encoder = _Encoder()
        encoder.outputFormatting = .sortedKeys
        do {
            return .init(decoding: try encoder.encode(value), as: Swift.UTF8.self)
        } catch {
            fail("cannot encode \(T.self): \(error)")
        }
    }

    static func returned(_ value: Swift.Void) { report("{\"result\":null}") }

    static func returned<T: Swift.Encodable>(_ value: T) {
        report("{\"result\":\(encode(value))}")
    }

    static func threw(_ error: any Swift.Error) {
        report("{\"error\":\(encode(Swift.String(describing: error)))}")
    }

    static func report(_ json: Swift.String) {
        Swift.print("\u{1E}" + json)
        fflush(nil)
    }

    static func fail(_ message: Swift.String) -> Swift.Never {
        fputs(message + "\n", stderr)
        exit(2)
    }

    static func finish() -> Swift.Never { exit(0) }
}
"""


class RecordError(Exception):
    """The case does not build, or does something the format cannot express."""


class _Signature(NamedTuple):
    owner: str
    target: str
    parameters: list[str]
    result: str


def record(case: pathlib.Path) -> dict[str, object]:
    """Return the outcomes of the case's calls, checked by a second run."""
    with tempfile.TemporaryDirectory(prefix="record-") as name:
        folder = pathlib.Path(name)
        command = build(case, folder, optimize=False)
        count = len(_plan(case)["calls"])
        outcomes = _outcomes(command, folder, count)
        if outcomes != _outcomes(command, folder, count):
            raise RecordError(f"{case.name}: two runs disagree")
    return {"outcomes": outcomes}


def build(case: pathlib.Path, folder: pathlib.Path, *, optimize: bool) -> list[str]:
    """Build the case's driver in `folder` and return the command that runs it.

    Run the command from `folder`: `swift-exec` may see little else.
    """
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    paths = sorted(case.glob("*.swift")) if case.is_dir() else [case]
    sources = {path.name: path.read_text(encoding="utf-8") for path in paths}
    sources["_Driver.swift"] = _driver(_plan(case), "\n".join(sources.values()))
    for name, text in sources.items():
        (folder / name).write_text(text, encoding="utf-8")

    program = str(folder / "driver")
    done = _run(
        [
            "swiftc",
            "-O" if optimize else "-Onone",
            "-whole-module-optimization",
            "-parse-as-library",
            "-suppress-warnings",
            *("-swift-version", "5"),
            *("-module-name", "App"),
            *("-o", program),
            *sources,
        ],
        folder,
    )
    if done.returncode != 0:
        raise RecordError(f"{case.name} does not build:\n{_errors(done)}")
    return ["swift-exec", program] if shutil.which("swift-exec") else [program]


def _run(command: list[str], folder: pathlib.Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "SWIFT_BACKTRACE": "enable=no"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_TIMEOUT_SECONDS,
        check=False,
    )


def _errors(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace")


def _outcomes(command: list[str], folder: pathlib.Path, count: int) -> list[dict[str, object]]:
    done = _run(command, folder)
    # Text and reports alternate; the first report says that the actor exists.
    pieces = _REPORT.split(done.stdout.decode())
    printed, reports = pieces[0::2], pieces[1::2]
    trapped = -done.returncode in _TRAP_SIGNALS
    if not reports or (done.returncode != 0 and not trapped):
        raise RecordError(f"exit status {done.returncode}:\n{_errors(done)}")
    if printed[0] or (printed[-1] and not trapped):
        raise RecordError("the case prints outside of its calls")

    outcomes: list[dict[str, object]] = [
        {**_loads(report), "output": output}
        for report, output in zip(reports[1:], printed[1:-1], strict=True)
    ]
    if trapped:
        outcomes.append({"trap": True})
    if len(outcomes) != count:
        raise RecordError(f"{len(outcomes)} of {count} calls ran:\n{_errors(done)}")
    return outcomes


def _loads(text: str) -> Any:
    """Parse JSON, keeping the sign of the negative zero Swift writes as `-0`."""
    return json.loads(text, parse_int=lambda n: -0.0 if n == "-0" else int(n))


def _plan(case: pathlib.Path) -> Any:
    name = case.name.removesuffix(".swift")
    return _loads(case.with_name(f"{name}.calls.json").read_text(encoding="utf-8"))


def _driver(plan: Any, source: str) -> str:
    actor = plan["actor"]
    arguments = [_labelled(k, _decoded(v)) for k, v in plan.get("init", {}).items()]
    arguments.append("actorSystem: .init()")
    # Calls live in an extension so that nested types and the actor's own
    # generic parameters mean what they mean in the method's signature.
    lines = [_SUPPORT, f"extension {actor} {{"]
    for index, call in enumerate(plan["calls"]):
        lines.append(f"    fileprivate nonisolated func _call{index}() async throws {{")
        lines.extend(f"        {line}" for line in _call(call, actor, source))
        lines.append("    }")
    lines += [
        "}",
        "@main private enum _Main {",
        "    static func main() async throws {",
        f"        let actor = try await {actor}({', '.join(arguments)})",
        '        _Driver.report("{}")',
        *(
            f"        do {{ try await actor._call{index}() }} catch {{ _Driver.threw(error) }}"
            for index in range(len(plan["calls"]))
        ),
        "        Swift.withExtendedLifetime(actor) { _Driver.finish() }",
        "    }",
        "}",
    ]
    return "\n".join(lines) + "\n"


def _call(call: Any, actor: str, source: str) -> list[str]:
    """Swift statements that make one call and report its result."""
    target = call["target"]
    name, parenthesis, rest = target.partition("(")
    labels = rest.removesuffix(")").split(":")[:-1]
    values = [_decoded(value) for value in call.get("args", [])]
    if len(values) > len(labels):
        raise RecordError(f"too many arguments for {target}")

    types = call.get("types", {})
    annotation = ""
    if types:
        # Swift has no syntax for binding a function's generic parameters, so
        # they become local aliases and the signature's types are spelled out.
        signature = _signature(target, actor, source)
        typed = zip(values, signature.parameters, strict=False)
        values = [f"{value} as {spelling}" for value, spelling in typed]
        annotation = f": {signature.result}"

    arguments = ", ".join(map(_labelled, labels, values))
    member = f"`{name}`({arguments})" if parenthesis else f"`{name}`"
    return [
        *(f"typealias {alias} = {spelling}" for alias, spelling in types.items()),
        f"let value{annotation} = try await self.{member}",
        "_Driver.returned(value)",
    ]


def _labelled(label: str, value: str) -> str:
    return value if label == "_" else f"{label}: {value}"


def _decoded(value: object) -> str:
    # The inner text is printable ASCII, so its JSON quoting is a Swift literal.
    return f"_Driver.decode({json.dumps(json.dumps(value, allow_nan=False))})"


def _signature(target: str, actor: str, source: str) -> _Signature:
    """The generic method called `target`, preferably the one `actor` declares."""
    found = [each for each in _generic_methods(source) if each.target == target]
    if not found:
        raise RecordError(f"no generic distributed method {target}")
    owner = actor.partition("<")[0]
    return next((each for each in found if each.owner == owner), found[0])


def _generic_methods(source: str) -> Iterator[_Signature]:
    source = re.sub(r'"(?:\\.|[^"\\\n])*"|//.*|/\*(?s:.*?)\*/', " ", source)
    for match in re.finditer(r"\bdistributed\s+(?:\w+\s+)?func\s+(\w+)\s*<", source):
        owners = re.findall(r"\b(?:actor|extension|protocol)\s+(\w+)", source[: match.start()])
        _, rest = _items(source[match.end() :])
        parameters, rest = _items(rest.partition("(")[2])
        labels = "".join(re.split(r"[\s:]", each)[0] + ":" for each in parameters)
        result = re.split(r"\bwhere\b|[{}]", rest)[0].partition("->")[2].strip()
        yield _Signature(
            owner=owners[-1],
            target=f"{match[1]}({labels})",
            parameters=[each.partition(":")[2].partition("=")[0].strip() for each in parameters],
            result=result or "Swift.Void",
        )


def _items(text: str) -> tuple[list[str], str]:
    """Split a bracketed list whose opening bracket is already consumed.

    Returns the comma-separated items and the text after the closing bracket.
    """
    items: list[str] = []
    depth = start = 0
    for token in re.finditer(r"->|\.\.<|\s[<>]+=?\s|[][()<>,]", text):
        if token[0] in ("(", "[", "<"):
            depth += 1
        elif token[0] in (")", "]", ">") and depth > 0:
            depth -= 1
        elif token[0] in (")", ">", ",") and depth == 0:
            if item := text[start : token.start()].strip():
                items.append(item)
            start = token.end()
            if token[0] != ",":
                break
    return items, text[start:]
