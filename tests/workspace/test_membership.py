"""Which module a file is in, and which files it sees."""

from pathlib import Path

import pytest
from support.sources import CODING_EXTENSION, manifest

from actorlens_server.workspace.workspace import Workspace


@pytest.fixture
def seen_by(tmp_path):
    def seen_by(name, roots=(tmp_path,)):
        place = Workspace(roots).membership.place_of(tmp_path / name)
        files = place.plan.files
        return place.module, sorted(path.relative_to(tmp_path).as_posix() for path in files)

    return seen_by


def test_a_target_is_its_folder_without_hidden_folders_or_inner_packages(write, seen_by):
    write("Package.swift", "let package = makePackage()")
    for name in ("A", "Deep/B", ".hidden/C", "Guide.docc/D", "Inner/Package", "Inner/E"):
        write(f"Sources/my-app/{name}.swift", "")
    write("Tests/AppTests/T.swift", "")
    assert seen_by("Sources/my-app/A.swift") == (
        "my_app",
        ["Sources/my-app/A.swift", "Sources/my-app/Deep/B.swift"],
    )
    assert seen_by("Tests/AppTests/T.swift") == ("AppTests", ["Tests/AppTests/T.swift"])


def test_literal_paths_sources_and_exclusions_are_believed(write, seen_by):
    targets = (
        '.target(name: "Core", path: "./lib/core", exclude: ["Old"])',
        '.executableTarget(name: "Client", path: "tools", sources: ["Client.swift"])',
        '.target(name: "Server", dependencies: [.target(name: "Core")], path: "tools",'
        ' sources: ["Server.swift"])',
    )
    write("Package.swift", manifest(*targets))
    for name in ("lib/core/A", "lib/core/Old/B", "tools/Client", "tools/Server"):
        write(f"{name}.swift", "")
    assert seen_by("lib/core/A.swift") == ("Core", ["lib/core/A.swift"])
    assert seen_by("tools/Client.swift") == ("Client", ["tools/Client.swift"])
    assert seen_by("tools/Server.swift") == ("Server", ["tools/Server.swift"])
    assert seen_by("lib/core/Old/B.swift") == ("main", ["lib/core/Old/B.swift"])


def test_a_lone_target_may_fill_the_sources_folder(write, seen_by):
    write("Package.swift", manifest('.executableTarget(name: "Tool")'))
    write("Sources/main.swift", "")
    write("Sources/Models/A.swift", "")
    assert seen_by("Sources/Models/A.swift") == (
        "Tool",
        ["Sources/Models/A.swift", "Sources/main.swift"],
    )


def test_a_lone_file_sees_its_siblings_but_no_further(write, seen_by):
    for name in ("app/A", "app/B", "app/deep/C", "D"):
        write(f"{name}.swift", "")
    assert seen_by("app/A.swift", roots=()) == ("main", ["app/A.swift", "app/B.swift"])


def test_a_given_folder_is_one_module(write, seen_by):
    names = ["Actors/A.swift", "B.swift", "Models/Deep/C.swift"]
    for index, name in enumerate(names):
        write(name, f"struct Type{index} {{}}\nprivate struct Helper {{}}")
    assert [seen_by(name) for name in names] == [("main", names)] * 3


def test_programs_side_by_side_share_only_the_files_that_clash_with_none(write, seen_by):
    write("One.swift", "struct Order {}")
    write("Two.swift", "struct Order {}")
    write("Coding.swift", CODING_EXTENSION)
    assert seen_by("One.swift") == ("main", ["Coding.swift", "One.swift"])
    assert seen_by("Two.swift") == ("main", ["Coding.swift", "Two.swift"])


def test_folders_that_clash_are_separate_modules(write, seen_by):
    for step in ("one", "two"):
        write(f"{step}/Models/Order.swift", "struct Order {}")
        write(f"{step}/Actors/Shop.swift", "actor Shop {}")
    assert seen_by("two/Actors/Shop.swift") == (
        "main",
        ["two/Actors/Shop.swift", "two/Models/Order.swift"],
    )


def test_types_under_a_condition_do_not_clash(write, seen_by):
    write("Linux.swift", "#if os(Linux)\nstruct Clock {}\n#endif")
    write("Mac.swift", "#if os(macOS)\nstruct Clock {}\n#endif")
    assert seen_by("Mac.swift") == ("main", ["Linux.swift", "Mac.swift"])


def test_an_xcode_project_gathers_the_folders_beside_it(write, seen_by):
    write("Game/Game.xcodeproj/project.pbxproj", "")
    for name in ("Game/My Game/Views/A", "Game/Shared/B", "Elsewhere/C"):
        write(f"{name}.swift", "")
    assert seen_by("Game/My Game/Views/A.swift", roots=()) == (
        "My_Game",
        ["Game/My Game/Views/A.swift", "Game/Shared/B.swift"],
    )


def test_a_loop_of_links_is_walked_once(write, seen_by, tmp_path):
    write("app/A.swift", "")
    (tmp_path / "app/again").symlink_to(tmp_path / "app")
    (tmp_path / "app/knot").symlink_to("knot")
    assert seen_by("app/A.swift") == ("main", ["app/A.swift"])


def test_only_imported_modules_are_read_and_an_edit_can_add_one(write):
    write("Package.swift", manifest())
    app = write("Sources/App/A.swift", "import Middle")
    write("Sources/Middle/M.swift", "import Base")
    write("Sources/Base/B.swift", "")
    write("Sources/Extra/E.swift", "")
    workspace = Workspace()

    def loaded():
        in_program = {Path(path).name for path in workspace.analyse(app).program.files}
        assert in_program == {Path(each.path).name for each in workspace.sources_for(app)}
        return in_program

    workspace.set_editor_text(app, "import Middle")
    assert loaded() == {"A.swift", "M.swift", "B.swift"}
    workspace.set_editor_text(app, "import Middle\nimport Extra")
    assert loaded() == {"A.swift", "M.swift", "B.swift", "E.swift"}


def test_typing_and_looking_at_the_disk_keep_the_analysis(write):
    path = write("A.swift", "struct A {}")
    sibling = write("B.swift", "struct B {}")
    workspace = Workspace()
    workspace.set_editor_text(path, "struct A {}")
    program, tree = workspace.analyse(path).program, workspace.analyse(sibling).file.tree
    workspace.set_editor_text(path, "struct Ab {}")
    workspace.refresh()
    assert workspace.analyse(path).program is program
    assert workspace.analyse(sibling).file.tree is tree


def test_renaming_a_type_ends_a_clash(write):
    path = write("A.swift", "struct B {}")
    write("B.swift", "struct B {}")
    workspace = Workspace()
    workspace.set_editor_text(path, "struct B {}")
    assert len(workspace.analyse(path).program.files) == 1
    workspace.set_editor_text(path, "struct A {}")
    assert len(workspace.analyse(path).program.files) == 2


def test_only_the_latest_analysis_outlasts_its_open_files(write):
    one, two, far = (write(f"{name}.swift", "") for name in ("app/One", "app/Two", "far/Far"))
    workspace = Workspace()

    def visit(path):
        workspace.set_editor_text(path, "")
        program = workspace.analyse(path).program
        workspace.close(path)
        return program

    first = visit(one)
    assert visit(two) is first
    visit(far)
    assert visit(one) is not first
