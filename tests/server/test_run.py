import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from support.sources import BANK, actor

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def click(editor, lens):
    report = await editor.execute(lens.command.command, *lens.command.arguments)
    [outcome] = report["outcomes"]
    return outcome


async def test_each_method_with_a_body_has_a_lens_that_runs_as_it_stands(editor, tmp_path):
    text = BANK + "protocol Open: DistributedActor { distributed func ping() }\n"
    lenses = await editor.lenses(editor.open(tmp_path / "Bank.swift", text))
    lines = [n for n, line in enumerate(BANK.split("\n")) if line.startswith("    distributed")]
    assert [lens.range.start.line for lens in lenses] == lines
    assert {(each.command.title, each.command.command) for each in lenses} == {
        ("Run", "actorlens.run")
    }
    sample = lenses[0].command.arguments[0]
    amount, note = sample["calls"][0]["args"]
    outcome = await click(editor, lenses[0])
    assert outcome["result"] == {"balance": sample["init"]["opening"] + amount, "note": note}
    assert outcome["output"] == f"deposited {amount} for {note}\n"


async def test_overloads_each_run_their_own_body(editor, tmp_path):
    text = actor(
        'distributed func kind(_ value: Int) -> String { "number" }',
        'distributed func kind(_ value: Bool) -> String { "truth" }',
    )
    uri = editor.open(tmp_path / "Shop.swift", text)
    lenses = await editor.lenses(uri)
    editor.edit(uri, "\n" + text)
    assert [(await click(editor, lens))["result"] for lens in lenses] == ["number", "truth"]


async def test_a_run_uses_unsaved_text_and_other_files(editor, write):
    write("Rate.swift", "func rate() -> Int { 3 }")
    write(
        "More.swift", "import Distributed\nextension Shop { distributed func ten() -> Int { 10 } }"
    )
    path = write("Shop.swift", actor("distributed func price() -> Int { 1 }"))
    uri = editor.open(path, actor("distributed func price() -> Int { 2 * rate() }"))
    assert (await editor.run(uri, "price"))["result"] == 6
    assert (await editor.run(uri, "ten"))["result"] == 10


async def test_a_trap_has_its_position_and_the_next_run_works(editor, tmp_path):
    path = tmp_path / "Shop.swift"
    uri = editor.open(path, actor("distributed func share(_ n: Int) -> Int { 12 / n }"))
    outcome = await editor.run(uri, "share", 0)
    assert (outcome["trap"], outcome["file"], outcome["line"]) == (True, str(path), 4)
    assert (await editor.run(uri, "share", 4))["result"] == 3


async def test_the_editor_is_served_during_a_run_which_can_be_cancelled(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", actor("distributed func spin() { while true {} }"))
    run = editor.start_run(uri, "spin", request_id="spin")
    assert len(await editor.lenses(uri)) == 1
    assert not run.done()
    editor.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(id="spin"))
    with pytest.raises(JsonRpcException, match="canceled"):
        await run


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"uri": 3}, "takes one argument"),
        ({"uri": "untitled:never-opened"}, "is not open"),
        ({"calls": []}, "'calls' is empty"),
        ({"calls": [{"target": "steal"}]}, "steal"),
        ({"calls": [{"target": "withdraw", "args": ["ten"]}]}, "amount"),
    ],
)
async def test_a_bad_request_is_refused_in_words(editor, tmp_path, change, message):
    request = {"uri": editor.open(tmp_path / "Bank.swift", BANK), "calls": [{"target": "balance"}]}
    with pytest.raises(JsonRpcException, match=message) as refusal:
        await editor.execute("actorlens.run", request | change)
    assert refusal.value.code == types.LSPErrorCodes.RequestFailed


async def test_nothing_runs_in_an_untrusted_workspace(plain_editor, tmp_path):
    uri = plain_editor.open(tmp_path / "Bank.swift", BANK)
    with pytest.raises(JsonRpcException, match="not trusted"):
        await plain_editor.run(uri, "balance")


async def test_an_argument_may_look_like_a_message_of_the_protocol(editor, tmp_path):
    text = "struct Message: Codable { var jsonrpc: String; var id: Int; var method: String }\n"
    text += actor("distributed func name(of message: Message) -> String { message.method }")
    uri = editor.open(tmp_path / "Shop.swift", text)
    outcome = await editor.run(uri, "name", {"jsonrpc": "2.0", "id": 1, "method": "exit"})
    assert outcome["result"] == "exit"


async def test_a_buffer_without_a_file_runs_and_is_named_by_its_uri(editor):
    text = actor("distributed func share(_ n: Int) -> Int { 12 / n }", "func lost(_: ) {}")
    uri = editor.open("untitled:Untitled-2", text)
    report = await editor.execute(
        "actorlens.run", {"uri": uri, "calls": [{"target": "share", "args": [n]} for n in (4, 0)]}
    )
    returned, trap = report["outcomes"]
    assert (returned["result"], trap["file"], trap["line"]) == (3, uri, 4)
    assert [(each["file"], each["line"]) for each in report["warnings"]] == [(uri, 5)]


async def test_a_run_keeps_the_text_that_it_was_asked_for(editor, tmp_path):
    uri = editor.open(tmp_path / "Shop.swift", actor("distributed func n() -> Int { 1 }"))
    first = editor.start_run(uri, "n")
    editor.edit(uri, actor("distributed func n() -> Int { 2 }"))
    second = editor.start_run(uri, "n")
    editor.close(uri)
    reports = await asyncio.gather(first, second)
    assert [each["outcomes"][0]["result"] for each in reports] == [1, 2]


async def test_a_kept_instance_streams_shows_its_state_and_can_be_reset(editor, tmp_path):
    uri, printed = editor.open(tmp_path / "Bank.swift", BANK), []
    editor.client.feature("actorlens/output")(lambda sent: printed.append((sent.token, sent.text)))

    async def deposit(amount, **keys):
        call = {"target": "deposit", "args": [amount, "x"]}
        request = {"uri": uri, "init": {"opening": 0}, "calls": [call], **keys}
        report = await editor.execute("actorlens.run", request)
        return report["outcomes"][0]["result"]["balance"], report

    await deposit(1, keep=True)
    assert (await deposit(7))[0] == 7
    balance, report = await deposit(2, keep=True, token="second", actor="Bank")
    assert (balance, report["instance"]["count"]) == (3, 2)
    assert "3" in [each["text"] for each in report["state"]]
    assert printed == [("second", "deposited 2 for x\n")]
    assert (await deposit(4, keep=True, reset=True))[0] == 4
    assert await editor.execute("actorlens.reset", {"uri": uri, "actor": "Bank"}) is True
    assert (await deposit(5, keep=True))[0] == 5


async def test_a_local_actor_is_not_taken_for_its_namesake(editor, tmp_path):
    shop = actor("distributed func which() -> Int { 1 }")
    local = shop.removeprefix("import Distributed\n").replace("{ 1 }", "{ 2 }")
    uri = editor.open(tmp_path / "Shop.swift", f"{shop}func test() {{\n{local}}}")
    outer, inner = await editor.lenses(uri)
    assert (await click(editor, outer))["result"] == 1
    assert "'Shop' is inside a function" in (await click(editor, inner))["message"]


async def test_an_entry_point_has_a_lens(editor, tmp_path):
    text = '@main struct App { static func main() { print("up") } }'
    (lens,) = await editor.lenses(editor.open(tmp_path / "App.swift", text))
    assert (await click(editor, lens))["output"] == "up\n"
