"""The targets of an Xcode project, from its `project.pbxproj`, in their Debug configuration.

Xcode lets targets share files, so each is given as a package of its own.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from openstep_parser import OpenStepDecoder

from actorlens_analysis.semantics.builds import Build
from actorlens_server.workspace import disk
from actorlens_server.workspace.manifests import LANGUAGE_VERSIONS
from actorlens_server.workspace.packages import Package, PackageTarget, module_name
from actorlens_server.workspace.texts import Texts

_Object = dict[str, Any]


def read_project(bundle: Path, texts: Texts, build: Build) -> list[Package]:
    """Nothing where the project cannot be read, as in the middle of a merge."""
    text = texts.get(bundle / "project.pbxproj")
    try:
        return list(_Project(bundle, _parse(text), build).packages())
    except Exception:  # the parser raises no narrower kind, and any key may be missing
        return []


_parse = lru_cache(maxsize=32)(OpenStepDecoder.ParseFromString)


class _Project:
    def __init__(self, bundle: Path, content: _Object, build: Build) -> None:
        self._bundle = bundle
        self._build = build
        self._objects: dict[str, _Object] = content["objects"]
        self._root = self._objects[content["rootObject"]]
        self._folder = disk.absolute(bundle.parent / self._root.get("projectDirPath", ""))
        self._paths: dict[str, Path] = {}
        self._place(self._root["mainGroup"], self._folder)

    def packages(self) -> Iterator[Package]:
        references = self._listed(self._root, "packageReferences")
        named = (
            self._folder / each["relativePath"] for each in references if "relativePath" in each
        )
        others = (path for path in self._paths.values() if path.suffix != ".swift")
        local = list(filter(disk.is_package, (*map(disk.absolute, named), *others)))
        for key in self._root["targets"]:
            yield Package(self._bundle / key, [self._target(key)], local)

    def _listed(self, holder: _Object, key: str) -> list[_Object]:
        return [self._objects[each] for each in holder.get(key, ()) if each in self._objects]

    def _place(self, key: str, parent: Path) -> None:
        item = self._objects.get(key, {})
        bases = {"<group>": parent, "<absolute>": parent, "SOURCE_ROOT": self._folder}
        if key not in self._paths and (base := bases.get(item.get("sourceTree", ""))):
            self._paths[key] = disk.absolute(base / item.get("path", ""))
            for child in item.get("children", ()):
                self._place(child, self._paths[key])

    def _target(self, key: str) -> PackageTarget:
        target = self._objects[key]
        sources, excluded = self._synchronized(key)
        incomplete = None
        for reference in self._compiled(target):
            path = self._paths.get(reference)
            if path is not None and os.path.isfile(path):  # noqa: PTH113
                sources.append(path)
            else:
                name = Path(self._objects[reference]["path"]).name
                incomplete = f"{self._bundle.name} names {name}, which is missing"
        shared, own = self._settings(self._root), self._settings(target)
        settings = shared | own
        name = settings.get("PRODUCT_MODULE_NAME") or settings.get("PRODUCT_NAME", "$(TARGET_NAME)")
        name = re.sub(r"\$[({]TARGET_NAME(:\w+)?[)}]", lambda _: target["name"], name)
        products = self._listed(target, "packageProductDependencies")
        mode = settings.get("SWIFT_VERSION", "").removesuffix(".0")
        build = Build(
            self._build.platform,
            self._build.defines | _conditions(own, _conditions(shared, frozenset())),
            frozenset(module_name(each["productName"]) for each in products),
            LANGUAGE_VERSIONS.get(mode, self._build.language_version),
        )
        return PackageTarget(
            module_name(target["name"] if "$" in name else name),
            tuple(sources),
            build,
            tuple(excluded),
            incomplete=incomplete,
            is_name_assumed="$" in name,
            is_test="-test" in target.get("productType", ""),
        )

    def _compiled(self, target: _Object) -> Iterator[str]:
        for phase in self._listed(target, "buildPhases"):
            for each in self._listed(phase, "files") if "Sources" in phase["isa"] else ():
                if (
                    self._objects.get(each.get("fileRef", ""), {})
                    .get("path", "")
                    .endswith(".swift")
                ):
                    yield each["fileRef"]

    def _synchronized(self, target: str) -> tuple[list[Path], list[Path]]:
        """A folder's exceptions leave the targets that have the folder, and join the others."""
        owned = self._objects[target].get("fileSystemSynchronizedGroups", ())
        sources = [self._paths[key] for key in owned if key in self._paths]
        excluded: list[Path] = []
        for key, folder in self._paths.items():
            for each in self._listed(self._objects[key], "exceptions"):
                if each.get("target") == target:
                    names = each.get("membershipExceptions", ())
                    (excluded if key in owned else sources).extend(folder / n for n in names)
        return sources, excluded

    def _settings(self, holder: _Object) -> _Object:
        listing = self._objects.get(holder.get("buildConfigurationList", ""), {})
        configurations = self._listed(listing, "buildConfigurations")
        chosen = min(configurations, key=lambda each: each.get("name") != "Debug", default={})
        return dict(chosen.get("buildSettings", {}))


def _conditions(settings: _Object, inherited: frozenset[str]) -> frozenset[str]:
    written = settings.get("SWIFT_ACTIVE_COMPILATION_CONDITIONS", "$(inherited)")
    words = written.split() if isinstance(written, str) else written
    own = frozenset(word for word in words if word.isidentifier())
    return own | inherited if "$(inherited)" in words else own
