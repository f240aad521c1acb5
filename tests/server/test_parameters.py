import pytest
from support.sources import BANK, actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

CACHE = (
    actor(
        "distributed func put<T: Codable & Hashable>(_ key: Key, value: T, size: Size = .big) {}",
        name="Cache<Key: Codable>",
    )
    + "enum Size: Int64, Codable { case big = 9007199254740993 }\n"
)


def pick(entries, *keys):
    return [tuple(each[key] for key in keys) for each in entries]


async def test_parameters_describe_a_form(editor, tmp_path):
    [lens, *_] = await editor.lenses(editor.open(tmp_path / "Bank.swift", BANK))
    [sample] = lens.command.arguments
    form = await editor.execute("actorlens.parameters", sample)
    assert form["sample"] == {key: sample[key] for key in ("actor", "init", "calls")}
    assert (form["name"], form["result"]) == ("Bank.deposit(_:note:)", "Receipt")
    keys = ("name", "type", "has_default", "sample_text")
    assert pick(form["parameters"] + form["initializer"], *keys) == [
        ("amount", "Int32", False, "1"),
        ("note", "String", False, '"note"'),
        ("opening", "Int", False, "10"),
    ]
    assert form["parameters"][0]["shape"] == {"is": "Scalar", "kind": "integer", "type": "Int32"}


async def test_shapes_and_samples_follow_the_types_given(editor, tmp_path):
    uri = editor.open(tmp_path / "Cache.swift", CACHE)

    async def form(key, value):
        calls = [{"target": "put", "types": {"T": value}}]
        request = {"uri": uri, "actor": f"Cache<{key}>", "calls": calls}
        return await editor.execute("actorlens.parameters", request)

    bound = await form("String", "[Bool]")
    assert pick(bound["parameters"], "type", "concrete_type", "sample_text")[:2] == [
        ("Key", "String", '"key"'),
        ("T", "[Bool]", "[true]"),
    ]
    assert bound["parameters"][2]["definitions"] == {
        "Size": {"is": "Constants", "values": [{"name": "big", "text": "9007199254740993"}]}
    }
    assert bound["type_problems"] == {}

    wrong = await form("Nope", "[Int")
    assert "'Nope'" in wrong["type_problems"]["Self"]
    assert wrong["type_problems"]["T"] == "'[Int' is not a Swift type"
    assert pick(wrong["parameters"], "concrete_type")[:2] == [("Int",), ("Int",)]


async def test_a_parameter_of_a_protocols_type_is_a_choice_of_its_conformers(editor, tmp_path):
    text = actor(
        "init(store: any Store, actorSystem: ActorSystem) { self.actorSystem = actorSystem }",
        "distributed func open() {}",
    )
    text += "protocol Store {}\nstruct Disk: Store { let path: String }\nstruct Memory: Store {}\n"
    request = {"uri": editor.open(tmp_path / "Shop.swift", text), "calls": [{"target": "open"}]}
    [field] = (await editor.execute("actorlens.parameters", request))["initializer"]
    assert field["sample_text"] == '{"Memory": {}}'
    assert [
        (case["key"], [member["key"] for member in case["value"]["members"]])
        for case in field["shape"]["cases"]
    ] == [("Memory", []), ("Disk", ["path"])]


async def test_another_actor_starts_as_a_new_one_as_in_the_lens(editor, tmp_path):
    text = actor("distributed func meet(_ clerk: Clerk, _ shop: Shop) {}") + actor(name="Clerk")
    [lens, *_] = await editor.lenses(editor.open(tmp_path / "Shop.swift", text))
    form = await editor.execute("actorlens.parameters", *lens.command.arguments)
    assert [each["sample_text"] for each in form["parameters"]] == ["{}", '"1"']
