"""What the Layout panel and the IR view ask of the server."""

import pytest
from pygls.exceptions import JsonRpcException
from support.editor import start_editor
from support.sources import BANK, DEPOSIT_IN_MAIN, actor

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAIR = actor("distributed func pair<A: Codable, B: Codable>(a: A, b: B) -> A { a }")
OVERLOADS = ["distributed func f(_ n: Int) {}", "distributed func f(_ n: Bool) {}"]


@pytest.fixture
def ask(editor, tmp_path):
    async def ask(command, text, **request):
        uri = editor.open(tmp_path / "Shop.swift", text)
        return await editor.execute(f"actorlens.{command}", {"uri": uri, **request})

    return ask


def at(line, character=21):
    return {"line": line, "character": character}


def places(pieces):
    return [(each["name"], each["offset"], each["size"]) for each in pieces]


def facts(layout):
    return {f["label"]: f["code"] for section in layout["sections"] for f in section["facts"]}


async def test_only_a_client_that_shows_them_is_offered_layout_and_ir(tmp_path):
    text = BANK + "protocol Open: DistributedActor { distributed func ping() }\n"
    async with start_editor(views=True) as viewer:
        lenses = await viewer.lenses(viewer.open(tmp_path / "Bank.swift", text))
        assert [e.command.title for e in lenses] == ["Run", "Layout", "IR"] * 4 + ["Layout"]
        layout = await viewer.execute("actorlens.layout", *lenses[1].command.arguments)
    assert layout["name"] == "Bank.deposit(_:note:)"


async def test_a_layout_has_both_buffers_with_their_fields_and_padding(ask):
    layout = await ask("layout", BANK, key="Bank.deposit(_:note:)")
    arguments, result = (each["pieces"] for each in layout["buffers"])
    assert places(arguments) == [("amount", 0, 4), ("padding", 4, 4), ("note", 8, 16)]
    assert arguments[2]["convention"] == "direct guaranteed"
    assert places(result[0]["children"]) == [("balance", 0, 8), ("note", 8, 16)]
    assert facts(layout)["Identifier"] == DEPOSIT_IN_MAIN
    assert "i32 %amount" in facts(layout)["Machine signature"]
    assert "arguments: UnsafeRawPointer" in facts(layout)["Accessor, buffer form"]
    assert "decoder: inout Decoder" in facts(layout)["Accessor, decoder form"]


async def test_nested_offsets_count_from_the_start_of_the_buffer(ask):
    text = "enum E: Codable { case a(Int16), b(Int8, Int8) }\n"
    text += actor("distributed func f(on: Bool, n: Int32?, e: E) {}")
    *_, optional, _, choice = (await ask("layout", text, key="Shop.f(on:n:e:)"))["buffers"][0][
        "pieces"
    ]
    assert places(optional["children"]) == [(".some", 4, 4), ("tag", 8, 1)]
    *covering, _, second = choice["children"]
    assert places(covering) == [("payload", 10, 2), ("tag", 12, 1)]
    assert places(second["children"]) == [("0", 10, 1), ("1", 11, 1)]


async def test_bound_types_turn_formulas_into_numbers(ask):
    unbound = await ask("layout", PAIR, position=at(3))
    assert unbound["buffers"][0]["pieces"][1]["offset_text"] == "align(size(A), alignment(B))"
    bound = await ask("layout", PAIR, position=at(3), types={"A": "Bool", "B": "[Int]"})
    assert places(bound["buffers"][0]["pieces"]) == [("a", 0, 1), ("padding", 1, 7), ("b", 8, 8)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [("[Int", "not a Swift type"), ("Nope", "'Nope'"), ("(Int, Int)", "conforms to"), (" ", None)],
)
async def test_a_wrong_type_is_blamed_on_its_own_field(ask, text, problem):
    layout = await ask("layout", PAIR, position=at(3), types={"A": text, "B": "Int16"})
    first, second = (each["problem"] for each in layout["generics"])
    assert problem in first if problem else first is None
    assert second is None
    assert [each["size"] for each in layout["buffers"][0]["pieces"]] == [None, 2]


