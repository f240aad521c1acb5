"""The form, the kept instance, the sequence diagram and the Testing view, in real VS Code."""

import json
import re

import pytest
from support.sources import BANK, EXAMPLES, actor, manifest
from support.vscode import PROGRAM

CAFE = """import Distributed

enum Size: String, Codable { case small = "S", large = "L" }
enum Payment: Codable { case cash, card(number: Int, holder: String) }
struct Line: Codable { var size: Size; var count: Int8 }
struct Order: Codable {
    var lines: [Line]; var note: String?; var payment: Payment; var tips: [String: Double]
}

distributed actor Cafe {
    typealias ActorSystem = LocalTestingDistributedActorSystem

    distributed func place(_ order: Order, toGo: Bool = true) -> Order {
        print("to go:", toGo)
        return order
    }
}
"""


@pytest.fixture(autouse=True)
def server_on_path(programs):
    (programs / "actorlens").symlink_to(PROGRAM)


def returned(window):
    return json.loads(window.card("returned").locator("pre").text_content())


def test_a_form_is_built_from_the_types(open_file, expect):
    window = open_file("cafe/Cafe.swift", CAFE)
    panel = window.panel
    window.click_run("place", "Run with…")
    expect(window.field("order.lines[0].size")).to_be_focused()
    expect(panel.locator(".card:visible")).to_have_count(0)

    window.field("order.lines[0].size").select_option(".large")
    panel.get_by_role("button", name="Add to order.lines").click()
    window.field("order.note is nil").check()
    window.field("order.payment").select_option(".card")
    panel.get_by_role("button", name="Add to order.tips").click()
    window.field("toGo is default").uncheck()
    window.field("toGo").select_option("false")
    mistakes = {"order.lines[1].count": "300", "order.tips key 0": "a", "order.tips key 1": "a"}
    window.enter(**mistakes)
    expect(panel.locator(".problem:not(:empty)")).to_have_text(
        ["Int8 goes from -128 to 127.", *["This key is there twice."] * 2]
    )
    window.photograph("form")

    window.enter(
        **{
            "order.lines[1].count": "3",
            "order.tips key 1": "b",
            "order.payment.card.number": "9007199254740993",
            "order.payment.card.holder": '"Zoë" <b>',
        }
    )
    expect(window.card("printed")).to_contain_text("to go: false")
    order = {
        "lines": [{"size": "L", "count": 2}, {"size": "S", "count": 3}],
        "payment": {"card": {"number": 9007199254740993, "holder": '"Zoë" <b>'}},
        "tips": {"a": 4.5, "b": 0},
    }
    assert returned(window) == order

    window.command("View: Close All Editors in Group")
    window.click_run("place")
    assert returned(window) == order
    expect(window.field("order.payment.card.number")).to_have_value("9007199254740993")
    panel.get_by_role("button", name="JSON").click()
    assert json.loads(window.field("order").input_value()) == order
    window.enter(order="{}")
    expect(panel.locator(".problem:not(:empty)")).to_contain_text("lines")
    window.photograph("refused")


def test_a_lens_keeps_what_was_typed_and_not_run(open_file, expect):
    window = open_file("bank/Bank.swift", BANK)
    dimmed = window.panel.locator(".outcomes.stale")
    window.click_run("deposit")
    expect(window.card("returned")).to_contain_text('"balance": 11')
    expect(dimmed).to_have_count(0)
    window.field("note").fill("rent")
    window.field("amount").press_sequentially("99999999999")
    expect(window.field("amount")).to_have_attribute("aria-invalid", "true")

    window.click_run("withdraw", "Run with…")
    window.field("amount").fill("4")
    window.click_run("deposit", "Run with…")
    expect(window.field("note")).to_have_value("rent")
    expect(window.field("amount")).to_have_value("1")
    expect(dimmed).to_contain_text('"balance": 11')
    window.click_run("withdraw")
    expect(window.card("returned").locator("pre")).to_have_text("7")
    expect(dimmed).to_have_count(0)


