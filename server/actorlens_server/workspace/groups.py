"""Modules that may import each other. Names are unique within a group, and only there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.semantics.program import LIBRARY_MODULES
from actorlens_server.workspace import disk
from actorlens_server.workspace.packages import Package


@dataclass(frozen=True, slots=True)
class ModulePlan:
    files: frozenset[Path]
    build: Build
    incomplete: str | None = None  # why it may have other files too
    is_test: bool = False


@dataclass(slots=True)
class Group:
    identity: object  # equal for as long as one analysis can go on serving the group
    # A module's folders are walked only once something imports it.
    planners: dict[str, Callable[[], ModulePlan]]
    is_name_assumed: bool = False
    local_packages: tuple[Path, ...] = ()  # its own first, for a group that SwiftPM can build
    _plans: dict[str, ModulePlan] = field(default_factory=dict)

    def plan(self, module: str) -> ModulePlan | None:
        if module not in self._plans and module in self.planners:
            self._plans[module] = self.planners[module]()
        return self._plans.get(module)


def package_group(
    packages: Sequence[Package],
    package_at: Callable[[Path], Package | None],
    unsaved: Callable[[Package], Iterable[Path]],
) -> Group:
    """The modules of the first package, and the libraries of the others and their dependencies."""
    own = packages[0]
    owners = {target.module: (own, target) for target in own.targets}
    reached = list(_with_dependencies(packages, package_at))
    for package in reached:
        for target in package.targets:
            if target.is_library and target.module not in LIBRARY_MODULES:
                owners.setdefault(target.module, (package, target))

    def plan(module: str) -> ModulePlan:
        package, target = owners[module]
        files = {
            *package.files_of(target),
            *(p for p in unsaved(package) if package.target_of(p) is target),
        }
        build = replace(target.build, modules=target.build.modules.union(owners))
        return ModulePlan(frozenset(files), build, target.incomplete, target.is_test)

    local = tuple(each.root for each in reached if not disk.checkout_owner(each.root))
    planners: dict[str, Callable[[], ModulePlan]] = {e: partial(plan, e) for e in owners}
    return Group(own.root, planners, local_packages=local if disk.is_package(own.root) else ())


def _with_dependencies(
    packages: Sequence[Package], package_at: Callable[[Path], Package | None]
) -> Iterator[Package]:
    """Nearest first. A local package overrides a checkout, as it does in SwiftPM."""
    found = {each.root.resolve(): each for each in packages}
    local = list(packages)
    for package in local:
        for root in package.local_packages:
            if root.resolve() not in found and (dependency := package_at(root)):
                found[root.resolve()] = dependency
                local.append(dependency)
    yield from local
    for package in local:
        yield from filter(None, map(package_at, disk.checkouts_of(package.root)))
