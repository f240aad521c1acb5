"""What a `Package.swift` states. It is parsed, and never run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from actorlens_analysis.semantics.builds import COMPILER_VERSION, Build
from actorlens_analysis.semantics.conditions import active_clause
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file
from actorlens_analysis.syntax.walk import descendants
from actorlens_server.workspace.constants import Call, Constants, Value, calls, elements, strings

_TARGET_KINDS = ("target", "executableTarget", "testTarget", "macro", "plugin")
_MENTION = {"name", "condition"}
# These write no sources, or only types of their own.
_HARMLESS_PLUGIN = re.compile("lint|format|docc|openapi|protobuf", re.IGNORECASE)
# What `#if swift(...)` sees in each language mode of the compiler that is modelled.
LANGUAGE_VERSIONS = {"4": (4, 1, 50), "4.2": (4, 2), "5": (5, 10), "6": COMPILER_VERSION}


@dataclass(frozen=True, slots=True)
class DeclaredTarget:
    name: str
    kind: str
    path: str | None
    sources: tuple[str, ...]
    exclude: tuple[str, ...]
    dependencies: frozenset[str]
    defines: frozenset[str]
    language_version: tuple[int, ...] | None
    generator: str | None  # a plugin whose sources may extend the target's own types


@dataclass(frozen=True, slots=True)
class Manifest:
    targets: tuple[DeclaredTarget, ...]
    local_packages: tuple[str, ...]
    language_version: tuple[int, ...]


def choose_manifest(texts: dict[str, str]) -> str:
    """The text that SwiftPM would read, among `Package.swift` and its versioned forms."""
    for length in (3, 2, 1):
        name = f"Package@swift-{'.'.join(map(str, COMPILER_VERSION[:length]))}.swift"
        if name in texts:
            return texts[name]
    usual = texts.get("Package.swift", "")
    usable = [text for text in (usual, *texts.values()) if _tools_version(text) <= COMPILER_VERSION]
    return max(usable, key=_tools_version, default=usual)


def _tools_version(text: str) -> tuple[int, ...]:
    stated = re.search(r"swift-tools-version\s*:\s*(\d{1,4}(\.\d{1,4})*)", text, re.IGNORECASE)
    return tuple(map(int, stated[1].split("."))) if stated else COMPILER_VERSION[:1]


@lru_cache(maxsize=512)
def read_manifest(text: str, platform: str) -> Manifest:
    mode = LANGUAGE_VERSIONS["6" if _tools_version(text) >= (6,) else "5"]
    constants = Constants()
    targets: dict[str, DeclaredTarget] = {}
    local_packages: dict[str, None] = {}
    common: set[str] = set()
    for statement, is_active in _statements(parse_file(text).members, Build(platform), True):
        values = list(constants.values_in(statement))
        for call in (each for each in values if isinstance(each, Call)):
            given = call.arguments
            if call.name == "package" and isinstance(path := given.get("path"), str):
                local_packages[path] = None
            elif call.name == "Package":
                modes = given.get("swiftLanguageModes") or given.get("swiftLanguageVersions")
                mode = max(filter(None, map(_language, elements(modes))), default=mode)
            elif target := _target(call, platform):
                # `.target(name:)` is also how one target names another as its dependency.
                is_declaration = is_active and not given.keys() <= _MENTION
                if is_declaration or target.name not in targets:
                    targets[target.name] = target
        if is_active:
            for assignment in _settings_for_all(statement):
                common.update(_defines_among(constants.values_in(assignment), platform))
            constants.take(statement)
    declared = (replace(each, defines=each.defines | common) for each in targets.values())
    return Manifest(tuple(declared), tuple(local_packages), mode)


def _statements(
    members: Iterable[object], build: Build, is_active: bool
) -> Iterator[tuple[tree.Node, bool]]:
    """Inactive ones too: another platform's target is still a module."""
    for member in members:
        if isinstance(member, tree.Placed):
            yield member.node, is_active
        elif isinstance(member, tree.IfConfig):
            active = active_clause(member, build)
            for clause in member.clauses:
                yield from _statements(clause.items, build, is_active and clause is active)


def _target(call: Call, platform: str) -> DeclaredTarget | None:
    given = call.arguments
    name, path = given.get("name"), given.get("path")
    is_product = "package" in given or "targets" in given
    if call.name not in _TARGET_KINDS or not isinstance(name, str) or is_product:
        return None
    settings = [each for each in calls(given.get("swiftSettings")) if _applies(each, platform)]
    modes = (_language(s.arguments.get("0")) for s in settings if s.name == "swiftLanguageMode")
    plugins = _names(given.get("plugins"), platform)
    sources = given.get("sources")
    return DeclaredTarget(
        name,
        call.name,
        path if isinstance(path, str) else None,
        () if None in elements(sources) else strings(sources),
        strings(given.get("exclude")),
        frozenset(_names(given.get("dependencies"), platform)),
        frozenset(_defines_among(settings, platform)),
        next(modes, None),
        next((each for each in plugins if not _HARMLESS_PLUGIN.search(each)), None),
    )


def _names(listed: Value, platform: str) -> tuple[str, ...]:
    named = (each.arguments.get("name") for each in calls(listed) if _applies(each, platform))
    return strings((*elements(listed), *named))


def _applies(call: Call, platform: str) -> bool:
    """To a debug build with no traits enabled."""
    for condition in calls(tuple(call.arguments.values())):
        if condition.name == "when":
            given = condition.arguments
            platforms = [each.name.lower() for each in calls(given.get("platforms"))]
            is_release = given.get("configuration") == Call("release", {})
            return (
                not is_release and "traits" not in given and platform in (platforms or [platform])
            )
    return True


def _defines_among(values: Iterable[Value], platform: str) -> Iterator[str]:
    for value in values:
        for setting in calls(value if isinstance(value, tuple) else (value,)):
            first = setting.arguments.get("0")
            if setting.name == "define" and isinstance(first, str) and _applies(setting, platform):
                yield first
            elif setting.name == "unsafeFlags" and _applies(setting, platform):
                yield from re.findall(r"(?:^| )-D ?(\w+)", " ".join(strings(first)))


def _settings_for_all(statement: tree.Node) -> Iterator[tree.Node]:
    """The loops and `map`s by which a manifest gives every target the same settings."""
    if not isinstance(statement, tree.ForStmt | tree.VariableDecl):
        return
    for node in descendants(statement):
        if isinstance(node, tree.ForStmt | tree.ClosureExpr):
            members = (each for each in descendants(node) if isinstance(each, tree.MemberExpr))
            if any(each.name.text == "swiftSettings" for each in members):
                yield node


def _language(mode: Value) -> tuple[int, ...] | None:
    if not isinstance(mode, Call):
        return None
    written = mode.arguments.get("0") or mode.name.removeprefix("v").replace("_", ".")
    return LANGUAGE_VERSIONS.get(written) if isinstance(written, str) else None
