"""Other packages are read when imported, and what is absent stays unknown."""

import shutil
from pathlib import Path

import pytest
from support.sources import CODING_EXTENSION, ORDER, PLACE, actor, manifest

from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.semantics.scopes import why_incomplete
from actorlens_analysis.semantics.targets import targets_in
from actorlens_server.workspace.checking import diagnostics_of
from actorlens_server.workspace.targets import Found
from actorlens_server.workspace.workspace import Workspace

UNSERIALIZABLE = ["unserializable-parameter"]
INOUT = "distributed func add(_ n: inout Int) {}"


def depending_on(*paths):
    listed = ", ".join(f'.package(path: "{path}")' for path in paths)
    return f'let package = Package(name: "P", dependencies: [{listed}])'


@pytest.mark.parametrize(
    "folder",
    [
        "models",
        "app/.build/checkouts/models",
        "app/.build/index-build/checkouts/models",
        "app/.build/registry/downloads/scope/models/1.0.0",
        "app/Packages/models",
    ],
)
def test_a_dependency_is_followed_as_it_appears_changes_and_vanishes(write, codes, folder):
    write("app/Package.swift", depending_on("../models"))
    shop = write("app/Sources/App/Shop.swift", "import Models\n" + actor(PLACE))
    assert codes(shop) == []
    root = write(f"{folder}/Package.swift", manifest()).parent
    write(f"{folder}/Sources/Models/Order.swift", "public struct Order {}")
    assert codes(shop) == UNSERIALIZABLE
    write(f"{folder}/Sources/Models/Coding.swift", CODING_EXTENSION)
    assert codes(shop) == []
    write(f"{folder}/Package.swift", manifest('.target(name: "Models", exclude: ["Coding.swift"])'))
    assert codes(shop) == UNSERIALIZABLE
    shutil.rmtree(root)
    assert codes(shop) == []


def test_exports_are_followed_through_packages_and_the_rest_is_not_read(write, workspace, codes):
    write("app/Package.swift", depending_on("../kit"))
    write("kit/Package.swift", depending_on("../models", "../app"))
    write("models/Package.swift", manifest())
    shop = write("app/Sources/App/Shop.swift", "import Kit\n" + actor(PLACE))
    write("kit/Sources/Kit/Kit.swift", "@_exported import Models")
    write("kit/Sources/Unused/Unused.swift", "")
    write("models/Sources/Models/Order.swift", "public struct Order {}")
    assert codes(shop) == UNSERIALIZABLE
    read = [Path(each).name for each in workspace.analyse(shop).program.files]
    assert read == ["Shop.swift", "Kit.swift", "Order.swift"]
    assert [each.module for each in workspace.sources_for(shop)] == ["App", "Kit", "Models"]


def test_a_checkout_is_reported_on_and_edited_only_as_a_root(write, workspace, codes):
    write("Package.swift", manifest())
    root = write(".build/checkouts/models/Package.swift", manifest()).parent
    inside = write(
        root / "Sources/Models/A.swift", "public struct Order {}\n" + actor(INOUT, name="A")
    )
    shop = write("Sources/App/Shop.swift", "import Models\n" + actor(PLACE))
    assert codes(inside) == []
    [found] = diagnostics_of(workspace, workspace.analyse(shop), ())
    assert found.fixes == ()
    assert workspace.may_depend_on(inside)
    assert not workspace.may_depend_on(root.parents[1] / "debug/Generated.swift")
    workspace.membership.roots.append(root)
    assert codes(inside) == ["inout-parameter"]


@pytest.mark.parametrize(
    ("plugin", "sibling", "reason"),
    [
        ("OpenAPIGenerator", b"", None),
        ("Sourcery", b"", "the plugin 'Sourcery' may generate sources"),
        ("SwiftLintPlugin", b"\xe9", "B.swift cannot be read"),
    ],
)
def test_a_target_says_why_it_may_be_incomplete(write, workspace, plugin, sibling, reason):
    plugins = f'[.plugin(name: "{plugin}", package: "p")]'
    write("Package.swift", manifest(f'.target(name: "App", plugins: {plugins})'))
    write("Sources/App/B.swift", sibling)
    analysed = workspace.analyse(write("Sources/App/A.swift", ""))
    assert why_incomplete(analysed.program, analysed.file.module) == reason


@pytest.mark.parametrize(
    ("name", "text", "is_incomplete"),
    [
        ("app/actors/deep/B.swift", CODING_EXTENSION, True),
        ("app/setup/B.swift", "typealias DefaultDistributedActorSystem = Ours", True),
        ("app/setup/B.swift", "extension Invoice: Codable {}", False),
        ("app/other/B.swift", ORDER + CODING_EXTENSION, False),
    ],
)
def test_a_lone_file_is_incomplete_where_a_file_nearby_could_matter(
    write, name, text, is_incomplete
):
    write(".git/HEAD", "")
    write(name, text)
    analysed = Workspace().analyse(write("app/actors/A.swift", ORDER + "distributed actor A {}"))
    assert bool(why_incomplete(analysed.program, analysed.file.module)) == is_incomplete


CLUSTERED = """import DistributedCluster
struct Order {}
distributed actor Shop: LifecycleWatch {
    func terminated(actor id: ActorID) async {}
    distributed func track(_ id: ID, outcome: Result<Int, Never>, node: Cluster.Node) {}
    distributed func place(_ order: Order) {}
}
"""


def test_what_is_known_of_cluster_system_decides_errors_but_no_layout(write, workspace, codes):
    shop = write("Shop.swift", CLUSTERED)
    assert codes(shop) == UNSERIALIZABLE
    analysed = workspace.analyse(shop)
    track = targets_in(analysed.program, analysed.file)[0]
    identity, _, node = accessor_plan(analysed.program, track).parameters
    for each in (identity, node):
        assert each.layout is None
        assert "the source of 'DistributedCluster' is not available" in each.reason
    assert [each.module for each in workspace.sources_for(shop)] == ["main"]


def test_the_real_cluster_module_replaces_what_is_known_of_it(write, codes):
    write("Package.swift", manifest())
    shop = write("Sources/App/Shop.swift", CLUSTERED)
    assert codes(shop) == UNSERIALIZABLE
    real = write("Sources/DistributedCluster/A.swift", "@_exported import Unread")
    assert codes(shop) == []
    real.unlink()
    assert codes(shop) == UNSERIALIZABLE


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("import Far\nextension Far.Shop { distributed func f(_ a: Int8) {} }", "Far.Shop.f(_:)"),
        (
            "import Distributed\nfunc test(_: inout Int) {\ndistributed actor Shop {\n"
            "distributed func f(_ a: Int8) {}\n}\n}",
            "Shop.f(_:)",
        ),
    ],
)
def test_a_method_is_listed_though_its_actor_cannot_be_named(write, workspace, text, name):
    analysed = workspace.analyse(write("A.swift", text))
    [target] = targets_in(analysed.program, analysed.file)
    plan = accessor_plan(analysed.program, target)
    assert (target.name, plan.buffer_size, plan.identifier) == (name, 1, None)
    assert Found(analysed, target).sample_call()["calls"][0]["args"] == [1]
