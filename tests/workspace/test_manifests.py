"""What is read from a manifest without running it."""

import pytest
from support.sources import manifest

from actorlens_server.workspace.manifests import choose_manifest, read_manifest


def targets(text, platform="linux"):
    return {each.name: each for each in read_manifest(text, platform).targets}


def test_constants_are_followed_through_sums_interpolation_and_appends():
    found = targets("""
        let name = "Core", base: String = "lib/"
        var skipped = ["Old"] + computed()
        skipped.append("Older")
        skipped += ["Oldest"]
        let all = [Target.target(name: name + "Kit", path: "\\(base)\\(name)", exclude: skipped)]
        """)
    assert found["CoreKit"].path == "lib/Core"
    assert found["CoreKit"].exclude == ("Old", "Older", "Oldest")


def test_a_parameter_hides_a_constant():
    text = """
        let name = "Outer"
        func make(name: String) -> Target { .target(name: name) }
        let others = ["A"].map { name in Target.target(name: name) }
        """
    assert targets(text) == {}


def test_sources_that_are_partly_computed_stand_for_the_whole_folder():
    assert targets(manifest('.target(name: "A", sources: ["One"] + more())'))["A"].sources == ()


def test_products_and_mentions_declare_no_target():
    text = manifest(
        '.target(name: "A", path: "a")',
        '.target(name: "B", dependencies: [.target(name: "A")],'
        ' plugins: [.plugin(name: "Far", package: "far")])',
    )
    found = targets(text + 'let product = Product.plugin(name: "P", targets: ["B"])')
    assert {name: each.path for name, each in found.items()} == {"A": "a", "B": None}


@pytest.mark.parametrize(("platform", "extra"), [("linux", "SERVER"), ("ios", "PHONE")])
def test_defines_follow_their_conditions(platform, extra):
    text = """
        let shared: [SwiftSetting] = [.define("EVERY")]
        let package = Package(name: "P", targets: [.target(name: "A",
            cSettings: [.define("IN_C")],
            swiftSettings: [.define("OWN"), .unsafeFlags(["-D", "FLAG"]),
                .define("SERVER", .when(platforms: [.linux])),
                .define("PHONE", .when(platforms: [.iOS, .watchOS])),
                .define("FAST", .when(configuration: .release))])])
        for target in package.targets { target.swiftSettings? += shared }
        """
    assert targets(text, platform)["A"].defines == {"EVERY", "OWN", "FLAG", extra}


def test_the_active_branch_decides_between_two_declarations():
    text = (
        '#if os(Linux)\nlet t: Target = .target(name: "A", path: "linux")\n'
        '#else\nlet t: Target = .target(name: "A", path: "other")\n#endif'
    )
    assert [targets(text, each)["A"].path for each in ("linux", "macos")] == ["linux", "other"]


@pytest.mark.parametrize(
    ("versions", "chosen"),
    [
        ({"": "5.9", "@swift-6.0": "6.0", "@swift-6": "6.0"}, "@swift-6.0"),
        ({"": "6.0", "@swift-5.9": "5.9"}, ""),
        ({"": "6.2", "@swift-5.8": "5.8", "@swift-5.10": "5.10"}, "@swift-5.10"),
        ({"": "6.2"}, ""),
    ],
)
def test_the_manifest_for_the_modelled_compiler_is_chosen(versions, chosen):
    texts = {
        f"Package{k}.swift": f"// swift-tools-version:{v}\n// {k}" for k, v in versions.items()
    }
    assert choose_manifest(texts) == texts[f"Package{chosen}.swift"]


def test_constants_that_double_are_given_up():
    doubling = "".join(f"let a{n + 1} = a{n} + a{n}\n" for n in range(80))
    text = f'let a0 = "x"\n{doubling}' + manifest('.target(name: "A", path: a80)')
    assert targets(text)["A"].path is None


def test_a_target_is_built_with_its_settings_and_can_import_its_dependencies(write, module_of):
    declared = (
        '.target(name: "App", dependencies: [.product(name: "NIO", package: "nio"),'
        ' .product(name: "Mac", package: "mac", condition: .when(platforms: [.macOS]))],'
        ' swiftSettings: [.define("OWN")])'
    )
    write("Package.swift", manifest(declared))
    write("Sources/Sibling/S.swift", "")
    conditions = (
        "OWN && DEBUG && SWIFT_PACKAGE && swift(<6) && canImport(NIO) && canImport(Sibling)"
    )
    app = write(
        "Sources/App/A.swift", f"#if {conditions} && !canImport(Mac)\nstruct Yes {{}}\n#endif"
    )
    assert module_of(app)[0].declarations["Yes"]
    assert not module_of(app, "macos")[0].declarations["Yes"]
