"""An Xcode project says which files each target compiles."""

import pytest
from support.sources import PLACE, actor, manifest

PROJECT = """// !$*UTF8*$!
{ rootObject = P; objects = {
  P = { mainGroup = G; targets = (APP, TOOL); buildConfigurationList = PL; };
  G = { sourceTree = "<group>"; children = (SYNC, OLD, PACKAGE); };
  SYNC = { path = "My App"; sourceTree = "<group>"; exceptions = (X1, X2); };
  X1 = { target = APP; membershipExceptions = (Tool.swift); };
  X2 = { target = TOOL; membershipExceptions = (Tool.swift); };
  OLD = { path = Common; sourceTree = "<group>"; children = (SHARED); };
  SHARED /* Shared.swift */ = { path = Shared.swift; sourceTree = "<group>"; };
  PACKAGE = { path = ../Models; sourceTree = SOURCE_ROOT; };
  PHASE = { isa = PBXSourcesBuildPhase; files = (BUILT); };
  BUILT = { fileRef = SHARED; };
  APP = { name = "My App"; buildPhases = (PHASE); fileSystemSynchronizedGroups = (SYNC); };
  TOOL = { name = tool; buildPhases = (PHASE); buildConfigurationList = TL; };
  PL = { buildConfigurations = (RELEASE, PD); };
  TL = { buildConfigurations = (TD); };
  RELEASE = { name = Release; buildSettings = { }; };
  PD = { name = Debug; buildSettings = { SWIFT_ACTIVE_COMPILATION_CONDITIONS = DEBUG; }; };
  TD = { name = Debug; buildSettings = { PRODUCT_NAME = "$(TARGET_NAME)-cli";
    SWIFT_ACTIVE_COMPILATION_CONDITIONS = "$(inherited) TOOL"; }; };
}; }
"""


@pytest.fixture
def game(write):
    write("Game/Game.xcodeproj/project.pbxproj", PROJECT)
    write("Game/Common/Shared.swift", "")
    write("Game/My App/Tool.swift", "import My_App")
    return write("Game/My App/Views/Main.swift", "").parents[2]


def test_targets_have_their_own_files_names_and_conditions(game, module_of):
    app, files = module_of(game / "My App/Views/Main.swift")
    assert (app.name, files) == ("My_App", ["Main.swift", "Shared.swift"])
    assert (app.build.defines, app.incomplete) == ({"DEBUG"}, None)
    tool, files = module_of(game / "My App/Tool.swift")
    assert (tool.name, files) == ("tool_cli", ["Shared.swift", "Tool.swift"])
    assert tool.build.defines == {"DEBUG", "TOOL"}


def test_the_module_setting_overrides_the_name(game, workspace, module_of):
    workspace.membership.loose_module = "Named"
    assert module_of(game / "Common/Shared.swift")[0].name == "Named"


def test_a_missing_file_leaves_its_target_incomplete(game, module_of):
    (game / "Common/Shared.swift").unlink()
    module, _ = module_of(game / "My App/Tool.swift")
    assert module.incomplete == "Game.xcodeproj names Shared.swift, which is missing"


def test_a_local_package_is_read(game, write, codes):
    write("Models/Package.swift", manifest())
    write("Models/Sources/Models/Order.swift", "public struct Order {}")
    shop = write(game / "My App/Shop.swift", "import Models\n" + actor(PLACE))
    assert codes(shop) == ["unserializable-parameter"]


@pytest.mark.parametrize("text", [PROJECT[:300], "{ objects = { }; }", b"\xff"])
def test_a_broken_project_leaves_the_folders_to_go_by(game, write, module_of, text):
    write("Game/Game.xcodeproj/project.pbxproj", text)
    module, files = module_of(game / "My App/Tool.swift")
    assert (module.name, files) == ("My_App", ["Main.swift", "Shared.swift", "Tool.swift"])
