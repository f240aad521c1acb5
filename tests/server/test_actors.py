import pytest
from support.editor import start_editor
from support.sources import BANK, DEPOSIT_IN_APP, manifest

pytestmark = pytest.mark.asyncio(loop_scope="session")

OTHERS = """import Distributed
import App
enum Shop { distributed actor Idle { typealias ActorSystem = LocalTestingDistributedActorSystem } }
protocol Greeter: DistributedActor { /* 😀 */ distributed func greet() }
extension DistributedActor { distributed func ping() {} }
"""


async def test_the_whole_workspace_is_listed_with_what_the_lenses_would_send(tmp_path):
    files = {"App/Bank": BANK, "Other/Others": OTHERS, "Plain/Plain": "// not distributed"}
    for name, text in files.items():
        (tmp_path / "Sources" / name).parent.mkdir(parents=True)
        (tmp_path / f"Sources/{name}.swift").write_text(text)
    targets = (f'.target(name: "{name}")' for name in ("App", "Other", "Plain"))
    (tmp_path / "Package.swift").write_text(manifest(", ".join(targets)))
    async with start_editor(root=tmp_path, views=True) as editor:
        app, other = (await editor.execute("actorlens.actors"))["modules"]
        [bank] = app["actors"]
        lenses = await editor.lenses(bank["uri"])
    deposit = bank["targets"][0]
    assert (app["name"], bank["name"], deposit["name"]) == ("App", "Bank", "deposit(_:note:)")
    assert deposit["identifier"] == DEPOSIT_IN_APP
    assert [deposit["run"], deposit["layout"]] == [each.command.arguments[0] for each in lenses[:2]]
    extended, greeter, idle = other["actors"]
    assert (extended["name"], extended["range"]["start"]["line"]) == ("DistributedActor", 4)
    assert (idle["name"], idle["targets"]) == ("Shop.Idle", [])
    [greet] = greeter["targets"]
    assert (greet["run"], greet["range"]["start"]) == (None, {"line": 3, "character": 63})


async def test_opening_a_file_moves_no_row(tmp_path):
    paths = [tmp_path / name / "Sources/App/Bank.swift" for name in ("one", "two")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text(BANK)
        (path.parents[2] / "Package.swift").write_text(manifest('.target(name: "App")'))
    async with start_editor(root=tmp_path) as editor:
        for path in paths:
            uri = editor.open(path, BANK)
            modules = (await editor.execute("actorlens.actors"))["modules"]
            assert [each["actors"][0]["uri"] for each in modules] == [p.as_uri() for p in paths]
            editor.close(uri)