async def test_a_huge_type_gives_a_bounded_answer(ask):
    text = "struct S0: Codable { var a: Int }\n"
    text += "".join(f"struct S{n + 1}: Codable {{ var a, b: S{n} }}\n" for n in range(11))
    layout = await ask("layout", text + actor("distributed func f(s: S11) {}"), key="Shop.f(s:)")
    assert layout["buffers"][0]["summary"] == f"{8 * 2**11} bytes, alignment 8"
    assert "too many to list" in str(layout)
    assert len(str(layout)) < 1_000_000


async def test_an_anchor_follows_a_move_and_a_rename_but_no_removal(ask):
    first, second = "distributed func one() {}", "distributed func two() {}"
    anchor = (await ask("layout", actor(first, second), position=at(3)))["anchor"]
    assert (anchor["key"], anchor["position"]) == ("Shop.one()", at(3))
    moved = await ask("layout", actor(second, first), key=anchor["key"], position=at(3))
    assert (moved["name"], moved["anchor"]["position"]) == ("Shop.one()", at(4))
    renamed = actor(first.replace("one", "uno"), second)
    assert (await ask("layout", renamed, key=anchor["key"], position=at(3)))["name"] == "Shop.uno()"
    with pytest.raises(JsonRpcException, match=r"does not declare 'Shop\.one\(\)'"):
        await ask("layout", actor(second), key=anchor["key"], position=None)


async def test_an_overload_is_not_taken_for_one_that_was_removed(ask):
    key = (await ask("layout", actor(*OVERLOADS), position=at(4)))["anchor"]["key"]
    assert "Bool" in (await ask("layout", actor(*reversed(OVERLOADS)), key=key))["thunk"]
    with pytest.raises(JsonRpcException, match=r"does not declare 'Shop\.f\(_:\)'"):
        await ask("layout", actor(OVERLOADS[0]), key=key)


@pytest.mark.parametrize(
    ("stage", "wanted"), [("ir", "func "), ("llvm", "define "), ("asm", "  ret")]
)
async def test_each_stage_lists_the_accessor_and_its_target(ask, stage, wanted):
    listing = await ask("emit", BANK, key="Bank.share(among:)", stage=stage)
    assert listing["anchor"]["key"] == "Bank.share(among:)"
    assert "Accessor, buffer form" in listing["text"]
    assert wanted in listing["text"]


async def test_a_listing_takes_the_bound_types(ask):
    types = {"A": "String", "B": "Bool", "Gone": "Int"}
    listing = await ask("emit", PAIR, position=at(3), stage="llvm", types=types)
    assert listing["types"] == {"A": "String", "B": "Bool"}


@pytest.mark.parametrize(
    ("command", "change", "message"),
    [
        ("layout", {"uri": 1}, "one argument"),
        ("layout", {"types": ["Int"]}, "object of strings"),
        ("layout", {"position": at(0, 0)}, "does not declare a distributed method there"),
        ("layout", {"position": "top"}, "does not declare"),
        ("emit", {"stage": "sil"}, "ir, llvm, asm"),
    ],
)
async def test_a_bad_request_is_refused(ask, command, change, message):
    with pytest.raises(JsonRpcException, match=message):
        await ask(command, PAIR, **{"position": at(3)} | change)


async def test_a_layout_follows_an_edit_to_a_nested_type(ask, editor):
    inner = "struct Inner: Codable { var a: Int8 }\nstruct Outer: Codable { var inner: Inner }\n"
    text = inner + actor("distributed func f(o: Outer) {}")
    anchor = (await ask("layout", text, key="Shop.f(o:)"))["anchor"]
    editor.edit(anchor["uri"], text.replace("var a: Int8", "var b: Int16, c: Bool"))
    [outer] = (await editor.execute("actorlens.layout", anchor))["buffers"][0]["pieces"]
    assert places(outer["children"][0]["children"]) == [("b", 0, 2), ("c", 2, 1)]