def test_the_instance_lives_on_and_its_calls_become_a_test(open_file, tmp_path, expect):
    window = open_file("bank/Bank.swift", BANK)
    actor = window.panel.locator(".actor")
    funds = actor.locator(".line", has_text="funds").locator("pre")
    window.click_run("deposit")
    expect(funds).to_have_text("11")
    actor.get_by_role("button", name="Reset").click()
    expect(actor).to_be_hidden()
    window.enter(amount="5")
    expect(funds).to_have_text("15")
    window.click_run("withdraw")
    expect(funds).to_have_text("14")
    expect(window.lenses.get_by_text("returned 14")).to_be_visible()
    window.enter(amount="20")
    expect(window.lenses.get_by_text("threw insufficient(needed: 6)")).to_be_visible()
    expect(actor.locator("li")).to_have_count(3)
    window.photograph("kept")

    actor.get_by_role("button", name="Save calls").click()
    expect(window.picker.locator("input")).to_have_value(re.compile(r"Bank\.calls\.json$"))
    window.page.keyboard.press("Enter")
    expect(window.page.locator(".tab", has_text="Bank.calls.json")).to_be_visible()
    saved = json.loads((tmp_path / "bank/Bank.calls.json").read_text())
    assert [each["args"] for each in saved["calls"]] == [[5, "note"], [1], [20]]
    window.command("Testing: Focus on Test Explorer View")
    test = window.row("Bank.calls.json")
    expect(test).to_be_visible()
    window.command("Test: Run All Tests")
    expect(test).to_have_attribute("aria-label", re.compile("Passed"))

    window.command("View: Toggle Panel Visibility")
    window.page.locator(".tab", has_text="Bank.swift").click()
    window.line("-= amount").click()
    window.page.keyboard.press("End")
    window.page.keyboard.type(" * 2")
    expect(window.lenses.get_by_text("before an edit, threw")).to_be_visible()
    window.click_run("deposit")
    expect(actor.locator(".note")).to_contain_text("started afresh")
    window.photograph("afresh")
    window.command("Test: Run All Tests")
    expect(test).to_have_attribute("aria-label", re.compile("Failed"))
    expect(window.page.locator(".test-output-peek-tree").first).to_contain_text("Call 2")
    window.photograph("testing")


def test_the_sequence_diagram_of_a_remote_run_and_of_main(open_file, expect):
    text = (EXAMPLES / "auction/Auction.swift").read_text(encoding="utf-8")
    window = open_file("auction/Auction.swift", text, theme="Default Dark Modern")
    window.click_run("sell", "Run with…")
    window.field("remote").check()
    window.enter(**{"lot.name": "clock", "lot.reserve": "100"})
    diagram = window.card("trace")
    requests = ["1. sell(_:)", "2. bid(on:)", "3. bid(on:)", "4. pay(_:)"]
    expect(diagram.locator(".request text")).to_have_text(requests)
    expect(diagram.locator(".lane")).to_have_count(4)
    diagram.locator(".request.remote.call-4").click()
    expect(diagram.locator(".details")).to_contain_text("at 0: 96 00 00 00 00 00 00 00")
    window.photograph("diagram")

    diagram.get_by_role("button", name="Lose the reply").click()
    expect(diagram.locator(".reply.failed")).to_have_count(2)
    expect(window.card("threw")).to_be_visible()
    window.photograph("lost-reply")
    window.panel.get_by_role("button", name="Undo").click()
    expect(window.card("returned")).to_be_visible()

    window.panel.get_by_label("Run remotely").uncheck()
    window.click_run("sell")
    expect(diagram.locator(".request.remote")).to_have_count(0)
    expect(diagram.locator(".request")).to_have_count(4)

    window.word("sell").click()
    window.page.keyboard.press("Control+End")
    window.click_lens("Run", "Sale", "Run main()")
    expect(window.card("printed")).to_contain_text("clock: south pays 150")
    expect(diagram.locator(".request")).to_have_count(8)
    window.photograph("main")


def test_actors_of_one_name_keep_their_own_calls_and_arguments(open_file, write, expect):
    write("shops/Package.swift", manifest('.target(name: "A")', '.target(name: "B")'))
    write("shops/Sources/A/First.swift", BANK)
    write("shops/Sources/B/Second.swift", BANK)
    window = open_file("shops/Start.swift", "import Distributed\n")
    history = window.panel.locator(".actor li")

    def run_in(file):
        window.page.locator(".tab", has_text=".swift").first.click()
        window.page.keyboard.press("F1")
        window.pick(file)
        expect(window.page.locator(".tab.active", has_text=file)).to_be_visible()
        window.click_run("deposit")

    run_in("First.swift")
    expect(history).to_contain_text(['"balance":11'])
    window.enter(opening="100")
    expect(history).to_contain_text(['"balance":101'])
    run_in("Second.swift")
    expect(history).to_contain_text(['"balance":11'])
    run_in("First.swift")
    expect(history).to_contain_text(['"balance":101', '"balance":102'])


def test_the_outcome_of_a_long_form_comes_into_sight(open_file, expect):
    wide = "struct Wide: Codable { " + "; ".join(f"var f{n}: Int" for n in range(30)) + " }"
    window = open_file("shop/Shop.swift", actor("distributed func take(_ wide: Wide) {}") + wide)
    window.click_run("take")
    expect(window.card("returned")).to_be_in_viewport()
    expect(window.lenses.get_by_text("returned", exact=True)).to_be_visible()


def test_an_actor_among_the_arguments_is_new_unless_its_id_is_given(open_file, expect):
    meet = 'distributed func meet(_ clerk: Clerk) -> String { "clerk \\(clerk.id.id)" }'
    window = open_file("shop/Shop.swift", actor(meet) + actor(name="Clerk"))
    window.click_run("meet")
    expect(window.card("returned")).to_contain_text("clerk 2")
    window.field("clerk is new").press("Enter")
    expect(window.card("returned")).to_contain_text("clerk 3")
    window.field("clerk is new").uncheck()
    window.enter(clerk="2")
    expect(window.card("returned")).to_contain_text("clerk 2")
